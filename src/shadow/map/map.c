// Shadow maps: cascades fitted to the surfaces that the survey expects, and for whatever it did not
// expect, a backstop of coarser ones over the whole frustum.
#include "shadow/map/map.h"

#include "geometry/frustum_fit.h"
#include "shadow/common/answers.h"
#include "shadow/common/overlay.h"
#include "shadow/map/resolve.h"
#include "shadow/map/smoothing.h"

// The mean size on screen that texels are given, in pixels. Finer ones no longer move an edge.
static const double TEXEL_PIXELS = 0.55;

// A penumbra is as sharp as a texel only where its caster touches the surface.
static const double SOFT_TEXEL_PIXELS = 0.6;

// A blurred edge needs only a few texels across it, and EVSM's blur is of a fixed number.
static const double TEXELS_PER_BLUR = 5, TEXELS_PER_EVSM_BLUR = 3.3;

// Moments take four times a depth's memory.
static const double EVSM_SIDE = 0.5;

// The backstop serves few pixels, for a frame or two.
enum { BACKSTOP_SHRINK = 2 };

// Maps that only find where to trace have larger texels.
static const double DOUBTING_TEXEL_PIXELS = 1;

// How much of the side of its budget's square a sun takes. Its cascades are packed and turned to
// waste little, and clearing and filling the rest would cost more than it shows. Those that are
// kept have room to spare and grow stale, and take more to be as fine.
static const double SUN_SIDE = 0.72, KEPT_SUN_SIDE = 0.85, DOUBTING_SUN_SIDE = 0.5;

static double sun_side(const job *job) {
  if (job->purpose == FOR_VERDICTS) return DOUBTING_SUN_SIDE;
  return job->light->has_moved || job->view->desc.wait_for_gpu ? SUN_SIDE : KEPT_SUN_SIDE;
}

static int at_least_minimum(int size) { return size > MIN_ATLAS_SIZE ? size : MIN_ATLAS_SIZE; }

static int atlas_size(const job *job) {
  double size = sqrt(job->texels);
  if (job->light->filter == GN_FILTER_EVSM)
    size *= EVSM_SIDE;
  else if (job->light->emitter.is_sun)
    size *= sun_side(job);
  return at_least_minimum((int)lesser(size, job->device->max_size));
}

static double texel_pixels(const job *job) {
  const light *light = job->light;
  if (job->purpose == FOR_VERDICTS) return DOUBTING_TEXEL_PIXELS;
  if (light_is_soft(light)) return SOFT_TEXEL_PIXELS;
  double across = light->filter == GN_FILTER_EVSM ? TEXELS_PER_EVSM_BLUR : TEXELS_PER_BLUR;
  return greater(TEXEL_PIXELS, light_is_blurred(light) ? light->filter_width / across : 0);
}

static softness softness_of(const job *job) {
  return (softness){light_is_soft(job->light) ? job->light->size : 0,
                    gn_casters_bound(&job->scene->caster_set, job->frame->camera.eye)};
}

static void note_plan(const cascade_plan *plan, gn_stats *stats) {
  stats->cascades += (uint32_t)plan->count;
  for (const cascade *c = plan->cascades; c < plan->cascades + plan->count; c++)
    stats->texels += (uint64_t)rect_width(c->atlas) * (uint64_t)rect_height(c->atlas);
}

// A view that waits has the same fit for the same input, and its maps last only while that does.
static bool draw_fitted(const job *job, map_state *map, map_memory *memory) {
  if (job->view->desc.wait_for_gpu) memory->fit.count = 0;
  fit_request request = {&job->space,
                         &job->view->survey.receivers,
                         texel_pixels(job),
                         atlas_size(job),
                         job->frame->camera.height,
                         softness_of(job),
                         memory->fit.count && gn_cache_has_light(job, &memory->cache)};
  if (!gn_fit_to_receivers(job->device->host, &request, &memory->fit, &map->grouping, &map->plan))
    return false;
  note_plan(&map->plan, job->stats);
  job_time(job, TIME_CASTERS);
  if (!gn_cache_update(job, &memory->cache, &map->plan, request.atlas_size)) return false;
  job_time(job, TIME_MASKS);
  return gn_digest_update(job, &memory->cache, &map->plan, &map->digest_scratch, &memory->digest) &&
         gn_resolve(job, &(resolvable){&memory->cache.atlases.atlas, &map->plan, &map->cells,
                                       memory->digest.texture.name, true});
}

