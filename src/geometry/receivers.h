// Where the visible surfaces are, to the resolution of a tile of pixels.
#pragma once

#include "base/memory.h"
#include "geometry/light_space.h"

// Every pixel of a tile that is not sky has its reversed Z in one of two spans, so that an object
// and its background do not claim the air between them. An unused span has low > high.
typedef struct tile {
  float far_low, far_high, near_low, near_high;
} tile;

typedef struct tile_grid {
  const tile *tiles;  // Bottom row first.
  int columns, rows;
  int tile_size;  // Pixels.
} tile_grid;

// Square tiles, no more than `most`, over a camera's picture. Its `tiles` are left NULL.
tile_grid gn_tile_grid(const camera *camera, int most);

// A capsule camera-relative that holds part of a tile's surfaces.
typedef struct receiver {
  vec3 ends[2];  // The nearer first.
  double radius;
  vec3 normal;   // An estimate, which guides resolution and nothing else.
  vec3 ray;      // The camera's, through it.
  double pixel;  // A pixel's width there, in world units.
  double area;   // About how many pixels it stands for.
} receiver;

typedef ARRAY(receiver) receiver_list;

static inline bool receiver_is_reached(const receiver *r, const light_space *space) {
  return gn_light_space_reaches(space, vec3_lerp(r->ends[0], r->ends[1], 0.5),
                                r->radius + vec3_length(vec3_sub(r->ends[1], r->ends[0])) / 2);
}

// Adds the receivers that camera `now` would see, of those in the tiles that camera `then` saw. If
// the cameras are the same, they hold every pixel that the tiles do.
bool gn_receivers_add(host *host, const tile_grid *grid, const camera *then, const camera *now,
                      receiver_list *out);

// Whether the tiles say little of what `now` sees, as after a cut.
bool gn_tiles_are_outdated(const tile_grid *grid, const camera *then, const camera *now);

// The world axis that the receivers most face, usually "up". `previous` is kept unless it is
// clearly beaten; it is -1 if there is none.
int gn_receivers_main_axis(const receiver_list *receivers, int previous);
