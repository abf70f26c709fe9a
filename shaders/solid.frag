#version 330 core
// A solid from its distance function, cut off at the tank's walls. In 3D, by sphere tracing.

uniform mat4 view;
uniform mat4 viewProjection;
uniform vec3 boxMin;
uniform vec3 boxMax;
uniform mat4 toLocal;
uniform vec3 halfSize;
uniform float radius;
uniform vec3 eye;
uniform bool isFlat;
uniform vec3 color;
uniform float stripeWidth;  // m. Stripes show how a body turns; 0 for none.

in vec3 onBox;
out vec4 fragment;

const vec3 kLight = normalize(vec3(-0.35, 0.7, 0.6));

float distanceToBox(vec3 offset, vec3 reach) {
  vec3 beyond = abs(offset) - reach;
  if (isFlat) beyond.z = -1e20;
  return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
}

float distanceTo(vec3 point) {
  float bevel = 0.08 * min(halfSize.x, halfSize.y);
  float own = distanceToBox((toLocal * vec4(point, 1.0)).xyz, halfSize - bevel) - bevel - radius;
  return isFlat ? own : max(own, distanceToBox(point - 0.5 * (boxMin + boxMax), 0.5 * (boxMax - boxMin)));
}

vec3 paintAt(vec3 point) {
  if (stripeWidth == 0.0) return color;
  float wave = cos(3.14159 * (toLocal * vec4(point, 1.0)).y / stripeWidth);
  return color * mix(0.84, 1.0, smoothstep(-0.15, 0.15, wave));
}

void main() {
  gl_FragDepth = 0.0;
  if (isFlat) {
    float outside = distanceTo(onBox) / length(dFdx(onBox));  // In pixels.
    float rim = stripeWidth == 0.0 ? 0.0 : smoothstep(-3.0, -1.5, outside);
    fragment = vec4(mix(paintAt(onBox), 0.6 * color, rim), clamp(0.5 - outside, 0.0, 1.0));
    return;
  }
  vec3 ray = normalize(onBox - eye);
  float size = distance(boxMin, boxMax);
  float end = distance(onBox, eye);
  float along = max(end - size, 0.0);
  float left = size;
  for (int k = 0; k < 48 && along < end + 0.01 * size && left > 0.0003 * along; ++k) {
    along += left = distanceTo(eye + along * ray);
  }
  if (left > 0.002 * along || along > end + 0.01 * size) discard;

  vec3 point = eye + along * ray;
  vec2 nudge = vec2(1.0, -1.0) * 0.0005 * along;
  vec3 normal = normalize(mat3(view) * (nudge.xyy * distanceTo(point + nudge.xyy) + nudge.yyx * distanceTo(point + nudge.yyx) +
                                        nudge.yxy * distanceTo(point + nudge.yxy) + nudge.xxx * distanceTo(point + nudge.xxx)));
  float gloss = 0.2 * pow(max(dot(normal, normalize(kLight + vec3(0.0, 0.0, 1.0))), 0.0), 24.0);
  fragment = vec4(paintAt(point) * (0.45 + 0.62 * max(dot(normal, kLight), 0.0)) + gloss, 1.0);
  vec4 clip = viewProjection * vec4(point, 1.0);
  gl_FragDepth = 0.5 * clip.z / clip.w + 0.5;
}
