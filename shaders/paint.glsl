// The look of a solid.

uniform mat4 toLocal;
uniform vec3 paint;
uniform vec3 halfSize;  // Of a rounded box, as in Shape.
uniform float radius;
uniform int pattern;  // It shows how a body turns.

const int kPlain = 0;
const int kPlanks = 1;
const int kSpokes = 2;
const int kBands = 3;

// 1 where `value` is above 0, with a smooth edge. Both are in m.
float past(float value, float pixel) { return saturated(0.5 + value / pixel); }

// A crate: planks with a grain, in a frame.
float woodAt(vec3 local, float pixel) {
  vec3 size = vec3(halfSize.xy, FLAT == 1 ? 1e20 : halfSize.z);
  float width = 0.6 * min(size.x, min(size.y, size.z));
  vec3 toEdge = size - abs(local);
  vec3 face = FLAT == 1 ? vec3(0.0, 0.0, 1.0) : leastAxis(toEdge);
  toEdge += 1e20 * face;
  float inFrame = 0.55 * width - min(toEdge.x, min(toEdge.y, toEdge.z));
  vec2 onFace = vec2(face.x > 0.0 ? local.z : local.x, face.y > 0.0 ? local.z : local.y) / width;
  float plank = round(onFace.y);
  float toSeam = inFrame > 0.0 ? inFrame : min(-inFrame, (0.5 - abs(onFace.y - plank)) * width);
  float grain = sin(25.0 * onFace.y + 2.5 * sin(1.3 * onFace.x + 4.0 * plank + 3.0 * onFace.y));
  float tone = 0.88 + 0.04 * sin(9.0 * plank) + 0.03 * grain * saturated(0.1 * width / pixel - 0.5);
  return mix(tone, 1.0, past(inFrame, pixel)) *
         (1.0 - 0.3 * past(0.04 * width - toSeam, pixel) * saturated(0.2 * width / pixel));
}

vec3 paintAt(vec3 point) {
  if (pattern == kPlain) return paint;
  vec3 local = (toLocal * vec4(point, 1.0)).xyz;
  float pixel = pixelAt(depthOf(point));
  if (pattern == kPlanks) return paint * woodAt(local, pixel);
  if (pattern == kSpokes) {
    float wave = sin(5.0 * atan(local.y, local.x + 1e-9)) * length(local.xy) / 5.0;
    return paint * mix(0.86, 1.0, past(wave, pixel));
  }
  // A buoy: a pale band around a ball, or near each end of a capsule.
  float fromBand = halfSize.x > 0.0 ? abs(abs(local.x) - 0.7 * halfSize.x) : abs(local.y);
  return mix(paint, vec3(1.0, 0.95, 0.86), 0.85 * past(0.24 * radius - fromBand, pixel));
}

#if FLAT
uniform vec4 whole;  // The center of all its parts, and their extent.
uniform bool hasRim;
uniform sampler2D waterAbove;

vec3 sunken(vec3 color) {
  if (LIQUID == 0 || QUALITY == 0) return color;
  float dimmed = textureLod(waterAbove, (gl_FragCoord.xy - viewport.xy) / viewport.zw, 0.0).a;
  return mix(color, vec3(0.04, 0.27, 0.55), 0.3 * dimmed);
}

// Lighter toward the top, like all else.
vec3 litPaint(vec3 point) {
  return sunken(paintAt(point) * (0.97 + 0.09 * dot(point - whole.xyz, up) / whole.w));
}
vec3 rimPaint(vec3 point) { return hasRim ? sunken(0.6 * paint) : litPaint(point); }
float rimPixels() { return max(1.5, viewport.w / 400.0); }
#else
vec3 litPaint(vec3 point, vec3 normal) {
  vec3 toEye = normalize(eye.xyz - point);
  vec3 sunlight = sunlightAt(point + 0.004 * tankSize * normal, 1.0);
  vec3 ambient = mix(vec3(0.24, 0.32, 0.38), vec3(0.52, 0.55, 0.58), 0.5 + 0.5 * dot(normal, up));
  // A lamp beside the camera tells the faces apart that the sun misses.
  ambient += 0.38 * max(dot(mat3(view) * normal, vec3(-0.5, 0.3, 0.81)), 0.0);
  vec3 color = toLinear(paintAt(point)) * (ambient + 0.75 * sunlight * max(dot(normal, sun), 0.0));
  color += 0.3 * sunlight * pow(max(dot(normal, normalize(sun + toEye)), 0.0), 50.0);
  return toDisplay(color +
                   0.12 * pow(1.0 - saturated(dot(normal, toEye)), 4.0) * vec3(0.6, 0.75, 1.0));
}
#endif
