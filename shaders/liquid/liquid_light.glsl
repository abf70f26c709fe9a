// How the 3D liquid is lit. All light here is linear.

// The room that the liquid mirrors, and gathers as a lens does. It turns with the camera, and is
// never seen directly: a bright sky low down, for the eye to follow the waves by, and tall windows.
vec3 roomToward(vec3 ray, float blur) {
  vec3 right = vec3(1.0, 0.0, 0.0) * mat3(view);
  float height = abs(dot(ray, up));
  float bearing = atan(dot(ray, right), dot(ray, cross(up, right)) + 1e-9);
  vec3 sky = vec3(0.02, 0.1, 0.3) + vec3(0.25, 1.1, 1.8) * exp(-11.0 * height * height);
  float cloud = sin(26.0 * height + 1.5 * sin(3.0 * bearing + 1.0) + 0.6 * sin(11.0 * bearing));
  sky += vec3(1.5, 2.9, 3.5) * mix(pow(0.5 + 0.5 * cloud, 8.0), 0.12, blur) *
         (1.0 - 0.6 * cos(bearing)) * (1.5 + sin(7.0 * bearing + 9.0 * height));
  // Below the horizon, more water mirrors it.
  return sky * mix(0.4, 1.0, smoothstep(-0.1, 0.05, dot(ray, up)));
}

// What a splash shows of the room, in which it turns too fast for any detail: a bright rim, and two
// lamps beside the camera.
vec3 sheenOf(vec3 normal, vec3 ray) {
  vec2 lamps = smoothstep(vec2(0.975, 0.988), vec2(0.992, 0.996),
                          (mat3(view) * normal) * mat2x3(-0.4, 0.45, 0.8, 0.55, -0.1, 0.83));
  return vec3(0.15, 0.7, 1.0) * (pow(saturated(1.0 + dot(ray, normal)), 3.0) + 0.6 * lamps.y) +
         vec3(0.7, 1.0, 1.1) * lamps.x;
}

// What a line of sight has gathered so far.
struct Beam {
  vec3 light;
  vec3 pastWater;  // The shares of the light from further on that get to the eye.
  vec3 pastDye;
  float dyed;    // From 0 to 1, as it meets more.
  float border;  // How far within a dye it last was, or less than -1 at first.
};

// What is left of light from further on. A dye takes only its brightness, since blue water would
// turn yellow oil green.
vec3 seenThrough(Beam beam, vec3 light) {
  light *= beam.pastWater;
  return beam.pastDye * mix(light, vec3(1.15 * light.g), beam.dyed);
}

