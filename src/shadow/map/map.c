// Shadow maps: cascades fitted to the surfaces that the survey expects, and for whatever it did not
// expect, a backstop of coarser ones over the whole frustum.
#include "shadow/map/map.h"

#include "geometry/frustum_fit.h"
#include "gl/program.h"
#include "shaders.h"
#include "shadow/common/reach.h"
#include "shadow/map/resolve.h"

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
  double size = sqrt(job->texels);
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

static void note_plan(const cascade_plan *plan, gn_view_stats *stats) {
  stats->cascades += (uint32_t)plan->count;
  for (const cascade *c = plan->cascades; c < plan->cascades + plan->count; c++)
    stats->texels += (uint64_t)rect_width(c->atlas) * (uint64_t)rect_height(c->atlas);
}

// A view that waits has the same fit for the same input, and its maps last only while that does.
static bool draw_fitted(const job *job, map_state *map, map_memory *memory) {
  if (job->view->wait_for_gpu) memory->fit.count = 0;
  fit_request request = {&job->space,
                         &job->view->survey.receivers,
                         texel_pixels(job),
                         atlas_size(job),
                         job->frame->camera.height,
                         softness_of(job),
                         memory->fit.count && gn_cache_has_light(job, &memory->cache)};
  if (!gn_fit_to_receivers(job->device->host, &request, &memory->fit, &map->grouping, &map->plan))
    return false;
  note_plan(&map->plan, &job->view->stats);
  return gn_cache_update(job, &memory->cache, &map->plan, request.atlas_size) &&
         gn_resolve(job, &memory->cache.atlas, &map->plan, &map->cells);
}

static bool draw_backstop(const job *job, map_state *map, int size, gn_view_stats *stats) {
  softness softness = softness_of(job);
  const cascade_plan *plan = &map->plan;
  gn_fit_to_frustum(&job->space, &job->frame->camera, &softness, size, &map->plan);
  note_plan(plan, stats);
  if (!gn_atlas_resize(job, &map->backstop, (int)greater(size, map->backstop.depth.shape.width)) ||
      !gn_atlas_clear(job, &map->backstop, (rect){0, 0, size, size}))
    return false;
  for (int i = 0; i < plan->count; i++)
    if (!gn_atlas_draw(job, &map->backstop,
                       &(atlas_draw){&plan->cascades[i], *plan->cells[i], 0, stats}))
      return false;
  return gn_resolve(job, &map->backstop, plan, &map->cells) && gn_draw_unshaded(job);
}

// The GPU skips it unless a pixel is left. ES cannot decide that without asking the CPU.
static bool draw_backstop_if_needed(const job *job, map_state *map, int size) {
  const gl_functions *gl = &job->device->gl;
  if (!device_is_desktop(job->device) || job->view->survey.knowledge == KNOWS_NOTHING)
    return draw_backstop(job, map, size, &job->view->stats);
  if (!gn_count_unanswered(job, &map->query)) return false;
  gl->BeginConditionalRender(map->query, GL_QUERY_WAIT);
  bool drawn = draw_backstop(job, map, size, &GN_DESC(gn_view_stats));
  gl->EndConditionalRender();
  return drawn;
}

bool gn_map_draw(const job *job, map_state *map, map_memory *memory) {
  knowledge knowledge = job->view->survey.knowledge;
  if (!gn_masks_draw_to(job->device, &job->view->masks, job->mask)) return false;
  gn_masks_clear_done(job->device);
  return gn_draw_unreached(job) && (knowledge == KNOWS_NOTHING || draw_fitted(job, map, memory)) &&
         (knowledge == KNOWS_THIS_FRAME ||
          draw_backstop_if_needed(job, map, at_least_minimum(atlas_size(job) / BACKSTOP_SHRINK)));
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
  gn_atlas_destroy(device, &map->backstop);
  gn_texture_destroy(device, &map->cells);
  gn_free(device->host, map->grouping.footprints.items);
}

void gn_map_forget(device *device, void *kept) {
  gn_cache_destroy(device, &((map_memory *)kept)->cache);
}

const technique gn_map_technique = {
    .shared_size = sizeof(map_state),
    .kept_size = sizeof(map_memory),
    .uses_survey = true,
    .draw = draw,
    .release_shared = gn_map_release,
    .release_kept = gn_map_forget,
};
