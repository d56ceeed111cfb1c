#include "shadow/volume/counting.h"

#include <float.h>

#include "gl/buffer.h"
#include "gl/draw.h"
#include "gl/program.h"
#include "gl/state.h"
#include "shaders.h"

enum { BLENDS = 1, CLIPS_AT_FLOOR = 2, WRITES_DEPTH = 4 };

static const program_source COUNT = {
    gn_volume_vert, gn_volume_frag, {"BLENDS", "CLIPS_AT_FLOOR", "WRITES_DEPTH"}};
static const program_source OUTLINE = {gn_outline_vert, gn_outline_frag, {0}, {FRAME_TEXTURES}};

// An orthographic camera has no place on its screen for a point at infinity, so there a lamp's
// z-fail volumes end this many times as far from it as they begin.
static const double LAMP_EXTRUSION = 1e4;

// Caps are set back by this many steps of the depth buffer, and of the rasteriser's grid.
static const double CAP_STEPS = 4;

typedef struct volume_block {
  float clip_from_eye[4][4];
  float light[4], floor[4];
  float sign, setback, setback_per_slope, far_w;
} volume_block;

// The w of an extruded vertex. A sun's volumes go past all the casters and all the frustum.
static double far_w(const job *job) {
  const camera *camera = &job->frame->camera;
  if (!camera_is_orthographic(camera)) return 0;
  if (!job->light->emitter.is_sun) return 1 / LAMP_EXTRUSION;
  box frustum = gn_box_transform((box){{0, 0, 0}, {camera->width, camera->height, 1}},
                                 &camera->eye_from_screen);
  return 0.5 / vec3_length(box_size(
                   box_union(frustum, gn_casters_bound(&job->scene->caster_set, camera->eye))));
}

static volume_block block_for(const job *job, bool reversed_depth) {
  const camera *camera = &job->frame->camera;
  double depth_sign = reversed_depth ? 1 : -1;
  mat4 clip_from_screen =
      mat4_scale_offset((vec3){2.0 / camera->width, 2.0 / camera->height, 2 * depth_sign},
                        (vec3){-1, -1, -depth_sign});
  mat4 clip_from_eye = mat4_multiply(&clip_from_screen, &camera->screen_from_eye);
  volume_block block = {.sign = 1};
  mat4_store(&clip_from_eye, block.clip_from_eye);
  vec4_store(light_space_point(&job->space), block.light);
  return block;
}

static bool draw_parts(const job *job, const extrusion *extrusion, const volume_block *block,
                       unsigned options, int first, int last) {
  if (extrusion->starts[first] == extrusion->starts[last + 1]) return true;
  if (!gn_use_program(job->device, &COUNT, options) || !SET_BLOCK(job->device, BLOCK_PASS, *block))
    return false;
  gn_extrusion_draw(job->device, extrusion, GL_TRIANGLES, first, last);
  return true;
}

static void count_where(const gl_functions *gl, GLenum depth_test, GLenum front, GLenum back) {
  gl->DepthFunc(depth_test);
  gl->StencilOpSeparate(GL_FRONT, GL_KEEP, GL_KEEP, front);
  gl->StencilOpSeparate(GL_BACK, GL_KEEP, GL_KEEP, back);
}

// A cap lies in its caster's own surface, and is set back so as to be surely behind it.
static bool draw_caps(const job *job, const extrusion *extrusion, counting c, volume_block block,
                      unsigned options, int part) {
  const gl_functions *gl = &job->device->gl;
  const depth_format *format = &job->frame->depth_format;
  double away = c.reversed_depth ? -CAP_STEPS : CAP_STEPS;
  block.setback = (float)(away * (format->is_float ? FLT_EPSILON / 2 : ldexp(1, -format->bits)));
  block.setback_per_slope = (float)ldexp(away, -job->device->subpixel_bits);
  gl->PolygonOffset(block.setback_per_slope, 0);
  gl->Enable(GL_POLYGON_OFFSET_FILL);
  bool drawn = draw_parts(job, extrusion, &block, options, part, part);
  gl->Disable(GL_POLYGON_OFFSET_FILL);
  return drawn;
}

// Counts the faces in front of the surface. No ray to a surface goes below the floor.
static bool draw_z_pass(const job *job, const extrusion *extrusion, counting c) {
  const gl_functions *gl = &job->device->gl;
  volume_block block = block_for(job, c.reversed_depth);
  count_where(gl, c.reversed_depth ? GL_GREATER : GL_LESS, GL_INCR_WRAP, GL_DECR_WRAP);
  unsigned options = c.in_stencil ? 0 : BLENDS;
  if (!draw_caps(job, extrusion, c, block, options, Z_PASS_CAPS)) return false;
  if (!c.sight) return draw_parts(job, extrusion, &block, options, Z_PASS, Z_PASS_HIDDEN);
  vec4_store(c.sight->floor, block.floor);
  gl->Enable(GL_CLIP_DISTANCE0);
  bool drawn = draw_parts(job, extrusion, &block, options | CLIPS_AT_FLOOR, Z_PASS, Z_PASS);
  gl->Disable(GL_CLIP_DISTANCE0);
  return drawn;
}

// Counts the faces behind the surface, out to infinity.
static bool draw_z_fail(const job *job, const extrusion *extrusion, counting c) {
  const device *device = job->device;
  bool clamps = device_is_desktop(device);
  unsigned options = (c.in_stencil ? 0U : BLENDS) | (clamps ? 0U : WRITES_DEPTH);
  volume_block block = block_for(job, c.reversed_depth);
  block.sign = -1;
  block.far_w = (float)far_w(job);
  count_where(&device->gl, c.reversed_depth ? GL_LEQUAL : GL_GEQUAL, GL_DECR_WRAP, GL_INCR_WRAP);
  if (clamps) device->gl.Enable(GL_DEPTH_CLAMP);
  bool drawn = draw_parts(job, extrusion, &block, options, Z_FAIL, Z_FAIL) &&
               draw_caps(job, extrusion, c, block, options, Z_FAIL_CAPS);
  if (clamps) device->gl.Disable(GL_DEPTH_CLAMP);
  return drawn;
}

bool gn_count_volumes(const job *job, const extrusion *extrusion, counting counting) {
  device *device = job->device;
  gn_set_channels(device, counting.in_stencil ? 0 : 1);
  gn_set_enabled(device, GL_STENCIL_TEST, counting.in_stencil);
  if (!counting.in_stencil) gn_state_claim(device, STATE_BLENDING);
  gn_set_blending(device, !counting.in_stencil);
  device->gl.StencilFuncSeparate(GL_FRONT_AND_BACK, GL_ALWAYS, 0, ~0U);
  device->gl.DepthMask(GL_FALSE);
  bool drawn = draw_z_pass(job, extrusion, counting) && draw_z_fail(job, extrusion, counting);
  device->gl.DepthMask(GL_TRUE);
  device->gl.DepthFunc(GL_LESS);
  device->gl.Disable(GL_STENCIL_TEST);
  gn_set_blending(device, false);
  return drawn;
}

bool gn_draw_outlines(const job *job, const extrusion *extrusion) {
  volume_block block = block_for(job, true);
  if (!gn_use_program(job->device, &OUTLINE, 0) || !SET_BLOCK(job->device, BLOCK_PASS, block))
    return false;
  gn_extrusion_draw(job->device, extrusion, GL_LINES, 0, VOLUME_KINDS - 1);
  return true;
}
