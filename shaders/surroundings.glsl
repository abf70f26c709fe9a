// All that stands still in 3D: a glass tank with a tiled floor, on ground that fades away. It is
// traced, so that a ray which the water has bent finds it too.

uniform float gridStep;  // m
uniform vec3 backdrop;
uniform bool hasFloor;
uniform float groundShown;  // From 0 to 1.

// `pixel` is a pixel's width there, in m.
float tankEdgeAt(vec3 point, vec3 ray, float pixel) {
  // The edge runs along the axis on which the point is farthest from a wall.
  vec3 aside = mix(tankMin, tankMax, step(0.5 * (tankMin + tankMax), point)) - point;
  vec3 along = leastAxis(-abs(aside));
  float away = abs(dot(aside, normalize(cross(along, ray + 1e-6))));
  bool isBeside = abs(dot(along, point - clamp(point, tankMin, tankMax))) < 1.5 * pixel;
  return isBeside ? saturated(clamp(0.0011 * tankSize / pixel, 1.1, 1.1 + viewport.w / 800.0) -
                              away / pixel)
                  : 0.0;
}

vec3 edgeColor() { return isLight ? vec3(0.5, 0.58, 0.66) : vec3(0.36, 0.44, 0.54); }

// From -1 to 1, with two tiles to a square of the walls.
float checkerAt(vec2 inPlan, vec2 blur) {
  vec2 wave = abs(fract(inPlan / gridStep + 0.25) - 0.5) - 0.25;
  vec2 side = clamp(2.0 * wave * gridStep / blur, -1.0, 1.0);
  return side.x * side.y;
}

// For the liquid the floor is pale, since clear water takes its color from it.
vec3 tileAt(vec2 inPlan, vec2 blur) {
  vec3 tile = isLight       ? vec3(0.8, 0.83, 0.88)
              : LIQUID == 1 ? mix(vec3(0.3, 0.52, 0.66), vec3(0.68, 0.7, 0.72), paleness)
                            : vec3(0.043, 0.058, 0.088);
  return tile * (1.0 + (isLight && LIQUID == 0 ? 0.035 : 0.14) * checkerAt(inPlan, blur));
}

// Gives linear light, then the share of the backdrop's to add. `ray` has a length of 1, and `place`
// is the pixel's. `mirrors` is how far the walls mirror
// the floor, as they do from within water.
vec4 surroundings(vec3 origin, vec3 ray, vec2 place, float mirrors) {
  vec4 color = vec4(0.0, 0.0, 0.0, 1.0);
  float toFloor = (tankMin.y - origin.y) / min(ray.y, -1e-3);
  vec3 onFloor = origin + toFloor * ray;
  vec2 inPlan = onFloor.xz - tankMin.xz;
  // At the water's outline the ray jumps, which must not blur the floor.
  vec3 sight = sightAt(place) * mat3(view);
  vec2 straight = sight.xz * (tankMin.y - eye.y) / min(sight.y, -1e-3);
  vec2 blur = min(fwidth(inPlan), (1.0 + 3.0 * mirrors) * fwidth(straight)) + 1e-5 * tankSize;
  vec2 beyond = max(-inPlan, inPlan - (tankMax - tankMin).xz);
  vec2 within = clamp(0.5 - beyond / blur, 0.0, 1.0);
  float isTiled = max(pow(within.x * within.y, isLight ? 1.0 : 2.0), mirrors);
  onFloor.xz -= 2.0 * mirrors * sign(inPlan) * max(beyond, 0.0);
  vec2 toRim = 4.0 * place * (1.0 - place);
  float isGround = groundShown *
                   (1.0 - smoothstep(0.0, 0.42 * tankSize, length(max(beyond, 0.0)))) *
                   smoothstep(0.0, 0.6, toRim.x * toRim.y);
  if (hasFloor && eye.y > tankMin.y && ray.y < 0.0 && isGround + isTiled > 0.0) {
    float detail =
        (1.0 - 0.35 * mirrors) * (1.0 - smoothstep(0.005, 0.016, (blur.x + blur.y) / tankSize));
    vec3 light = vec3(0.24, 0.3, 0.4) + max(sun.y, 0.0) * sunlightAt(onFloor, detail);
    vec4 ground = isLight ? vec4(min(0.32 + 0.7 * light, 1.0) - 0.5, 0.5)
                          : vec4(vec3(0.018, 0.025, 0.04) * light, 1.0);
    color = mix(mix(color, ground, isGround), vec4(tileAt(inPlan, blur) * light, 0.0), isTiled);
  }

  vec2 span = spanThroughTank(origin, ray);
  vec3 onWall = origin + span.y * ray;
  float pixel = pixelAt(depthOf(onWall));
  if (mirrors == 1.0 || span.x - span.y > 30.0 * abs(pixel)) return color;
  vec3 axis = leastAxis(wallDistances(onWall));
  vec3 toLine = abs(fract((onWall - tankMin) / gridStep + 0.5) - 0.5) * gridStep + axis * gridStep;
  float ruling = saturated(1.1 - min(toLine.x, min(toLine.y, toLine.z)) / pixel);
  float isInside =
      span.y > 0.0 ? (1.0 - mirrors) * saturated(0.5 + (span.y - span.x) / pixel) : 0.0;
  float isGlass = hasFloor && axis.y * ray.y < 0.0 ? 0.0 : isInside;
  vec4 glass = vec4(toLinear(edgeColor()), 0.0);
  color =
      mix(color, glass,
          isGlass * (isLight ? 2.5 : 1.0) * (dot(axis, vec3(0.035, 0.075, 0.055)) + 0.07 * ruling));
  return mix(color, glass,
             step(mirrors, 0.5) * step(0.0, pixel) *
                 pow(tankEdgeAt(onWall, ray, pixel), isLight ? 1.0 : 2.0));
}

