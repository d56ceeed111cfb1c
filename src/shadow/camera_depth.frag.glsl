#include "shadow/common/cut_out.glsl"

void main() { discard_if_cut(); }
