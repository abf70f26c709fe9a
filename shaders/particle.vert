#version 330 core
// A particle as a point sprite or, when it is too large for one, as an instanced quad.

layout(location = 0) in vec4 particle;  // Position, then the value to color by.

uniform mat4 view;
uniform mat4 projection;
uniform vec4 viewport;  // x, y, width and height, in pixels.
uniform float radius;   // m
uniform bool asQuad;
uniform vec2 valueRange;
uniform sampler1D colors;
uniform vec4 brush;  // Center and radius; the radius is 0 without one.

flat out vec4 disc;  // Center and radius in pixels, then depth in view space.
flat out vec3 color;

void main() {
  vec4 eye = view * vec4(particle.xyz, 1.0);
  vec4 clip = projection * eye;
  vec3 center = clip.xyz / clip.w;
  float pixels = max(radius * projection[1][1] * 0.5 * viewport.w / clip.w, 0.75);
  disc = vec4(viewport.xy + (0.5 * center.xy + 0.5) * viewport.zw, pixels, eye.z);

  float share = (particle.w - valueRange.x) / (valueRange.y - valueRange.x);
  color = textureLod(colors, share, 0.0).rgb;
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
