#version 330 core
// In 2D, added up over the particles: what the liquid at a pixel is like.
#include "common.glsl"
#include "ellipse.glsl"

flat in vec3 color;
flat in vec4 traits;
layout(location = 0) out vec4 tint;   // The dye's color times weight, then the weight.
layout(location = 1) out vec4 state;  // The weight, then foam, dye and calm times that.

void main() {
  vec2 across = withinEllipse();
  float nearness = 1.0 - dot(across, across);
  if (nearness <= 0.0) discard;  // Blending is what costs.
  float weight = traits.x * nearness * nearness;
  // For slots, the nearest particle all but decides the color.
  float dye = traits.z * (showsSlots ? exp(36.0 * (nearness - 1.0)) + 2e-4 : 1.0);
  tint = vec4(color * dye, 1.0) * weight;
  state = vec4(1.0, traits.y, dye, traits.w) * weight;
}
