#version 330 core
// How much brighter the ripples make the sun's light where it leaves the water: by as much as they
// shrink the patch that it falls on.
#include "common.glsl"
#include "ripples.glsl"
#include "volume.glsl"

uniform sampler2D column;

in vec2 place;
out vec4 brightness;

void main() {
  vec4 sum = textureLod(column, place, 0.0);
  float thickness = (sum.r + sum.g + sum.b) * spacing;
  brightness = vec4(1.0);
  if (thickness == 0.0) return;
  // The large waves show in the thickness, and so drag the pattern along.
  vec3 lands = (vec3(sightAt(place).xy, -0.5 * (tankSize + thickness)) - view[3].xyz) * mat3(view);
  float reach =
      0.0019 * tankSize * mix(0.45, 1.0, agitation) * (1.0 - exp(-thickness / (0.015 * tankSize)));
  vec3 enters = lands;
  for (int k = 0; k < 3; ++k) enters = mix(enters, lands - reach * rippleSlopeAt(enters), 0.8);

  vec3 slope = rippleSlopeAt(enters);
  float nudge = 0.001 * tankSize;
  vec3 right = vec3(up.y, -up.x, 0.0);
  vec3 across = right + (rippleSlopeAt(enters + nudge * right) - slope) * reach / nudge;
  vec3 along =
      vec3(0.0, 0.0, 1.0) + (rippleSlopeAt(enters + vec3(0.0, 0.0, nudge)) - slope) * reach / nudge;
  float area = dot(cross(along, across), up);
  // The sun is no point, which limits the focus.
  brightness = vec4(1.1 * inversesqrt(area * area + 0.15));
}
