// What the host's camera saw. geometry/camera.h defines eye space, screen space and nearness.
layout(std140) uniform Camera {
  mat4 eye_from_screen;
  mat4 screen_from_eye;
  mat4 normal_from_texel;
  float nearness_scale;
  float nearness_offset;
  float fixed_depth_error;     // In nearness.
  float relative_depth_error;  // As a share of nearness.
  float pixel_per_w;
  float snap_pixels;  // The rasteriser's grid for vertices.
  ivec2 last_pixel;
} camera;

uniform sampler2D depth_buffer;
uniform sampler2D normal_buffer;

// 0 for the sky.
float nearness_at(ivec2 pixel) {
  return texelFetch(depth_buffer, pixel, 0).r * camera.nearness_scale + camera.nearness_offset;
}
