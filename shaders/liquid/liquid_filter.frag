#version 330 core
// One direction of the narrow-range filter of Truong and Yuksel 2018.
#include "common.glsl"
#include "volume.glsl"

uniform sampler2D image;  // Of nearnesses.
uniform vec2 direction;
uniform float stride;  // Between samples, in spacings.

in vec2 place;
out vec4 smoothed;

void main() {
  float own = textureLod(image, place, 0.0).r;
  smoothed = vec4(0.0);
  if (own == 0.0) return;
  float perSpacing = spacing * own * own;
  // Lively water keeps its lobes and its steps.
  vec3 within = eye.xyz + (1.0 / own + spacing) * sightAt(place) * mat3(view);
  float lively = QUALITY == 0 ? 0.0 : livelinessOf(contentsAt(within));
  float range = mix(4.5, 1.8, lively) * perSpacing;
  vec2 hop = direction * stride * mix(1.0, 0.4, lively) * spacing * own * 0.5 *
             vec2(projection[0][0], projection[1][1]);
  vec2 sum = vec2(own, 1.0);
  vec2 last = vec2(own);  // On each side. The range follows it, and so a slanting surface.
  for (int k = 1; k <= 4; ++k) {
    // Whole pixels, so that both sides are equally far.
    vec2 offset = round(hop * float(k) * viewport.zw) / viewport.zw;
    vec2 pair =
        vec2(textureLod(image, place + offset, 0.0).r, textureLod(image, place - offset, 0.0).r);
    // What lies in front is left out, and its opposite too, or slopes would be pulled one way.
    float weight =
        exp(-float(k * k) / 14.0) * saturated(2.0 - max(pair.x - last.x, pair.y - last.y) / range);
    // What lies far behind counts as just behind, which rounds an outline off.
    vec2 isBehind = clamp((last - pair) / range - 1.0, 0.0, 1.0);
    last = mix(last, pair, (1.0 - isBehind) * step(0.01, weight));
    pair = mix(pair, last - 1.5 * perSpacing, isBehind);
    sum += vec2(pair.x + pair.y, 2.0) * weight;
  }
  smoothed = vec4(sum.x / sum.y);
}
