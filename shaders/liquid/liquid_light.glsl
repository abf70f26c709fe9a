// The light on the surface of the 3D liquid. It is linear.

// The sky that the liquid mirrors, which turns with the camera and is never seen directly. It is
// brightest low down, and has streaks of cloud for the eye to follow the waves by. `blur` fades
// those.
vec3 skyToward(vec3 ray, float blur) {
  vec3 right = vec3(1.0, 0.0, 0.0) * mat3(view);
  float height = dot(ray, up);
  float bearing = atan(dot(ray, right), dot(ray, cross(up, right)) + 1e-9);
  vec3 sky = vec3(0.02, 0.1, 0.3) + vec3(0.25, 1.1, 1.8) * exp(-11.0 * height * height);
  float cloud = sin(26.0 * height + 1.5 * sin(3.0 * bearing + 1.0) + 0.6 * sin(11.0 * bearing));
  sky += vec3(1.5, 2.9, 3.5) * mix(pow(0.5 + 0.5 * cloud, 8.0), 0.12, blur) *
         (1.0 - 0.6 * cos(bearing)) * (1.5 + sin(7.0 * bearing + 9.0 * height));
  // Below the horizon, more water mirrors it.
  return sky * mix(0.4, 1.0, smoothstep(-0.1, 0.05, height));
}

// What a splash shows where it turns too fast to mirror any detail: a bright rim, and two
// lamps beside the camera.
vec3 sheenOf(vec3 normal, vec3 ray) {
  vec2 lamps = smoothstep(vec2(0.975, 0.988), vec2(0.992, 0.996),
                          (mat3(view) * normal) * mat2x3(-0.4, 0.45, 0.8, 0.55, -0.1, 0.83));
  return vec3(0.15, 0.7, 1.0) * (pow(saturated(1.0 + dot(ray, normal)), 3.0) + 0.6 * lamps.y) +
         vec3(0.7, 1.0, 1.1) * lamps.x;
}

// What liquid metal mirrors at a point on the surface or within: the sky, and tiles all around.
vec3 shineOfMetal(Surface surface, vec3 point, vec3 ray) {
  float isBare = 1.0 - smoothstep(0.0, 1.5 * cell, distance(point, surface.within));
  // Against the glass it is rounded toward its edge.
  vec3 normal = isBare * surface.normal +
                (1.0 - isBare + 0.15 * surface.atGlass) * fallAt(colors, point, 4.0 * cell)[3];
  vec3 glance = reflect(ray, normalize(normal - 1e-3 * ray));
  float blur = saturated(surface.rough + 3.0 * (1.0 - isBare + surface.waterline));
  float sky = skyToward(glance, max(blur, saturated(1.6 - 8.0 * glance.y))).g;
  float toFloor = (tankMin.y - point.y) / min(glance.y, -0.01);
  float tile =
      checkerAt((point + toFloor * glance - tankMin).xz, vec2(0.04 * toFloor + 0.002 * tankSize));
  float shine = mix(0.14 + sky / (2.4 + sky), 0.5 + 0.17 * tile * (1.0 - blur),
                    exp(-7.0 * toFloor / tankSize));
  shine *= 1.0 + 0.6 * surface.atGlass * (1.0 - blur) *
                     sin(17.0 * glance.x + 6.0 * glance.z);  // Lamps in the glass.
  return 1.15 * pow(vec3(shine), vec3(1.4, 1.15, 0.9));
}

// Foam is densest on crests, and lies in streaks behind them. Gives its light and its share of the
// pixel.
vec4 foamOn(Surface surface, float grain, float dyed) {
  float foam = min(surface.held.g / (surface.held.r + 0.1), 0.5) *
               smoothstep(0.25, 0.6, surface.held.r) * (1.0 - surface.atGlass);
  if (foam < 0.02) return vec4(0.0);
  // A clump in the air stays clear, like the drops around it.
  foam *= smoothstep(0.0, 0.5, contentsAt(surface.within - 2.5 * cell * surface.normal).r);
  vec3 place = surface.point * 60.0 / tankSize;
  vec3 streaks = noiseAt(place * vec3(0.25, 0.4, 1.0));
  vec3 clots = noiseAt(-3.0 * place * vec3(0.5, 0.8, 1.0) + streaks);
  float holes = 2.2 * abs(streaks.x + 0.4 * clots.x) + 0.9 * abs(clots.z) + 0.55 * grain;
  float cover =
      smoothstep(0.0, 1.15, 0.15 + 3.6 * foam - 0.62 * holes) * saturated(12.0 * foam - 0.24);
  // In shade, in its holes and where it is thin, it takes on the water's color.
  float shade = 1.0 - surface.openness * smoothstep(-0.6, 0.7, dot(surface.normal, sun));
  shade += 0.07 * holes + 0.35 * (1.0 - cover);
  return vec4(1.1 * pow(mix(vec3(0.14, 0.45, 0.75), vec3(0.6), dyed), vec3(shade)), 0.9 * cover);
}

// Adds what lies on the surface to the light from within. `mirrored` is a thing that it reflects.
vec3 finish(Surface surface, vec3 ray, vec3 color, float sunlight, float dyed, vec4 mirrored) {
  vec3 glance = reflect(ray, surface.normal);
  vec3 sky = skyToward(glance, QUALITY == 0 ? 1.0 : max(surface.rough, surface.atGlass)) *
             surface.openness * (1.0 - 0.6 * surface.atGlass);
  // On a dye, blue would be gray.
  sky = mix(mix(sky, vec3(0.8 * sky.g), dyed), vec3(0.7, 1.2, 1.3) * mirrored.rgb, mirrored.a);
  // With a little more gloss than Fresnel's law gives, or a dye's top would look like its side.
  float slant = saturated(1.0 + dot(ray, surface.normal));
  float fresnel =
      0.02 + 0.98 * pow(slant, 5.0) + mix(0.025, 0.11, dyed) * slant * (1.0 - surface.atGlass);
  color = mix(color, sky, min(fresnel, 0.25) + 0.1 * mirrored.a);

  // Besides the sun, a lamp opposite the camera lays a path of glitter on level water.
  vec3 right = vec3(1.0, 0.0, 0.0) * mat3(view);
  mat2x3 lamps = mat2x3(sun, normalize(cross(up, right) - 0.1 * right + 0.75 * up));
  vec3 grain = QUALITY == 0
                   ? vec3(0.0)
                   : noiseAt(surface.point * 420.0 / tankSize) * detailAt(surface.point, 420.0);
  vec2 aim = 1.0 - normalize(glance + 0.04 * agitation * grain) * lamps;
  vec2 bright = vec2(sunlight, 0.7);
  // Flat against the glass, a lamp would light a whole strip.
  float sheen = surface.rough * saturated(0.35 + 2.0 * surface.held.r) *
                saturated(1.0 - 8.0 * surface.atGlass);
  color += (1.0 - surface.atGlass) * surface.openness *
           (vec3(1.6) * dot(exp(-10000.0 * aim), bright) +
            vec3(0.05, 0.17, 0.2) * dot(exp(-500.0 * aim), bright) +
            sheen * sheenOf(surface.normal, ray));
  color += surface.waterline * mix(vec3(0.2, 0.38, 0.45), vec3(0.35), dyed);
  vec4 foam = foamOn(surface, grain.x, dyed);
  return mix(color, foam.rgb, foam.a);
}
