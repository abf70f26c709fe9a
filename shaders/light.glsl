// The sun. SunPass makes the maps.

uniform mat4 toSun;  // To a place in the maps, and a depth from 0 to 1 over tankSize.
uniform sampler2DShadow solidShade;
uniform sampler2D waterColumn;  // As sun_column.frag writes it.
uniform sampler2D caustics;

const vec3 kSunColor = vec3(1.0, 0.95, 0.86);

// The share of the sun's light that gets through the water. That is taken to be one slab around
// its mean depth, which unlike its nearest depth can be interpolated. `detail` from 0 to 1 fades
// the light patterns in.
vec3 sunThroughWater(vec3 point, float detail) {
#if !SHADOWS
  return vec3(1.0);
#else
  vec3 place = (toSun * vec4(point, 1.0)).xyz;
  vec4 column = textureLod(waterColumn, place.xy, 0.0) * spacing;
  float thickness = column.r + column.g + column.b + 1e-6 * spacing;
  float above =
      clamp((place.z - 0.5 - column.a / thickness) * tankSize + 0.5 * thickness, 0.0, thickness);
#if LIQUID
  // The pattern sharpens on the way down.
  float sharpness = detail * pow(above / thickness, 3.0) * saturated(above / spacing);
  float focus = mix(1.0, textureLod(caustics, place.xy, 0.0).r, sharpness);
  // Even a film throws some light aside.
  return exp(-(2.4 * column.rgb / thickness + 0.1) * (1.0 - 0.5 * paleness) * above / clearness) *
         focus * (1.0 - 0.22 * saturated(2.0 * above / spacing));
#else
  return vec3(exp(-0.9 * above / spacing));
#endif
#endif
}

float sunPastSolids(vec3 point) {
#if !SHADOWS || !SOLIDS
  return 1.0;
#else
  vec3 place = (toSun * vec4(point, 1.0)).xyz;
  place.z = min(place.z, 1.0) - 0.002;
  vec2 texel = 1.0 / vec2(textureSize(solidShade, 0));
  vec4 aside = vec4(1.2, 0.4, -0.4, 1.2) * texel.xyxy;
  return 0.25 * (textureLod(solidShade, place + vec3(aside.xy, 0.0), 0.0) +
                 textureLod(solidShade, place - vec3(aside.xy, 0.0), 0.0) +
                 textureLod(solidShade, place + vec3(aside.zw, 0.0), 0.0) +
                 textureLod(solidShade, place - vec3(aside.zw, 0.0), 0.0));
#endif
}

vec3 sunlightAt(vec3 point, float detail) {
  return kSunColor * sunThroughWater(point, detail) * sunPastSolids(point);
}
