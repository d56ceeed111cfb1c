// Copies a viewport of the host's textures, from their first sample.
layout(std140) uniform Pass { ivec2 corner; } pass;

#if MULTISAMPLED && __VERSION__ >= 330
uniform sampler2DMS depth_buffer, normal_buffer;
#else
uniform sampler2D depth_buffer, normal_buffer;
#endif

#if HAS_NORMALS
out vec4 normal;
#endif

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy) + pass.corner;
  gl_FragDepth = texelFetch(depth_buffer, pixel, 0).r;
#if HAS_NORMALS
  normal = texelFetch(normal_buffer, pixel, 0);
#endif
}
