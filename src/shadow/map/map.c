// Shadow maps: cascades fitted to the surfaces that the survey expects, and for whatever it did not
// expect, a backstop of coarser ones over the whole frustum.
#include "shadow/map/map.h"

#include "geometry/frustum_fit.h"
#include "gl/program.h"
#include "shaders.h"
#include "shadow/common/reach.h"

static const program_source SMOOTH = {
    gn_screen_vert, gn_smooth_frag, {0}, {FRAME_TEXTURES, "rough"}};

// The mean size on screen that texels are given, in pixels. Finer ones no longer move an edge.
static const double TEXEL_PIXELS = 0.45;

// A penumbra is as sharp as a texel only where its caster touches the surface.
static const double SOFT_TEXEL_PIXELS = 0.6;

// A blurred edge needs only a few texels across it.
static const double TEXELS_PER_BLUR = 5;

// The backstop serves few pixels, for a frame or two.
enum { BACKSTOP_SHRINK = 2 };

// Maps that only find where to trace have larger texels.
static const double DOUBTING_TEXEL_PIXELS = 1;

// How much of the side of its budget's square a sun takes. Its cascades are packed and turned to
// waste little, and clearing and filling the rest would cost more than it shows.
static const double SUN_SIDE = 0.875, DOUBTING_SUN_SIDE = 0.5;

static int at_least_minimum(int size) { return size > MIN_ATLAS_SIZE ? size : MIN_ATLAS_SIZE; }

static int atlas_size(const job *job) {
  double size = sqrt(job->light->texel_budget);
  if (job->light->emitter.is_sun) size *= job->mask == VERDICT_MASK ? DOUBTING_SUN_SIDE : SUN_SIDE;
  return at_least_minimum((int)lesser(size, job->device->max_size));
}

static double texel_pixels(const job *job) {
  const light *light = job->light;
  if (job->mask == VERDICT_MASK) return DOUBTING_TEXEL_PIXELS;
  if (job->mask == ROUGH_MASK) return SOFT_TEXEL_PIXELS;
  double for_blur = light->filter == GN_FILTER_PCF ? light->filter_width / TEXELS_PER_BLUR : 0;
  return greater(TEXEL_PIXELS, for_blur);
}

static softness softness_of(const job *job) {
  return (softness){light_is_soft(job->light) ? job->light->size : 0,
                    gn_casters_bound(&job->scene->caster_set, job->frame->camera.eye)};
}

static bool draw_plan(const job *job, map_state *map, gn_view_stats *stats) {
  return gn_atlas_draw(job, &map->atlas, &map->plan, stats) &&
         gn_atlas_resolve(job, &map->atlas, &map->plan);
}

static bool draw_fitted(const job *job, map_state *map, fit_memory *memory) {
  if (job->view->wait_for_gpu) memory->count = 0;
  fit_request request = {&job->space,     &job->view->survey.receivers, texel_pixels(job),
                         atlas_size(job), job->frame->camera.height,    softness_of(job)};
  return gn_fit_to_receivers(job->device->host, &request, memory, &map->grouping, &map->plan) &&
         draw_plan(job, map, &job->view->stats);
}

static bool draw_backstop(const job *job, map_state *map, int size, gn_view_stats *stats) {
  softness softness = softness_of(job);
  gn_fit_to_frustum(&job->space, &job->frame->camera, &softness, size, &map->plan);
  return draw_plan(job, map, stats) && gn_draw_unshaded(job);
}

// The GPU skips it unless a pixel is left. ES cannot decide that without asking the CPU.
static bool draw_backstop_if_needed(const job *job, map_state *map) {
  const gl_functions *gl = &job->device->gl;
  int size = at_least_minimum(atlas_size(job) / BACKSTOP_SHRINK);
  if (!device_is_desktop(job->device)) return draw_backstop(job, map, size, &job->view->stats);
  if (!gn_count_unanswered(job, &map->query)) return false;
  gl->BeginConditionalRender(map->query, GL_QUERY_WAIT);
  bool drawn = draw_backstop(job, map, size, &GN_DESC(gn_view_stats));
  gl->EndConditionalRender();
  return drawn;
}

bool gn_map_draw(const job *job, map_state *map, fit_memory *memory) {
  knowledge knowledge = job->view->survey.knowledge;
  if (!gn_atlas_reserve(job->device, &map->atlas, atlas_size(job)) ||
      !gn_masks_draw_to(job->device, &job->view->masks, job->mask))
    return false;
  gn_masks_clear_done(job->device);
  if (!gn_draw_unreached(job)) return false;
  if (knowledge == KNOWS_NOTHING)
    return draw_backstop(job, map, atlas_size(job), &job->view->stats);
  return draw_fitted(job, map, memory) &&
         (knowledge == KNOWS_THIS_FRAME || draw_backstop_if_needed(job, map));
}

static bool draw_soft(const job *job) {
  device *device = job->device;
  masks *masks = &job->view->masks;
  struct job rough = *job;
  rough.mask = ROUGH_MASK;
  if (!gn_masks_begin_draft(device, masks) || !gn_map_draw(&rough, job->shared, job->kept) ||
      !gn_masks_draw_to(device, masks, job->mask) || !gn_use_program(device, &SMOOTH, 0))
    return false;
  gn_bind_texture(device, FIRST_PASS_UNIT, masks->draft.name, SAMPLE_TEXELS);
  gn_masks_clear_done(device);
  gn_draw_cover(device);
  return true;
}

static bool draw(const job *job) {
  return light_is_soft(job->light) ? draw_soft(job) : gn_map_draw(job, job->shared, job->kept);
}

void gn_map_release(device *device, void *shared) {
  map_state *map = shared;
  device->gl.DeleteQueries(1, &map->query);
  gn_atlas_destroy(device, &map->atlas);
  gn_free(device->host, map->grouping.footprints.items);
}

const technique gn_map_technique = {
    .shared_size = sizeof(map_state),
    .kept_size = sizeof(fit_memory),
    .uses_survey = true,
    .draw = draw,
    .release_shared = gn_map_release,
};
