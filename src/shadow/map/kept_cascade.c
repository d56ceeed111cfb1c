#include "shadow/map/kept_cascade.h"

#include <string.h>

// How far about the needed cells a lasting cascade is filled, for a camera that moves.
enum { CELLS_AHEAD = 6 };

// Past this many, emptying the whole cascade is cheaper than emptying each change's place.
enum { MOST_ERASED = 32 };

map_subject gn_map_subject(const job *job) {
  return (map_subject){job->light->emitter, job->light->group_bit, job->scene->sections.version,
                       gn_tested_ground(job)};
}

bool gn_subjects_equal(const map_subject *a, const map_subject *b) {
  return emitters_equal(&a->emitter, &b->emitter) && a->group_bit == b->group_bit &&
         a->sections_version == b->sections_version && a->ground == b->ground;
}

void gn_kept_cascade_reset(const job *job, kept_cascade *kept, const cascade *cascade) {
  const caster_set *set = &job->scene->caster_set;
  kept->cascade = *cascade;
  kept->under_movers = (rect){0};
  kept->changes_seen = set->changes.count;
  kept->resting_changes_seen = set->resting_changes.count;
  gn_cells_fill(kept->complete, -1);
}

// In the atlas, and within the cascade. The box is in eye space.
static rect texels_under(const cascade *c, box bounds) {
  box seen = gn_box_transform(bounds, &c->map_from_eye);
  if (box_is_empty(bounds) || box_is_empty(seen)) return (rect){0};
  rect r =
      rect_around(box_widened(seen, (vec3){2, 2, 0}), rect_width(c->atlas), rect_height(c->atlas));
  return (rect){c->atlas.x0 + r.x0, c->atlas.y0 + r.y0, c->atlas.x0 + r.x1, c->atlas.y0 + r.y1};
}

static bool erase(const job *job, atlas *atlas, kept_cascade *kept, rect area) {
  if (rect_is_empty(area)) return true;
  gn_cells_forget(kept->complete, &kept->cascade, area);
  return gn_atlas_clear(job, atlas, area);
}

// Empties the texels where a caster has come to rest or has stopped resting.
static bool erase_changes(const job *job, atlas *atlas, kept_cascade *kept) {
  const change_log *log = &job->scene->caster_set.resting_changes;
  uint64_t first = kept->resting_changes_seen;
  kept->resting_changes_seen = log->count;
  if (log->count - first > MOST_ERASED) return erase(job, atlas, kept, kept->cascade.atlas);
  for (uint64_t i = first; i < log->count; i++)
    if (!erase(job, atlas, kept,
               texels_under(&kept->cascade, change_log_at(log, i, job->frame->camera.eye))))
      return false;
  return true;
}

static bool lacks_cells(const kept_cascade *kept, const float *needed) {
  const float *complete = *kept->complete;
  bool lacks = false;
  for (int i = 0; i < CELLS * CELLS; i++) lacks |= needed[i] > complete[i];
  return lacks;
}

static bool draw_resting(const job *job, atlas *atlas, kept_cascade *kept, const float *needed,
                         bool will_last) {
  cell_grid missing;
  memcpy(missing, needed, sizeof missing);
  if (will_last) gn_cells_spread(missing, CELLS_AHEAD);
  for (int y = 0; y < CELLS; y++) {
    for (int x = 0; x < CELLS; x++) {
      if (missing[y][x] <= kept->complete[y][x]) missing[y][x] = -1;
      kept->complete[y][x] = fmaxf(kept->complete[y][x], missing[y][x]);
    }
  }
  return gn_atlas_draw(job, atlas, &(atlas_draw){&kept->cascade, *missing, 1U << MOVING});
}

// A caster that has only come to rest looks the same, so that can wait for the next update.
bool gn_kept_cascade_is_current(const job *job, kept_cascade *kept, const float *needed) {
  const change_log *log = &job->scene->caster_set.changes;
  if (lacks_cells(kept, needed) || !change_log_remembers(log, kept->changes_seen)) return false;
  for (; kept->changes_seen < log->count; kept->changes_seen++) {
    box seen = gn_box_transform(change_log_at(log, kept->changes_seen, job->frame->camera.eye),
                                &kept->cascade.map_from_eye);
    if (!box_is_empty(seen) && gn_cells_need(*kept->complete, &kept->cascade, seen)) return false;
  }
  return true;
}

static bool draw_movers(const job *job, kept_atlas *atlases, kept_cascade *kept) {
  const caster_group *movers = &job->scene->caster_set.groups[MOVING];
  rect area = texels_under(&kept->cascade, gn_group_bound(movers, job->frame->camera.eye));
  kept->under_movers = area;
  texture_shape shape = atlases->atlas.depth.shape;
  return rect_is_empty(area) ||
         (gn_atlas_resize(job, &atlases->put_aside, shape.width, shape.height) &&
          gn_atlas_copy(job, &atlases->atlas, &atlases->put_aside, area) &&
          gn_atlas_draw(job, &atlases->atlas,
                        &(atlas_draw){&kept->cascade, *kept->complete, 1U << RESTING}));
}

bool gn_kept_cascade_update(const job *job, kept_atlas *atlases, kept_cascade *kept,
                            const float *needed, bool will_last) {
  if ((!rect_is_empty(kept->under_movers) &&
       !gn_atlas_copy(job, &atlases->put_aside, &atlases->atlas, kept->under_movers)) ||
      !erase_changes(job, &atlases->atlas, kept) ||
      (lacks_cells(kept, needed) && !draw_resting(job, &atlases->atlas, kept, needed, will_last)))
    return false;
  kept->changes_seen = job->scene->caster_set.changes.count;
  return draw_movers(job, atlases, kept);
}

uint64_t gn_kept_atlas_bytes(const kept_atlas *atlases) {
  return gn_atlas_bytes(&atlases->atlas) + gn_atlas_bytes(&atlases->put_aside);
}

void gn_kept_atlas_destroy(device *device, kept_atlas *atlases) {
  gn_atlas_destroy(device, &atlases->atlas);
  gn_atlas_destroy(device, &atlases->put_aside);
}
