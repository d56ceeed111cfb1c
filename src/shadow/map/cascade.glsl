// One cascade. Map space is texels from its corner, and depth from 0 to 1.
#include "gl/constant.glsl"

layout(std140) uniform Pass {
  mat4 map_from_eye;
  vec2 size;         // In texels.
  vec2 texel;        // In world units; for a lamp, at a distance of 1.
  vec2 first_texel;  // The corner, in texels from the middle of the light's face.
  vec2 corner;       // In the atlas.
  float depth_per_key;
  float filter_pixels;  // The filter's radius on screen.
  float index;
  float hue;  // For a debug view.
  float reach;       // How far a penumbra may read, in face space.
  float light_size;  // As geometry/cascade.h has it.
  vec2 uv_per_texel;
  mat3x4 ground_from_map;
  vec4 bands[24];  // Rectangles on the screen; SCREEN_BANDS in geometry/cascade.h.
} cascade;

#ifndef BLOCK_ONLY
CONSTANT mat4 map_from_eye;
CONSTANT vec3 ground_depth;
CONSTANT vec2 map_size, map_texel, atlas_corner;
CONSTANT float depth_per_key, cascade_index, uv_per_texel;
#endif

#ifdef VERTEX
void hand_on_cascade() {
  map_from_eye = cascade.map_from_eye;
  map_size = cascade.size;
  map_texel = cascade.texel;
  ground_depth = -transpose(cascade.ground_from_map)[2];
  uv_per_texel = cascade.uv_per_texel.x;  // A fitted atlas is square.
  atlas_corner = (cascade.corner + 0.5) * uv_per_texel;
  depth_per_key = cascade.depth_per_key;
  cascade_index = cascade.index;
}
#endif
