// Reads the 3D liquid at one pixel out of the textures of the passes before.

uniform sampler2D surfaces;
uniform sampler2D tints;
uniform sampler2D states;
uniform sampler2D thicknesses;
uniform vec3 metalColor;  // The dye that mirrors.

// From where a value is 0, which changes by no more than `steepest` a pixel.
float pixelsFromZero(float value, float steepest) {
  return value / clamp(1.5 * length(vec2(dFdx(value), dFdy(value))), 0.06 * steepest, steepest);
}

float gyroid(vec3 phase) { return dot(sin(phase), cos(phase.yzx)); }

// For detail finer than the particles, in tank sizes. The depth is squashed, or steep slopes would
// comb a pattern into hairs.
vec3 patternPlaceAt(vec2 place, float depth) {
  return sightAt(place) * vec3(vec2(middleDepth()), 0.12 * depth) / tankSize;
}

// The gaps in the foam's lace, then spots that may catch the sun.
vec2 grainAt(vec2 place, float depth) {
  vec3 phase = 330.0 * patternPlaceAt(place, depth);
  phase += 1.6 * sin(0.43 * phase.yzx + 0.8 * clock) + 0.7 * sin(1.37 * phase.zxy);
  float gaps = abs(gyroid(0.55 * phase)) + 0.3 * gyroid(vec3(-1.7, 1.7, 1.7) * phase) +
               0.18 * gyroid(4.1 * phase.yxz);
  vec3 waves = sin(1.6 * phase + vec3(0.0, 0.0, 5.0 * clock));
  return vec2(gaps, 3.0 * pow(abs(waves.x * waves.y * waves.z), 5.0));
}

// The liquid's thickness in spacings.
float layersAt(vec2 place) { return textureLod(thicknesses, place, 0.0).r; }

float dyedAt(vec2 place) {
  vec4 state = textureLod(states, place, 0.0);
  return state.b / max(state.r, 1e-5);
}

// What a pixel's line of sight finds.
struct Liquid {
  float cover;    // Its share of the pixel.
  float atGlass;  // The share of that in which it touches the glass in front.
  float waterline;
  vec3 point;
  vec3 normal;
  float sparkle;  // How much of a glint it shows.
  vec3 color;
  float thickness;  // m
  float dyedThickness;
  float wetShare;  // Of the way from there to the far wall.
  float loose;     // 1 for splashes, and part of that for steep faces.
  float thin;      // 1 for a sheet or a blob with air behind it.
  float foam;
  float dyed;
  float metal;
};

