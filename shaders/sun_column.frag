#version 330 core
// The water along each ray of the sun: its thickness in spacings, divided among red, green and blue
// as it absorbs them, then that thickness times its mean depth past the middle.
#include "common.glsl"
#include "volume.glsl"

in vec2 place;
out vec4 column;

void main() {
  vec3 origin = (vec3(sightAt(place).xy, 0.0) - view[3].xyz) * mat3(view);
  vec2 span = spanThroughTank(origin, -sun);
  column = vec4(0.0);
  for (float along = span.x; along < span.y; along += cell) {
    float stride = min(cell, span.y - along);
    vec3 point = origin - (along + 0.5 * stride) * sun;
    vec4 held = contentsAt(point);
    vec3 absorbed = 1.1 + 0.6 * paleness - kClearWater;
    if (held.a > 0.0 && showsDye)
      absorbed = mix(absorbed, 1.1 - dyeAt(point, held).rgb, held.a / (held.r + 1e-4));
    column += vec4(absorbed / (absorbed.r + absorbed.g + absorbed.b), along / tankSize - 0.5) *
              held.r * stride / spacing;
  }
}
