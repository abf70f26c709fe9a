#version 330 core
// In 3D, a particle that has left the liquid.
#include "common.glsl"
#include "light.glsl"
#include "particle.glsl"
#include "speck.glsl"

void main() {
  float sunk = sunkenBy(particle.xyz);
  clear = 1.0;
  color = vec4(mix(ownColor(), vec3(1.0), 0.08), saturated(2.0 - 2.0 * sunk / spacing));
  shadeSpeck(particle.xyz, 0.0);
  placeSpeck(particle.xyz, 0.55 * radius * dropSize() * dropSize() * smoothstep(0.3, 0.7, alone()),
             dropStretch());
}
