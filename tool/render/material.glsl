uniform sampler2D base_texture;
uniform float cutoff;

in vec2 uv;

// Level 0, as the library samples it, so that a leaf and its shadow have one outline.
void discard_if_cut_out() {
#if CUT_OUT
  if (textureLod(base_texture, uv, 0.0).a < cutoff) discard;
#endif
}
