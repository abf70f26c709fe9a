// What View::use tells every program. It also defines FLAT, LIQUID, SHADOWS, SOLIDS and
// DYES as 0 or 1, and QUALITY as 0 to 2.

uniform mat4 view;
uniform mat4 projection;
uniform vec4 viewport;  // x, y, width and height, in pixels.
uniform vec4 eye;       // Its place and 1, or without perspective its direction and 0.
uniform vec3 tankMin;
uniform vec3 tankMax;
uniform float tankSize;   // Its diagonal, in m.
uniform float spacing;    // m
uniform float clearness;  // Light fades over about this much clear water, in m.
uniform float paleness;   // Up to 1 beside dyes, which blue water would turn gray.
uniform vec3 up;          // Against gravity.
uniform vec3 sun;         // Toward it.
uniform float clock;      // Simulated time, at the pace of a tank of this size.
uniform vec4 brush;       // Center and radius; the radius is 0 without one.
uniform bool isLight;     // The theme.
uniform bool showsDye;    // Else colors stand for values.
uniform bool showsSlots;  // Those values are slots, whose colors must not be mixed.

float saturated(float value) { return clamp(value, 0.0, 1.0); }

// Light is added up linearly. A gamma of 2 is close enough, and cheap.
vec3 toLinear(vec3 color) { return color * color; }
vec3 toDisplay(vec3 light) { return sqrt(max(light, 0.0)); }

// A place runs from 0 to 1 over the viewport. A depth is in m in front of the camera.
vec2 placeOf(vec3 point) {
  vec4 clip = projection * (view * vec4(point, 1.0));
  return 0.5 * clip.xy / clip.w + 0.5;
}
float depthOf(vec3 point) { return -(view * vec4(point, 1.0)).z; }
float depthIn(sampler2D depthBuffer, vec2 place) {
  return projection[3][2] / (2.0 * textureLod(depthBuffer, place, 0.0).r - 1.0 + projection[2][2]);
}
// The line of sight in view space, as long as a depth of 1.
vec3 sightAt(vec2 place) {
  return vec3((2.0 * place - 1.0) / vec2(projection[0][0], projection[1][1]), -1.0);
}
// In m.
float pixelAt(float depth) {
  return 2.0 * mix(1.0, depth, eye.w) / (projection[1][1] * viewport.w);
}

// Half floats hold the liquid's depth well enough as its distance past the tank's middle.
float middleDepth() { return depthOf(0.5 * (tankMin + tankMax)); }
float depthOfSurface(float stored) { return stored * tankSize + middleDepth(); }

// How far along a ray it enters and leaves the tank, in reverse order if it misses.
vec2 spanThroughTank(vec3 origin, vec3 ray) {
  vec3 inverted = 1.0 / (ray + 1e-12);
  vec3 low = (tankMin - origin) * inverted;
  vec3 high = (tankMax - origin) * inverted;
  vec3 enter = min(low, high);
  vec3 leave = max(low, high);
  return vec2(max(enter.x, max(enter.y, enter.z)), min(leave.x, min(leave.y, leave.z)));
}

// From the nearest wall across each axis.
vec3 wallDistances(vec3 point) { return min(abs(point - tankMin), abs(tankMax - point)); }
// 1 on the axis of the least, else 0.
vec3 leastAxis(vec3 values) {
  return values.x < min(values.y, values.z) ? vec3(1.0, 0.0, 0.0)
         : values.y < values.z              ? vec3(0.0, 1.0, 0.0)
                                            : vec3(0.0, 0.0, 1.0);
}

vec3 litByBrush(vec3 color, vec3 point) {
  return distance(point, brush.xyz) < brush.w ? mix(color, vec3(1.0), 0.22) : color;
}

const vec3 kClearWater = vec3(0.08, 0.6, 0.88);