// Takes the beam through `amount` of a mixture with dye in it, and returns the dye's share of that.
float gatherDye(inout Beam beam, vec3 point, vec4 held, float amount, vec3 light) {
  // A cloud of dye has a sharp border, drawn out by swirls, in a haze. The share of the stride
  // within the border is found from the last stride too, or each would show as a band.
  float share = held.a / (held.r + 1e-3);
  float swirl = share > 0.02 ? noiseAt(point * 45.0 / tankSize).x : 0.0;
  vec2 ends = vec2(beam.border, share * (1.0 + 0.9 * (1.0 - share) * swirl) - 0.33);
  if (ends.x < -1.0) ends.x = ends.y;
  beam.border = ends.y;
  if (held.a < 0.002) return 0.0;
  vec4 dye = dyeAt(point, held.a);
  share = 0.2 * (1.0 - dye.a) * share +
          0.8 * dot(max(ends, 0.0), vec2(1.0)) / (abs(ends.x) + abs(ends.y) + 0.01);
  amount *= share * (1.0 + 30.0 * dye.a);
  vec3 depth = -log(clamp(dye.rgb, 0.05, 1.0));
  vec3 taken = 0.55 + 4.0 * depth;
  // Away from the sun its hue deepens.
  float shade = saturated(0.4 + 2.0 * (contentsAt(point + 1.5 * cell * sun).a - held.a));
  vec3 given = (0.75 - 0.65 * shade) * exp(-(1.7 + shade) * depth) * (1.0 + dye.a);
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
  float air = 6.0 * held.g * held.g * stride / clearness;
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
  vec2 last = vec2(0.0, 1.0);  // Where it last looked, and how far that was from being air.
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

// The share of the light from all around that gets to the surface. A crest takes it from its
// underside.
float opennessOf(Surface surface) {
  vec3 outward = (1.0 - surface.atGlass) * surface.normal;
  return exp(-1.2 *
             (contentsAt(surface.point + cell * (2.0 * up + 1.5 * outward)).r +
              contentsAt(surface.point + cell * (5.0 * up + 1.5 * outward)).r) *
             (1.0 - surface.atGlass));
}

// The share of the pixel that foam covers, then its brightness. It is densest on crests, and lies
// in streaks behind them.
vec2 foamOn(Surface surface, float grain) {
  float foam = surface.held.g / (surface.held.r + 0.1) * smoothstep(0.12, 0.5, surface.held.r) *
               (1.0 - surface.atGlass);
  if (foam < 0.02) return vec2(0.0);
  vec3 place = surface.point * 60.0 / tankSize;
  vec3 streaks = noiseAt(place * vec3(0.25, 0.4, 1.0));
  vec3 clots = noiseAt(-3.0 * place * vec3(0.5, 0.8, 1.0) + streaks);
  float holes = 2.2 * abs(streaks.x + 0.4 * clots.x) + 0.9 * abs(clots.z) + 0.55 * grain;
  return vec2(
      smoothstep(0.0, 1.15, 0.15 + 3.6 * foam - 0.62 * holes) * saturated(12.0 * foam - 0.24),
      1.05 - 0.12 * holes);
}

// Adds what lies on the surface to the light from within. `mirrored` is a thing that it reflects.
vec3 finish(Surface surface, vec3 ray, vec3 color, vec3 sunlight, float openness, float dyed,
            vec4 mirrored) {
  vec3 glance = reflect(ray, surface.normal);
  vec3 room = mix(roomToward(glance, QUALITY == 0 ? 1.0 : max(surface.rough, surface.atGlass)) *
                      openness * (1.0 - 0.6 * surface.atGlass),
                  vec3(0.7, 1.2, 1.3) * mirrored.rgb, mirrored.a);
  float fresnel = 0.035 + 0.965 * pow(saturated(1.0 + dot(ray, surface.normal)), 5.0);
  float free = 1.0 - surface.atGlass;
  vec3 right = vec3(1.0, 0.0, 0.0) * mat3(view);
  // On a dye, blue would be gray.
  room = mix(room, vec3(0.8 * room.g), dyed);
  color = mix(color, room, min(fresnel, 0.25) + 0.1 * mirrored.a);
#if DYES
  vec4 dye = dyeAt(surface.within, surface.held.a);
  float metal = smoothstep(0.33, 0.38, dye.a * surface.held.a / (surface.held.r + 1e-3));
  if (showsDye && metal > 0.0) {
    float shine =
        roomToward(glance + surface.atGlass * (0.5 + 0.9 * abs(dot(glance, right) - 0.15)) * up,
                   surface.rough)
            .g;
    color =
        mix(color, toLinear(dye.rgb) * vec3(0.92, 0.98, 1.05) * 2.2 * shine / (1.5 + shine), metal);
  }
#endif
  // Besides the sun, a lamp opposite the camera lays a path of glitter on level water.
  vec3 grain = noiseAt(surface.point * 420.0 / tankSize) *
               saturated(2.2 - 1000.0 * pixelAt(depthOf(surface.point)) / tankSize);
  vec2 aim = 1.0 - normalize(glance + 0.04 * agitation * grain) *
                       mat2x3(sun, normalize(cross(up, right) - 0.1 * right + 0.75 * up));
  color += free * openness * dot(exp(-vec2(5000.0, 12000.0) * aim), vec2(4.0 * sunlight.g, 2.5));
  color += surface.rough * openness * free * sheenOf(surface.normal, ray);
  color += 0.45 * surface.waterline * vec3(0.45, 0.85, 1.0);

  vec2 foam = foamOn(surface, grain.x);
  vec3 white = mix(vec3(0.1, 0.33, 0.6), vec3(1.05),
                   openness * smoothstep(-0.3, 1.0, dot(surface.normal, sun)));
  return mix(color, white * foam.y * mix(vec3(0.3, 0.85, 1.0), vec3(1.0), max(foam.x, dyed)),
             0.9 * foam.x);
}
