// For fragment shaders: what splat.vert hands on.

uniform float radius;  // m

flat in vec3 color;
flat in vec4 traits;

// Adds up over the particles to the liquid's thickness in spacings, or in 2D to 1 within it.
float splatAmount() {
  vec2 across = withinEllipse();
  float nearness = 1.0 - dot(across, across);
  if (nearness <= 0.0) discard;  // Blending is what costs.
  // In 2D a drop keeps its volume as it shrinks. In 3D it fades out.
  float shrunk = FLAT == 1 ? radius / traits.x : traits.x / radius;
  return 0.955 * nearness * nearness * shrunk * spacing * spacing / (radius * radius);
}
