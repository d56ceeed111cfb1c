#include "shadow/map/cache.h"

bool gn_cache_has_light(const job *job, const map_cache *cache) {
  return cache->count && emitters_coincide(&cache->emitter, &job->light->emitter) &&
         vec3_equal(cache->emitter.direction, job->light->emitter.direction) &&
         cache->emitter.half_cone == job->light->emitter.half_cone &&
         cache->main_axis == job->view->survey.main_axis;
}

static bool holds_plan(const job *job, const map_cache *cache, const cascade_plan *plan, int size) {
  bool holds = gn_cache_has_light(job, cache) && cache->count == plan->count &&
               cache->atlas.depth.shape.width == size && cache->ground == gn_tested_ground(job) &&
               job->scene->caster_set.change_count - cache->changes_seen <= REMEMBERED_CHANGES;
  for (int i = 0; holds && i < plan->count; i++)
    holds = gn_cascades_equal(&cache->cascades[i].cascade, &plan->cascades[i]);
  return holds;
}

static bool start_afresh(const job *job, map_cache *cache, const cascade_plan *plan, int size) {
  cache->emitter = job->light->emitter;
  cache->main_axis = job->view->survey.main_axis;
  cache->ground = gn_tested_ground(job);
  cache->changes_seen = job->scene->caster_set.change_count;
  for (int i = 0; i < plan->count; i++) {
    cache->cascades[i].under_movers = (rect){0};
    gn_cells_fill(cache->cascades[i].complete, -1);
  }
  return gn_atlas_resize(job, &cache->atlas, size) &&
         gn_atlas_clear(job, &cache->atlas, atlas_whole(&cache->atlas));
}

// In the atlas, and within the cascade. The box is in eye space.
static rect texels_under(const cascade *c, box bounds) {
  box seen = gn_box_transform(bounds, &c->map_from_eye);
  if (box_is_empty(bounds) || box_is_empty(seen)) return (rect){0};
  vec3 spare = {2, 2, 0};
  rect r = rect_around((box){vec3_sub(seen.low, spare), vec3_add(seen.high, spare)},
                       rect_width(c->atlas), rect_height(c->atlas));
  return (rect){c->atlas.x0 + r.x0, c->atlas.y0 + r.y0, c->atlas.x0 + r.x1, c->atlas.y0 + r.y1};
}

// Empties the texels where a caster has come to rest or has stopped resting.
static bool erase_changes(const job *job, map_cache *cache, cached_cascade *cached) {
  const caster_set *set = &job->scene->caster_set;
  vec3 eye = job->frame->camera.eye;
  for (uint64_t i = cache->changes_seen; i < set->change_count; i++) {
    box change = set->changes[i % REMEMBERED_CHANGES];
    rect area = texels_under(&cached->cascade,
                             (box){vec3_sub(change.low, eye), vec3_sub(change.high, eye)});
    if (rect_is_empty(area)) continue;
    if (!gn_atlas_clear(job, &cache->atlas, area)) return false;
    gn_cells_forget(cached->complete, &cached->cascade, area);
  }
  return true;
}

// In a cascade that has lasted, a cell is filled to the bottom, so that it is not drawn again each
// time that its receivers get a little deeper. Returns whether any is missing.
static bool find_missing(const cached_cascade *cached, const float *needed, bool has_lasted,
                         float *missing) {
  const float *complete = *cached->complete;
  bool any = false;
  for (int i = 0; i < CELLS * CELLS; i++) {
    bool lacks = needed[i] > complete[i];
    missing[i] = lacks ? fmaxf(needed[i], has_lasted) : -1;
    any |= lacks;
  }
  return any;
}

static bool draw_movers(const job *job, map_cache *cache, cached_cascade *cached) {
  const caster_set *set = &job->scene->caster_set;
  rect area =
      texels_under(&cached->cascade, gn_group_bound(&set->groups[MOVING], job->frame->camera.eye));
  cached->under_movers = area;
  atlas_draw movers = {&cached->cascade, *cached->complete, 1U << RESTING, &job->view->stats};
  return rect_is_empty(area) ||
         (gn_atlas_resize(job, &cache->put_aside, cache->atlas.depth.shape.width) &&
          gn_atlas_copy(job, &cache->atlas, &cache->put_aside, area) &&
          gn_atlas_draw(job, &cache->atlas, &movers));
}

static bool update_cascade(const job *job, map_cache *cache, cached_cascade *cached,
                           const float *needed, bool has_lasted) {
  const caster_set *set = &job->scene->caster_set;
  cell_grid missing;
  if (!find_missing(cached, needed, has_lasted, *missing) &&
      cache->changes_seen == set->change_count &&
      cache->moving_version == set->groups[MOVING].version)
    return true;
  if ((!rect_is_empty(cached->under_movers) &&
       !gn_atlas_copy(job, &cache->put_aside, &cache->atlas, cached->under_movers)) ||
      !erase_changes(job, cache, cached))
    return false;
  atlas_draw resting = {&cached->cascade, *missing, 1U << MOVING, &job->view->stats};
  if (find_missing(cached, needed, has_lasted, *missing) &&
      !gn_atlas_draw(job, &cache->atlas, &resting))
    return false;
  for (int y = 0; y < CELLS; y++)
    for (int x = 0; x < CELLS; x++)
      cached->complete[y][x] = fmaxf(cached->complete[y][x], missing[y][x]);
  return draw_movers(job, cache, cached);
}

// While the light moves, nothing will last, so movers are not worth keeping apart.
static bool draw_together(const job *job, map_cache *cache, const cascade_plan *plan) {
  for (int i = 0; i < plan->count; i++)
    if (!gn_atlas_draw(job, &cache->atlas,
                       &(atlas_draw){&plan->cascades[i], *plan->cells[i], 0, &job->view->stats}))
      return false;
  cache->count = plan->count;
  cache->cascades[0].cascade = (cascade){0};
  return true;
}

bool gn_cache_update(const job *job, map_cache *cache, const cascade_plan *plan, int atlas_size) {
  const caster_set *set = &job->scene->caster_set;
  bool light_moved = cache->count && !gn_cache_has_light(job, cache);
  bool has_lasted = holds_plan(job, cache, plan, atlas_size);
  cache->count = 0;  // It is worth nothing if a step fails.
  if (!plan->count) return true;
  if (!has_lasted && !start_afresh(job, cache, plan, atlas_size)) return false;
  if (light_moved) return draw_together(job, cache, plan);
  for (int i = 0; i < plan->count; i++) {
    cache->cascades[i].cascade = plan->cascades[i];
    if (!update_cascade(job, cache, &cache->cascades[i], *plan->cells[i], has_lasted)) return false;
  }
  cache->count = plan->count;
  cache->changes_seen = set->change_count;
  cache->moving_version = set->groups[MOVING].version;
  return true;
}

void gn_cache_destroy(device *device, map_cache *cache) {
  gn_atlas_destroy(device, &cache->atlas);
  gn_atlas_destroy(device, &cache->put_aside);
}
