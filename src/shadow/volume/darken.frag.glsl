// Darkens the surfaces whose count is not zero. The stencil test finds them if it holds the count.
uniform sampler2D counts;

in vec2 uv;
out vec4 mask;

void main() {
#if READS_COUNTS
  if (abs(textureLod(counts, uv, 0.0).r) < 0.5) discard;
#endif
  mask = vec4(0.0);
}
