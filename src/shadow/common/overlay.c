#include "shadow/common/overlay.h"

#include "gl/buffer.h"
#include "gl/draw.h"
#include "gl/program.h"
#include "gl/state.h"
#include "shaders.h"

enum { SHOWS_DEPTH = 1 };

static const program_source OVERLAY = {gn_cover_vert, gn_overlay_frag, {"SHOWS_DEPTH"}, {"shown"}};
static const program_source DARKEN = {gn_cover_vert, gn_multiply_frag, {0}, {"masks"}};

// The picture keeps its alpha.
static void blend_cover(device *device, host_target target, GLenum source, GLenum picture) {
  gn_state_claim(device, STATE_BLENDING);
  gn_draw_to_host(device, target);
  device->gl.Disable(GL_DEPTH_TEST);
  gn_set_blend_factors(device, source, picture, GL_ZERO, GL_ONE);
  gn_set_blending(device, true);
  gn_draw_cover(device);
}

static bool show(const job *job, const texture *shown, unsigned options, host_target target) {
  if (!gn_use_program(job->device, &OVERLAY, options)) return false;
  gn_bind_texture(job->device, 0, shown->name, SAMPLE_TEXELS);
  blend_cover(job->device, target, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  return true;
}

bool gn_show_tints(const job *job, gn_debug what, bool (*resolve)(const struct job *)) {
  struct job showing = *job;
  showing.mask = DRAFT_MASK;
  showing.shown = what;
  return gn_masks_begin_draft(job->device, &job->view->masks) && resolve(&showing) &&
         show(job, &job->view->masks.draft, 0, job->host_target);
}

bool gn_show_depth(const job *job, const texture *depth) {
  if (!depth->name) return true;
  host_target target = job->host_target;
  GLint *size = target.viewport + 2;
  double scale =
      lesser((double)size[0] / depth->shape.width, (double)size[1] / depth->shape.height);
  size[0] = (GLint)(scale * depth->shape.width);
  size[1] = (GLint)(scale * depth->shape.height);
  return show(job, depth, SHOWS_DEPTH, target);
}

bool gn_darken_picture(device *device, const view *view, int first, int count,
                       const float removed[3]) {
  struct {
    float removed[3];
    int32_t first, count;
  } block = {{removed[0], removed[1], removed[2]}, first, count};
  if (!gn_use_program(device, &DARKEN, 0) || !SET_BLOCK(device, BLOCK_PASS, block)) return false;
  gn_bind_texture(device, 0, 0, SAMPLE_TEXELS);
  device->gl.BindTexture(GL_TEXTURE_2D_ARRAY, view->masks.values.name);
  blend_cover(device, gn_host_target(device), GL_ZERO, GL_SRC_COLOR);
  return true;
}
