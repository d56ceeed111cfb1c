// The one depth texture that holds every light's shadow maps, in every view. So all casters are
// drawn in one pass, and one sampler serves a host's shader.
#pragma once

#include "casters/batch.h"
#include "geometry/stable_fit.h"

// All that a map's depths depend on, but its window and the casters' places.
typedef struct map_subject {
  emitter emitter;
  int up_axis;
  uint32_t group_bit;
  unsigned groups;  // Of the casters that it holds.
  uint64_t sections_version;
  double size;      // Of a soft light.
  double range;     // The light's, rounded up so that it seldom changes.
  int edge_offset;  // How far to the right of the map its thin edges are drawn, or 0.
} map_subject;

typedef struct shadow_map {
  cascade cascade;
  map_subject subject;
  gn_light light;  // These two name it to draw callbacks.
  uint32_t number;
  bool is_drawn;
  cell_mask drawn;     // The cells whose static casters are in it.
  cell_mask served;    // Those of them that pixels may use.
  rect under_dynamic;  // The texels that dynamic casters may have covered.
  uint64_t changes_seen, static_changes_seen;

  // Only for stable cascades.
  sphere sphere;  // That it serves, in the world.
  unsigned frames_late;
} shadow_map;

// One light's fitted or stable cascades, in a region of their own.
typedef struct map_set {
  struct map_set *next;
  uint64_t shared_id;  // The lamp's, if all views share the set.
  int users;
  rect region;
  int wanted_size[2];       // The region's, unless the atlas is full.
  unsigned keeps_size_for;  // So many more frames, against views that want less.
  int count;
  shadow_map maps[MAX_CASCADES];
} map_set;

typedef ARRAY(rect) rect_list;

// Starts as all zeros.
typedef struct atlas {
  texture depth;
  texture static_depth;  // The same with no dynamic casters. It is made once there are any.
  texture retired[2];    // What those two were before they grew, until the frame is submitted.
  map_set *sets;
  uint64_t lamp_refits;  // How often maps that views may share have been laid out anew.
  rect_list regions;     // Scratch.

  // What this frame draws, as cache.h lists it.
  ARRAY(struct map_update) updates;
  rect_list cleared, restored;
} atlas;

// Makes `*set` a set of this kind, unless it is one. A `shared_id` of 0 gives one of its own.
bool gn_atlas_join(gpu *gpu, atlas *atlas, map_set **set, uint64_t shared_id);

// Numbers the set's maps from `first`.
void gn_name_maps(map_set *set, uint64_t light_id, uint32_t first);

// Does nothing if `*set` is NULL, and leaves it so.
void gn_atlas_leave(gpu *gpu, atlas *atlas, map_set **set);

// Gives up the set's region and its maps, or leaves them to the other views that use them. `*set`
// may be NULL.
void gn_atlas_vacate(gpu *gpu, atlas *atlas, map_set **set);

// Gives the set a region of this size, or of this shape if the atlas is full. Its maps are lost if
// the region changes.
bool gn_atlas_place(gpu *gpu, atlas *atlas, map_set *set, int width, int height);

// Makes the textures hold every region, and records the copies that keep what they held.
bool gn_atlas_grow(gpu *gpu, atlas *atlas, bool has_dynamic_casters);

// Copies depths to the same place in the pass's target.
void gn_record_depth_copy(gpu *gpu, const texture *from, const rect *areas, size_t count);

// After a frame that failed, no map counts as drawn.
void gn_atlas_end_frame(gpu *gpu, atlas *atlas, bool succeeded);

// The part of a texture, and of both, that a set takes. NULL is allowed.
static inline double set_texels(const map_set *set) { return set ? rect_area(set->region) : 0; }
uint64_t gn_set_bytes(const atlas *atlas, const map_set *set);

void gn_atlas_destroy(host *host, atlas *atlas);
