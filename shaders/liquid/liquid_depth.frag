#version 330 core
// A particle's nearness, which is 1 / depth, with 0 for no water. Across a plane it changes evenly,
// so smoothing leaves planes as they are. It is tested as a flat disc, so that the driver can skip
// hidden ones early.
#include "ellipse.glsl"

uniform bool givesColor;  // Instead.

flat in vec3 color;
flat in float size;
out vec4 fragment;

void main() {
  vec2 across = withinEllipse();
  float facing = 1.0 - dot(across, across);
  if (facing < 0.0) discard;
  fragment = givesColor ? vec4(color, 1.0) : vec4(1.0 / (disc.w - 0.7 * size * sqrt(facing)));
}
