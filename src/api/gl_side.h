// What the entry points ask of GL. gl.c answers, or without_gl.c in a build that has none. But for
// the first, they are called only in a context that has GL.
#pragma once

#include "api/context.h"

// Sets the context's `gl`, its level and its limits. Tells whether the renderer is software.
bool gn_gl_open(gn_context *gn, const gn_context_desc *desc, bool *is_software);
void gn_gl_close(gn_context *gn);
void gn_gl_describe(const gn_context *gn, gn_context_info *info);

void gn_gl_review_programs(gn_context *gn);
void gn_gl_release_mesh(gn_context *gn, mesh *mesh);

// For gn_prepare. Between the first two, what the GPU holds of the scene is set aside. While
// `only_compiles`, frames start to compile their shaders and draw nothing; the last waits for
// those.
struct shared_state *gn_gl_set_aside(gn_context *gn);
void gn_gl_take_back(gn_context *gn, struct shared_state *kept);
void gn_gl_only_compile(gn_context *gn, bool only_compiles);
bool gn_gl_finish_compiling(gn_context *gn);

bool gn_gl_open_view(gn_context *gn, api_view *view);
void gn_gl_close_view(gn_context *gn, api_view *view);

// Plans the frame, draws it, and puts all masks in the view's texture. The evidence is what GL
// knows of the depth.
bool gn_gl_render(gn_context *gn, api_view *view, frame *frame, depth_evidence *evidence);

// Of the latest frame. With no plan, the statistics are the whole frame's.
uint32_t gn_gl_mask_texture(const api_view *view);
bool gn_gl_read_mask(gn_context *gn, api_view *view, mask_span span, uint8_t *out);
gn_stats gn_gl_statistics(gn_context *gn, api_view *view, const light_plan *plan);
