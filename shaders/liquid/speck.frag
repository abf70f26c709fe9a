#version 330 core
// A speck or a drop. If it is large enough, a clear one has a rim and a highlight, like a glass
// bead.
#include "common.glsl"
#include "ellipse.glsl"

uniform bool isDrop;

flat in vec4 color;
flat in float clear;
out vec4 fragment;

void main() {
  vec2 across = withinEllipse();
  float outward = length(across);
  float bead = clear * smoothstep(1.0, 2.5, disc.z);
  // A lens turns the light over, so its lower side glows.
  float rim = saturated(0.3 + outward * outward * (0.5 - 0.35 * across.y));
  float glow = smoothstep(0.35, 0.9, outward) * saturated(0.3 - 0.7 * across.y);
  float highlight = 1.0 - smoothstep(0.12, 0.25 + 0.6 / disc.z, distance(across, vec2(-0.3, 0.42)));
  fragment =
      vec4(mix(color.rgb, vec3(1.0), max(bead * highlight, clear * mix(0.3, 0.6 * glow, bead))),
           color.a * mix(1.0, max(isDrop ? 0.12 + 0.9 * rim : rim, highlight), bead) *
               saturated(disc.z * (1.0 - outward) + 0.5));
}
