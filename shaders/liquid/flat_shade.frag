#version 330 core
// The liquid in 2D: a contour of its field, with a bright rim where it faces the light.
#include "common.glsl"

uniform sampler2D shaded;

in vec3 onBox;
in vec2 fromMiddle;
flat in vec4 sizes;
out vec4 fragment;

void main() {
  const float kContour = 0.36;
  vec4 own = texture(shaded, (gl_FragCoord.xy - viewport.xy) / viewport.zw);
  vec2 slope = vec2(dFdx(own.a), dFdy(own.a));
  float steepness = 1.2 * length(slope) + 1e-5;
  float inside = (own.a - kContour) / steepness;  // In pixels.
  vec2 toWall = sizes.xy - abs(fromMiddle);
  float cover = saturated(0.5 + min(inside, min(toWall.x, toWall.y)));

  float facing = saturated(0.65 + 0.4 * dot(slope, vec2(0.3, -0.95)) / steepness);
  float shallow = 1.0 - smoothstep(kContour, 0.8, own.a);
  float rim =
      saturated(max(1.8, viewport.w / 450.0) - inside) * (1.0 - smoothstep(0.6, 0.9, own.a));
  vec3 color = mix(own.rgb, vec3(1.0), facing * (0.18 * shallow + (isLight ? 0.0 : 0.65) * rim));
  color = litByBrush(color, onBox);
  if (isLight) color *= 1.0 - 0.3 * rim;
  fragment = vec4(color, 0.94 * cover);
}
