#version 330 core
// The picture in 3D without the liquid: the surroundings, and over them the things. Sprites darken
// where others are close in front, or at the lowest quality are drawn afterwards instead.
#include "common.glsl"
#include "light.glsl"
#include "surroundings.glsl"

uniform sampler2D things;
uniform sampler2D thingDepths;
uniform sampler2D
    surfaces;  // Of the liquid, whose pixels alone get a depth that its pass can beat.

in vec2 place;
out vec4 fragment;

// Of the depth, for each unit of place. It is 0 on a sprite, and at an outline.
float slopeAlong(vec2 axis, vec2 at, float own) {
  vec2 hop = axis / viewport.zw;
  vec2 steps = vec2(depthIn(thingDepths, at + hop) - own, own - depthIn(thingDepths, at - hop));
  return clamp(0.0, min(steps.x, steps.y), max(steps.x, steps.y)) / length(hop);
}

// Of the light from all around.
float hiddenShare() {
  const int kSamples = 4 + 4 * QUALITY;
  // The things may have four pixels for each of ours. Two of them keep the edges smooth.
  vec2 quarter = 0.25 / viewport.zw;
  vec2 own = vec2(depthIn(thingDepths, place - quarter), depthIn(thingDepths, place + quarter));
  vec2 reach = max(1.5 * spacing / pixelAt(min(own.x, own.y)), 3.0) / viewport.zw;
  // A solid's slanting face must not shade itself.
  vec2 slope = vec2(0.0);
  if (SOLIDS == 1) {
    vec2 at = place + quarter;
    slope = vec2(slopeAlong(vec2(1.0, 0.0), at, own.y), slopeAlong(vec2(0.0, 1.0), at, own.y));
  }
  // Each of four neighboring pixels looks elsewhere, and they share what they find. With few
  // samples, the things in front would show as ghosts.
  float turn = dot(floor(mod(gl_FragCoord.xy, 2.0)), vec2(0.25, 0.5));
  vec2 heading = vec2(cos(6.283 * turn), sin(6.283 * turn));
  vec2 hidden = vec2(0.0);
  for (int k = 0; k < kSamples; ++k) {
    float share = (float(k) + 1.0 - turn) / float(kSamples);
    vec2 way = share * reach * heading;
    vec2 level = own + 1.5 * min(dot(slope, way), 0.0);
    vec2 ahead = (level - depthIn(thingDepths, place + way)) / spacing;
    hidden += smoothstep(0.2, 1.4, ahead) * (1.0 - smoothstep(2.0, 6.0, ahead));
    heading = mat2(-0.737, 0.675, -0.675, -0.737) * heading;
  }
  // On a grazing face, a pixel spans so much depth that the shade would be streaks.
  vec2 rise = slope * reach / spacing;
  return 0.5 * (hidden.x + hidden.y) / (float(kSamples) * (1.0 + 0.5 * dot(rise, rise)));
}

void main() {
  vec3 ray = normalize(sightAt(place) * mat3(view));
  vec4 found = surroundings(eye.xyz, ray, place, 0.0);
  vec3 color = toDisplay(found.rgb + found.a * toLinear(backdrop));
#if LIQUID || QUALITY > 0
  vec4 thing = texture(things, place);
#if !LIQUID
  float hidden = thing.a > 0.0 ? hiddenShare() : 0.0;
  float depth = depthIn(thingDepths, place + 0.25 / viewport.zw) / spacing;
  vec2 toOther = 0.5 - floor(mod(gl_FragCoord.xy, 2.0));
  hidden += toOther.x * dFdx(hidden) * saturated(1.0 - 2.0 * abs(dFdx(depth)));
  hidden += toOther.y * dFdy(hidden) * saturated(1.0 - 2.0 * abs(dFdy(depth)));
  // Shade deepens a hue, and turns white blue, or bright balls would look dusty.
  vec3 hue = (thing.rgb + 0.01) / (max(thing.r, max(thing.g, thing.b)) + 0.01);
  thing.rgb *= exp(-hidden * (0.85 + 1.3 * (1.0 - hue) + pow(hue.b, 4.0) * vec3(1.2, 0.55, 0.0)));
#endif
  color = color * (1.0 - thing.a) + thing.rgb;
#endif
  fragment = vec4(behindGlass(color, ray), 1.0);
#if LIQUID
  gl_FragDepth = textureLod(surfaces, place, 0.0).a > 0.0 ? 0.75 : 0.25;
#endif
}
