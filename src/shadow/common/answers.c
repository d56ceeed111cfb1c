#include "shadow/common/answers.h"

#include "gl/draw.h"
#include "shaders.h"
#include "shadow/common/reach.h"

static const program_source NOT_SKY = {gn_open_panes_vert, gn_not_sky_frag, {0}, {FRAME_TEXTURES}};

enum { RECALLS = FIRST_RESOLVE_OPTION };

static const program_source PLAIN_BLOCKS = {
    gn_screen_vert,
    gn_plain_blocks_frag,
    {RESOLVE_OPTIONS, "RECALLS"},
    {FRAME_TEXTURES, [UNIT_BLOCKS] = "blocks", [UNIT_HISTORY] = "pane_states"}};
static const program_source BLOCK_ANSWERS = {
    gn_block_answers_vert, gn_block_answers_frag, {0}, {FRAME_TEXTURES, [UNIT_BLOCKS] = "blocks"}};

bool gn_begin_answers(const job *job) {
  if (!gn_masks_draw_to(job->device, &job->view->masks, job->mask)) return false;
  gn_masks_clear_done(job->device);
  return true;
}

bool gn_answer(const job *job, const program_source *program, unsigned options) {
  if (!gn_masks_draw_to(job->device, &job->view->masks, job->mask) ||
      !gn_use_program(job->device, program, options))
    return false;
  gn_draw_panes(job->device, &job->view->panes);
  return true;
}

bool gn_begin_blocks(const job *job) {
  if (!gn_blocks_update(job->device, &job->view->blocks, &job->frame->camera) ||
      !gn_blocks_begin_answers(job->device, &job->view->blocks, job->view->masks.area) ||
      !gn_use_program(
          job->device, &PLAIN_BLOCKS,
          (gn_resolve_options(job) & OPTION_IS_LAMP) | (job->is_recalled ? RECALLS : 0U)))
    return false;
  gn_bind_texture(job->device, UNIT_HISTORY, job->view->panes.states.name, SAMPLE_TEXELS);
  gn_draw_cover(job->device);
  return true;
}

// The draft's second channel stays as it began.
bool gn_end_blocks(const job *job) {
  device *device = job->device;
  view *view = job->view;
  bool is_lit = job->is_recalled || isinf(job->light->emitter.range);
  if (!gn_panes_sum_up(device, &view->panes, &view->blocks, is_lit) ||
      !gn_masks_draw_to(device, &view->masks, job->mask) ||
      !gn_use_program(device, &BLOCK_ANSWERS, 0))
    return false;
  if (job->mask == DRAFT_MASK) gn_set_channels(device, 1);
  gn_bind_texture(device, UNIT_BLOCKS, view->blocks.answers.name, SAMPLE_TEXELS);
  gn_draw_panes(device, &view->panes);
  return true;
}

bool gn_count_unanswered(const job *job, GLuint *query) {
  if (!gn_masks_draw_to(job->device, &job->view->masks, job->mask) ||
      !gn_use_program(job->device, &NOT_SKY, 0))
    return false;
  gn_begin_count(job->device, query);
  gn_draw_panes(job->device, &job->view->panes);
  gn_end_count(job->device);
  return true;
}
