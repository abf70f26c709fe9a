#version 330 core

flat in vec4 disc;
flat in vec3 color;
out vec4 fragment;

void main() {
  float fromCenter = distance(gl_FragCoord.xy, disc.xy);
  // A darker rim keeps large neighbors apart to the eye; on small ones it would only shimmer.
  float rim = smoothstep(0.55, 1.0, fromCenter / disc.z) * smoothstep(2.0, 8.0, disc.z);
  fragment = vec4(color * (1.0 - 0.3 * rim), clamp(disc.z + 0.5 - fromCenter, 0.0, 1.0));
}
