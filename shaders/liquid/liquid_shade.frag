#version 330 core
// The pixels of the 3D liquid, and a margin around it, after van der Laan, Green and Sainz 2009.
#include "common.glsl"
#include "light.glsl"
#include "ripples.glsl"
#include "surroundings.glsl"
#include "liquid_sight.glsl"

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
  reach = mix(reach, mix(0.3 * found + 0.17 * clearness, 0.4 * found - 0.11 * clearness, warmth),
              share);
  return vec4(toLinear(color), share);
}

// Lamps with sharp edges all around, in a dark room. Metal mirrors them, and splashes bend them.
float lampsToward(vec3 ray) {
  float height = dot(ray, up);
  float phase = 5.0 * atan(ray.x, ray.z + 1e-9) + 15.0 * height;
  // Each fades from one sharp edge, as a horizon does in chrome.
  float lamp = fract(phase / 6.283);
  lamp = smoothstep(0.0, 0.2, lamp) * (1.0 - lamp) * (1.0 - lamp);
  return 0.03 + (0.06 + 1.5 * lamp) * (0.45 + 0.55 * smoothstep(-0.7, 0.2, height));
}

// The light that reaches the surface from within, given what enters `path` m further on.
vec3 lightFromWithin(Liquid liquid, vec3 light, float path, vec3 entering) {
  float least = 0.6 * spacing + 0.11 * clearness;
  vec3 absorption = absorptionOf(kClearWater);
  vec3 water = entering * exp(-(path + least) * (absorption + 0.2 / clearness)) +
               0.3 * light * toLinear(kClearWater) *
                   exp(-0.35 * min(path, 1.5 * clearness) * absorption) *
                   (1.0 - exp(-(0.8 * (path + least) + 2.0 * spacing) / clearness));
  if (liquid.dyed == 0.0) return water;

  // Colors that stand for values must match their legend.
  if (!showsDye) return toLinear(liquid.color) * (0.4 + 0.5 * light.g);

  // A dye deepens with its thickness in the same way. It takes only the brightness of what is
  // behind it, since blue water would turn yellow oil green.
  float depth = 1.0 - exp(-(0.65 * liquid.dyedThickness + 0.35 * path) / clearness);
  float strongest = max(liquid.color.r, max(liquid.color.g, liquid.color.b));
  vec3 hue = pow(liquid.color / strongest, vec3(1.4 + 4.2 * depth));
  float behind = dot(entering, vec3(0.0, 0.6, 0.6));
  behind *=
      (0.35 + 1.9 * min(behind, 0.45)) / max(0.5 + behind, 1.0);  // More contrast, short of glare.
  vec3 dye = strongest * strongest * hue *
             (behind * mix(1.45, 0.7, depth) + light.g * mix(0.12, 0.06, depth));
  return mix(water, dye, liquid.dyed);
}

