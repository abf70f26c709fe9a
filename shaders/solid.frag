#version 330 core
// A rounded box from its distance function, cut off at the tank's walls. In 3D, by sphere tracing.
#include "common.glsl"
#include "light.glsl"
#include "paint.glsl"

uniform vec3 boxMin;
uniform vec3 boxMax;

in vec3 onBox;
out vec4 fragment;

float distanceToBox(vec3 offset, vec3 reach) {
  vec3 beyond = abs(offset) - reach;
  if (FLAT == 1) beyond.z = -1e20;
  return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
}

float distanceTo(vec3 point) {
  float bevel =
      min(0.1 * min(min(halfSize.x, halfSize.y), FLAT == 1 ? 1e20 : halfSize.z), 0.004 * tankSize);
  float own = distanceToBox((toLocal * vec4(point, 1.0)).xyz, halfSize - bevel) - bevel - radius;
  return FLAT == 1
             ? own
             : max(own, distanceToBox(point - 0.5 * (boxMin + boxMax), 0.5 * (boxMax - boxMin)));
}

void main() {
#if FLAT
  float outside = distanceTo(onBox) / pixelAt(1.0);
  float rim = smoothstep(-1.5, 0.0, outside + rimPixels());
  // Bodies are rounded toward their edges.
  float width = min(max(radius, 0.006 * tankSize), 0.03 * tankSize) / pixelAt(1.0);
  float bevel = hasRim ? pow(saturated(1.0 + outside / width), 2.0) : 0.0;
  float lit = 1.0 + bevel * (dot(vec2(dFdx(outside), dFdy(outside)), vec2(-0.1, 0.2)) - 0.06);
  fragment = vec4(mix(lit * litPaint(onBox), rimPaint(onBox), rim), saturated(0.5 - outside));
#else
  vec3 ray = normalize(onBox * eye.w - eye.xyz);
  vec3 toBack = (mix(boxMax, boxMin, step(0.0, ray)) - onBox) / (ray + 1e-12);
  // From where the ray enters the box, or from the camera, up to 0.
  float along =
      max(max(toBack.x, max(toBack.y, toBack.z)), eye.w == 0.0 ? -1e20 : -distance(onBox, eye.xyz));
  float pixel = pixelAt(depthOf(onBox));
  float left = 1e20;
  for (int k = 0; k < 48 && along < pixel && left > 0.1 * pixel; ++k) {
    along += left = distanceTo(onBox + along * ray);
  }
  if (left > pixel || along > pixel) discard;

  vec3 point = onBox + along * ray;
  vec4 clip = projection * (view * vec4(point, 1.0));
  gl_FragDepth = 0.5 * clip.z / clip.w + 0.5;
  vec2 nudge = vec2(0.5, -0.5) * pixel;
  vec3 normal = normalize(
      nudge.xyy * distanceTo(point + nudge.xyy) + nudge.yyx * distanceTo(point + nudge.yyx) +
      nudge.yxy * distanceTo(point + nudge.yxy) + nudge.xxx * distanceTo(point + nudge.xxx));
  fragment = vec4(litPaint(point, normal), 1.0);
#endif
}
