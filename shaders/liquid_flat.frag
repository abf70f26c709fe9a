#version 330 core
// 2D water: the contour of the particles' field, lit at its edge and darker within.

uniform sampler2D waterField;
uniform sampler2D foamField;
uniform vec2 spacing;  // As shares of the viewport.

in vec2 place;
out vec4 fragment;

float wetAt(vec2 offset) {
  return min(1.25 * textureLod(waterField, place + offset * spacing, 0.0).a, 1.0);
}

void main() {
  const float kContour = 0.21;
  vec4 water = texture(waterField, place);
  float cover = clamp(0.5 + (water.a - kContour) / (fwidth(water.a) + 1e-4), 0.0, 1.0);
  if (cover == 0.0) discard;

  // Light comes from above, so look that way for how deep this is.
  float depth = 0.0;
  for (int k = 1; k <= 6; ++k) {
    float up = 0.55 * float(k * k) + 0.4;
    depth += textureLod(waterField, place + vec2(0.0, up * spacing.y), 0.75 * float(k)).a / 6.0;
  }
  vec3 own = water.rgb / water.a;
  vec3 color = mix(own * 1.2 + vec3(0.05, 0.17, 0.12), own * vec3(0.5, 0.66, 0.78), clamp(depth, 0.0, 1.0));

  float edge = 1.0 - smoothstep(kContour, 0.7, water.a);
  float facingUp = clamp(0.35 + wetAt(vec2(0.3, -0.7)) - wetAt(vec2(-0.3, 0.7)), 0.0, 1.0);
  color = mix(color, mix(own, vec3(1.0), 0.75), edge * facingUp);

  vec3 foam = texture(foamField, place).rgb;
  color = mix(color, vec3(0.93, 0.97, 1.0), clamp(0.75 * foam.r / max(foam.g, 1e-3) + 0.4 * foam.b, 0.0, 1.0));
  fragment = vec4(color, 0.95 * cover);
}
