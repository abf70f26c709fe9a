#version 330 core
// The distance of the nearest sphere in front of the camera, in m. 0 stands for no water.

uniform mat4 projection;

flat in vec4 disc;
flat in float size;
out vec4 depth;

void main() {
  vec2 across = (gl_FragCoord.xy - disc.xy) / disc.z;
  float facing = 1.0 - dot(across, across);
  if (facing < 0.0) discard;
  float z = disc.w + size * sqrt(facing);
  vec4 clip = projection * vec4(0.0, 0.0, z, 1.0);
  gl_FragDepth = 0.5 * clip.z / clip.w + 0.5;
  depth = vec4(-z);
}
