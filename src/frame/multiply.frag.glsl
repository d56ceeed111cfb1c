// What to multiply the picture by, for the mean of a run of masks.
layout(std140) uniform Pass {
  vec3 removed;
  int first;
  int count;
} pass;

uniform lowp sampler2DArray masks;

in vec2 uv;
out vec4 factor;

void main() {
  float sum = 0.0;
  for (int i = pass.first; i < pass.first + pass.count; i++)
    sum += textureLod(masks, vec3(uv, i / 4), 0.0)[i % 4];
  factor = vec4(1.0 - pass.removed * (1.0 - sum / float(pass.count)), 1.0);
}
