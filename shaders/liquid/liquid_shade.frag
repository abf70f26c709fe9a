#version 330 core
// The 3D liquid, over the picture without it. Each line of sight is bent at the surface, followed
// through the volume, and bent again where it leaves.
#include "common.glsl"
#include "light.glsl"
#include "ripples.glsl"
#include "surroundings.glsl"
#include "volume.glsl"
#include "liquid_sight.glsl"
#include "liquid_beam.glsl"
#include "liquid_light.glsl"
#include "liquid_things.glsl"

uniform sampler2D valueColors;

in vec2 place;
out vec4 fragment;

const float kRefractiveIndex = 1.33;

// Where and how a line of sight leaves the liquid.
struct Exit {
  vec3 point;
  vec3 ray;
  float mirrors;  // How far the walls have mirrored it.
  vec4 thing;     // That it has met on the way.
};

Exit passThrough(inout Beam beam, Surface surface, vec3 ray, vec3 light) {
  vec3 point = surface.point;
  // The glass bends nothing, or a body in a corner would be seen twice.
  // Nor does a clump in the air bend much, so that it is as clear as the drops around it.
  float bulk = smoothstep(0.1, 0.6, max(surface.held.r, surface.thick));
  float bends = (1.0 - surface.atGlass) * mix(0.25, 1.0, bulk);
  vec3 bent = refract(ray, surface.normal, 1.0 / mix(1.0, kRefractiveIndex, bends));
  // From within, the walls mirror a ray that comes steeply down.
  float mirrors = (1.0 - surface.atGlass) * smoothstep(0.45, 0.65, -bent.y);
  float reach = mix(max(spanThroughTank(point, bent).y, 0.0),
                    (tankMin.y - point.y) / min(bent.y, -0.1), mirrors);
  // Things are seen nearer to where the mouse finds them.
  vec4 thing = SOLIDS == 1
                   ? thingAlong(point, normalize(mix(ray, bent, 0.3 * surface.thick)), reach)
                   : vec4(0.0);
  // A splash scatters the sky's light, and even a film has some color.
  beam.light = surface.rough * mix(0.5, 1.0, bulk) * (1.1 - surface.held.r) *
               (1.0 - surface.held.a / (surface.held.r + 1e-3)) * vec3(0.02, 0.17, 0.34);
  float film =
      mix(0.2 + 0.1 * surface.atGlass, 0.05, paleness * (1.0 - 0.5 * surface.atGlass)) * clearness;
  gather(beam, surface.within, surface.held * vec4(1.0, 0.0, 0.0, 1.0),
         film * mix(0.6, 1.15, surface.thick), light);
  float along = follow(beam, point, bent, reach, light, QUALITY > 0);
  point += along * bent;
  // The lowest quality does not look for the far side, which would bend the ray back.
  if (QUALITY == 0) bent = normalize(mix(ray, bent, mirrors));
  if (QUALITY == 0 || along == reach || thing.a > 0.5) return Exit(point, bent, mirrors, thing);

  // The far side of a sheet or a crest shines too.
  vec3 outward = normalize(normalize(outwardAt(point) + 1e-3 * bent) + 1.6 * wrinklesAt(point));
  // A small void within the water is passed by.
  float square =
      abs(dot(bent, outward)) * saturated(1.0 - 2.5 * contentsAt(point + 2.5 * cell * bent).r);
  beam.light += seenThrough(beam, sheenOf(-outward, bent)) * saturated(4.0 * square) *
                surface.held.r * exp(-0.08 * along / spacing);
  bent = normalize(bent - 0.5 * square * mix(0.25, 1.0, bulk) * outward);
  // Water further on bends it down to the floor, as that around this spot does.
  float before = beam.pastWater.r;
  follow(beam, point, bent, spanThroughTank(point, bent).y, light, false);
  float isOverWater =
      saturated(1.5 - 1.5 * beam.pastWater.r / max(before, 1e-20)) * (1.0 - surface.atGlass);
  return Exit(point, normalize(bent - 0.5 * isOverWater * up),
              max(mirrors * smoothstep(1.0, 4.0, along / spacing), isOverWater), thing);
}

