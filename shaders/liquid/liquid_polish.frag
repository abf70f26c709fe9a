#version 330 core
// One direction of a blur of the normals, which reaches further where the liquid is calm.
// Unlike depths, normals can be averaged on one side only, so this works right up to an edge.
#include "common.glsl"
#include "volume.glsl"

uniform sampler2D image;  // As liquid_normal.frag writes it.
uniform vec2 direction;
uniform float stride;  // Between samples in calm water, in spacings.

in vec2 place;
out vec4 polished;

vec2 trustIn(vec2 depths, vec2 span) {
  vec2 clearance = min(depths - span.x, span.y - depths) * tankSize / spacing;
  return 0.01 + smoothstep(1.0, 4.5, clearance);
}

vec4 surfaceAt(vec2 where) {
  vec4 surface = textureLod(image, where, 0.0);
  return vec4(surface.xyz / max(surface.a, 1e-3), surface.a);
}

void main() {
  vec2 texel = direction / viewport.zw;
  // A slight blur of everything smooths the outlines.
  vec4 own = 0.5 * (textureLod(image, place + 0.6 * texel, 0.0) +
                    textureLod(image, place - 0.6 * texel, 0.0));
  polished = own;
  if (own.a < 0.01) return;
  own.xyz /= own.a;
  float depth = depthOfSurface(own.z);
  vec3 sight = sightAt(place) * mat3(view);
  float calm = 1.0 - livelinessOf(contentsAt(eye.xyz + (depth + spacing) * sight));
  vec2 hop = texel * max(stride * mix(0.15, 1.0, calm) * spacing / pixelAt(depth), 0.5);
  // The filter has rounded the liquid off beside the glass, so normals are taken from further in.
  vec2 span = (spanThroughTank(eye.xyz, sight) - depth) / tankSize + own.z;
  float trusted = trustIn(own.zz, span).x;
  // At the far wall, depths are blurred too, for a straight waterline.
  float atFarWall = (1.0 - smoothstep(2.0, 6.0, (span.y - own.z) * tankSize / spacing)) *
                    smoothstep(4.0, 10.0, (own.z - span.x) * tankSize / spacing);

  vec3 normals = vec3(own.xy, 1.0) * trusted;
  vec2 depths = vec2(own.z, 1.0);
  vec2 covers = vec2(own.a, 1.0);
  vec2 last = own.zz;  // These two are for each side.
  vec2 unbroken = vec2(1.0);
  for (int k = 1; k <= 4; ++k) {
    vec4 ahead = surfaceAt(place + float(k) * hop);
    vec4 behind = surfaceAt(place - float(k) * hop);
    vec2 pair = vec2(ahead.z, behind.z);
    covers += vec2(ahead.a + behind.a, 2.0) * exp(-float(k * k) / 4.0);
    // Nothing past a break counts, nor what faces another way.
    unbroken *= vec2(ahead.a, behind.a) *
                clamp(2.0 - abs(pair - last) * tankSize / (4.5 * spacing), 0.0, 1.0);
    last = pair;
    vec4 turns = vec4(ahead.xy, behind.xy) - own.xyxy;
    turns *= turns;
    vec2 weights = unbroken * trustIn(pair, span) *
                   exp(-float(k * k) / 16.0 - 1.5 * trusted * (turns.xz + turns.yw));
    normals += vec3(ahead.xy, 1.0) * weights.x + vec3(behind.xy, 1.0) * weights.y;
    depths += vec2(pair.x + pair.y, 2.0) * unbroken.x * unbroken.y * atFarWall * direction.x *
              exp(-float(k * k) / 10.0);
  }
  // The outline draws back to where it no longer shows single particles.
  float cover = min(2.0 * own.a, pow(covers.x / covers.y, 1.0 + 0.3 * calm));
  cover = mix(own.a, cover, smoothstep(0.1, 0.45, calm));              // A splash stays ragged.
  cover = mix(cover, own.a, atFarWall * smoothstep(0.4, 0.7, own.y));  // The glass cuts it there.
  polished = vec4(normals.xy / normals.z, depths.x / depths.y, 1.0) * cover;
}
