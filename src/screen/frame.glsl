// What the host's camera saw. geometry/camera.h defines eye space, screen space and nearness.
#include "gl/constant.glsl"

layout(std140) uniform Camera {
  mat4 eye_from_screen;
  mat4 normal_from_texel;
  vec2 nearness_from_depth;  // A scale and an offset.
  vec2 depth_error;          // In nearness: a share of it, and a fixed part.
  vec2 size;                 // In pixels.
  float pixel_per_w;
  float snap_pixels;  // The rasteriser's grid for vertices.
} camera;

uniform sampler2D depth_buffer;
uniform sampler2D normal_buffer;

CONSTANT mat4 eye_from_screen;
CONSTANT vec2 nearness_from_depth, depth_error, uv_per_pixel, normal_uv_per_pixel;
CONSTANT float pixel_per_w;

#ifdef HANDS_ON
void hand_on_camera() {
  eye_from_screen = camera.eye_from_screen;
  nearness_from_depth = camera.nearness_from_depth;
  depth_error = camera.depth_error;
  uv_per_pixel = 1.0 / vec2(textureSize(depth_buffer, 0));
  normal_uv_per_pixel = 1.0 / vec2(textureSize(normal_buffer, 0));
  pixel_per_w = camera.pixel_per_w;
}
#endif

#ifndef VERTEX
// 0 for the sky.
float nearness_at(vec2 pixel) {
  float depth = textureLod(depth_buffer, pixel * uv_per_pixel, 0.0).r;
  return depth * nearness_from_depth.x + nearness_from_depth.y;
}

#ifndef COMPUTE
// The homogeneous point at this fragment; its w is one over the clip-space w.
vec4 unproject(float nearness) { return eye_from_screen * vec4(gl_FragCoord.xy, nearness, 1.0); }
#endif

// The step in eye space that a homogeneous step makes at a point, up to the factor w.
vec3 step_at(vec3 position, vec4 step) { return step.xyz - position * step.w; }
#endif
