#include "surface/reduction.h"

#include <string.h>

#include "scene/estimate.h"
#include "shaders.h"

enum { MAX_TILES = 4096 };  // Bounds the CPU's work, whatever the frame's size.

static const shader REDUCE = {
    "depth reduction", gn_cover_vert, gn_reduction_frag, {0}, {"surfaces"}};

bool gn_record_reduction(gpu *gpu, reduction *reduction, const surfaces *surfaces,
                         const camera *camera, stream_span camera_block) {
  if (reduction->started - reduction->finished == FRAMES_IN_FLIGHT) return true;
  tile_grid grid = gn_tile_grid(camera, MAX_TILES);
  texture *texels = &reduction->texels;
  rect area = {0, 0, grid.columns, grid.rows},
       room = rect_union(area, (rect){0, 0, texels->shape.width, texels->shape.height});
  if (!gn_target_ensure(gpu, texels, "depth reduction",
                        (texture_shape){FORMAT_RGBA32UI, room.x1, room.y1}, area))
    return false;
  struct reduction_request *request = &reduction->requests[reduction->started++ % FRAMES_IN_FLIGHT];
  request->camera = *camera;
  int32_t tile_size = grid.tile_size;
  gn_record_pass(gpu, (pass){"depth reduction", texels, .overwrites_color = true,
                             .readback = &request->readback});
  gn_record_cover(gpu, (draw){{&REDUCE},
                              {&surfaces->texels},
                              {camera_block, [BLOCK_PASS] = STREAM_BLOCK(gpu, tile_size)}});
  return true;
}

static bool take_request(gpu *gpu, reduction *r, struct reduction_request *request) {
  size_t count = request->readback.bytes / sizeof(tile);
  if (!RESERVE(gpu->host, r->tiles, count) || !RESERVE(gpu->host, r->earlier_tiles, count))
    return false;
  r->earlier_tiles.count = r->tiles.count;
  memcpy(r->earlier_tiles.items, r->tiles.items, r->tiles.count * sizeof(tile));
  r->finished++;
  r->camera = request->camera;
  r->tiles.count = gn_readback_finish(gpu, &request->readback, r->tiles.items) ? count : 0;
  return r->tiles.count;
}

static bool collect(gpu *gpu, reduction *r, bool waits) {
  while (r->finished != r->started) {
    struct reduction_request *request = &r->requests[r->finished % FRAMES_IN_FLIGHT];
    if (!waits && !gn_readback_has_arrived(gpu, &request->readback)) break;
    if (!take_request(gpu, r, request)) return false;
  }
  return true;
}

static tile_grid latest_grid(const reduction *r) {
  tile_grid grid = r->tiles.count ? gn_tile_grid(&r->camera, MAX_TILES) : (tile_grid){0};
  grid.tiles = r->tiles.items;
  return grid;
}

// After a small move there are two guesses: that the surfaces stayed where they were in the world,
// and that they stayed where they were on the screen. The second covers ground that comes in at the
// edge of the picture, and whatever travels with the camera.
static bool predict(host *host, reduction *r, const caster_set *casters, const camera *now) {
  tile_grid grid = latest_grid(r);
  r->receivers.count = 0;
  r->is_estimated = false;
  if (!gn_receivers_add(host, &grid, &r->camera, now, &r->receivers)) return false;
  if (grid.rows && gn_cameras_equal(&r->camera, now)) return true;
  camera resized = grid.rows ? gn_camera_resized(now, r->camera.width, r->camera.height) : *now;
  tile estimated[MAX_ESTIMATED_TILES];
  r->is_estimated = !grid.rows || gn_tiles_are_outdated(&grid, &r->camera, &resized);
  if (r->is_estimated) grid = gn_estimate_tiles(casters, now, estimated);
  return gn_receivers_add(host, &grid, r->is_estimated ? now : &resized, now, &r->receivers);
}

bool gn_find_receivers(gpu *gpu, reduction *reduction, const caster_set *casters,
                       const camera *camera, bool waits) {
  struct reduction *r = reduction;
  bool was_estimated = r->is_estimated, was_empty = !r->receivers.count;
  if (!collect(gpu, r, waits) || !predict(gpu->host, r, casters, camera)) return false;
  r->starts_afresh = waits || was_empty || was_estimated != r->is_estimated;
  r->main_axis = gn_receivers_main_axis(&r->receivers, r->starts_afresh ? -1 : r->main_axis);
  r->is_quiet = r->tiles.count && gn_cameras_equal(&r->camera, camera) &&
                !gn_groups_in_use(casters, MOVING_GROUPS) &&
                r->tiles.count == r->earlier_tiles.count &&
                !memcmp((const char *)r->tiles.items, (const char *)r->earlier_tiles.items,
                        r->tiles.count * sizeof(tile));
  return true;
}

void gn_reduction_forget(gpu *gpu, reduction *reduction) {
  for (int i = 0; i < FRAMES_IN_FLIGHT; i++)
    gn_readback_destroy(gpu, &reduction->requests[i].readback);
  reduction->started = reduction->finished;
}

static tile reduced_tile(const depth_evidence *evidence, int column, int row) {
  return ((const tile *)evidence->source)[row * evidence->columns + column];
}

depth_evidence gn_reduction_evidence(const reduction *reduction) {
  tile_grid grid = latest_grid(reduction);
  return (depth_evidence){&reduction->camera, reduction->started, reduction->finished, grid.columns,
                          grid.rows,          grid.tile_size,     reduced_tile,        grid.tiles};
}

void gn_reduction_destroy(gpu *gpu, reduction *reduction) {
  gn_reduction_forget(gpu, reduction);
  gn_texture_destroy(gpu, &reduction->texels);
  gn_free(gpu->host, reduction->receivers.items);
  gn_free(gpu->host, reduction->tiles.items);
  gn_free(gpu->host, reduction->earlier_tiles.items);
}
