// For the fragment shaders that draw casters.
#define VARYING in
#include "casters/material.glsl"
