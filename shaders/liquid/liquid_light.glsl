// How the 3D liquid at one pixel is lit. All light here is linear.

// Lamps all around, in a dark room, for metal to mirror. Each fades from one sharp edge, as a
// horizon does in chrome.
float lampsToward(vec3 ray) {
  float height = dot(ray, up);
  float lamp = fract(atan(ray.x, ray.z + 1e-9) * 5.0 / 6.283 + 2.2 * height);
  lamp = smoothstep(0.0, 0.25, lamp) * (1.0 - lamp) * (1.0 - lamp);
  return 0.02 + (0.05 + 1.4 * lamp) * (0.45 + 0.55 * smoothstep(-0.7, 0.2, height));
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
  vec3 hue = pow(liquid.color / strongest, vec3(1.3 + 3.7 * depth));
  float behind = dot(entering, vec3(0.0, 0.6, 0.6));
  // More contrast, short of glare, but less through much dye.
  behind *= (0.35 + 1.9 * min(behind, 0.45)) / max(0.5 + behind, 1.0);
  behind = mix(behind, 0.3, 0.75 * depth * depth * (1.0 - 0.7 * liquid.atGlass));
  vec3 dye = strongest * strongest * hue *
             (behind * mix(1.5, 0.85, depth) + light.g * mix(0.12, 0.06, depth));
  // Through little dye the water behind shows, darkened as where inks mix.
  float opacity = 1.0 - 0.75 * exp(-0.3 * liquid.dyedThickness / spacing);
  dye = mix(sqrt(water * dye), dye, opacity);
  return mix(water, dye, liquid.dyed);
}

// By Fresnel's law, except that metal mirrors everything.
vec3 withReflections(Liquid liquid, vec3 ray, vec3 glance, vec4 mirrored, vec3 color) {
  vec3 sky = skyToward(glance) * (1.0 - mirrored.a);
  float fresnel = 0.02 + 0.98 * pow(saturated(1.0 + dot(ray, liquid.normal)), 4.5);
  // On a dye the sky is white, since blue would turn it gray. On a splash, much of the sky would be
  // a milky rim.
  vec3 onDye = color + 0.3 * sky.g * sky.g * (0.35 + 0.7 * liquid.color);
  color = mix(color, mix(sky, onDye, liquid.dyed),
              min(fresnel, mix(0.4, 0.16, max(liquid.atGlass, liquid.loose))));
  // Less red, or an orange thing would be purple on the blue.
  color =
      mix(color, vec3(0.75, 1.1, 0.9) * mirrored.rgb, mirrored.a * min(0.12 + 2.0 * fresnel, 0.5));
  // A lamp overhead shows the slopes that face the eye, where a dye would else look matte.
  float high = dot(glance, up);
  color += liquid.dyed * (1.0 - liquid.atGlass) * smoothstep(0.6, 0.72, high) *
           (1.0 - smoothstep(0.7, 0.92, high)) * (0.01 + 0.16 * liquid.color);
  if (liquid.metal == 0.0) return color;

  // Where the surface turns within a pixel, the lamps would be noise.
  float lamps =
      mix(lampsToward(glance), 0.3, saturated(max(2.0 * liquid.waterline, 1.4 * liquid.loose)));
  vec3 room = lamps + 0.1 * sky.g + vec3(0.0, 0.05, 0.12) * (0.4 + saturated(-2.0 * high));
  return mix(color, 1.7 * toLinear(metalColor) * room, liquid.metal);
}

// What shows through the liquid where no floor does. Against a dark backdrop thin water would be
// black, so it gathers the sky, as a lens does.
vec3 glowBehind(Liquid liquid, vec3 ray, vec3 bent) {
  vec3 focused = normalize(ray + 5.0 * (bent - ray));
  vec3 sky = (1.0 - liquid.atGlass) * skyToward(focused);
  float lens = smoothstep(-0.5, 0.7, dot(focused, up));  // It turns the light over.
  if (isLight) return vec3(0.6, 0.72, 0.8) + 0.1 * sky;
  return mix(vec3(0.01, 0.15, 0.36) + vec3(0.0, 0.07, 0.11) * sky,
             vec3(0.0, 0.06, 0.19) + vec3(0.03, 0.36, 0.55) * lens, liquid.thin);
}