// The tank stands on a slab. Gives its color as it is shown, and its share of the pixel.
vec4 slabAlong(vec3 ray, float pixel) {
  vec3 rim = tankSize * vec3(0.006, 0.0, 0.006);
  vec3 low = tankMin - rim - vec3(0.0, 0.008 * tankSize, 0.0);
  vec3 high = vec3(tankMax.x, tankMin.y, tankMax.z) + rim;
  vec3 enter = (mix(high, low, step(0.0, ray)) - eye.xyz) / (ray + 1e-12);
  float along = max(enter.x, max(enter.y, enter.z));
  vec3 point = eye.xyz + along * ray;
  vec3 beyond = max(low - point, point - high);
  float cover = saturated(1.0 - max(beyond.x, max(beyond.y, beyond.z)) / pixel);
  vec2 pastGlass = max(tankMin - point, point - tankMax).xz;
  cover *= saturated(0.5 + max(pastGlass.x, pastGlass.y) / pixel);
  float isTop = saturated(1.0 + (point.y - high.y) / pixel);
  float shade = mix(enter.x > enter.z ? 0.75 : 0.55, 1.0, isTop);
  return vec4(isLight ? vec3(0.5, 0.53, 0.58) + 0.3 * shade : vec3(0.3, 0.35, 0.43) * shade,
              along > 0.0 ? cover : 0.0);
}

// The glass in front shows only by its edges. Takes and gives a color as it is shown.
vec3 behindGlass(vec3 color, vec3 ray) {
  vec2 span = spanThroughTank(eye.xyz, ray);
  vec3 onWall = eye.xyz + span.x * ray;
  float pixel = pixelAt(depthOf(onWall));
  if (span.x <= 0.0 || span.x - span.y > 0.1 * tankSize + 30.0 * pixel) return color;
  color = mix(color, isLight ? edgeColor() : vec3(0.76, 0.86, 0.96),
              0.36 * tankEdgeAt(onWall, ray, pixel));
  if (QUALITY == 0 || !hasFloor || eye.y < tankMin.y) return color;
  vec4 slab = slabAlong(ray, pixel);
  // Its far rim is behind whatever is in the tank.
  return mix(color, slab.rgb,
             span.y > span.x + pixel && onWall.y > tankMin.y + pixel ? 0.0 : slab.a);
}
