#include "shadowmap/atlas.h"

#include "base/diagnostics.h"
#include "geometry/regions.h"
#include "shaders.h"

static const shader COPY = {
    "copy depth", gn_rectangles_vert, gn_copy_depth_frag, {"AT_ZERO"}, {"source"}};

bool gn_atlas_join(gpu *gpu, atlas *atlas, map_set **set, uint64_t shared_id) {
  if (*set && (*set)->shared_id == shared_id) return true;
  gn_atlas_leave(gpu, atlas, set);
  for (map_set *known = atlas->sets; known && shared_id; known = known->next)
    if (known->shared_id == shared_id) *set = known;
  if (!*set) {
    *set = NEW(gpu->host, map_set, 1);
    if (!*set) return false;
    (*set)->next = atlas->sets;
    (*set)->shared_id = shared_id;
    atlas->sets = *set;
  }
  (*set)->users++;
  return true;
}

void gn_name_maps(map_set *set, uint64_t light_id, uint32_t first) {
  for (uint32_t i = 0; i < MAX_CASCADES; i++) {
    set->maps[i].light.id = light_id;
    set->maps[i].number = first + i;
  }
}

void gn_atlas_leave(gpu *gpu, atlas *atlas, map_set **set) {
  map_set *left = *set, **link = &atlas->sets;
  *set = NULL;
  if (!left || --left->users) return;
  while (*link != left) link = &(*link)->next;
  *link = left->next;
  gn_free(gpu->host, left);
  if (atlas->sets) return;
  gn_texture_destroy(gpu, &atlas->depth);
  gn_texture_destroy(gpu, &atlas->static_depth);
}

static rect extent_of(const atlas *atlas) {
  rect extent = atlas->depth.area;
  for (const map_set *set = atlas->sets; set; set = set->next)
    extent = (rect){0, 0, (int)greater(extent.x1, set->region.x1),
                    (int)greater(extent.y1, set->region.y1)};
  return extent;
}

static void forget_maps(map_set *set) {
  for (int i = 0; i < MAX_CASCADES; i++) set->maps[i].is_drawn = false;
}

void gn_atlas_vacate(gpu *gpu, atlas *atlas, map_set **set) {
  if (*set && (*set)->users > 1) gn_atlas_leave(gpu, atlas, set);
  if (!*set) return;
  forget_maps(*set);
  (*set)->region = (rect){0};
  (*set)->count = 0;
}

bool gn_atlas_place(gpu *gpu, atlas *atlas, map_set *set, int width, int height) {
  if (!rect_is_empty(set->region) && set->wanted_size[0] == width && set->wanted_size[1] == height)
    return true;
  forget_maps(set);
  set->region = (rect){0};
  set->wanted_size[0] = width;
  set->wanted_size[1] = height;
  atlas->regions.count = 0;
  for (const map_set *other = atlas->sets; other; other = other->next)
    if (!APPEND(gpu->host, atlas->regions, other->region)) return false;
  for (int least = MIN_ATLAS_SIZE;; width = 3 * width / 4, height = 3 * height / 4) {
    set->region = gn_find_region(atlas->regions.items, atlas->regions.count, extent_of(atlas),
                                 width, height, gpu->limits.max_size);
    if (!rect_is_empty(set->region)) return true;
    if (3 * lesser(width, height) < 4 * least)
      return FAIL(gpu->host, GN_ERROR_TOO_LARGE,
                  "The views' shadow maps fill GL's largest texture");
  }
}

void gn_record_depth_copy(gpu *gpu, const texture *from, const rect *areas, size_t count) {
  gn_record_rectangles(gpu, (draw){{&COPY, .writes_depth = true}, {from}}, areas, count);
}

static bool make_layer(gpu *gpu, texture *layer, const char *name, rect extent,
                       const texture *source) {
  if (layer->name) return true;
  rect kept = source->area;
  if (!gn_texture_ensure(gpu, layer, name, (texture_shape){FORMAT_DEPTH32F, extent.x1, extent.y1}))
    return false;
  gn_record_pass(gpu, (pass){"new atlas", .depth = layer, .clears_depth = true, .clear_depth = 1});
  if (!rect_is_empty(kept)) gn_record_depth_copy(gpu, source, &kept, 1);
  return true;
}

bool gn_atlas_grow(gpu *gpu, atlas *atlas, bool has_dynamic_casters) {
  rect extent = extent_of(atlas);
  bool has_two_layers = has_dynamic_casters || atlas->static_depth.name;
  if (rect_is_empty(extent)) return true;
  const texture *depth = &atlas->depth;
  if (!rects_equal(extent, depth->area)) {
    atlas->retired[0] = atlas->depth;
    atlas->retired[1] = atlas->static_depth;
    atlas->depth = atlas->static_depth = (texture){0};
    depth = &atlas->retired[0];
  }
  return make_layer(gpu, &atlas->depth, "atlas", extent, depth) &&
         (!has_two_layers || make_layer(gpu, &atlas->static_depth, "static atlas", extent,
                                        atlas->retired[1].name ? &atlas->retired[1] : depth));
}

void gn_atlas_end_frame(gpu *gpu, atlas *atlas, bool succeeded) {
  for (int i = 0; i < 2; i++) gn_texture_destroy(gpu, &atlas->retired[i]);
  atlas->updates.count = atlas->cleared.count = atlas->restored.count = 0;
  for (map_set *set = atlas->sets; set && !succeeded; set = set->next) forget_maps(set);
}

uint64_t gn_set_bytes(const atlas *atlas, const map_set *set) {
  return (uint64_t)set_texels(set) * sizeof(float) * (atlas->static_depth.name ? 2 : 1);
}

void gn_atlas_destroy(host *host, atlas *atlas) {
  gn_free(host, atlas->regions.items);
  gn_free(host, atlas->updates.items);
  gn_free(host, atlas->cleared.items);
  gn_free(host, atlas->restored.items);
}
