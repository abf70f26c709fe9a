#version 330 core

uniform vec3 shades;  // Of the faces across x, y and z.

in vec3 inBox;
flat in vec4 color;
out vec4 fragment;

void main() {
  vec3 outward = abs(inBox);
  float shade = outward.x > max(outward.y, outward.z) ? shades.x
                : outward.y > outward.z               ? shades.y
                                                      : shades.z;
  fragment = vec4(color.rgb * shade, color.a);
}