// The light that leaves the liquid along a ray. `mirrored` is a thing that it reflects.
vec3 shade(Liquid liquid, vec3 ray, vec3 bent, float path, vec3 entering, vec4 mirrored) {
  vec3 within = liquid.point + (1.0 - liquid.dyed) * min(0.5 * path, 0.15 * clearness) * bent;
  vec3 sunlight = sunlightAt(clamp(within, tankMin, tankMax), 1.0 - liquid.dyed);
  vec3 light = vec3(0.3, 0.38, 0.46) + sunlight * (0.45 + 0.3 * dot(liquid.normal, sun));
  vec3 color = lightFromWithin(liquid, light, path, entering);
  // Slopes that face the eye are darker, which shapes a wave, but light shines through a crest.
  float facing = dot(up - liquid.normal, ray);
  float crest = smoothstep(0.05, 0.3, facing) * exp(-0.08 * liquid.thickness / spacing);
  vec3 slope = (0.45 + 0.7 * max(dot(liquid.normal, sun), 0.0)) *
               (1.0 - mix(vec3(5.4, 4.2, 2.7), vec3(1.4, 2.8, 2.8), liquid.dyed) *
                          clamp(facing + 0.03, -0.07, 0.11));
  color *= mix(slope + vec3(0.0, 0.6, 0.5) * crest * (1.0 - liquid.dyed), vec3(1.0),
               max(liquid.atGlass, liquid.thin));

  color = mix(color, liquid.color * mix(liquid.color, vec3(1.1), 0.65), 0.5 * liquid.aerated);

  vec3 glance = reflect(ray, liquid.normal);
  color = withReflections(liquid, ray, glance, mirrored, color);

  // Besides the sun, a lamp opposite the camera lays a path of glitter on level water.
  vec3 ahead = vec3(-0.1, 0.0, -1.0) * mat3(view);
  vec3 toLamp = normalize(normalize(ahead - up * dot(ahead, up) + 1e-6) + 0.84 * up);
  vec2 aim = 1.0 - vec2(dot(glance, sun), dot(glance, toLamp));
  vec2 glints = (1.0 + liquid.sparkle) * vec2(1.6, 1.1) * exp(-vec2(2500.0, 9000.0) * aim);
  color +=
      (1.0 - liquid.atGlass) *
      (glints.x * sunlight.g * kSunColor + glints.y * vec3(0.7, 0.95, 1.0) +
       dot(exp(-200.0 * aim), vec2(0.16)) * mix(vec3(0.12, 0.7, 1.0), liquid.color, liquid.dyed));
  // Splashes and thin sheets catch a lamp beside the camera.
  float gloss = max(dot(mat3(view) * liquid.normal, vec3(-0.3, 0.5, 0.81)), 0.0);
  color += liquid.loose * smoothstep(0.992, 0.999, gloss) *
           mix(vec3(0.35, 0.9, 1.1), vec3(1.0), liquid.dyed);
  color += 0.4 * liquid.waterline * mix(liquid.color, vec3(1.0), 0.45);

  vec3 white = mix(vec3(1.0), liquid.color, 1.0 - 1.15 * liquid.foam * liquid.foam) *
               liquid.foamShade *
               (vec3(0.16, 0.32, 0.48) + 0.2 * light +
                vec3(0.85, 0.72, 0.56) * smoothstep(0.1, 1.0, dot(liquid.normal, sun)));
  return min(mix(color, white, liquid.foam * (1.0 - liquid.metal)), 1.2);
}
