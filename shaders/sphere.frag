#version 330 core

uniform mat4 projection;

flat in vec4 disc;
flat in vec3 color;
flat in float size;
out vec4 fragment;

const vec3 kLight = normalize(vec3(-0.35, 0.7, 0.6));
const vec3 kHalfway = normalize(kLight + vec3(0.0, 0.0, 1.0));

void main() {
  vec2 across = (gl_FragCoord.xy - disc.xy) / disc.z;
  float facing = 1.0 - dot(across, across);
  if (facing < 0.0) discard;
  vec3 normal = vec3(across, sqrt(facing));

  vec4 clip = projection * vec4(0.0, 0.0, disc.w + size * normal.z, 1.0);
  gl_FragDepth = 0.5 * clip.z / clip.w + 0.5;

  float diffuse = 0.42 + 0.68 * max(dot(normal, kLight), 0.0);
  float gloss = 0.3 * pow(max(dot(normal, kHalfway), 0.0), 32.0);
  fragment = vec4(color * diffuse + gloss, 1.0);
}
