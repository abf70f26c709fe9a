#version 330 core
// A lit ball. In 3D it has the depth of its center, so that the driver can skip hidden ones early.
#include "common.glsl"

flat in vec4 disc;
flat in vec4 color;
flat in float skirted;
out vec4 fragment;

const vec3 kKeyLight = vec3(-0.42, 0.72, 0.55);  // In view space.
const vec3 kHalfway = vec3(-0.24, 0.41, 0.88);

void main() {
  vec2 across = (gl_FragCoord.xy - disc.xy) * skirted / disc.z;
  float facing = 1.0 - dot(across, across);
#if !FLAT
  if (facing < 0.0) discard;
#endif
  vec3 normal = vec3(across, sqrt(max(facing, 0.0)));
  float diffuse = max(dot(normal, kKeyLight), 0.0);
  float gloss = smoothstep(0.93, 1.0, dot(normal, kHalfway));
  // On small ones, detail would only shimmer.
  float detail = smoothstep(1.0, FLAT == 1 ? 4.5 : 7.0, disc.z);
#if FLAT
  // Where skirts overlap, the nearer center wins, whichever is drawn first.
  float outward = length(across) / skirted;
  gl_FragDepth = 0.25 * outward;
  vec3 light = vec3(0.58, 0.7, 0.8) +
               vec3(0.54, 0.44, 0.34) *
                   mix(0.5 + 0.5 * diffuse, 1.3 * diffuse - 0.35, saturated(0.1 * disc.z - 0.5)) *
                   saturated(0.45 * disc.z * facing);
  detail *= color.a;
  fragment = vec4(color.rgb * mix(vec3(1.0), light, detail) +
                      0.3 * color.a * saturated(0.2 * disc.z - 0.6) * gloss * gloss,
                  saturated(disc.z * (1.0 - outward) + 0.5));
#else
  // Shade is a little blue, so that pale balls do not turn gray.
  vec3 light =
      vec3(0.62, 0.7, 0.78) + 0.12 * normal.y +
      mix(0.24, 0.5, color.a) * vec3(1.15, 1.0, 0.85) * mix(0.6, diffuse, 0.4 + 0.6 * detail);
  // Cut off channel by channel, a bright blue would turn green.
  vec3 lit = color.rgb * light;
  lit /= max(max(lit.r, lit.g), max(lit.b, 1.0));
  fragment = vec4(lit + mix(0.1, 0.4, color.a) * detail * gloss * gloss, 1.0);
#endif
}