static bool draw_backstop(const job *job, map_state *map, map_memory *memory, int size) {
  softness softness = softness_of(job);
  const cascade_plan *plan = &map->plan;
  gn_fit_to_frustum(&job->space, &job->frame->camera, &softness, size, &map->plan);
  note_plan(plan, job->stats);
  job_time(job, TIME_CASTERS);
  int side = (int)greater(size, map->backstop.depth.shape.width);
  if (!gn_atlas_resize(job, &map->backstop, side, side) ||
      !gn_atlas_clear(job, &map->backstop, (rect){0, 0, size, size}))
    return false;
  for (int i = 0; i < plan->count; i++)
    if (!gn_held_draw(job, &map->backstop, &(atlas_draw){&plan->cascades[i], *plan->cells[i]},
                      &memory->backstop[plan->count - 1 - i]))
      return false;
  job_time(job, TIME_MASKS);
  return gn_resolve(job, &(resolvable){&map->backstop, plan, &map->cells}) && gn_draw_unshaded(job);
}

// Kept cascades hold more than the survey asked of them, and that serves most of the few pixels
// that a moving camera uncovers. The GPU does it only if the first query has counted any.
static bool try_whole_cascades(const job *job, map_state *map, const map_memory *memory) {
  const gl_functions *gl = &job->device->gl;
  gn_cache_list_contents(&memory->cache, &job->frame->camera, &map->plan);
  gl->BeginConditionalRender(map->queries[0], GL_QUERY_WAIT);
  bool drawn = gn_resolve(job, &(resolvable){&memory->cache.atlases.atlas, &map->plan, &map->cells,
                                             memory->digest.texture.name}) &&
               gn_count_unanswered(job, &map->queries[1]);
  gl->EndConditionalRender();
  return drawn;
}

// The GPU skips it unless a pixel is left. ES cannot decide that without asking the CPU.
static bool draw_backstop_if_needed(const job *job, map_state *map, map_memory *memory, int size) {
  const gl_functions *gl = &job->device->gl;
  const survey *survey = &job->view->survey;
  if (!device_is_desktop(job->device) || survey->knowledge == KNOWS_NOTHING)
    return draw_backstop(job, map, memory, size);
  bool tries_again =
      memory->cache.holds_more && !gn_cameras_equal(&survey->latest_camera, &job->frame->camera);
  if (!gn_count_unanswered(job, &map->queries[0]) ||
      (tries_again && !try_whole_cascades(job, map, memory)))
    return false;
  gl->BeginConditionalRender(map->queries[tries_again], GL_QUERY_WAIT);
  struct job uncounted = *job;
  uncounted.stats = &GN_DESC(gn_stats);
  bool drawn = draw_backstop(&uncounted, map, memory, size);
  gl->EndConditionalRender();
  return drawn;
}

bool gn_map_draw(const job *job, map_state *map, map_memory *memory) {
  knowledge knowledge = job->view->survey.knowledge;
  return gn_begin_answers(job) &&
         (knowledge == KNOWS_NOTHING ? gn_draw_unreached(job) : draw_fitted(job, map, memory)) &&
         (knowledge == KNOWS_THIS_FRAME || job->shown ||
          draw_backstop_if_needed(job, map, memory,
                                  at_least_minimum(atlas_size(job) / BACKSTOP_SHRINK)));
}

static bool resolve(const job *job) { return gn_map_draw(job, job->shared, job->kept); }
static bool draw(const job *job) { return gn_draw_smoothed(job, resolve); }

static bool draw_debug(const job *job, gn_debug what) {
  const map_memory *memory = job->kept;
  if (what == GN_DEBUG_ATLAS) return gn_show_depth(job, &memory->cache.atlases.atlas.depth);
  return (what != GN_DEBUG_CASCADES && what != GN_DEBUG_PENUMBRA) ||
         gn_show_tints(job, what, resolve);
}

uint64_t gn_map_bytes(const void *kept) {
  const map_memory *memory = kept;
  uint64_t bytes =
      gn_kept_atlas_bytes(&memory->cache.atlases) + gn_texture_bytes(&memory->digest.texture);
  for (int i = 0; i < MAX_CASCADES; i++) bytes += memory->backstop[i].pass.stream.bytes;
  return bytes;
}

void gn_map_release(device *device, void *shared) {
  map_state *map = shared;
  device->gl.DeleteQueries(COUNT_OF(map->queries), map->queries);
  gn_atlas_destroy(device, &map->backstop);
  gn_texture_destroy(device, &map->cells);
  gn_digest_scratch_destroy(device, &map->digest_scratch);
  gn_free(device->host, map->grouping.footprints.items);
}

void gn_map_forget(device *device, void *kept) {
  map_memory *memory = kept;
  gn_kept_atlas_destroy(device, &memory->cache.atlases);
  gn_texture_destroy(device, &memory->digest.texture);
  for (int i = 0; i < MAX_CASCADES; i++) gn_held_draw_destroy(device, &memory->backstop[i]);
}

const technique gn_map_technique = {
    .shared_size = sizeof(map_state),
    .kept_size = sizeof(map_memory),
    .uses_survey = true,
    .recalls = true,
    .texel_source = FROM_MAP_POOL,
    .draw = draw,
    .draw_debug = draw_debug,
    .count_kept_bytes = gn_map_bytes,
    .release_shared = gn_map_release,
    .release_kept = gn_map_forget,
};
