// Finds solids from the surface of the 3D liquid, in the picture that was drawn of them.

uniform sampler2D things;
uniform sampler2D thingDepths;

// The share of the pixel in which a thing is nearer than this.
float hiddenShare(vec2 place, float depth) {
#if QUALITY == 2
  vec4 quarter = 0.25 * vec4(1.0, 1.0, 1.0, -1.0) / viewport.zwzw;
  vec4 depths =
      vec4(depthIn(thingDepths, place + quarter.xy), depthIn(thingDepths, place - quarter.xy),
           depthIn(thingDepths, place + quarter.zw), depthIn(thingDepths, place - quarter.zw));
  return dot(step(depths, vec4(depth)), vec4(0.25));
#else
  return step(depthIn(thingDepths, place), depth);
#endif
}

// The thing that a ray from the surface meets within `reach`, as light and a share of the pixel.
// If there is one, `reach` becomes part of the way to it, so that it stays in sight.
vec4 thingAlong(vec3 start, vec3 ray, inout float reach) {
  const int kSteps = 3 + 2 * QUALITY;
  float depth = depthOf(start);
  float perLength = max(depthOf(start + ray) - depth, 0.05);
  float found = reach;
  for (int k = 0; k < kSteps; ++k) {
    float along = reach * float(k) / float(kSteps);
    float gap = (depthIn(thingDepths, placeOf(start + along * ray)) - depth) / perLength;
    if (gap > 0.0 && gap < along + 2.0 * reach / float(kSteps)) found = min(found, gap);
  }
  vec2 there = placeOf(start + found * ray);
  // Where another thing hides that place, what lies straight behind must do.
  if (depthIn(thingDepths, there) < depth - spacing) there = placeOf(start);
  vec4 thing = textureLod(things, there, 0.0);
  float thingDepth = depthIn(thingDepths, there);
  // Not one that stands in front of the liquid, nor one that the ray is far from.
  float miss = abs(depth + found * perLength - thingDepth);
  float share =
      thing.a * step(depth - spacing, thingDepth) * (1.0 - smoothstep(0.04, 0.08, miss / tankSize));
  reach = mix(reach, 0.6 * found, share);
  // A warm one loses some of its color first, or the water would turn it olive.
  vec3 color = toLinear(thing.rgb / max(thing.a, 1e-3));
  return vec4(mix(color, color.rrr, 0.62 * saturated(3.0 * (color.r - color.b))), share);
}

// The thing that a reflected ray meets nearby, likewise.
vec4 thingMirroredAt(vec3 start, vec3 ray) {
  const int kSteps = 8;
  float stride = 0.026 * tankSize;
  float depth = depthOf(start);
  float perLength = max(depthOf(start + ray) - depth, 0.05);
  float found = 1e20;
  for (int k = 0; k < kSteps; ++k) {
    float along = stride * (float(k) + 0.3);
    float gap = (depthIn(thingDepths, placeOf(start + along * ray)) - depth) / perLength;
    if (gap > 0.0 && abs(gap - along) < 3.0 * stride) found = min(found, gap);
  }
  float reach = stride * float(kSteps - 1);
  // Looking again from there hides the steps.
  for (int k = 0; k < 2; ++k) {
    float gap =
        (depthIn(thingDepths, placeOf(start + min(found, reach) * ray)) - depth) / perLength;
    if (abs(gap - found) < 3.0 * stride) found = mix(found, gap, 0.7);
  }
  vec2 there = placeOf(start + min(found, reach) * ray);
  vec4 thing = textureLod(things, there, 0.0);
  float miss = abs(depth + found * perLength - depthIn(thingDepths, there));
  return vec4(toLinear(thing.rgb / max(thing.a, 1e-3)),
              thing.a * saturated(2.0 - 2.0 * found / reach) * saturated(2.0 - miss / stride));
}
