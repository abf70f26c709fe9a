#version 330 core
// The six inner faces of the tank, from 36 vertices without a buffer.

uniform mat4 viewProjection;
uniform vec3 tankMin;
uniform vec3 tankMax;

out vec2 onFace;  // m, from the face's corner.
flat out vec2 faceSize;
flat out float shade;

const vec2 kCorners[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 0), vec2(1, 1), vec2(0, 1));

void main() {
  int axis = gl_VertexID / 12;
  int side = gl_VertexID / 6 % 2;
  int u = (axis + 1) % 3;
  int v = (axis + 2) % 3;
  // Mirroring the far side turns its front toward the inside too.
  vec2 corner = side == 0 ? kCorners[gl_VertexID % 6] : kCorners[gl_VertexID % 6].yx;

  vec3 size = tankMax - tankMin;
  vec3 share;
  share[axis] = float(side);
  share[u] = corner.x;
  share[v] = corner.y;
  faceSize = vec2(size[u], size[v]);
  onFace = corner * faceSize;
  shade = vec3(0.88, 1.25, 1.0)[axis];
  gl_Position = viewProjection * vec4(tankMin + share * size, 1.0);
}
