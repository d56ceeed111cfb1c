// The fragment side of caster.glsl.
#if CUT_OUT
uniform sampler2D alpha_texture;
in vec3 uv_and_cutoff;
void discard_if_cut_out() {
  if (textureLod(alpha_texture, uv_and_cutoff.xy, 0.0).r < uv_and_cutoff.z) discard;
}
#else
void discard_if_cut_out() {}
#endif
