#version 330 core
// Added up over the particles: how much liquid lies along the line of sight, in spacings, and
// how much of that is dyed.
#include "common.glsl"
#include "ellipse.glsl"
#include "splat.glsl"

out vec4 thickness;

void main() { thickness = vec4(1.0, traits.z, 0.0, 0.0) * splatAmount(); }
