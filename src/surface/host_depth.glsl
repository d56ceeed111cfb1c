// The host's textures, whatever their convention, corner and number of samples.
layout(std140) uniform Pass {
  mat4 normal_from_texel;
  vec2 z_from_depth;  // A scale and an offset.
  ivec2 corner;
  float fixed_error;  // In z.
} host;

#if MULTISAMPLED && __VERSION__ >= 330
uniform sampler2DMS host_depth, host_normals;
#else
uniform sampler2D host_depth, host_normals;
#endif

float host_depth_at(ivec2 pixel) { return texelFetch(host_depth, pixel + host.corner, 0).r; }
