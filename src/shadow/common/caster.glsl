// The vertex inputs of caster_pass.h.
layout(location = 0) in vec3 position;
layout(location = 2) in mat4 clip_from_mesh;
layout(location = 6) in vec3 cutoff_deviation_rounding;

#if CUT_OUT
layout(location = 1) in vec2 uv;
out vec3 uv_and_cutoff;
void pass_on_cut_out() { uv_and_cutoff = vec3(uv, cutoff_deviation_rounding.x); }
#else
void pass_on_cut_out() {}
#endif
