// What the resolve's vertex shader reads for its pixels.
#include "shadow/virtual/levels.glsl"

#if !CUBE
CONSTANT Face only_face;
#endif
CONSTANT vec4 texel_pixels_bias_levels_pool;
