#version 330 core
// The pixels of the 3D liquid, and a margin around it, after van der Laan, Green and Sainz 2009.
#include "common.glsl"
#include "light.glsl"
#include "ripples.glsl"
#include "surroundings.glsl"
#include "volume.glsl"
#include "liquid_sight.glsl"
#include "liquid_light.glsl"

uniform sampler2D things;
uniform sampler2D thingDepths;
uniform sampler2D valueColors;

in vec2 place;
out vec4 fragment;

const float kRefractiveIndex = 1.33;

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
// If there is one, `reach` becomes the way to it.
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
  reach = mix(reach, 0.6 * found, share);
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

// Takes the beam through the liquid, and leaves `point` and `bent` where and as it comes out.
// Returns the thing that it meets, if any. `mirrors` becomes how far the walls have mirrored it.
vec4 passThrough(inout Beam beam, Surface surface, vec3 light, out vec3 point, inout vec3 bent,
                 out float mirrors) {
  vec3 ray = bent;
  point = surface.point;
  // The glass bends nothing, or a body in a corner would be seen twice.
  bent = refract(ray, surface.normal, 1.0 / mix(kRefractiveIndex, 1.0, surface.atGlass));
  // From within, the walls mirror a ray that comes steeply down.
  mirrors = (1.0 - surface.atGlass) * smoothstep(0.45, 0.65, -bent.y);
  float reach = mix(max(spanThroughTank(point, bent).y, 0.0),
                    (tankMin.y - point.y) / min(bent.y, -0.1), mirrors);
  // Things are seen nearer to where the mouse finds them.
  vec4 sunken = SOLIDS == 1 ? thingAlong(point, normalize(mix(bent, ray, 0.7)), reach) : vec4(0.0);
  // Even a film has some color.
  gather(beam, surface.within, surface.held * vec4(1.0, 0.0, 0.0, 1.0),
         mix(0.2, 0.06, paleness) * clearness / saturated(1.25 * surface.held.r + 1e-3), light);
  float along = follow(beam, point, bent, reach, light, QUALITY > 0);
  point += along * bent;
  if (QUALITY == 0 || along == reach || sunken.a > 0.5) return sunken;

  // On the far side it is bent again, and at a slant it is mirrored, which gives a bright rim.
  vec3 outward = normalize(normalize(outwardAt(point) + 1e-3 * bent) + 1.6 * wrinklesAt(point));
  float square = abs(dot(bent, outward));
  beam.light += seenThrough(beam, sheenOf(-outward, bent)) * saturated(4.0 * square) *
                surface.held.r * exp(-0.15 * along / spacing);
  bent = normalize(bent - 0.5 * square * outward);
  mirrors = 0.0;
  follow(beam, point, bent, spanThroughTank(point, bent).y, light, false);
  return sunken;
}

void main() {
  vec3 sight = sightAt(place) * mat3(view);
  vec3 ray = normalize(sight);
  Surface surface = findSurface(place, sight);

  Beam beam = Beam(vec3(0.0), vec3(1.0), vec3(1.0), 0.0, -2.0);
  vec3 point = surface.point;
  vec3 bent = ray;
  float mirrors = 0.0;
  vec4 sunken = vec4(0.0);
  vec3 sunlight = sunlightAt(point + spacing * sun * (1.0 - surface.atGlass), 0.0);
  float openness = opennessOf(surface);
  vec3 light = vec3(0.55) * openness + sunlight * (0.45 + 0.3 * dot(surface.normal, sun));
  if (surface.cover > 0.0) sunken = passThrough(beam, surface, light, point, bent, mirrors);
  vec4 found = surroundings(point, bent, place, mirrors);  // It needs the pixels beside this one.
  if (surface.cover == 0.0) discard;

  // The more a ray has turned, the more it finds of the room instead of the backdrop.
  vec3 beyond = mix(toLinear(backdrop), vec3(0.1, 0.35, 0.6) + vec3(0.2, 0.5, 0.6) * dot(bent, up),
                    smoothstep(0.0, 0.8, distance(bent, ray)));
  // A warm thing only dims, since blue water would turn it olive.
  float warmth = saturated(3.0 * (sunken.r - sunken.b));
  vec3 color =
      beam.light + mix(seenThrough(beam, mix(found.rgb + found.a * beyond, sunken.rgb, sunken.a)),
                       beam.pastDye * beam.pastWater.g * sunken.rgb, 0.8 * warmth * sunken.a);
  if (!showsDye) {
    // Colors that stand for values must match their legend.
    vec4 own = textureLod(valueColors, place, 0.0);
    color = toLinear(own.rgb / max(own.a, 1e-3));
  }
  // Slopes that face away from the sun are darker, which shapes a wave.
  float lit = openness * (0.2 + 0.95 * max(dot(surface.normal, sun), 0.0));
  color *= mix(mix(vec3(0.1, 0.25, 0.45), vec3(0.45, 0.25, 0.2), max(beam.dyed, warmth * sunken.a)),
               vec3(1.0), mix(lit, 1.0, surface.atGlass));

  vec4 mirrored = vec4(0.0);
#if SOLIDS
  float depth = depthOf(surface.point);
  surface.cover *= 1.0 - hiddenShare(depth);
  float toThing = abs(depthIn(thingDepths, place) - depth) / tankSize;
  if (QUALITY > 0) surface.waterline = max(surface.waterline, 0.8 - 200.0 * toThing);
  if (QUALITY == 2) mirrored = thingMirroredAt(surface.point, reflect(ray, surface.normal));
  mirrored.a *= 1.0 - surface.atGlass;
#endif
  color = finish(surface, ray, color, sunlight, openness, beam.dyed, mirrored);
  fragment =
      vec4(behindGlass(litByBrush(toDisplay(min(color, 1.0)), surface.point), ray), surface.cover);
}
