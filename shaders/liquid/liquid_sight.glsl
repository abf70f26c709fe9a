// Where a pixel's line of sight meets the 3D liquid.

uniform sampler2D surfaces;
uniform sampler3D chances;

struct Surface {
  float cover;    // Its share of the pixel.
  float atGlass;  // The share of that in which it touches the glass in front.
  float waterline;
  vec3 point;
  vec3 normal;
  float openness;  // The share of the light from all around that gets there.
  float rough;     // 1 where it turns too fast to mirror any detail.
  float thick;     // From 0 for a sheet or a drop to 1 for a body of water.
  vec3 within;     // A little way in.
  vec4 held;       // There, as contentsAt gives it.
};

// From where a value is 0, which changes by no more than `steepest` a pixel.
float pixelsFromZero(float value, float steepest) {
  return value / clamp(1.5 * length(vec2(dFdx(value), dFdy(value))), 0.06 * steepest, steepest);
}

// The way out of the liquid, by the volume. It is short where there is no surface.
vec3 outwardAt(vec3 point) { return fallAt(contents, point, cell)[0]; }

// Smooth noise from -1 to 1, with features about 1 wide. It drifts, so nothing stands still on it.
vec3 noiseAt(vec3 place) {
  place = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64) * place + 2.0 * clock;
  vec3 part = fract(place);
  place += part * part * (3.0 - 2.0 * part) - part + 0.5;
  return 2.0 * textureLod(chances, place / vec3(textureSize(chances, 0)), 0.0).rgb - 1.0;
}

// Fades detail out that has `count` features along the tank, where they near the size of a pixel.
float detailAt(vec3 point, float count) {
  return saturated(2.0 - 2.2 * count * pixelAt(depthOf(point)) / tankSize);
}

// Long, smooth ripples keep a reflection whole. Short ones come in patches.
vec3 ripplesAt(vec3 point) {
  float gust = 0.65 + 0.35 * sin(dot(point, vec3(14.0, 0.0, 23.0)) / tankSize + 0.3 * clock);
  return 0.012 * rippleSlopeAt(point * vec3(0.3, 1.0, 0.55)) +
         0.02 * gust * rippleSlopeAt(point * vec3(1.0, 1.0, 1.6));
}

// They break the highlights of a splash up.
vec3 wrinklesAt(vec3 point) {
  return 0.3 * detailAt(point, 180.0) * noiseAt(point * vec3(75.0, 45.0, 75.0) / tankSize);
}

// As liquid_normal.frag writes it, but not times its cover.
vec4 storedAt(vec2 place) {
  vec4 stored = textureLod(surfaces, place, 0.0);
  return vec4(stored.xyz / max(stored.a, 1e-3), stored.a);
}

// Where liquid is in front of liquid, the blur has left depths between the two, which would show as
// a ring. They go to either side. Returns how far the pixel is on that outline.
float sharpen(inout vec4 stored, vec2 place) {
  vec2 slope = vec2(dFdx(stored.z), dFdy(stored.z));
  if (QUALITY == 0 || length(slope) * tankSize < 0.05 * spacing) return 0.0;
  vec2 across = 3.0 * normalize(slope) / vec2(textureSize(surfaces, 0));
  vec4 near = storedAt(place - across);
  vec4 far = storedAt(place + across);
  float isStep =
      smoothstep(2.0, 3.5, (far.z - near.z) * tankSize / spacing) * step(0.9, min(near.a, far.a));
  float behind = (stored.z - 0.5 * (near.z + far.z)) / length(slope);  // In pixels.
  stored.xyz = mix(stored.xyz, behind < 0.0 ? near.xyz : far.xyz, isStep);
  return isStep * saturated(1.0 - 0.7 * abs(behind));
}

Surface findSurface(vec2 place, vec3 sight) {
  vec2 span = spanThroughTank(eye.xyz, sight);
  vec4 stored = storedAt(place);
  float onStep = sharpen(stored, place);
  // The particles are mirrored at the walls, so the glass cuts the liquid off with a sharp edge.
  float uncut = depthOfSurface(stored.z);
  float depth = max(uncut, span.x);
  float pixel = pixelAt(depth);
  float belowWaterline = pixelsFromZero(span.x - uncut, 16.0 * pixel);
  float chord = span.y - span.x;  // It jumps beside the tank, where a ray runs along a wall.
  float inTank = chord / clamp(fwidth(chord), 1e-3 * pixel, 60.0 * pixel);
  float inOutline = pixelsFromZero(stored.a - 0.5, 0.7);
  float cover = saturated(0.5 + inOutline) *
                saturated(0.5 + min(pixelsFromZero(span.y - uncut, 24.0 * pixel), inTank));
  if (cover == 0.0) return Surface(0.0, 0.0, 0.0, eye.xyz, up, 1.0, 0.0, 0.0, eye.xyz, vec4(0.0));

  vec3 point = eye.xyz + depth * sight;
  vec3 normal = vec3(stored.xy, sqrt(max(1.0 - dot(stored.xy, stored.xy), 1e-4))) * mat3(view);
  float atGlass = saturated(0.5 + belowWaterline);
  vec3 glass = -sign(sight) * leastAxis(wallDistances(point));
  vec3 within = point - spacing * mix(0.8 * normal, 2.0 * glass, atGlass);
  vec4 held = contentsAt(within);
  float lively = livelinessOf(held);
  // A splash on the glass is shown as if it stood free. Its mirror images give it the shape of its
  // far side.
  float isBulk = 1.0 - lively * (1.0 - smoothstep(0.5, 0.9, held.r));
  atGlass *= isBulk;
  float level = smoothstep(0.4, 0.9, dot(normal, up));
  float waterline =
      max((1.0 - 0.8 * lively) *
              saturated(1.0 - abs(belowWaterline) / (0.9 + 0.0003 * tankSize / pixel)),
          lively * max(saturated(1.0 - 0.4 * inOutline), 0.4 * onStep));
  if (QUALITY > 0) {
    // The filter flattens a splash toward the eye. The volume knows its lobes and its sides.
    normal += 1.3 * max(lively, 1.0 - level) * outwardAt(within) / (held.r + 0.3) -
              agitation * level * ripplesAt(point) +
              lively * (1.0 - 0.7 * level) * wrinklesAt(point);
  }
  normal = normalize(mix(normal, glass, atGlass));
  normal = normalize(normal - sight * max(dot(normal, sight) + 0.05, 0.0) / dot(sight, sight));
  vec3 above = point + cell * (2.0 * up + 1.5 * normal);
  float openness =
      exp(-1.2 * (1.0 - atGlass) * (contentsAt(above).r + contentsAt(above + 3.0 * cell * up).r));
  float thick = saturated(1.5 * contentsAt(within - 1.5 * cell * normal).r + atGlass);
  return Surface(cover, atGlass, waterline, point, normal, openness, lively * (1.0 - level), thick,
                 within, held);
}
