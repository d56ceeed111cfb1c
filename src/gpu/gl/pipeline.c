// Sets what differs between one pipeline and the next. The state guard leaves GL as a pipeline of
// all zeros has it.
#include "gpu/gl/device.h"

static void set_depth(const gl_functions *gl, const pipeline *old, const pipeline *next) {
  static const GLenum TESTS[] = {GL_ALWAYS, GL_LESS, GL_LEQUAL, GL_GREATER, GL_GEQUAL};
  if (next->depth_test != old->depth_test) gl->DepthFunc(TESTS[next->depth_test]);
  if (next->writes_depth != old->writes_depth) gl->DepthMask(next->writes_depth);
  if (next->clamps_depth != old->clamps_depth)
    gn_set_enabled(gl, GL_DEPTH_CLAMP, next->clamps_depth);
  if (next->clips_from_zero != old->clips_from_zero)
    gl->ClipControl(GL_LOWER_LEFT, next->clips_from_zero ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
  if (next->flips_depth != old->flips_depth) gl->DepthRange(next->flips_depth, !next->flips_depth);
}

static void set_stencil(state_guard *guard, stencil_use use) {
  static const GLenum STEPS[][2] = {[STENCIL_ADD] = {GL_INCR_WRAP, GL_DECR_WRAP},
                                    [STENCIL_SUBTRACT] = {GL_DECR_WRAP, GL_INCR_WRAP},
                                    [STENCIL_CONSUME] = {GL_ZERO, GL_ZERO}};
  const gl_functions *gl = guard->gl;
  gn_set_enabled(gl, GL_STENCIL_TEST, use);
  if (!use) return;
  gn_state_claim(guard, STATE_STENCIL);
  bool consumes = use == STENCIL_CONSUME;
  gl->StencilFuncSeparate(GL_FRONT_AND_BACK, consumes ? GL_NOTEQUAL : GL_ALWAYS, 0, ~0U);
  gl->StencilOpSeparate(GL_FRONT, GL_KEEP, consumes ? GL_ZERO : GL_KEEP, STEPS[use][0]);
  gl->StencilOpSeparate(GL_BACK, GL_KEEP, consumes ? GL_ZERO : GL_KEEP, STEPS[use][1]);
}

static void set_blending(state_guard *guard, blending blending) {
  static const GLenum FACTORS[][4] = {
      [BLEND_ADD] = {GL_ONE, GL_ONE, GL_ONE, GL_ONE},
      [BLEND_PRODUCT] = {GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_SRC_ALPHA},
      [BLEND_LEAST] = {GL_ONE, GL_ONE, GL_ONE, GL_ONE},
      [BLEND_MULTIPLY] = {GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE},
      [BLEND_OVER] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE}};
  gn_set_blending(guard->gl, blending);
  if (!blending) return;
  gn_state_claim(guard, STATE_BLENDING);
  gn_set_blend_factors(guard->gl, FACTORS[blending]);
  GLenum equation = blending == BLEND_LEAST ? GL_MIN : GL_FUNC_ADD;
  gn_set_blend_equations(guard->gl, equation, equation);
}

static void set_slope_offset(state_guard *guard, float factor) {
  gn_set_enabled(guard->gl, GL_POLYGON_OFFSET_FILL, factor != 0);
  gn_state_claim(guard, STATE_POLYGON_OFFSET);
  guard->gl->PolygonOffset(factor, 0);
}

void gn_set_pipeline(gpu *gpu, const pipeline *pipeline) {
  gl_device *device = gpu->device;
  const gl_functions *gl = &device->gl;
  const struct pipeline *old = &device->pipeline, *next = pipeline;
  set_depth(gl, old, next);
  if (next->culls_back_faces != old->culls_back_faces)
    gn_set_enabled(gl, GL_CULL_FACE, next->culls_back_faces);
  for (int i = 0; i < old->clip_distances || i < next->clip_distances; i++)
    if ((i < old->clip_distances) != (i < next->clip_distances))
      gn_set_enabled(gl, GL_CLIP_DISTANCE0 + (GLenum)i, i < next->clip_distances);
  if (next->slope_offset != old->slope_offset) set_slope_offset(&device->guard, next->slope_offset);
  if (next->stencil != old->stencil) set_stencil(&device->guard, next->stencil);
  if (next->blending != old->blending) set_blending(&device->guard, next->blending);
  if (next->masked_channels != old->masked_channels) gn_set_channels(gl, ~next->masked_channels);
  device->pipeline = *next;
}

void gn_set_area(gpu *gpu, rect viewport, rect scissor) {
  gl_device *device = gpu->device;
  if (!rects_equal(viewport, device->viewport))
    device->gl.Viewport(viewport.x0, viewport.y0, rect_width(viewport), rect_height(viewport));
  if (!rects_equal(scissor, device->scissor) || rect_is_empty(scissor))
    device->gl.Scissor(scissor.x0, scissor.y0, rect_width(scissor), rect_height(scissor));
  device->viewport = viewport;
  device->scissor = scissor;
}
