#include "shadow/broad/broad.h"

#include "base/diagnostics.h"

// More than the views that a frame has.
enum { CALLS_TO_SHRINK = 16 };

static broad_light *find_or_add(host *host, broad_maps *broad, const light *light) {
  bool is_shared = !light->emitter.is_sun;
  for (broad_light *known = broad->lights; known && is_shared; known = known->next)
    if (known->light_id == light->id && known->is_shared) return known;
  broad_light *added = NEW(host, broad_light, 1);
  if (!added) return NULL;
  added->next = broad->lights;
  added->light_id = light->id;
  added->is_shared = is_shared;
  return broad->lights = added;
}

static void give_back_square(broad_maps *broad, broad_map *map) {
  gn_tiling_give_back(&broad->tiling, map->square);
  map->square = (rect){0};
  map->is_drawn = false;
}

static void give_back_squares(broad_maps *broad, broad_light *light, int first) {
  for (int i = first; i < MAX_BROAD_MAPS; i++) give_back_square(broad, &light->maps[i]);
}

static bool grow(const job *job, atlas *old, rect extent) {
  atlas larger = {0};
  bool grown = gn_atlas_resize(job, &larger, extent.x1, extent.y1) &&
               (!old->depth.name || gn_atlas_copy(job, old, &larger, atlas_whole(old)));
  gn_atlas_destroy(job->device, grown ? old : &larger);
  if (grown) *old = larger;
  return grown;
}

static bool cover(const job *job, kept_atlas *atlases, rect square) {
  rect extent = gn_tiling_extent(square), whole = atlas_whole(&atlases->atlas);
  return (extent.x1 <= whole.x1 && extent.y1 <= whole.y1) ||
         ((!atlases->put_aside.depth.name || grow(job, &atlases->put_aside, extent)) &&
          grow(job, &atlases->atlas, extent));
}

// In a texture that is full, the square is smaller.
static bool take_square(const job *job, broad_maps *broad, broad_map *map, int side) {
  rect square = {0};
  for (; rect_is_empty(square) && side >= SMALLEST_SQUARE; side /= 2)
    square = gn_tiling_take(&broad->tiling, side, job->device->max_size);
  if (rect_is_empty(square))
    return FAIL(job->device->host, GN_ERROR_TOO_LARGE,
                "The views' broad maps fill GL's largest texture");
  if (cover(job, &broad->atlases, square))
    map->square = square;
  else
    gn_tiling_give_back(&broad->tiling, square);
  return !rect_is_empty(map->square);
}

static void settle_side(broad_maps *broad, broad_light *light, int side) {
  if (side < light->side && light->users > 1 && light->side_is_kept-- > 0) return;
  if (side != light->side) give_back_squares(broad, light, 0);
  light->side = side;
  light->side_is_kept = CALLS_TO_SHRINK;
}

static int count_used(const broad_window *windows, int count) {
  int used = 0;
  for (int i = 0; i < count; i++) used += !box_is_empty(windows[i].window);
  return used;
}

bool gn_broad_join(const job *job, broad_maps *broad, view_light *entry,
                   const broad_window *windows, int count) {
  if (entry->broad && entry->broad->is_shared == job->light->emitter.is_sun)
    gn_broad_leave(job->device, broad, entry);
  if (!entry->broad) {
    entry->broad = find_or_add(job->device->host, broad, job->light);
    if (!entry->broad) return false;
    entry->broad->users++;
  }
  broad_light *light = entry->broad;
  double side = clamp(sqrt(job->texels / greater(count_used(windows, count), 1)), SMALLEST_SQUARE,
                      LARGEST_TILING);
  settle_side(broad, light, 1 << ilogb(side));
  give_back_squares(broad, light, count);
  light->count = count;
  for (int i = 0; i < count; i++) {
    broad_map *map = &light->maps[i];
    bool is_used = !box_is_empty(windows[i].window), has_square = !rect_is_empty(map->square);
    if (has_square && !is_used) give_back_square(broad, map);
    if (is_used && !has_square && !take_square(job, broad, map, light->side)) return false;
  }
  return true;
}

void gn_broad_leave(device *device, broad_maps *broad, view_light *entry) {
  broad_light *light = entry->broad, **link = &broad->lights;
  entry->broad = NULL;
  if (!light || --light->users) return;
  give_back_squares(broad, light, 0);
  while (*link != light) link = &(*link)->next;
  *link = light->next;
  gn_free(device->host, light);
  if (!broad->lights) gn_kept_atlas_destroy(device, &broad->atlases);
}

uint64_t gn_broad_bytes(const broad_light *light) {
  uint64_t bytes = 0;
  for (int i = 0; light && i < light->count; i++) {
    const broad_map *map = &light->maps[i];
    uint64_t side = (uint64_t)rect_width(map->square);
    bytes += sizeof(float) * side * side * (rect_is_empty(map->kept.under_movers) ? 1 : 2);
  }
  return bytes;
}

cascade gn_broad_cascade_from(const broad_map *map, vec3 eye) {
  cascade c = map->kept.cascade;
  light_space space = broad_space(&map->subject.emitter, eye);
  c.map_from_eye = mat4_multiply(&c.map_from_face, &space.faces[c.face].face_from_eye);
  return c;
}

void gn_broad_destroy(device *device, broad_maps *broad) {
  gn_free(device->host, broad->chores.items);
  gn_free(device->host, broad->rows.items);
}
