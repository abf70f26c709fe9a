#version 330 core
// A particle as part of the liquid. In 2D drops are smaller, and stretched along their flight. In
// 3D they shrink to nothing, and drop.vert takes over.
#include "common.glsl"
#include "particle.glsl"

uniform float radius;         // m
uniform bool skipsHidden;     // Clear water well behind the surface is left out.
uniform bool showsFarImages;  // Those behind the tank that do not reach into it.
uniform sampler2D nearnesses;

flat out vec3 color;
flat out float shown;
flat out vec4 traits;  // Its radius in m, its foam, 1 if it is dyed, and how calm.

void main() {
  float apart = LIQUID == 1 ? alone() : 0.0;
  // In 3D, foamy water that is about to part is drawn out into strands.
  float torn = max(apart, saturated(2.0 * foam()) * (1.0 - smoothstep(0.68, 0.86, fullness())));
  float size = radius * (FLAT == 1 ? mix(1.0, 0.4 * dropSize(), apart)
                                   : min(saturated(1.35 - 1.6 * apart), 1.0 - 0.4 * torn));
  // In 2D, stretching also joins the rows of a jet, which part as it speeds up.
  float stretch = FLAT == 1 ? 1.0 - smoothstep(0.7, 0.9, fullness()) : 2.2 * torn;
  shown = 1.0;
  if (skipsHidden && dyed() == 0.0) {
    // On a surface seen at a slant, only its top shows.
    vec2 nearness = vec2(textureLod(nearnesses, placeOf(particle.xyz), 0.0).r,
                         textureLod(nearnesses, placeOf(particle.xyz + 0.8 * spacing * up), 0.0).r);
    shown = saturated(3.5 - (depthOf(particle.xyz) - 1.0 / max(min(nearness.x, nearness.y), 1e-9)) /
                                spacing);
  }
  // Mirror images are needed far out only behind the tank, for the waterline there.
  vec3 outside = particle.xyz - clamp(particle.xyz, tankMin, tankMax);
  bool isBehind = dot(outside, eye.xyz - particle.xyz) < 0.0;
  // Those of a few drops would make a large blob on the glass.
  if (outside != vec3(0.0))
    size *= FLAT == 1 ? 1.0 : smoothstep(mirroredFullness, joinedFullness, fullness());
  if (length(outside) > (!isBehind ? 2.2 * spacing : showsFarImages ? tankSize : size)) shown = 0.0;
  placeSprite(particle.xyz, shown > 0.0 ? size : 0.0, 1.2, stretch * dropStretch(), 0.0);
  color = ownColor();
  traits = vec4(size, foam(), dyed(),
                (1.0 - apart) * (1.0 - 0.65 * smoothstep(0.15, 1.0, length(velocity()))) *
                    (1.0 - 0.7 * foam()));
}