// The light that gets to the surface from within. `found` is the surroundings past the exit.
vec3 lightWithin(Beam beam, Surface surface, Exit exit, vec3 ray, vec4 found) {
  // A body of water lights the backdrop up. The more a ray has turned, the more it finds of the sky
  // instead.
  vec3 beyond = mix(toLinear(backdrop) + vec3(0.0, 0.07, 0.24) * surface.thick,
                    vec3(0.1, 0.35, 0.6) + vec3(0.2, 0.5, 0.6) * dot(exit.ray, up),
                    smoothstep(0.0, 0.8, distance(exit.ray, ray)));
  vec3 color = beam.light +
               seenThrough(beam, mix(found.rgb + found.a * beyond, exit.thing.rgb, exit.thing.a));
  // Slopes that face away from the sun are darker, which shapes a wave.
  float lit = surface.openness * (0.2 + 0.95 * max(dot(surface.normal, sun), 0.0));
  lit = mix(lit, 1.0, max(surface.atGlass, 1.0 - surface.thick));
  if (DYES == 1 && beam.metalAt.w > 0.0)
    color += beam.metal * shineOfMetal(surface, beam.metalAt.xyz / beam.metalAt.w, ray);
  // A dye hides the floor's depth, so its slopes need more contrast, and its side a darker shade.
  vec3 onDye = pow(vec3(0.33, 0.19, 0.19), vec3(1.6 * (0.88 - lit) + 0.58 * surface.atGlass));
  if (showsDye) return color * mix(mix(vec3(0.1, 0.25, 0.45), vec3(1.0), lit), onDye, beam.dyed);
  // Colors that stand for values must match their legend.
  vec4 own = textureLod(valueColors, place, 0.0);
  return toLinear(own.rgb / max(own.a, 1e-3)) * (0.5 + 0.45 * lit);
}

void main() {
  vec3 sight = sightAt(place) * mat3(view);
  vec3 ray = normalize(sight);
  Surface surface = findSurface(place, sight);
  vec3 sunlight = sunlightAt(surface.point + spacing * sun * (1.0 - surface.atGlass), 0.0);
  vec3 light = 0.55 * surface.openness + sunlight * (0.45 + 0.3 * dot(surface.normal, sun));
  Beam beam = Beam(vec3(0.0), vec3(1.0), vec3(1.0), 0.0, -2.0, vec3(0.0), vec4(0.0));
  Exit exit = Exit(eye.xyz, ray, 0.0, vec4(0.0));
  if (surface.cover > 0.0 && showsDye) exit = passThrough(beam, surface, ray, light);
  // This needs the pixels beside it, so the dry ones stay until now.
  vec4 found = surroundings(exit.point, exit.ray, place, exit.mirrors);
  if (surface.cover == 0.0) discard;

  vec4 mirrored = vec4(0.0);
#if SOLIDS
  float depth = depthOf(surface.point);
  surface.cover *= 1.0 - hiddenShare(place, depth);
  float toThing = abs(depthIn(thingDepths, place) - depth) / tankSize;
  if (QUALITY > 0) surface.waterline = max(surface.waterline, 0.8 - 200.0 * toThing);
  if (QUALITY == 2 && surface.atGlass < 1.0)
    mirrored = thingMirroredAt(surface.point, reflect(ray, surface.normal));
  mirrored.a *= 1.0 - surface.atGlass;
#endif
  float dyed = showsDye ? max(beam.dyed, beam.metal.r) : 1.0;
  vec3 color = finish(surface, ray, lightWithin(beam, surface, exit, ray, found), sunlight.g, dyed,
                      mirrored);
  fragment =
      vec4(behindGlass(litByBrush(toDisplay(min(color, 1.0)), surface.point), ray), surface.cover);
}
