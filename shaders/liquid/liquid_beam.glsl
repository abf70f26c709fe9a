// What a line of sight gathers on its way through the 3D liquid. All light here is linear.

struct Beam {
  vec3 light;
  vec3 pastWater;  // The shares of the light from further on that get to the eye.
  vec3 pastDye;
  float dyed;    // From 0 to 1, as it meets more.
  float border;  // How far within a dye it last was, or less than -1 at first.
  vec3 metal;    // The share of the light that liquid metal mirrors.
  vec4 metalAt;  // Where, as a weighted sum.
};

// What is left of light from further on. A dye takes only its brightness, since blue water would
// turn yellow oil green.
vec3 seenThrough(Beam beam, vec3 light) {
  light *= beam.pastWater;
  return beam.pastDye * mix(light, vec3(1.15 * light.g), beam.dyed);
}

// Takes the beam through `amount` of a mixture with dye in it, and returns the dye's share of that.
float gatherDye(inout Beam beam, vec3 point, vec4 held, float amount, vec3 light) {
  // A cloud of dye has a sharp border, drawn out into veils, in a haze. The share of the stride
  // within the border is found from the last stride too, or each would show as a band.
  float share = held.a / (held.r + 1e-3);
  float swirl = share > 0.02 ? 1.0 - 3.0 * abs(noiseAt(point * 32.0 / tankSize).x) : 0.0;
  vec2 ends = vec2(beam.border, share * (1.0 + 1.1 * (1.0 - share) * swirl) - 0.33);
  if (ends.x < -1.0) ends.x = ends.y;
  beam.border = ends.y;
  if (held.a < 0.002) return 0.0;
  vec4 dye = dyeAt(point, held);
  float opaque = smoothstep(0.35, 0.5, dye.a * share);
  vec3 mirrored = opaque * beam.pastWater * beam.pastDye;
  beam.metal += mirrored;
  beam.metalAt += mirrored.g * vec4(point, 1.0);
  beam.pastDye *= 1.0 - opaque;
  share = mix(share, dot(max(ends, 0.0), vec2(1.0)) / (abs(ends.x) + abs(ends.y) + 0.01), 0.87) *
          saturated(1.0 - dye.a);
  amount *= share;
  vec3 depth = -log(max(dye.rgb / max(dye.r, max(dye.g, dye.b)), 0.05));
  vec3 taken = 0.8 + 3.7 * depth;
  // Away from the sun its hue deepens.
  float shade = saturated(0.4 + 3.0 * (contentsAt(point + 1.5 * cell * sun).a - held.a));
  vec3 given = (0.75 - 0.65 * shade) * exp(-(1.7 + shade) * depth);
  vec3 kept = exp(-taken * amount);
  beam.light += beam.pastWater.g * beam.pastDye * light * given * (1.0 - kept) / taken;
  beam.pastDye *= kept;
  beam.dyed = mix(1.0, beam.dyed, exp(-7.0 * amount));
  return share;
}

// Takes the beam through `stride` m of what is held around a point, which `light` reaches.
void gather(inout Beam beam, vec3 point, vec4 held, float stride, vec3 light) {
  float amount = saturated(1.25 * held.r) * stride / clearness;
  if (DYES == 1)
    amount *= (1.0 - gatherDye(beam, point, held, amount, light)) * (1.0 - 0.45 * paleness);
  // Fine air makes it milky.
  float air = 7.0 * held.r * held.g * held.g * stride / clearness;
  vec3 taken = vec3(3.6, 0.85, 0.34) * amount + air + 1e-6;
  vec3 given = vec3(0.0, 0.14, 0.3) * amount + vec3(0.25, 0.9, 1.3) * air;
  vec3 kept = exp(-taken);
  beam.light += seenThrough(beam, light * given * (1.0 - kept) / taken);
  beam.pastWater *= kept;
}

// Follows a ray in ever longer strides, up to `reach`. With `stopsAtAir`, only as far as the liquid
// that it starts in. Returns how far it got.
float follow(inout Beam beam, vec3 start, vec3 ray, float reach, vec3 light, bool stopsAtAir) {
  const float kGrowth = QUALITY == 0 ? 0.7 : QUALITY == 1 ? 0.3 : 0.16;
  float along = 0.0;
  float most = 0.0;
  vec2 last = vec2(0.0, 0.1);  // Where it last looked, and how far that was from being air.
  while (along < reach) {
    float stride = min(cell * (stopsAtAir ? 0.8 : 1.6) + kGrowth * along, reach - along);
    float middle = along + 0.5 * stride;
    vec3 point = start + middle * ray;
    vec4 held = contentsAt(point);
    most = max(most, held.r);
    float wet = held.r - 0.45 * most;
    if (stopsAtAir && wet < 0.0) return mix(last.x, middle, last.y / (last.y - wet));
    gather(beam, point, held, stride,
           light * exp(vec3(1.0, 0.8, 0.6) * min(middle * dot(ray, up), 0.0) / clearness));
    last = vec2(middle, wet);
    along += stride;
  }
  return reach;
}
