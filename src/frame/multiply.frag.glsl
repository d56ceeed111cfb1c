// What to multiply the picture by, for a weighted mean of masks.
layout(std140) uniform Pass {
  vec3 removed;
  float layers;
  vec4 size;  // The frame's, in x and y.
  vec4 weights[256];  // Of each layer's channels. A coloured light's is negated.
} pass;

uniform lowp sampler2DArray masks;

in vec2 uv;
out vec4 factor;

void main() {
  vec3 shade = vec3(0.0);
  for (int i = 0; i < int(pass.layers); i++) {
    vec4 weights = pass.weights[i];
    if (weights == vec4(0.0)) continue;
    vec4 own = 1.0 - texelFetch(masks, ivec3(min(uv * pass.size.xy, pass.size.xy - 0.5), i), 0);
    shade += weights.a < 0.0 ? -weights.a * own.rgb : vec3(dot(weights, own));
  }
  factor = vec4(1.0 - pass.removed * shade, 1.0);
}
