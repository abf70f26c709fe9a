// The 3D water as LiquidVolume spreads it on a grid.

uniform sampler3D contents;
uniform sampler3D colors;
uniform float cell;       // Its width, in m.
uniform float agitation;  // From 0 for still water to 1.

vec4 lookUp(sampler3D volume, vec3 point) {
  return textureLod(volume, (point - tankMin) / (tankMax - tankMin), 0.0);
}

// How much liquid there is, from 0 to 1. Then that times its foam, its squared speed and its dye.
vec4 contentsAt(vec3 point) { return lookUp(contents, point); }

// The dye's color and how far it is metal. `held` is what contentsAt gives there.
vec4 dyeAt(vec3 point, vec4 held) { return lookUp(colors, point) / max(held.a, 1e-4); }

// From 0 for calm water to 1 for fast, foamy or scattered water.
float livelinessOf(vec4 held) {
  return saturated((1.5 * held.g + 0.7 * held.b + 0.02) / (held.r + 1e-3) - 0.06);
}

// Which way each channel falls, by about as much as it does over `width` m.
mat4x3 fallAt(sampler3D volume, vec3 point, float width) {
  vec2 aside = vec2(0.5, -0.5);
  return -outerProduct(aside.xyy, lookUp(volume, point + width * aside.xyy)) -
         outerProduct(aside.yyx, lookUp(volume, point + width * aside.yyx)) -
         outerProduct(aside.yxy, lookUp(volume, point + width * aside.yxy)) -
         outerProduct(aside.xxx, lookUp(volume, point + width * aside.xxx));
}
