#include "shadow/common/reach.h"

#include "gl/buffer.h"
#include "gl/draw.h"
#include "gl/program.h"
#include "gl/state.h"
#include "shaders.h"
#include "shadow/common/answers.h"

static const program_source UNSHADED = {
    gn_open_panes_vert, gn_unshaded_frag, {RESOLVE_OPTIONS}, {FRAME_TEXTURES}};
static const program_source LET_THROUGH = {
    gn_unsettled_panes_vert, gn_let_through_frag, {RESOLVE_OPTIONS}, {FRAME_TEXTURES}};
static const program_source UNREACHED = {
    gn_open_panes_vert, gn_unreached_frag, {RESOLVE_OPTIONS}, {FRAME_TEXTURES}};
static const program_source SKY = {gn_camera_vert, gn_sky_frag, {0}, {FRAME_TEXTURES}};

typedef struct light_block {
  float point[4];
  float cone[4];
  float per_range, transparency;
} light_block;

unsigned gn_resolve_options(const job *job) {
  return (job->frame->normal_texture ? OPTION_HAS_NORMALS : 0U) |
         (job->frame->has_plain_normals ? 0U : OPTION_DECODES_NORMALS) |
         (job->light->emitter.is_sun ? 0U : OPTION_IS_LAMP) |
         (job->light->filter == GN_FILTER_HARD ? OPTION_HARD : 0U);
}

bool gn_light_bind(const job *job) {
  const emitter *emitter = &job->light->emitter;
  light_block block = {.per_range = (float)(1 / emitter->range),
                       .transparency = (float)job->light->transparency};
  vec4_store(light_space_point(&job->space), block.point);
  vec4_store(emitter_cone(emitter), block.cone);
  return SET_BLOCK(job->device, BLOCK_LIGHT, block);
}

bool gn_darken_ranged_masks(device *device, const scene *scene, view *view) {
  unsigned channels[MAX_LIGHTS / MASKS_PER_LAYER] = {0};
  FOR_EACH (const view_light, entry, view->lights) {
    const light *light = gn_pool_find(&scene->lights, entry->light_id);
    if (entry->mask != NO_MASK && !entry->is_traced && isfinite(light->emitter.range) &&
        !entry->is_recalled)
      channels[entry->mask / MASKS_PER_LAYER] |= 1U << entry->mask % MASKS_PER_LAYER;
  }
  for (int layer = 0; layer < view->masks.values.shape.layers; layer++) {
    if (!channels[layer]) continue;
    if (!gn_masks_draw_to(device, &view->masks, layer * MASKS_PER_LAYER) ||
        !gn_use_program(device, &SKY, 0))
      return false;
    gn_set_channels(device, channels[layer]);
    gn_masks_clear_done(device);
    gn_draw_cover(device);
  }
  return true;
}

bool gn_draw_unreached(const job *job) {
  return emitter_reaches_everywhere(&job->light->emitter) ||
         gn_answer(job, &UNREACHED, OPTION_IS_LAMP);
}

bool gn_draw_unshaded(const job *job) { return gn_answer(job, &UNSHADED, gn_resolve_options(job)); }

// It blends to mask + through * (1 - mask).
bool gn_let_light_through(const job *job) {
  const device *device = job->device;
  if (!(job->light->transparency > 0)) return true;
  gn_state_claim(job->device, STATE_BLENDING);
  gn_set_blend_factors(device, GL_ONE_MINUS_DST_COLOR, GL_ONE, GL_ONE_MINUS_DST_ALPHA, GL_ONE);
  gn_set_blending(device, true);
  device->gl.Disable(GL_DEPTH_TEST);
  bool drawn = gn_answer(job, &LET_THROUGH, gn_resolve_options(job) & ~(unsigned)OPTION_HARD);
  device->gl.Enable(GL_DEPTH_TEST);
  gn_set_blending(device, false);
  return drawn;
}
