#version 330 core
// A particle as part of the liquid in 2D. Drops are smaller, and stretched along their flight.
#include "common.glsl"
#include "particle.glsl"

flat out vec3 color;
flat out vec4 traits;  // Its weight in the middle, its foam, 1 if it is dyed, and how calm.

void main() {
  float apart = 1.0 - smoothstep(0.45, 0.66, fullness());
  float size = radius * mix(1.0, 0.4 * dropSize(), apart);
  // Stretching also joins the rows of a jet, which part as it speeds up.
  placeSprite(particle.xyz, size, 1.2, (1.0 - smoothstep(0.7, 0.9, fullness())) * dropStretch(),
              0.0);
  color = ownColor();
  // The weights add up to 1 within the liquid. A drop gains weight as it shrinks.
  traits = vec4(0.955 * spacing * spacing / (radius * size), foam(), dyed(),
                (1.0 - apart) * (1.0 - 0.65 * smoothstep(0.15, 1.0, length(velocity()))) *
                    (1.0 - 0.7 * foam()));
}
