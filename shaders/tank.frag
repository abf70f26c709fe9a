#version 330 core
// The tank in 2D: a ruled wall behind the water, in a frame.
#include "common.glsl"

uniform vec3 backdrop;

in vec2 onGrid;
in vec2 fromMiddle;
in vec3 wallColor;
flat in vec4 sizes;
out vec4 fragment;

void main() {
  vec2 toLine = abs(onGrid - round(onGrid));
  vec2 beyond = abs(fromMiddle) - sizes.xy;
  float outside = max(beyond.x, beyond.y);
  vec3 color =
      wallColor + (isLight ? -0.06 : 0.03) * saturated(1.0 - min(toLine.x, toLine.y) * sizes.z);
  color = mix(color, isLight ? vec3(0.56, 0.63, 0.72) : vec3(0.25, 0.31, 0.4),
              saturated(0.5 + outside));
  fragment = vec4(mix(color, backdrop, saturated(outside - sizes.w)), 1.0);
}
