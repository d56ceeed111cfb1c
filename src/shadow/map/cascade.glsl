// One cascade. Map space is texels from its corner, and depth from 0 to 1.
layout(std140) uniform Pass {
  mat4 map_from_eye;
  vec3 u_step;  // A texel's edge in eye space, for a lamp at a distance of 1.
  float depth_per_key;
  vec3 v_step;
  float filter_pixels;  // The filter's radius on screen.
  vec2 size;            // In texels.
  vec2 texel;           // The lengths of u_step and v_step.
  ivec2 corner;         // In the atlas.
  int first_cell_row;
} cascade;
