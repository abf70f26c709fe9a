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

// From the nearest of some scattered points, which are about 1 apart.
float distanceToBubble(vec2 point) {
  vec2 first = floor(point - 0.5);
  float least = 0.6;
  for (int k = 0; k < 4; ++k) {
    vec2 cell = first + vec2(k & 1, k >> 1);
    vec2 chance = fract(23.0 * fract(mat2(0.318, 0.571, 0.754, 0.137) * cell) *
                        (1.0 + fract(cell.yx * 0.618)));
    vec2 offset = cell + 0.2 + 0.6 * chance - point;
    least = min(least, dot(offset, offset));
  }
  return sqrt(least);
}

// The holes in the foam, of three sizes, then spots that may catch the sun.
vec2 grainAt(vec2 place, float depth) {
  vec3 phase = 330.0 * patternPlaceAt(place, depth);
  phase += 0.9 * sin(0.3 * phase.yzx + 0.8 * clock);
  vec2 point = 0.15 * vec2(phase.x, 1.3 * phase.y);
  const mat2 kTurn = mat2(1.9, 1.3, -1.3, 1.9);
  // They slide over one another, so that the foam churns and does not stand still on the screen.
  float holes = 1.9 - 1.2 * distanceToBubble(point + vec2(2.0, 1.0) * clock) -
                distanceToBubble(kTurn * (point - vec2(2.0, 0.5) * clock)) -
                0.6 * distanceToBubble(kTurn * kTurn * point);
  holes += 0.16 * gyroid(0.11 * phase + clock);
  vec3 waves = sin(1.6 * phase + vec3(0.0, 0.0, 5.0 * clock));
  return vec2(holes, 3.0 * pow(abs(waves.x * waves.y * waves.z), 5.0));
}

// The liquid's thickness in spacings.
float layersAt(vec2 place) { return textureLod(thicknesses, place, 0.0).r; }

// The sums of liquid_field.frag, blurred so that foam and dye show no single particles, and which
// way the share of dye rises.
void readField(vec2 place, float pixel, out vec4 tint, out vec4 state, out vec2 towardDye) {
  tint = textureLod(tints, place, 0.0);
  state = textureLod(states, place, 0.0);
  towardDye = vec2(0.0);
  if (QUALITY + COLORS == 0 || !showsDye) return;
  vec2 heading = vec2(1.0, 0.0);
  for (int k = 0; k < 6; ++k) {
    vec2 there = place + heading * 1.25 * spacing / (pixel * viewport.zw);
    vec4 beside = textureLod(states, there, 0.0);
    tint += textureLod(tints, there, 0.0);
    state += beside;
    towardDye += heading * beside.b / max(beside.r, 1e-5);
    heading = mat2(0.5, 0.866, -0.866, 0.5) * heading;
  }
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
  float aerated;   // Fine air within.
  float foam;
  float foamShade;  // Darker toward its holes.
  float dyed;
  float metal;
};

// Fills in its color, and how far it is dyed or metal.
void findColor(inout Liquid liquid, vec4 tint, vec4 state) {
  // Swirls draw the border of a dye out into wisps.
  vec3 swirl = liquid.point * 55.0 / tankSize;
  float share = state.b / max(state.r, 1e-5);
  share += 0.35 * share * (1.0 - share) * (1.0 - 0.7 * liquid.atGlass) *
           gyroid(swirl + 1.8 * sin(0.6 * swirl.yzx + clock));
  vec4 own = colorOfField(tint, state, share);
  liquid.color = own.rgb;
  liquid.dyed = own.a;
  float unlikeMetal = distance(tint.rgb / max(state.b, 1e-5), metalColor);
  liquid.metal = COLORS == 1 && showsDye
                     ? smoothstep(0.3, 0.7, own.a) * (1.0 - smoothstep(0.12, 0.24, unlikeMetal))
                     : 0.0;
}

// Long, smooth ripples keep a reflection whole. Short ones come in patches.
vec3 ripplesAt(vec3 point) {
  float gust = saturated(0.55 + 0.3 * gyroid(point * 19.0 / tankSize + 0.3 * clock));
  return 0.014 * rippleSlopeAt(point * vec3(0.3, 1.0, 0.55)) + 0.016 * gust * rippleSlopeAt(point);
}

// A sheet has more shape than its smoothed front. That shows in its thickness.
vec3 slopeOfSheetAt(vec2 place) {
  vec3 aside = vec3(1.0 / vec2(textureSize(thicknesses, 0)), 0.0);
  vec2 slope = vec2(layersAt(place + aside.xz) - layersAt(place - aside.xz),
                    layersAt(place + aside.zy) - layersAt(place - aside.zy));
  return vec3(slope, 0.0) * inversesqrt(0.4 + layersAt(place)) * mat3(view);
}

// They break the highlights of a splash up.
vec3 wrinklesAt(vec2 place, float depth) {
  vec3 phase = vec3(1.0, 0.7, 1.0) * patternPlaceAt(place, depth) * 150.0;
  return 0.2 * saturated(2.0 - 400.0 * pixelAt(depth) / tankSize) *
         sin(phase.yzx + 1.5 * sin(0.7 * phase.zxy + 2.0 * clock) + 0.5 * phase);
}

