#version 330 core
// Added up over the particles: what the liquid at a pixel is like.
#include "common.glsl"
#include "ellipse.glsl"
#include "splat.glsl"

uniform sampler2D nearnesses;

flat in float shown;
layout(location = 0) out vec4 tint;   // The dye's color times weight, then the weight.
layout(location = 1) out vec4 state;  // The weight, then foam, dye and calm times that.

void main() {
  float weight = shown * splatAmount();
  vec2 across = withinEllipse();
  float away = 36.0 * dot(across, across);
#if !FLAT
  // The front counts most, but dye shows from deep within clear water.
  float surface = textureLod(nearnesses, gl_FragCoord.xy / viewport.zw, 0.0).r;
  float behind = max(disc.w - 1.0 / max(surface, 1e-9), 0.0);
  weight *= exp(-0.6 * behind / spacing) + 0.12 * traits.z * exp(-1.2 * behind / clearness) + 1e-3;
  away = 0.17 * away + 2.0 * behind / spacing;
#endif
  // For slots, the nearest particle all but decides the color.
  float dye = traits.z * (showsSlots ? exp(-away) + 2e-4 : 1.0);
  tint = vec4(color * dye, 1.0) * weight;
  state = vec4(1.0, traits.y, dye, traits.w) * weight;
}
