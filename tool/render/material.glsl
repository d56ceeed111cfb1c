uniform sampler2D base_texture;
uniform float cutoff;

in vec3 uv_and_alpha;

// Level 0, as the library samples it, so that a leaf and its shadow have one outline.
void discard_if_cut_out() {
#if CUT_OUT
  if (textureLod(base_texture, uv_and_alpha.xy, 0.0).a * uv_and_alpha.z < cutoff) discard;
#endif
}
