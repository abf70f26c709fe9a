#version 330 core
// A particle as itself.
#include "common.glsl"
#include "light.glsl"
#include "particle.glsl"

layout(location = 4) in float role;  // In the selected particle's query; 0 for none.

uniform float skirt;  // In radii.
uniform bool faded;   // Cells are painted over the particles.
uniform bool inspecting;
uniform vec3 roleColors[5];
uniform vec3 featuredMin;  // Particles outside this box shrink, to let the eye through.
uniform vec3 featuredMax;

const float kRoleSizes[5] = float[](0.25, 0.9, 0.62, 0.36, 0.62);

flat out vec4 color;     // Then the share of the sun that it gets. In 2D, 0 keeps a color exact.
flat out float skirted;  // Its radius with the skirt, in radii.

void main() {
  int part = inspecting ? int(role) : 0;
  bool featured = clamp(particle.xyz, featuredMin, featuredMax) == particle.xyz;
  float size = featured ? (faded ? 0.62 : 1.0) : kRoleSizes[0];
  if (inspecting) size = FLAT == 1 ? 0.79 : kRoleSizes[part];
  skirted = 1.0 + skirt * smoothstep(0.55, 0.9, fullness());
  placeSprite(particle.xyz, size * radius * skirted, size < 1.0 ? 0.75 : 1.2, vec3(0.0),
              0.5 * float(FLAT));

  vec3 own = ownColor();
  if (faded) own = mix(own, vec3(0.72, 0.77, 0.85), 0.85);
  if (inspecting) own = roleColors[part];
  color = vec4(litByBrush(own, particle.xyz), 1.0);
  if (FLAT == 1 && (inspecting || faded)) color.a = 0.0;
  if (FLAT == 0)
    color.a = sqrt(sunThroughWater(particle.xyz + 2.0 * spacing * sun, 0.0).r) *
              sunPastSolids(particle.xyz);
}
