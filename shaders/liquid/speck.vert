#version 330 core
// One speck of spray, foam or bubbles, for each instance, around a particle that has trapped air.
// As in Ihmsen et al. 2012, how much water is around it decides which it is. Its path depends only
// on the particle and the time, so any frame can be drawn without the ones before.
#include "common.glsl"
#include "light.glsl"
#include "particle.glsl"
#include "speck.glsl"

uniform int speckCount;

// Four numbers from 0 to 1.
vec4 scatter(uint seed) {
  seed = (seed ^ (seed >> 15u)) * 0x2C1B3C6Du;
  seed = (seed ^ (seed >> 12u)) * 0x297A2D39u;
  return vec4((uvec4(seed ^ (seed >> 15u)) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0;
}

// Floating specks line up on a wavy arc around their particle. The arcs of many make a lace.
vec3 onArc(float share) {
  vec4 arc = scatter(id * 0x85EBCA6Bu);
  float angle = 6.283 * arc.x + 5.0 * share + (arc.w - 0.5) * clock;
  return vec3(cos(angle) * vec2(up.y, -up.x), FLAT == 1 ? 0.0 : sin(angle)) *
         (0.6 + 0.7 * arc.y + 0.18 * sin(3.0 * angle + 6.283 * arc.z));
}

void main() {
  uint seed = id * 0x9E3779B1u + uint(gl_InstanceID) * 0x85EBCA6Bu;
  vec4 own = scatter(seed);
  bool isBubble = scatter(seed + 7u).x < 0.2;
  float cycle = clock * (0.9 + own.x) * (isBubble ? 0.55 : 1.0) + own.y;
  float age = fract(cycle);
  float alive = smoothstep(0.0, 0.15, age) * smoothstep(0.0, 0.3, 1.0 - age);
  vec4 chance = scatter(seed + 1u + uint(cycle));
  vec3 aside = 2.0 * chance.xyz - 1.0;
  aside *= inversesqrt(length(aside) + 0.01) * vec3(1.0, 1.0, FLAT == 1 ? 0.0 : 1.0);
  float rank = (float(gl_InstanceID) + own.z) / float(speckCount);
  float deep = smoothstep(0.88, 0.98, fullness());
  float spray = (1.0 - smoothstep(0.45, 0.8, fullness())) * saturated(1.5 * length(velocity()));

  // In 3D, lone drops with much spray around them would fill the tank like confetti.
  float plenty = mix(1.2, 0.9, max(deep, spray)) + (FLAT == 1 ? 0.0 : 0.45 - 0.9 * alone());

  vec3 point = particle.xyz;
  float size = radius * (0.45 + pow(own.w, 4.0));
  float shown;
  if (isBubble) {
    // Large ones rise faster.
    size = radius * (0.6 + 2.0 * pow(own.w, 4.0));
    point += spacing * aside * (1.0 + 0.3 * sin(14.0 * age)) +
             up * age * tankSize * (0.025 + 0.045 * own.w);
    shown = alive * deep * saturated(6.0 * (1.4 * (foam() - leastFoam) - rank));
  } else {
    // Spray spreads and trails behind. Foam stays put, and under water it is a thin cloud.
    vec3 flying = aside * (0.7 + 3.5 * age) - velocity() * age * 3.0 * chance.w;
    vec3 floating = onArc(rank) +
                    (2.0 * own.xyz - 1.0) * vec3(1.0, 1.0, FLAT == 1 ? 0.0 : 1.0) *
                        (0.05 + 0.35 * rank * rank + 0.8 * deep) +
                    0.3 * up;
    point += spacing * mix(floating, flying, spray);
    shown = mix(0.85 - 0.5 * deep, alive, saturated(4.0 * spray)) *
            saturated(6.0 * (plenty * (foam() - leastFoam) - 0.05 - rank));
  }
  if (clamp(point, tankMin, tankMax) != point) shown = 0.0;

  clear = isBubble ? 1.0 : 0.0;
  color = vec4(mix(vec3(0.97, 0.99, 1.0) - spray * vec3(0.2, 0.07, 0.0), ownColor(),
                   0.05 + 0.4 * dyed() + (isLight ? 0.55 * spray : 0.0)),
               0.8 * shown);
  // Bubbles burst at the surface.
#if FLAT
  if (isBubble) color.a *= smoothstep(0.5, 0.8, textureLod(surfaces, placeOf(point), 0.0).a);
#else
  float sunk = sunkenBy(point);
  // Foam is drawn with the surface, which specks on it would only hide.
  color.a *= isBubble ? 0.55 * saturated(sunk / spacing) : mix(0.3 + 0.5 * foam(), 1.05, spray);
  shadeSpeck(point, max(sunk - 1.5 * spacing, 0.0));
#endif
  placeSpeck(point, size, 2.0 * spray * dropStretch());
}