// The light that leaves the liquid along a ray.
vec3 shade(Liquid liquid, vec3 ray, vec3 bent, float path, vec3 entering) {
  vec3 within = liquid.point + (1.0 - liquid.dyed) * min(0.5 * path, 0.15 * clearness) * bent;
  vec3 sunlight = sunlightAt(clamp(within, tankMin, tankMax), 1.0 - liquid.dyed);
  vec3 light = vec3(0.3, 0.38, 0.46) + sunlight * (0.45 + 0.3 * dot(liquid.normal, sun));
  vec3 color = lightFromWithin(liquid, light, path, entering);
  // Slopes that face the eye are darker, which shapes a wave, but light shines through a crest.
  float facing = dot(up - liquid.normal, ray);
  float crest = smoothstep(0.05, 0.3, facing) * exp(-0.08 * liquid.thickness / spacing);
  vec3 slope =
      (0.45 + 0.7 * max(dot(liquid.normal, sun), 0.0)) *
      (1.0 - mix(vec3(5.4, 4.2, 2.7), vec3(1.5), liquid.dyed) * clamp(facing + 0.03, -0.07, 0.11));
  color *= mix(slope + vec3(0.0, 0.6, 0.5) * crest * (1.0 - liquid.dyed), vec3(1.0),
               max(liquid.atGlass, liquid.thin));

  vec3 glance = reflect(ray, liquid.normal);
  vec3 sky = skyToward(glance);
  float lamps = 0.12 * sky.g;
  sky = mix(sky, color + smoothstep(1.2, 2.0, sky.g) * (0.5 + liquid.color), liquid.dyed);
  float fresnel = 0.02 + 0.98 * pow(saturated(1.0 + dot(ray, liquid.normal)), 4.5);
  color = mix(color, sky,
              min(fresnel, mix(0.4, 0.12, max(liquid.atGlass, max(liquid.thin, liquid.loose)))));
  float lamp =
      COLORS + QUALITY > 0 && liquid.metal + liquid.loose > 0.0 ? lampsToward(glance) : 0.0;
  color += liquid.loose * lamp * lamp * (0.12 + 0.6 * fresnel) *
           mix(vec3(0.3, 1.3, 1.9), 0.5 + liquid.color, liquid.dyed);
  color = mix(color,
              toLinear(metalColor) * 1.7 *
                  (lamps + mix(lamp, 0.25, 0.7 * liquid.loose) + vec3(0.0, 0.02, 0.05) +
                   vec3(0.0, 0.05, 0.12) * saturated(-2.0 * dot(glance, up))),
              liquid.metal);

  // Besides the sun, a lamp opposite the camera lays a path of glitter on level water.
  vec3 ahead = vec3(-0.1, 0.0, -1.0) * mat3(view);
  vec3 toLamp = normalize(normalize(ahead - up * dot(ahead, up) + 1e-6) + 0.84 * up);
  vec2 aim = 1.0 - vec2(dot(glance, sun), dot(glance, toLamp));
  vec2 glints = (1.0 + liquid.sparkle) * vec2(1.6, 1.1) * exp(-vec2(1500.0, 7000.0) * aim);
  color +=
      (1.0 - liquid.atGlass) *
      (glints.x * sunlight.g * kSunColor + glints.y * vec3(0.7, 0.95, 1.0) +
       dot(exp(-200.0 * aim), vec2(0.16)) * mix(vec3(0.12, 0.7, 1.0), liquid.color, liquid.dyed));
  // Splashes and thin sheets catch a lamp beside the camera.
  float gloss = max(dot(mat3(view) * liquid.normal, vec3(-0.3, 0.5, 0.81)), 0.0);
  color += liquid.loose * smoothstep(0.9965, 0.9992, gloss) * vec3(0.55, 0.95, 1.1);
  color += 0.55 * liquid.waterline * mix(liquid.color, vec3(1.0), 0.45);

  vec3 white = mix(vec3(1.0), liquid.color, 1.0 - 1.3 * liquid.foam * liquid.foam) *
               (0.62 + 0.25 * light + 0.25 * dot(liquid.normal, sun) + 0.2 * gloss);
  return min(mix(color, white, liquid.foam * (1.0 - liquid.metal)), 1.2);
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
    // Against a dark backdrop thin water would be black, so it gathers the sky, as a lens does.
    vec3 gathered = (1.0 - liquid.atGlass) * skyToward(normalize(ray + 5.0 * (bent - ray)));
    glow = isLight ? vec3(0.6, 0.72, 0.8) + 0.1 * gathered
                   : vec3(0.01, 0.15, 0.36) + vec3(0.0, 0.07, 0.11) * gathered;
    if (liquid.thin > 0.0) {
      float lamps = lampsToward(normalize(ray + 5.0 * (bent - ray)) + 0.4 * up);
      glow = mix(glow,
                 isLight ? vec3(0.45, 0.65, 0.8) + 0.4 * lamps
                         : vec3(0.0, 0.03, 0.1) + vec3(0.02, 0.32, 0.62) * lamps +
                               vec3(0.5, 0.6, 0.5) * pow(lamps, 8.0),
                 liquid.thin);
    }
  }
  vec3 onward = normalize(mix(ray, bent, 0.4 * liquid.cover * (1.0 - liquid.thin)));
  vec4 found =
      surroundings(point + liquid.cover * path * bent, onward, place,
                   liquid.cover * liquid.cover * saturated(0.4 + 0.4 * liquid.thickness / spacing),
                   liquid.cover * mirrors);
  vec3 dry = found.rgb + found.a * toLinear(backdrop);
  vec3 color = found.rgb * (isLight ? 1.0 : 1.3) * (1.0 - 0.2 * mirrors * (1.0 - liquid.dyed)) +
               found.a * glow;

  vec4 front = vec4(0.0);
#if SOLIDS
  front = textureLod(things, place, 0.0);
  front.rgb /= max(front.a, 1e-3);
  if (liquid.cover > 0.0) {
    front.a = mix(front.a, min(hiddenShare(depthOf(point)), front.a), liquid.cover);
    float toThing = abs(depthIn(thingDepths, place) - depthOf(point));
    if (QUALITY > 0)
      liquid.waterline = max(liquid.waterline, 0.8 * saturated(1.0 - toThing / (0.004 * tankSize)));
    vec4 sunken = thingAlong(point, normalize(mix(bent, ray, liquid.loose)), path);
    color = mix(color, sunken.rgb, sunken.a);
  }
#endif
  // Blended as they are shown, or bright edges would look jagged.
  vec3 shown = toDisplay(dry);
  if (liquid.cover > 0.0)
    shown = mix(shown, litByBrush(toDisplay(shade(liquid, ray, bent, path, color)), point),
                liquid.cover);
  fragment = vec4(behindGlass(mix(shown, front.rgb, front.a), ray), 1.0);
}
