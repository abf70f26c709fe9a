#version 330 core
// The surface's normal in view space, then 1; or all 0 where there is no water.

uniform sampler2D surfaceDepth;
uniform mat4 projection;

in vec2 place;
out vec4 normal;

vec3 pointAt(vec2 where) {
  return vec3((2.0 * where - 1.0) / vec2(projection[0][0], projection[1][1]), -1.0) * texture(surfaceDepth, where).r;
}

// At a silhouette, only the nearer side counts.
vec3 slope(vec3 own, vec2 offset) {
  vec3 ahead = pointAt(place + offset) - own;
  vec3 behind = own - pointAt(place - offset);
  if (abs(ahead.z - behind.z) < 2.0 * min(length(ahead), length(behind))) return ahead + behind;
  return abs(ahead.z) < abs(behind.z) ? ahead : behind;
}

void main() {
  vec3 own = pointAt(place);
  vec2 texel = 1.0 / vec2(textureSize(surfaceDepth, 0));
  vec3 across = cross(slope(own, vec2(texel.x, 0.0)), slope(own, vec2(0.0, texel.y)));
  normal = own.z == 0.0 ? vec4(0.0) : vec4(dot(across, across) > 0.0 ? normalize(across) : vec3(0.0, 0.0, 1.0), 1.0);
}
