#version 330 core

uniform float gridStep;  // m
uniform bool isTiled;  // Bright, for refraction to have something to bend.
uniform bool isLight;  // The theme.

in vec2 onFace;
flat in vec2 faceSize;
flat in float shade;
out vec4 fragment;

void main() {
  vec2 pixel = fwidth(onFace);
  vec2 toLine = abs(fract(onFace / gridStep + 0.5) - 0.5) * gridStep / pixel;
  vec2 toEdge = min(onFace, faceSize - onFace) / pixel;

  vec3 color = isLight ? vec3(0.92, 0.935, 0.96) + 0.12 * (shade - 1.0) : vec3(0.075, 0.098, 0.137) * shade;
  color += (isLight ? -0.07 : 0.03) * clamp(1.0 - min(toLine.x, toLine.y), 0.0, 1.0);
  if (isTiled) {
    vec2 wave = sin(6.28318 * onFace / gridStep) * gridStep / (6.28318 * pixel);
    vec2 side = clamp(2.0 * wave, -1.0, 1.0);
    color = vec3(0.27, 0.32, 0.39) * shade * shade * (1.0 + 0.13 * side.x * side.y);
    if (isLight) color += 0.45;
  }
  color = mix(color, vec3(0.25, 0.31, 0.40), clamp(1.8 - min(toEdge.x, toEdge.y), 0.0, 1.0));
  fragment = vec4(color, 1.0);
}
