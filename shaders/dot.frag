#version 330 core
// In 2D, a particle that is too small to be lit.

flat in vec4 disc;
flat in vec4 color;
out vec4 fragment;

void main() {
  fragment = vec4(color.rgb, clamp(disc.z + 0.5 - distance(gl_FragCoord.xy, disc.xy), 0.0, 1.0));
}
