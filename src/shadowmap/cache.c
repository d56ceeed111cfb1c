#include "shadowmap/cache.h"

enum { CELLS_AHEAD = 3 };

// Past this many, emptying the whole map is cheaper than emptying each change's place.
enum { MOST_ERASED = 32 };

bool gn_subjects_equal(const map_subject *a, const map_subject *b) {
  return emitters_equal(&a->emitter, &b->emitter) && a->up_axis == b->up_axis &&
         a->group_bit == b->group_bit && a->groups == b->groups &&
         a->sections_version == b->sections_version && a->size == b->size && a->range == b->range &&
         a->edge_offset == b->edge_offset;
}

void gn_map_refit(shadow_map *map, const map_subject *subject, const cascade *cascade) {
  map->is_drawn &=
      gn_subjects_equal(&map->subject, subject) && gn_cascades_equal(&map->cascade, cascade);
  map->subject = *subject;
  map->cascade = *cascade;
}

// The space of the map's face, for boxes camera-relative.
static mat4 face_from_eye(const map_frame *frame, const shadow_map *map) {
  return subject_space(&map->subject, frame->camera->eye).faces[map->cascade.face].face_from_eye;
}

// The least of a lamp's distances from a box in its face's space.
static double distance_from_lamp(box in_face) {
  vec3 aside = vec3_max(vec3_max(in_face.low, vec3_scale(in_face.high, -1)), (vec3){0});
  return sqrt(1 + aside.x * aside.x + aside.y * aside.y) / -in_face.low.z;
}

// A penumbra may be cast from the light's radius further away.
overlap gn_map_overlap(const shadow_map *map, const cell_mask *cells, box in_face) {
  double range = map->subject.range + map->subject.size;
  if (isfinite(range) && distance_from_lamp(in_face) > range) return OVERLAP_NONE;
  overlap found = gn_cascade_overlap(&map->cascade, cells, in_face);
  return found == OVERLAP_WHOLE && isfinite(range) && in_face.high.z > -1 / range ? OVERLAP_PART
                                                                                  : found;
}

// A caster that has only become static looks the same, so that can wait for the next update.
bool gn_map_is_current(const map_frame *frame, shadow_map *map, const cell_mask *needed) {
  const change_log *log = &frame->drawer->scene->caster_set.changes;
  cell_mask missing = gn_cells_difference(needed, &map->drawn);
  if (!map->is_drawn || !gn_cells_are_empty(&missing) ||
      !change_log_remembers(log, map->changes_seen))
    return false;
  if (map->changes_seen == log->count) return true;
  mat4 matrix = face_from_eye(frame, map);
  for (; map->changes_seen < log->count; map->changes_seen++) {
    if (!change_log_concerns(log, map->changes_seen, map->subject.groups)) continue;
    box change =
        gn_box_transform(change_log_at(log, map->changes_seen, frame->camera->eye), &matrix);
    if (gn_map_overlap(map, &map->drawn, change)) return false;
  }
  return true;
}

// Lists an area of the map, and the same of its thin edges.
static void list_area(const map_frame *frame, rect_list *list, const shadow_map *map, rect area) {
  gpu *gpu = frame->drawer->gpu;
  if (rect_is_empty(area)) return;
  gpu_require(gpu, APPEND(gpu->host, *list, area));
  if (map->subject.edge_offset)
    gpu_require(gpu, APPEND(gpu->host, *list, rect_moved(area, map->subject.edge_offset, 0)));
}

static void erase(const map_frame *frame, shadow_map *map, rect area) {
  if (rect_is_empty(area)) return;
  gn_cells_set(&map->drawn, gn_cascade_cells_reading(&map->cascade, area), false);
  list_area(frame, &frame->atlas->cleared, map, area);
}

// Empties the texels where a caster has become static, or has stopped being so.
static void erase_changes(const map_frame *frame, shadow_map *map, const mat4 *matrix) {
  const change_log *log = &frame->drawer->scene->caster_set.static_changes;
  if (!map->is_drawn || log->count - map->static_changes_seen > MOST_ERASED) {
    erase(frame, map, map->cascade.atlas);
    return;
  }
  for (uint64_t i = map->static_changes_seen; i < log->count; i++) {
    box change = gn_box_transform(change_log_at(log, i, frame->camera->eye), matrix);
    erase(frame, map, gn_cascade_texels_under(&map->cascade, change));
  }
}

static rect texels_under_dynamic(const map_frame *frame, const shadow_map *map,
                                 const mat4 *matrix) {
  box bounds = gn_casters_bound(&frame->drawer->scene->caster_set,
                                map->subject.groups & MOVING_GROUPS, frame->camera->eye);
  if (box_is_empty(bounds)) return (rect){0};
  return gn_cascade_texels_under(&map->cascade, gn_box_transform(bounds, matrix));
}

void gn_map_update(const map_frame *frame, shadow_map *map, const cell_mask *needed,
                   bool draws_ahead, gn_stats *stats) {
  atlas *atlas = frame->atlas;
  const caster_set *casters = &frame->drawer->scene->caster_set;
  mat4 matrix = face_from_eye(frame, map);
  size_t cleared = atlas->cleared.count;
  erase_changes(frame, map, &matrix);
  map_update update = {map, gn_cells_difference(needed, &map->drawn), stats};
  bool lacks_cells = !gn_cells_are_empty(&update.missing);
  if (lacks_cells && draws_ahead) {
    cell_mask ahead = gn_cells_spread(needed, CELLS_AHEAD);
    update.missing = gn_cells_difference(&ahead, &map->drawn);
  }
  bool static_changes = lacks_cells || atlas->cleared.count > cleared;
  list_area(frame, &atlas->restored, map, static_changes ? map->cascade.atlas : map->under_dynamic);
  gpu_require(frame->drawer->gpu, APPEND(frame->drawer->gpu->host, atlas->updates, update));
  map->is_drawn = true;
  map->drawn = gn_cells_union(&map->drawn, &update.missing);
  map->under_dynamic = texels_under_dynamic(frame, map, &matrix);
  map->changes_seen = casters->changes.count;
  map->static_changes_seen = casters->static_changes.count;
}
