#version 330 core
// The color of a particle's value.
#include "ellipse.glsl"

flat in vec3 color;
out vec4 fragment;

void main() {
  if (length(withinEllipse()) > 1.0) discard;
  fragment = vec4(color, 1.0);
}