// Flat against the glass, metal would mirror nothing but gray, so it bulges and wavers.
vec3 bulgeOfMetalAt(vec3 point, vec2 towardDye) {
  vec3 phase = point * 16.0 / tankSize;
  return 0.1 * sin(phase.yzx * vec3(2.5, 1.0, 1.0) + 1.3 * sin(phase + phase.zxy + 0.5 * clock)) +
         0.18 * up - 0.16 * vec3(towardDye, 0.0) * mat3(view);
}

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
    return Liquid(0.0, 0.0, 0.0, liquid.point, up, 0.0, up, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
                  0.0, 0.0);

  vec4 tint, state;
  vec2 towardDye;
  readField(place, pixel, tint, state, towardDye);
  float perWeight = 1.0 / max(state.r, 1e-5);
  findColor(liquid, tint, state);
  float layers = layersAt(place);
  liquid.thickness = layers * spacing;
  liquid.dyedThickness = textureLod(thicknesses, place, 0.0).g * spacing;
  liquid.wetShare =
      min(1.15 * liquid.thickness / max((span.y - depth) * length(sight), 1e-3 * spacing), 1.0);

  vec3 normal = vec3(surface.xy, sqrt(max(1.0 - dot(surface.xy, surface.xy), 1e-4))) * mat3(view);
  float isSteep = 1.0 - smoothstep(0.3, 0.8, dot(normal, up));
  liquid.waterline *= 1.0 - 0.9 * isSteep;  // Around a splash on the glass it would be a scribble.
  float apart = max(1.0 - smoothstep(0.2, 0.8, liquid.wetShare), isSteep * (1.0 - liquid.atGlass));
  // Against the glass, churned water would look mottled if it were all taken for a sheet.
  float isThin = 1.0 - smoothstep(2.0 - 1.5 * liquid.atGlass, 9.0 - 6.5 * liquid.atGlass, layers);
  liquid.thin = apart * isThin * (1.0 - smoothstep(0.7, 0.97, dot(normal, up)));
  float calm = state.a * perWeight;
  float isRough =
      (1.0 - smoothstep(0.4, 0.9, calm)) * (1.0 - smoothstep(0.72, 0.97, dot(normal, up)));
  liquid.loose = max(liquid.thin, max(0.6 * isSteep, 0.8 * isRough)) * (1.0 - liquid.atGlass);
  float rippled = isEven * agitation * smoothstep(0.5, 4.0, layers) * (1.0 - 0.5 * liquid.loose) *
                  smoothstep(0.5, 0.95, dot(normal, up));
  if (QUALITY > 0) normal -= rippled * ripplesAt(liquid.point);

  // Grain is left out where it would be smaller than a few pixels.
  float isBulk = liquid.atGlass * (1.0 - isThin);  // Foam only floats, or clings to a sheet.
  float sharp =
      QUALITY < 2 ? 0.0 : (1.0 - isBulk) * (1.0 - smoothstep(0.0014, 0.003, pixel / tankSize));
  vec2 grain = vec2(0.7, 0.25);
  if (sharp > 0.0) grain = mix(grain, grainAt(place, depth), sharp * vec2(1.0, rippled));
  liquid.sparkle = grain.y;
  float foam = state.g * perWeight * smoothstep(0.0, 1.6, layers);
  liquid.aerated = foam * (1.0 - isThin) * (1.0 - 0.6 * liquid.atGlass);
  // The holes grow as the foam thins.
  float froth = sqrt(foam / (1.0 + (0.8 + isThin) * foam));
  liquid.foam = mix(0.92, 0.15, isBulk) *
                smoothstep(0.12 * sharp, 1.05 - 0.2 * sharp, 2.45 * froth - 0.28 - 0.55 * grain.x);
  liquid.foamShade = 1.08 - 0.3 * grain.x;
  // The holes go right through the thinnest of it, which tears a crest's outline.
  float tearing = smoothstep(0.3, 0.6, sharp) * smoothstep(0.08, 0.16, state.g * perWeight) *
                  (1.0 - liquid.metal);
  liquid.cover *= 1.0 - tearing * smoothstep(-0.14, 0.14, grain.x - 0.25 - 0.55 * layers - 0.1);

  normal = mix(normal, -sign(sight) * leastAxis(wallDistances(liquid.point)), liquid.atGlass);
  float sheet = max(liquid.atGlass, max(isSteep, liquid.thin)) * isThin;
  if (QUALITY > 0 && sheet > 0.0)
    normal -= (1.0 - 0.6 * liquid.atGlass) * sheet * slopeOfSheetAt(place);
  float wrinkled = max(sheet, isRough * (1.0 - liquid.atGlass)) * isEven * (1.0 - liquid.metal);
  if (QUALITY > 0 && wrinkled > 0.0) normal += wrinkled * wrinklesAt(place, depth);
  normal =
      normalize(normal + liquid.metal * liquid.atGlass * bulgeOfMetalAt(liquid.point, towardDye));
  liquid.atGlass *= 1.0 - 0.7 * sheet;
  liquid.normal =
      normalize(normal - sight * max(dot(normal, sight) + 0.05, 0.0) / dot(sight, sight));
  return liquid;
}
