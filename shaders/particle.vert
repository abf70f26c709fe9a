#version 330 core
// A particle as a point sprite or, when it is too large for one, as an instanced quad.

layout(location = 0) in vec4 particle;  // Position, then the value to color by.
layout(location = 1) in float role;      // In the selected particle's query; 0 for none.
layout(location = 2) in vec4 tag;       // The two halves of its id, dye + 256 x fullness, and foam.

uniform mat4 view;
uniform mat4 projection;
uniform vec4 viewport;  // x, y, width and height, in pixels.
uniform float radius;   // m
uniform bool asQuad;
uniform vec2 valueRange;
uniform sampler1D colors;
uniform vec4 brush;  // Center and radius; the radius is 0 without one.
uniform bool isFlat;
uniform bool faded;  // Cells are painted over the particles.
uniform bool inspecting;
uniform bool shrinksSpray;
uniform bool asLiquid;
uniform bool showsDye;
uniform vec3 dyeColors[5];
uniform vec3 roleColors[5];
uniform vec3 featuredMin;  // Particles outside this box shrink, to let the eye through.
uniform vec3 featuredMax;

const float kRoleSizes[5] = float[](0.25, 0.9, 0.62, 0.36, 0.62);

flat out vec4 disc;  // Center and radius in pixels, then depth in view space.
flat out vec3 color;
flat out float size;  // The radius in m.
flat out vec2 froth;  // Its foam, and a number of its own, both from 0 to 1.

void main() {
  vec4 eye = view * vec4(particle.xyz, 1.0);
  vec4 clip = projection * eye;
  vec3 center = clip.xyz / clip.w;

  int part = inspecting ? int(role) : 0;
  bool featured = clamp(particle.xyz, featuredMin, featuredMax) == particle.xyz;
  size = radius * (featured ? 1.0 : kRoleSizes[0]);
  if (shrinksSpray) size *= mix(0.42, 1.0, smoothstep(0.32, 0.72, tag.z / 65535.0));
  if (inspecting) size = radius * (isFlat ? 0.62 : kRoleSizes[part]);
  else if (faded && featured) size *= 0.55;
  float pixels = max(size * projection[1][1] * 0.5 * viewport.w / clip.w, size < radius ? 0.75 : 1.2);
  disc = vec4(viewport.xy + (0.5 * center.xy + 0.5) * viewport.zw, pixels, eye.z);

  float share = (particle.w - valueRange.x) / (valueRange.y - valueRange.x);
  // In the liquid view, white is left to the foam.
  color = textureLod(colors, asLiquid && showsDye ? 0.12 + 0.4 * min(share, 1.0) : share, 0.0).rgb;
  int dye = int(tag.z) & 255;
  if (showsDye && dye > 0) color = mix(dyeColors[dye], vec3(1.0), 0.3 * min(share * share, 1.0));
  froth = vec2(tag.w / 65535.0, fract(tag.x * 0.618034));
  if (faded) color = mix(color, vec3(0.72, 0.77, 0.85), 0.85);
  if (inspecting) color = roleColors[part];
  if (distance(particle.xyz, brush.xyz) < brush.w) color = mix(color, vec3(1.0), 0.22);

  vec2 reach = 2.0 * (pixels + 0.5) / viewport.zw;
  gl_PointSize = 2.0 * pixels + 1.0;
  if (clip.w <= 0.0 || any(greaterThan(abs(center.xy), 1.0 + reach))) {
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
