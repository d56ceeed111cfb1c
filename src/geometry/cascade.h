// A cascade is one shadow map: a window on a face of the light, and a place for it in the atlas.
#pragma once

#include "geometry/cells.h"
#include "geometry/light_space.h"

enum {
  MAX_CASCADES = 24,
  GUARD_TEXELS = 12,  // How far from its own place a pixel may read. The shaders keep to it.
  MARGIN_TEXELS = 2 * GUARD_TEXELS + 3,  // Both guards, and snapping the window to texels.
  MIN_ATLAS_SIZE = 2 * MARGIN_TEXELS * MAX_FACES,
};

typedef struct cascade {
  int face;
  int turn;               // Of its axes against the face's, as in geometry/outline.h.
  box window;             // In face space, on the turned axes: what the cascade has to cover.
  double reach;           // How far in u and v a penumbra may read, within the window.
  bool clips_front;       // Casters nearer the light than the window are left to a coarser map.
  double texel[2];        // A texel's size in u and v.
  double first_texel[2];  // Its corner, in texels from the origin of face space.
  mat4 map_from_face;
  mat4 map_from_eye;  // To texels from the cascade's corner, and depth from 0 to 1.
  double depth_per_key;
  double push;  // What to add to map z, before the division, to go a world unit deeper.
  rect atlas;
  double least_pixel;  // The width of the finest pixel that it was fitted to, in world units.
} cascade;

// Cascades in the order that pixels try them: finer before coarser.
typedef struct cascade_plan {
  cascade cascades[MAX_CASCADES];
  cell_mask cells[MAX_CASCADES];  // Those that have receivers.
  int count;
} cascade_plan;

static inline int most_cascades(int atlas_size) {
  return (int)lesser(atlas_size / (2.0 * MARGIN_TEXELS), MAX_CASCADES);
}

// A soft light has layers of maps, as shadowmap/penumbra.glsl explains. The finest serves penumbras
// up to the first of these each way, and holds the casters that give its nearest receivers the
// second. Both are shares of the screen's height.
static const double FINE_REACH = 0.14, FINE_DEPTH = 1.0 / 30;

// What soft shadows ask of cascades. The size is 0 for any other.
typedef struct softness {
  double size;  // A blocker's penumbra is this times its key's distance from the receiver's.
  box casters;  // Camera-relative.
} softness;

// Widens the window by the largest penumbra that can fall in it, and deepens it to tell
// the distances of the casters that give one. `screen_height` is in face space.
void gn_cascade_soften(cascade *cascade, const light_space *space, const softness *softness,
                       double screen_height);

// Turns the window and the texel size into matrices, and a place in a room of the atlas. The room
// must have MARGIN_TEXELS to spare each way.
void gn_cascade_place(cascade *cascade, const light_space *space, rect room);

// The cascade for an eye that has moved since it was placed.
void gn_cascade_follow(cascade *cascade, const light_space *space);

// Notes that there are receivers in a box in face space.
void gn_cascade_mark(const cascade *cascade, box bounds, cell_mask *cells);

// How much of a box in face space could shade a receiver in one of the cells.
overlap gn_cascade_overlap(const cascade *cascade, const cell_mask *cells, box bounds);

// The texels of the atlas that a box in face space can cover, and the cells that read those.
rect gn_cascade_texels_under(const cascade *cascade, box bounds);
rect gn_cascade_cells_reading(const cascade *cascade, rect texels);

// Whether they hold the same texels, if they are of one light.
bool gn_cascades_equal(const cascade *a, const cascade *b);