Liquid findLiquid(vec2 place, vec3 sight) {
  Liquid liquid;
  vec2 span = spanThroughTank(eye.xyz, sight);
  vec4 surface = texture(surfaces, place);
  surface.xyz /= max(surface.a, 1e-3);
  // The particles are mirrored at the walls, so the glass cuts the liquid off with a sharp edge.
  float uncut = depthOfSurface(surface.z);
  float depth = max(uncut, span.x);
  float pixel = pixelAt(depth);
  float belowWaterline = pixelsFromZero(span.x - uncut, 16.0 * pixel);
  liquid.atGlass = saturated(0.5 + belowWaterline);
  liquid.waterline = saturated(1.0 - abs(belowWaterline) / (0.9 + 0.0003 * tankSize / pixel));
  float chord = span.y - span.x;  // It jumps beside the tank, where a ray runs along a wall.
  float inTank = chord / clamp(fwidth(chord), 1e-3 * pixel, 60.0 * pixel);
  liquid.cover = saturated(0.5 + pixelsFromZero(surface.a - 0.5, 0.7)) *
                 saturated(0.5 + min(pixelsFromZero(span.y - uncut, 24.0 * pixel), inTank));
  // Across an outline the depth jumps, and any pattern would be noise.
  float isEven = 1.0 - smoothstep(12.0, 30.0, fwidth(uncut) / pixel);
  liquid.point = eye.xyz + (liquid.cover > 0.0 ? depth : 0.0) * sight;
  if (liquid.cover == 0.0)
    return Liquid(0.0, 0.0, 0.0, liquid.point, up, 0.0, up, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);

  vec4 tint = textureLod(tints, place, 0.0);
  vec4 state = textureLod(states, place, 0.0);
  float perWeight = 1.0 / max(state.r, 1e-5);
  vec4 own = colorOfField(tint, state);
  liquid.color = own.rgb;
  float layers = layersAt(place);
  liquid.thickness = layers * spacing;
  liquid.dyedThickness = textureLod(thicknesses, place, 0.0).g * spacing;
  liquid.wetShare =
      min(1.15 * liquid.thickness / max((span.y - depth) * length(sight), 1e-3 * spacing), 1.0);
  liquid.dyed = own.a;
  float unlikeMetal = distance(tint.rgb / max(state.b, 1e-5), metalColor);
  liquid.metal = COLORS == 1 && showsDye
                     ? smoothstep(0.4, 0.6, own.a) * (1.0 - smoothstep(0.12, 0.24, unlikeMetal))
                     : 0.0;

  vec3 normal = vec3(surface.xy, sqrt(max(1.0 - dot(surface.xy, surface.xy), 1e-4))) * mat3(view);
  float isSteep = 1.0 - smoothstep(0.3, 0.8, dot(normal, up));
  liquid.waterline *= 1.0 - 0.9 * isSteep;  // Around a splash on the glass it would be a scribble.
  float apart = max(1.0 - smoothstep(0.2, 0.8, liquid.wetShare), isSteep * (1.0 - liquid.atGlass));
  float isThin = 1.0 - smoothstep(2.0, 9.0, layers);
  liquid.thin = apart * isThin * (1.0 - smoothstep(0.7, 0.97, dot(normal, up)));
  float calm = state.a * perWeight;
  float isRough =
      (1.0 - smoothstep(0.4, 0.9, calm)) * (1.0 - smoothstep(0.72, 0.97, dot(normal, up)));
  liquid.loose = max(liquid.thin, max(0.6 * isSteep, 0.8 * isRough)) * (1.0 - liquid.atGlass);
  float rippled = isEven * agitation * smoothstep(0.5, 4.0, layers) * (1.0 - 0.5 * liquid.loose) *
                  smoothstep(0.5, 0.95, dot(normal, up));
  if (QUALITY > 0) normal -= 0.022 * rippled * rippleSlopeAt(liquid.point);

  // Grain is left out where it would be smaller than a few pixels.
  float sharp = QUALITY < 2 ? 0.0
                            : isEven * (1.0 - liquid.atGlass) *
                                  (1.0 - smoothstep(0.0011, 0.0026, pixel / tankSize));
  vec2 grain = vec2(0.7, 0.25);
  if (sharp > 0.0) grain = mix(grain, grainAt(place, depth), sharp * vec2(1.0, rippled));
  liquid.sparkle = grain.y;
  float foam = state.g * perWeight * smoothstep(1.5, 7.0, layers);
  liquid.foam =
      mix(0.85, 0.25, liquid.atGlass) *
      smoothstep(0.25 * sharp, 1.2 - 0.4 * sharp, 1.5 * sqrt(foam) - 0.24 - 0.33 * grain.x);

  normal = mix(normal, -sign(sight) * leastAxis(wallDistances(liquid.point)), liquid.atGlass);
  // A sheet, on the glass too, has more shape than its smoothed front. That shows in its thickness.
  float sheet = max(liquid.atGlass, max(isSteep, liquid.thin)) * isThin;
  if (QUALITY > 0 && sheet > 0.0) {
    vec3 aside = vec3(1.0 / vec2(textureSize(thicknesses, 0)), 0.0);
    vec2 slope = vec2(layersAt(place + aside.xz) - layersAt(place - aside.xz),
                      layersAt(place + aside.zy) - layersAt(place - aside.zy));
    normal -= sheet * vec3(slope, 0.0) * inversesqrt(0.4 + layers) * mat3(view);
  }
  // Wrinkles break the lamps up into streaks.
  float wrinkled = max(sheet, isRough * (1.0 - liquid.atGlass)) * isEven;
  if (QUALITY > 0 && wrinkled > 0.0) {
    vec3 phase = vec3(1.0, 0.7, 1.0) * patternPlaceAt(place, depth) * 120.0;
    normal += 0.16 * wrinkled * saturated(2.0 - 400.0 * pixel / tankSize) *
              sin(phase.yzx + 1.5 * sin(0.7 * phase.zxy + 2.0 * clock) + 0.5 * phase);
  }
  if (liquid.metal * liquid.atGlass > 0.0) {
    // Flat against the glass it would mirror nothing but gray, so it bulges and wavers.
    vec3 aside = vec3(2.0 / vec2(textureSize(states, 0)), 0.0);
    vec2 slope = vec2(dyedAt(place + aside.xz) - dyedAt(place - aside.xz),
                      dyedAt(place + aside.zy) - dyedAt(place - aside.zy));
    vec3 phase = liquid.point * 16.0 / tankSize;
    normal +=
        liquid.metal * liquid.atGlass *
        (0.1 * sin(phase.yzx * vec3(2.5, 1.0, 1.0) + 1.3 * sin(phase + phase.zxy + 0.5 * clock)) +
         0.18 * up - 0.6 * vec3(slope, 0.0) * mat3(view));
  }
  normal = normalize(normal);
  liquid.atGlass *= 1.0 - 0.7 * sheet;
  liquid.normal =
      normalize(normal - sight * max(dot(normal, sight) + 0.05, 0.0) / dot(sight, sight));
  return liquid;
}
