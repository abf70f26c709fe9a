#version 330 core
// In 2D, at a low resolution: how much of the light the water above has taken, shafts of light,
// the share of clear water all around, and the first again for a solid there.
#include "common.glsl"

uniform sampler2D tints;
uniform sampler2D solids;

in vec2 place;
out vec4 light;

// Its mean over about `width` m.
vec4 blurredAt(sampler2D image, vec2 there, float width) {
  float texels = width * 0.5 * projection[1][1] * float(textureSize(image, 0).y);
  return min(textureLod(image, there, log2(texels)), 1.0);
}

void main() {
  const int kSteps = 8 + 8 * QUALITY;
  vec3 point = (vec3(sightAt(place).xy, 0.0) - view[3].xyz) * mat3(view);
  // In ever longer strides, through ever coarser copies of the field. A straight path casts bands.
  float longest = 0.25 * tankSize;
  // Solids shade the water as water does, but not themselves: x is for water, and y for them.
  vec2 above = vec2(0.0);
  vec2 counted = vec2(1.0);
  for (int k = 0; k < kSteps; ++k) {
    float share = (float(k) + 0.5) / float(kSteps);
    float stride = 2.0 * share * longest / float(kSteps);
    vec3 away = vec3(1.1 * sin(2.4 * float(k)), 1.0, 0.0) * share * share * longest;
    vec2 there = placeOf(clamp(point + away * mat3(view), tankMin + stride, tankMax - stride));
    float width = 0.5 * spacing + 1.5 * stride;
    vec2 wet = blurredAt(tints, there, width).aa;
    if (SOLIDS == 1) wet.x = min(wet.x + blurredAt(solids, there, width).a, 1.0);
    // Water beyond a gap counts for little, and what is only guessed at for less and less.
    counted *= exp(-stride / longest * (6.0 * (1.0 - wet) + 2.0 * saturated(8.0 * there.y - 8.0)));
    above += stride * wet * counted;
  }
  float across = dot(mat3(view) * point, vec3(0.97, 0.24, 0.0)) / tankSize;
  float shafts = sin(71.0 * across + 0.9 * clock + 2.0 * sin(23.0 * across - 0.7 * clock)) *
                 sin(37.0 * across - 0.5 * clock);
  vec4 around = vec4(0.0);
  for (int k = 0; k < 12; ++k) {
    float turn = 2.4 * float(k);
    vec2 there = point.xy + 2.0 * sqrt(float(k) + 0.5) * spacing * vec2(cos(turn), sin(turn));
    there = min(max(there, tankMin.xy + 2.0 * spacing), tankMax.xy - 2.0 * spacing);
    around += blurredAt(tints, placeOf(vec3(there, 0.0)), 3.0 * spacing) / 12.0;
  }
  float isClear = 1.0 - smoothstep(0.1, 0.4, max(around.r, around.g));
  vec2 taken = 1.0 - exp(-2.1 * above / clearness);
  light = vec4(taken.x, shafts, around.a * isClear, taken.y);
}
