#version 330 core
// A particle as part of the liquid's surface in 3D. As it parts from the others it is drawn out
// into a strand and shrinks to nothing, and drop.vert takes over.
#include "common.glsl"
#include "particle.glsl"

flat out vec3 color;
flat out float size;  // m

void main() {
  float torn = 1.0 - smoothstep(0.45, 0.8, fullness());
  size = radius * min(saturated(1.35 - 1.6 * alone()), 1.0 - 0.38 * torn);
  // Mirror images are needed far out only behind the tank, for the waterline there. Those of a few
  // drops or of a splash would make a large blob on the glass.
  vec3 outside = particle.xyz - clamp(particle.xyz, tankMin, tankMax);
  if (outside != vec3(0.0)) size *= smoothstep(mirroredFullness, joinedFullness, fullness());
  if (dot(outside, eye.xyz - particle.xyz) > 0.0)
    size *= saturated(2.0 * (mix(2.5, 0.9, saturated(4.0 * foam())) - length(outside) / spacing));
  placeSprite(particle.xyz, size, 1.2, 2.0 * torn * dropStretch(), 0.0);
  color = ownColor();
}
