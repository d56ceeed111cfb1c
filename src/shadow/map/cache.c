#include "shadow/map/cache.h"

#include <string.h>

// After so many plans in a row that served one frame each, the camera is too fast to draw ahead of.
enum { MOST_BRIEF_PLANS = 2 };

bool gn_cache_has_light(const job *job, const map_cache *cache) {
  map_subject now = gn_map_subject(job);
  return cache->count && gn_subjects_equal(&cache->subject, &now) &&
         cache->main_axis == job->view->survey.main_axis;
}

static bool holds_plan(const job *job, const map_cache *cache, const cascade_plan *plan, int size) {
  bool holds = gn_cache_has_light(job, cache) && cache->count == plan->count &&
               cache->atlases.atlas.depth.shape.width == size;
  for (int i = 0; holds && i < plan->count; i++)
    holds = gn_cascades_equal(&cache->cascades[i].cascade, &plan->cascades[i]);
  return holds;
}

static bool start_afresh(const job *job, map_cache *cache, const cascade_plan *plan, int size) {
  atlas *atlas = &cache->atlases.atlas;
  cache->subject = gn_map_subject(job);
  cache->main_axis = job->view->survey.main_axis;
  for (int i = 0; i < plan->count; i++)
    gn_kept_cascade_reset(job, &cache->cascades[i], &plan->cascades[i]);
  return gn_atlas_resize(job, atlas, size, size) && gn_atlas_clear(job, atlas, atlas_whole(atlas));
}

// While the light moves, nothing will last, so movers are not worth keeping apart.
static bool draw_together(const job *job, map_cache *cache, const cascade_plan *plan) {
  cache->cascades[0].cascade = (cascade){0};
  cache->drawn = ~0U;
  for (int i = 0; i < plan->count; i++)
    if (!gn_atlas_draw(job, &cache->atlases.atlas,
                       &(atlas_draw){&plan->cascades[i], *plan->cells[i]}))
      return false;
  return true;
}

static bool draw_what_is_lacking(const job *job, map_cache *cache, const cascade_plan *plan,
                                 bool has_lasted) {
  bool will_last =
      has_lasted || (cache->brief_plans <= MOST_BRIEF_PLANS && !job->view->desc.wait_for_gpu);
  cache->holds_more = will_last;
  for (int i = 0; i < plan->count; i++) {
    kept_cascade *kept = &cache->cascades[i];
    kept->cascade = plan->cascades[i];
    bool is_current = has_lasted && gn_kept_cascade_is_current(job, kept, *plan->cells[i]);
    job->stats->kept_cascades += is_current;
    cache->drawn |= (uint32_t)!is_current << i;
    if (!is_current &&
        !gn_kept_cascade_update(job, &cache->atlases, kept, *plan->cells[i], will_last))
      return false;
  }
  return true;
}

bool gn_cache_update(const job *job, map_cache *cache, const cascade_plan *plan, int atlas_size) {
  bool light_moved = cache->count && !gn_cache_has_light(job, cache);
  bool has_lasted = holds_plan(job, cache, plan, atlas_size);
  cache->count = 0;  // It is worth nothing if a step fails.
  cache->drawn = 0;
  cache->holds_more = false;
  cache->brief_plans = has_lasted || light_moved ? 0 : cache->brief_plans + 1;
  if (!plan->count) return true;
  if ((!has_lasted && !start_afresh(job, cache, plan, atlas_size)) ||
      !(light_moved ? draw_together(job, cache, plan)
                    : draw_what_is_lacking(job, cache, plan, has_lasted)))
    return false;
  cache->count = plan->count;
  return true;
}

void gn_cache_list_contents(const map_cache *cache, const camera *camera, cascade_plan *plan) {
  for (int i = 0; i < plan->count; i++) {
    memcpy(plan->cells[i], cache->cascades[i].complete, sizeof plan->cells[i]);
    gn_bands_mark(&plan->cascades[i], (rect){0, 0, camera->width, camera->height}, camera->height);
  }
}
