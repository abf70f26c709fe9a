#version 330 core
// Screen-space fluid, after van der Laan, Green and Sainz 2009: the scene, seen through the water.

uniform sampler2D sceneColor;
uniform sampler2D sceneDepth;
uniform sampler2D surfaceDepth;
uniform sampler2D normals;
uniform sampler2D waterField;
uniform sampler2D foamField;
uniform mat4 projection;
uniform vec3 up;         // In view space.
uniform float spacing;   // m
uniform float clearness; // m of water that halve the light.

in vec2 place;
out vec4 fragment;

float sceneAt(vec2 where) {
  return projection[3][2] / (2.0 * texture(sceneDepth, where).r - 1.0 + projection[2][2]);
}

vec3 skyToward(vec3 ray) {
  float height = dot(ray, up);
  vec3 sky = mix(vec3(0.86, 0.93, 1.0), vec3(0.35, 0.58, 0.92), smoothstep(0.0, 0.8, height));
  return mix(vec3(0.1, 0.16, 0.24), sky, smoothstep(-0.15, 0.1, height));
}

void main() {
  vec3 scene = texture(sceneColor, place).rgb;
  fragment = vec4(scene, 1.0);
  vec4 surface = texture(normals, place);
  float depth = texture(surfaceDepth, place).r;
  if (surface.a < 0.2 || depth > sceneAt(place)) return;

  vec3 normal = normalize(surface.xyz + vec3(0.0, 0.0, 1e-4));
  vec3 ray = normalize(vec3((2.0 * place - 1.0) / vec2(projection[0][0], projection[1][1]), -1.0));
  vec4 water = textureLod(waterField, place, 1.0);
  vec3 own = water.rgb / max(water.a, 1e-4);
  float thickness = water.a * spacing;

  vec2 bend = (refract(ray, normal, 0.75) - ray).xy * min(thickness, 1.5 * clearness) / sceneAt(place);
  vec2 behind = place + 0.35 * bend * vec2(projection[0][0], projection[1][1]);
  vec3 through = texture(sceneColor, sceneAt(behind) > depth ? behind : place).rgb;

  vec3 sun = normalize(up + vec3(-0.45, 0.0, 0.25));
  float lit = 0.62 + 0.38 * dot(normal, sun);
  float murk = thickness / clearness + 0.25;
  vec3 color = through * exp(-murk * 1.6 * (1.08 - own)) + (own + vec3(0.0, 0.1, 0.02)) * lit * 0.7 * (1.0 - exp(-0.8 * murk));

  vec3 mirrored = reflect(ray, normal);
  color = mix(color, skyToward(mirrored), 0.05 + 0.8 * pow(1.0 - clamp(dot(-ray, normal), 0.0, 1.0), 3.5));
  color += 0.8 * pow(max(dot(mirrored, sun), 0.0), 90.0);
  color += 0.5 * pow(max(dot(mirrored, normalize(up + vec3(0.5, -0.3, -1.1))), 0.0), 120.0);

  vec3 foam = texture(foamField, place).rgb;
  color = mix(color, vec3(0.95, 0.98, 1.0) * (0.55 + 0.45 * lit), clamp(0.75 * foam.r / max(foam.g, 1e-3) + 0.3 * foam.b, 0.0, 1.0));
  fragment = vec4(mix(scene, color, smoothstep(0.2, 0.8, surface.a) * smoothstep(0.0, 0.08, water.a)), 1.0);
}
