#version 330 core
// One direction of a blur of the depth that stops at silhouettes, after Truong and Yuksel 2018.

uniform sampler2D surfaceDepth;
uniform vec2 stride;  // Between samples, as a share of the viewport, at a depth of 1 m.
uniform float spacing;  // m

in vec2 place;
out vec4 smoothed;

void main() {
  float own = texture(surfaceDepth, place).r;
  smoothed = vec4(0.0);
  if (own == 0.0) return;
  vec2 sum = vec2(own, 1.0);
  vec2 expected = vec2(own);
  for (int k = 1; k <= 5; ++k) {
    vec2 offset = stride * float(k) / own;
    vec2 pair = vec2(texture(surfaceDepth, place + offset).r, texture(surfaceDepth, place - offset).r);
    // Both sides count or neither, so that a slope is not pulled toward its nearer end.
    if (any(lessThan(pair, expected - 2.5 * spacing)) && all(greaterThan(pair, vec2(0.0)))) continue;
    bvec2 isBehind = bvec2(pair.x == 0.0 || pair.x > expected.x + 2.5 * spacing, pair.y == 0.0 || pair.y > expected.y + 2.5 * spacing);
    expected = mix(pair, expected, isBehind);
    pair = mix(pair, expected + 0.7 * spacing, isBehind);
    sum += vec2(pair.x + pair.y, 2.0) * exp(-float(k * k) / 18.0);
  }
  smoothed = vec4(sum.x / sum.y);
}
