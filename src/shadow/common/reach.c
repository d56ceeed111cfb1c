#include "shadow/common/reach.h"

#include "gl/buffer.h"
#include "gl/program.h"
#include "shaders.h"

enum { ONLY_COUNTS = FIRST_RESOLVE_OPTION };

static const program_source UNSHADED = {
    gn_cover_vert, gn_unshaded_frag, {RESOLVE_OPTIONS, "ONLY_COUNTS"}, {FRAME_TEXTURES}};

typedef struct light_block {
  float point[4];
  float cone[4];
  float per_range;
} light_block;

unsigned gn_resolve_options(const job *job) {
  return (job->frame->normal_texture ? OPTION_HAS_NORMALS : 0U) |
         (job->light->filter == GN_FILTER_HARD ? OPTION_HARD : 0U);
}

bool gn_light_bind(const job *job) {
  const emitter *emitter = &job->light->emitter;
  light_block block = {.per_range = (float)(1 / emitter->range)};
  vec4_store(light_space_point(&job->space), block.point);
  double cone_cosine = emitter->half_cone < PI ? cos(emitter->half_cone) : -2;
  vec4_store(vec4_from(emitter->direction, cone_cosine), block.cone);
  return gn_set_block(job->device, BLOCK_LIGHT, &block, sizeof block);
}

bool gn_light_is_bounded(const light *light) {
  return light->emitter.half_cone < PI || isfinite(light->emitter.range);
}

static bool draw(const job *job, unsigned options) {
  if (!gn_use_program(job->device, &UNSHADED, options)) return false;
  gn_draw_cover(job->device);
  return true;
}

bool gn_draw_unshaded(const job *job) {
  return gn_masks_draw_to(job->device, &job->view->masks, job->mask) &&
         draw(job, gn_resolve_options(job));
}

bool gn_count_unanswered(const job *job, GLuint query) {
  const gl_functions *gl = &job->device->gl;
  if (!gn_masks_draw_to(job->device, &job->view->masks, job->mask)) return false;
  gn_set_channels(job->device, 0);
  gl->DepthMask(GL_FALSE);
  gl->BeginQuery(GL_ANY_SAMPLES_PASSED, query);
  bool drawn = draw(job, ONLY_COUNTS);
  gl->EndQuery(GL_ANY_SAMPLES_PASSED);
  gl->DepthMask(GL_TRUE);
  return drawn;
}
