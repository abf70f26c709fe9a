// For the vertex shaders that go with speck.frag.

uniform sampler2D surfaces;
uniform sampler2D thingDepths;

flat out vec4 color;
flat out float clear;  // 1 for a bubble or a drop of clear water, whose rim shows most.

// How far a point is behind the liquid's surface in 3D, in m.
float sunkenBy(vec3 point) {
  vec4 surface = textureLod(surfaces, placeOf(point), 0.0);
  return surface.a < 0.5 ? 0.0 : max(depthOf(point) - depthOfSurface(surface.z / surface.a), 0.0);
}

// In 3D: lights `color`, and fades it behind `sunk` m of liquid or a solid.
void shadeSpeck(vec3 point, float sunk) {
  color.rgb *= pow(clamp(ownColor(), 0.03, 0.9), vec3(0.7 * sunk / clearness)) *
               mix(vec3(0.8, 0.9, 0.98), vec3(1.03),
                   min(sunlightAt(point + 2.0 * spacing * sun, 0.0).g, 1.0));
  color.a *= exp(-(1.2 + 5.0 * dyed()) * sunk / clearness) *
             step(depthOf(point), depthIn(thingDepths, placeOf(point)));
}

void placeSpeck(vec3 point, float size, vec3 stretch) {
  placeSprite(point, color.a > 0.01 ? size : 0.0, 0.7, stretch, 0.5);
  // Drawn larger than it is, it must be fainter.
  color.a *= size / (disc.z * pixelAt(disc.w));
}
