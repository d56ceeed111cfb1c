#include "shadow/map/smoothing.h"

#include "gl/draw.h"
#include "shaders.h"
#include "shadow/common/answers.h"

enum { ONLY_SHARP = 1 };

static const program_source SMOOTH = {
    gn_unsettled_panes_vert, gn_smooth_frag, {"ONLY_SHARP"}, {FRAME_TEXTURES, "rough"}};

unsigned gn_filter_options(const job *job) {
  const unsigned qualities[] = {
      [GN_QUALITY_LOW] = OPTION_LOW_QUALITY, [GN_QUALITY_HIGH] = OPTION_HIGH_QUALITY};
  return gn_resolve_options(job) | (light_is_blurred(job->light) ? OPTION_BLURRED : 0U) |
         (light_is_soft(job->light) ? OPTION_SOFT | qualities[job->light->quality] : 0U);
}

bool gn_draw_smoothed(const job *job, bool (*resolve)(const struct job *)) {
  if (!light_is_soft(job->light)) return resolve(job);
  device *device = job->device;
  masks *masks = &job->view->masks;
  struct job rough = *job;
  rough.mask = DRAFT_MASK;
  if (!gn_masks_begin_draft(device, masks) || !resolve(&rough) || !gn_begin_answers(job))
    return false;
  gn_bind_texture(device, FIRST_PASS_UNIT, masks->draft.name, SAMPLE_TEXELS);
  return gn_answer(job, &SMOOTH, ONLY_SHARP) && gn_answer(job, &SMOOTH, 0);
}
