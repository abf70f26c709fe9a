#version 330 core
// The tank in 2D and a little around it, as a strip of 4 vertices. All that can be is worked out
// here, since a software renderer would do so anew for each pixel.
#include "common.glsl"

uniform float gridStep;  // m

out vec3 onBox;
out vec2 onGrid;      // In squares.
out vec2 fromMiddle;  // In pixels.
out vec3 wallColor;
flat out vec4 sizes;  // Half the tank, a square and the frame, in pixels.

void main() {
  float pixel = pixelAt(1.0);
  sizes = vec4(0.5 * (tankMax - tankMin).xy / pixel, gridStep / pixel, 0.5 + viewport.w / 400.0);
  fromMiddle = (2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0) * (sizes.xy + sizes.w + 1.5);
  onBox = 0.5 * (tankMin + tankMax) + vec3(fromMiddle * pixel, 0.0);
  onGrid = (onBox - tankMin).xy / gridStep;
  gl_Position = projection * (view * vec4(onBox, 1.0));
  float height = 0.5 + 0.5 * gl_Position.y;
  wallColor = isLight ? mix(vec3(0.905, 0.925, 0.955), vec3(0.95, 0.96, 0.98), height)
                      : mix(vec3(0.088, 0.118, 0.17), vec3(0.06, 0.078, 0.112), height);
}
