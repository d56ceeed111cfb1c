// Stands in for gl.c in a build with no GL. No context there has GL, so only the first function
// and the entry points are ever called.
#include "api/gl_side.h"

static gn_result refuse(gn_context *gn) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  gn_report(&gn->host, GN_ERROR_NEEDS_GL, "This gnomon was built with GNOMON_GL off");
  return GN_ERROR_NEEDS_GL;
}

// NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter)
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif
bool gn_gl_open(gn_context *gn, const gn_context_desc *desc, bool *is_software) {
  return !refuse(gn);
}
void gn_gl_close(gn_context *gn) {}
void gn_gl_describe(const gn_context *gn, gn_context_info *info) {}
void gn_gl_review_programs(gn_context *gn) {}
void gn_gl_release_mesh(gn_context *gn, mesh *mesh) {}
struct shared_state *gn_gl_set_aside(gn_context *gn) {
  return NULL;
}
void gn_gl_take_back(gn_context *gn, struct shared_state *kept) {}
void gn_gl_only_compile(gn_context *gn, bool only_compiles) {}
bool gn_gl_finish_compiling(gn_context *gn) { return false; }
bool gn_gl_open_view(gn_context *gn, api_view *view) { return false; }
void gn_gl_close_view(gn_context *gn, api_view *view) {}
bool gn_gl_render(gn_context *gn, api_view *view, frame *frame, depth_evidence *evidence) {
  return false;
}
uint32_t gn_gl_mask_texture(const api_view *view) { return 0; }
bool gn_gl_read_mask(gn_context *gn, api_view *view, mask_span span, uint8_t *out) { return false; }
gn_stats gn_gl_statistics(gn_context *gn, api_view *view, const light_plan *plan) {
  return GN_DESC(gn_stats);
}

gn_result gn_view_pass(gn_context *gn, gn_view view, uint32_t index, gn_pass *pass) {
  return refuse(gn);
}
gn_result gn_bind_lookup(gn_context *gn, gn_view view, const gn_lookup_desc *desc) {
  return refuse(gn);
}
gn_result gn_darken(gn_context *gn, gn_view view, const gn_darken_desc *desc) { return refuse(gn); }
gn_result gn_draw_volumes(gn_context *gn, gn_view view, gn_light light, const gn_frame_desc *desc) {
  return refuse(gn);
}
gn_result gn_draw_debug(gn_context *gn, gn_view view, gn_light light, gn_debug what,
                        const gn_frame_desc *desc) {
  return refuse(gn);
}
// NOLINTEND(misc-unused-parameters,readability-non-const-parameter)
