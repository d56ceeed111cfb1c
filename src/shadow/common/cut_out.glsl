// The fragment side of caster.glsl.
#if CUT_OUT
uniform sampler2D alpha_texture;
in vec4 uv_alpha_cutoff;
#endif

#if SECTIONED
in vec3 section_heights[2];
#endif

void discard_if_cut() {
#if CUT_OUT
  if (textureLod(alpha_texture, uv_alpha_cutoff.xy, 0.0).r * uv_alpha_cutoff.z < uv_alpha_cutoff.w)
    discard;
#endif
#if SECTIONED
  if (any(lessThan(min(section_heights[0], section_heights[1]), vec3(0.0)))) discard;
#endif
}
