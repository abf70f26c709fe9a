#version 330 core
// The pixels of the 3D liquid, and a margin around it, after van der Laan, Green and Sainz 2009.
#include "common.glsl"
#include "light.glsl"
#include "ripples.glsl"
#include "surroundings.glsl"
#include "liquid_sight.glsl"
#include "liquid_light.glsl"

uniform sampler2D things;
uniform sampler2D thingDepths;

in vec2 place;
out vec4 fragment;

// Less than water's 1.33, so that a sunken body is seen near where the mouse finds it. The
// glass bends nothing, or a body in a corner would be seen twice.
const float kRefractiveIndex = 1.2;

// The share of the pixel in which a thing is nearer than this.
float hiddenShare(float depth) {
#if QUALITY == 2
  vec4 quarter = 0.25 * vec4(1.0, 1.0, 1.0, -1.0) / viewport.zwzw;
  vec4 depths =
      vec4(depthIn(thingDepths, place + quarter.xy), depthIn(thingDepths, place - quarter.xy),
           depthIn(thingDepths, place + quarter.zw), depthIn(thingDepths, place - quarter.zw));
  return dot(step(depths, vec4(depth)), vec4(0.25));
#else
  return step(depthIn(thingDepths, place), depth);
#endif
}

// The thing that a ray from the surface meets within `reach`, as light and a share of the pixel.
// If there is one, `reach` becomes the water that tints it. That is more for a pale thing,
// on which a film would not show, and less for a warm one, which would turn olive.
vec4 thingAlong(vec3 start, vec3 ray, inout float reach) {
  const int kSteps = 3 + 2 * QUALITY;
  float depth = depthOf(start);
  float perLength = max(depthOf(start + ray) - depth, 0.05);
  float found = reach;
  for (int k = 0; k < kSteps; ++k) {
    float along = reach * float(k) / float(kSteps);
    float gap = (depthIn(thingDepths, placeOf(start + along * ray)) - depth) / perLength;
    if (gap > 0.0 && gap < along + 2.0 * reach / float(kSteps)) found = min(found, gap);
  }
  vec2 there = placeOf(start + found * ray);
  // Where another thing hides that place, what lies straight behind must do.
  if (depthIn(thingDepths, there) < depth - spacing) there = place;
  vec4 thing = textureLod(things, there, 0.0);
  float thingDepth = depthIn(thingDepths, there);
  // Not one that stands in front of the liquid, nor one that the ray is far from.
  float miss = abs(depth + found * perLength - thingDepth);
  float share =
      thing.a * step(depth - spacing, thingDepth) * (1.0 - smoothstep(0.04, 0.08, miss / tankSize));
  vec3 color = thing.rgb / max(thing.a, 1e-3);
  float warmth = saturated(3.0 * (color.r - color.b));
  reach = mix(reach, mix(0.1 * found + 0.16 * clearness, 0.4 * found - 0.11 * clearness, warmth),
              share);
  return vec4(toLinear(color), share);
}

// The thing that a reflected ray meets nearby, likewise.
vec4 thingMirroredAt(vec3 start, vec3 ray) {
  const int kSteps = 8;
  float stride = 0.026 * tankSize;
  float depth = depthOf(start);
  float perLength = max(depthOf(start + ray) - depth, 0.05);
  float found = 1e20;
  for (int k = 0; k < kSteps; ++k) {
    float along = stride * (float(k) + 0.3);
    float gap = (depthIn(thingDepths, placeOf(start + along * ray)) - depth) / perLength;
    if (gap > 0.0 && abs(gap - along) < 3.0 * stride) found = min(found, gap);
  }
  float reach = stride * float(kSteps - 1);
  // Looking again from there hides the steps.
  for (int k = 0; k < 2; ++k) {
    float gap =
        (depthIn(thingDepths, placeOf(start + min(found, reach) * ray)) - depth) / perLength;
    if (abs(gap - found) < 3.0 * stride) found = mix(found, gap, 0.7);
  }
  vec2 there = placeOf(start + min(found, reach) * ray);
  vec4 thing = textureLod(things, there, 0.0);
  float miss = abs(depth + found * perLength - depthIn(thingDepths, there));
  return vec4(toLinear(thing.rgb / max(thing.a, 1e-3)),
              thing.a * saturated(2.0 - 2.0 * found / reach) * saturated(2.0 - miss / stride));
}

void main() {
  vec3 sight = sightAt(place) * mat3(view);
  vec3 ray = normalize(sight);
  Liquid liquid = findLiquid(place, sight);
  vec3 point = liquid.point;

  vec3 bent = ray;
  vec3 glow = vec3(0.0);
  float path = 0.0;
  float mirrors = 0.0;
  if (liquid.cover > 0.0) {
    // The bent ray is taken to be as much in the liquid as the straight one.
    bent = refract(ray, liquid.normal,
                   1.0 / mix(kRefractiveIndex, 1.0, liquid.atGlass * (1.0 - liquid.thin)));
    path = min(liquid.wetShare * max(spanThroughTank(point, bent).y, 0.0), 2.5 * liquid.thickness);
    path = max(path, 0.7 * (1.0 - liquid.atGlass) * liquid.thickness);
    mirrors = (1.0 - liquid.atGlass) * smoothstep(0.15, 0.8, liquid.wetShare) *
              smoothstep(-0.5, 0.7, liquid.normal.y) * (1.0 - liquid.thin);
    path = mix(path, min((tankMin.y - point.y) / min(bent.y, -0.1), 2.0 * clearness), mirrors);
    glow = glowBehind(liquid, ray, bent);
  }
  vec3 onward = normalize(mix(ray, bent, 0.4 * liquid.cover * (1.0 - liquid.thin)));
  float wet = liquid.cover * liquid.cover * saturated(0.4 + 0.4 * liquid.thickness / spacing);
  vec4 found =
      surroundings(point + liquid.cover * path * bent, onward, place, wet, liquid.cover * mirrors);
  vec3 dry = found.rgb + found.a * toLinear(backdrop);
  vec3 color = found.rgb * (isLight ? 1.0 : 1.3) * (1.0 - 0.2 * mirrors) + found.a * glow;

  vec4 front = vec4(0.0);
  vec4 mirrored = vec4(0.0);
#if SOLIDS
  front = textureLod(things, place, 0.0);
  front.rgb /= max(front.a, 1e-3);
  if (liquid.cover > 0.0) {
    front.a = mix(front.a, min(hiddenShare(depthOf(point)), front.a), liquid.cover);
    float toThing = abs(depthIn(thingDepths, place) - depthOf(point));
    if (QUALITY > 0)
      liquid.waterline = max(liquid.waterline, 0.8 * saturated(1.0 - toThing / (0.004 * tankSize)));
    vec4 sunken = thingAlong(point, normalize(mix(bent, ray, max(liquid.loose, 0.6))), path);
    color = mix(color, sunken.rgb, sunken.a);
    if (QUALITY == 2)
      mirrored = thingMirroredAt(point, reflect(ray, liquid.normal)) *
                 vec4(vec3(1.0), (1.0 - liquid.atGlass) * (1.0 - liquid.loose));
  }
#endif
  // Blended as they are shown, or bright edges would look jagged.
  vec3 shown = toDisplay(dry);
  if (liquid.cover > 0.0)
    shown =
        mix(shown, litByBrush(toDisplay(shade(liquid, ray, bent, path, color, mirrored)), point),
            liquid.cover);
  fragment = vec4(behindGlass(mix(shown, front.rgb, front.a), ray), 1.0);
}
