// For vertex shaders: a particle, and how to draw an ellipse for it as a point sprite or, when it
// is too large for one, as an instanced quad.

layout(location = 0) in vec4 particle;  // Position, then the value to color by.
layout(location = 1) in uint id;
layout(location = 2) in vec2 look;  // Dye + 256 x fullness, and foam, both to 65535.
layout(location = 3) in vec4 velocityCode;

uniform float radius;  // m
uniform bool asQuad;
uniform vec2 valueRange;
uniform vec3 stops[9];  // Of the color scale.
uniform int stopCount;
uniform vec3 dyes[16];
uniform float speedUnit;
uniform float leastFoam;  // These three are from particle_pass.h.
uniform float joinedFullness;
uniform float mirroredFullness;

flat out vec4 disc;     // Center and smaller radius in pixels, then depth.
flat out vec2 squeeze;  // Turns the ellipse into a circle.

int dye() { return int(look.x) & 255; }
float fullness() { return look.x / 65535.0; }
float foam() { return look.y / 65535.0; }
vec3 velocity() { return velocityCode.xyz * speedUnit; }  // In wave speeds.
// In 3D: 1 for a lone drop, and 0 in a sheet or a body of water. Foamy water parts sooner.
float alone() { return 1.0 - smoothstep(0.36 + 0.1 * foam(), 0.6 + 0.12 * foam(), fullness()); }
// A drop's radius as a share of the largest, and how it is stretched along its flight.
float dropSize() { return 0.55 + 0.45 * fract(float(id & 0xFFFFu) * 0.618034); }
vec3 dropStretch() { return velocity() / (0.6 + length(velocity())); }

float dyed() { return showsDye && dye() == 0 ? 0.0 : 1.0; }

vec3 colorAt(float share) {
  float along = saturated(share) * float(stopCount - 1);
  int below = min(int(along), stopCount - 2);
  return mix(stops[below], stops[below + 1], along - float(below));
}

vec3 ownColor() {
  float share = saturated((particle.w - valueRange.x) / (valueRange.y - valueRange.x));
  if (showsDye && dye() > 0)
    return mix(dyes[dye()], vec3(1.0), (LIQUID == 1 ? 0.0 : 0.3) * share * share);
  // In the liquid view, white is left to the foam.
  if (showsDye && LIQUID == 1) return kClearWater;
  return colorAt(share);
}

// `size` is its radius in m, and is drawn at no less than `leastPixels`. The ellipse is longer by
// `stretch` radii in that direction. A soft edge needs a margin, in pixels.
void placeSprite(vec3 point, float size, float leastPixels, vec3 stretch, float margin) {
  vec4 seen = view * vec4(point, 1.0);
  vec4 clip = projection * seen;
  vec3 center = clip.xyz / clip.w;
  disc = vec4(viewport.xy + (0.5 * center.xy + 0.5) * viewport.zw,
              max(size / pixelAt(-seen.z), leastPixels), -seen.z);
  vec2 along = (mat3(view) * stretch).xy;
  float elongation = 1.0 + length(along);
  squeeze = along * inversesqrt(elongation * length(along) + 1e-9);

  float halfWidth = disc.z * elongation + margin;
  vec2 reach = 2.0 * halfWidth / viewport.zw;
  gl_PointSize = 2.0 * halfWidth;
  if (size <= 0.0 || clip.w <= 0.0 || any(greaterThan(abs(center.xy), 1.0 + reach))) {
    gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
  } else if (asQuad) {
    vec2 corner = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    gl_Position = vec4(center.xy + corner * reach, center.z, 1.0);
  } else {
    // Drivers drop a sprite whose center is off screen. Pulled back in, it still covers the visible
    // part of its disc, which the fragment shader draws around the true center.
    gl_Position = vec4(clamp(center.xy, -0.9999, 0.9999), center.z, 1.0);
  }
}
