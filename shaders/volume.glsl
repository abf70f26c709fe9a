// The 3D water as LiquidVolume spreads it on a grid.

uniform sampler3D contents;
uniform sampler3D colors;
uniform float cell;       // Its width, in m.
uniform float agitation;  // From 0 for still water to 1.

// How much liquid there is, from 0 to 1. Then that times its foam, its liveliness and its dye.
vec4 contentsAt(vec3 point) {
  return textureLod(contents, (point - tankMin) / (tankMax - tankMin), 0.0);
}

// The dye's color and how far it is metal. `dye` is its amount there.
vec4 dyeAt(vec3 point, float dye) {
  return textureLod(colors, (point - tankMin) / (tankMax - tankMin), 0.0) / max(dye, 1e-4);
}

// From 0 for calm water to 1.
float livelinessOf(vec4 held) {
  return saturated((1.5 * held.g + 0.7 * held.b + 0.02) / (held.r + 1e-3) - 0.06);
}
