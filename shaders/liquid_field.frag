#version 330 core
// Added up over the particles: how much water there is at a pixel, its color, and its foam.

uniform mat4 projection;
uniform vec4 viewport;
uniform bool isFlat;
uniform sampler2D sceneDepth;
uniform sampler2D surfaceDepth;

flat in vec4 disc;
flat in vec3 color;
flat in float size;
flat in vec2 froth;

layout(location = 0) out vec4 water;  // Color times amount, then the amount.
layout(location = 1) out vec4 foam;   // Foam times weight, the weight, then single bubbles.

void main() {
  vec2 across = (gl_FragCoord.xy - disc.xy) / disc.z;
  float nearness = 1.0 - dot(across, across);
  if (nearness <= 0.0) discard;
  // Its integral is the particle's volume over the disc's area: a share in 2D, spacings in 3D.
  float amount = nearness * nearness * 0.295;
  float shown = 1.0;
  if (!isFlat) {
    vec2 place = gl_FragCoord.xy / viewport.zw;
    float scene = projection[3][2] / (2.0 * texture(sceneDepth, place).r - 1.0 + projection[2][2]);
    amount *= clamp(0.5 + (scene + disc.w) / size, 0.0, 1.0);
    shown = exp(-max(-disc.w - texture(surfaceDepth, place).r, 0.0) / size);
  }
  vec2 toBubble = across - 0.25 * vec2(cos(40.0 * froth.y), sin(40.0 * froth.y));
  float bubble = (1.0 - smoothstep(0.05, isFlat ? 0.32 : 0.2, length(toBubble))) * smoothstep(0.0, 0.25, froth.x - 0.75 * froth.y - 0.04);
  water = vec4(color, 1.0) * amount;
  foam = vec4(froth.x * amount, amount, bubble, 0.0) * shown;
}
