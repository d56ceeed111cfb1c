#include "gl/unroll.glsl"

// A square of a texture's texels, row by row, from the centre of the first.
vec4 gather_four(sampler2D image, vec2 uv, vec2 uv_per_texel) {
#if __VERSION__ >= 400
  return textureGather(image, uv + 0.5 * uv_per_texel).wzxy;
#else
  vec4 texels;
  FOR_4(texels[i] = textureLod(image, uv + vec2(i % 2, i / 2) * uv_per_texel, 0.0).r)
  return texels;
#endif
}

const vec4 SIXTEEN_STEPS = vec4(-1.0, 0.0, 1.0, 2.0);

// 4x4 texels, and how far from one of them their columns and rows were read.
struct Sixteen {
  mat4 rows;
  vec4 across, up;
};

Sixteen sixteen_of(vec4 q[4]) {
  return Sixteen(mat4(q[0].xy, q[1].xy, q[0].zw, q[1].zw, q[2].xy, q[3].xy, q[2].zw, q[3].zw), SIXTEEN_STEPS,
                 SIXTEEN_STEPS);
}
