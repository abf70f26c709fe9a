#version 330 core
// The liquid in 2D, at the resolution of its field: its lit color, then its smoothed amount.
#include "common.glsl"

uniform sampler2D tints;
uniform sampler2D states;
uniform sampler2D lights;
uniform sampler2D solids;

in vec2 place;
out vec4 shaded;

vec4 besideIn(sampler2D image, vec2 spacings) {
  return textureLod(image, place + spacings * spacing / pixelAt(1.0) / viewport.zw, 0.0);
}
float alphaAt(sampler2D image, vec2 spacings) { return besideIn(image, spacings).a; }
float amountAt(vec2 spacings) { return alphaAt(tints, spacings); }

// The liquid's color and how dyed it is. The change from water to dye is made steeper than it is,
// or it would look like a third liquid.
vec4 colorOf(vec4 tint, vec4 state) {
  // A mixture would be speckled with single particles.
  vec4 mean = state;
  if (QUALITY > 0)
    mean += besideIn(states, vec2(1.3, 0.5)) + besideIn(states, vec2(-1.3, -0.5)) +
            besideIn(states, vec2(0.5, -1.3)) + besideIn(states, vec2(-0.5, 1.3));
  mean /= max(mean.r, 1e-5);
  // A coarse field would show its pixels, and foam stirs the two together.
  float blur = 0.22 - 0.07 * float(QUALITY) + 0.5 * mean.g;
  float dyed = showsDye ? smoothstep(max(0.42 - blur, 0.05), 0.42 + blur, mean.b) : 1.0;
  vec3 clear = mix(vec3(0.14, 0.74, 0.9), kClearWater, mean.a);
  return vec4(mix(clear, tint.rgb / max(state.b, 1e-5), dyed), dyed);
}

// No particle fits where a solid meets a wall at a slant, so the liquid beside it reaches in.
void fillCrevice(inout vec4 tint, inout vec4 state) {
  vec2 point = ((vec3(sightAt(place).xy, 0.0) - view[3].xyz) * mat3(view)).xy;
  vec2 toWalls = wallDistances(vec3(point, 0.0)).xy / spacing;
  float nearness = saturated(3.0 - 2.0 * min(toWalls.x, toWalls.y));
  if (nearness == 0.0) return;
  vec2 inward =
      mat2(view) * (step(toWalls, toWalls.yx) * sign(tankMin.xy + tankMax.xy - 2.0 * point));
  float shut =
      nearness * saturated(alphaAt(solids, 1.2 * inward) - 0.45 * alphaAt(solids, vec2(0.0)));
  for (int k = 0; k < 4; ++k) {
    vec2 way = (2.0 * float(k) - 3.0) * vec2(-inward.y, inward.x);
    float share = shut * (1.0 - 0.2 * length(way)) * (1.0 - 0.9 * alphaAt(solids, 0.5 * way));
    tint += share * besideIn(tints, way);
    state += share * besideIn(states, way);
  }
}

void main() {
  vec4 tint = textureLod(tints, place, 0.0);
  vec4 state = textureLod(states, place, 0.0);
  float amount = tint.a;  // Without that of a crevice.
  if (SOLIDS == 1 && QUALITY > 0) fillCrevice(tint, state);
  vec4 own = colorOf(tint, state);
  state /= max(tint.a, 1e-4);
  vec3 light = textureLod(lights, place, 0.0).rgb;
  if (!showsDye) light.xy *= 0.3;  // Colors that stand for values must match their legend.

  vec3 shallow = own.rgb * 1.02 + mix(vec3(0.05, 0.08, 0.05), vec3(0.05), own.a);
  // A dye darkens toward its strongest hue, so that yellow turns amber and not olive.
  vec3 strongest = own.rgb / max(max(own.r, own.g), max(own.b, 1e-3));
  vec3 deep = own.rgb * mix(vec3(0.3, 0.3, 0.55), 0.22 + 0.56 * pow(strongest, vec3(4.0)), own.a);
  vec3 color = mix(shallow, deep, light.x);
  color +=
      0.2 * light.y * light.x * (1.0 - light.x) * mix(vec3(0.5, 1.0, 0.9), 0.3 + own.rgb, own.a);
  color += 0.5 * own.a * (1.0 - own.a);  // A bright seam between two liquids.
  float white = smoothstep(0.0, 0.8, state.g) * mix(0.6, 0.25, saturated(3.0 * light.x)) *
                (1.0 - 0.5 * own.a);
  color = mix(color, vec3(0.75, 0.96, 1.0), white);
  shaded = vec4(color, tint.a);

#if QUALITY > 0
  // Where it is calm, a blur along the surface takes the single particles out of it.
  vec2 slope = vec2(1.0, 1.0) * (amountAt(vec2(1.5, 1.5)) - amountAt(vec2(-1.5, -1.5))) +
               vec2(1.0, -1.0) * (amountAt(vec2(1.5, -1.5)) - amountAt(vec2(-1.5, 1.5)));
  vec2 along = state.a * vec2(-slope.y, slope.x) / (length(slope) + 0.2);
  if (SOLIDS == 1)
    along *= saturated(1.0 - alphaAt(solids, 1.3 * along) - alphaAt(solids, -1.3 * along) -
                       0.6 * (alphaAt(solids, 2.6 * along) + alphaAt(solids, -2.6 * along)));
  shaded.a = tint.a + 0.2 * (amountAt(along) + amountAt(-along) + amountAt(2.0 * along) +
                             amountAt(-2.0 * along) - 4.0 * amount);
#endif
#if SOLIDS
  // Only the room beside a solid counts, or the water would draw back from it.
  float taken = alphaAt(solids, vec2(0.9, 0.4)) + alphaAt(solids, vec2(-0.9, -0.4));
  taken +=
      QUALITY == 0 ? taken : alphaAt(solids, vec2(0.4, -0.9)) + alphaAt(solids, vec2(-0.4, 0.9));
  shaded.a /= max(1.0 - 0.27 * taken, 0.3);
#endif
  // Small pockets of air close, or they would look like dirt.
  shaded.a = max(shaded.a, 5.0 * light.z - 2.6);
}
