#version 330 core
// A box for each instance, as a strip of 14 vertices.

layout(location = 0) in vec3 center;
layout(location = 1) in vec4 tint;

uniform mat4 viewProjection;
uniform vec3 size;  // 0 along one axis makes it a square.

out vec3 inBox;  // -0.5 to 0.5.
flat out vec4 color;

void main() {
  inBox = vec3(ivec3(0x287A, 0x02AF, 0x31E3) >> gl_VertexID & 1) - 0.5;
  color = tint;
  gl_Position = viewProjection * vec4(center + inBox * size, 1.0);
}
