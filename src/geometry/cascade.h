// A cascade is one shadow map: a window on a face of the light, and a place for it in the atlas.
#pragma once

#include "geometry/light_space.h"

enum {
  MAX_CASCADES = 24,
  CELLS = 64,  // A cascade is divided into CELLS x CELLS cells, for culling.
  SCREEN_BANDS = 24,
  GUARD_TEXELS = 12,  // How far from its own place a pixel may read. The shaders keep to it.
  MARGIN_TEXELS = 2 * GUARD_TEXELS + 3,  // Both guards, and snapping the window to texels.
  MIN_ATLAS_SIZE = 2 * MARGIN_TEXELS * MAX_FACES,
};

// For each cell, the depth down to which the map is complete: casters beyond it may be left out.
// It is negative where nothing is drawn.
typedef float cell_grid[CELLS][CELLS];

typedef struct cascade {
  int face;
  int turn;               // Of its axes against the face's, as in geometry/outline.h.
  box window;             // In face space, on the turned axes: what the cascade has to cover.
  double reach;           // How far in u and v a penumbra may read, within the window.
  double texel[2];        // A texel's size in u and v.
  double first_texel[2];  // Its corner, in texels from the origin of face space.
  mat4 map_from_face;
  mat4 map_from_eye;  // To texels from the cascade's corner, and depth from 0 to 1.
  double depth_per_key;
  double push;  // What to add to map z, before the division, to go a world unit deeper.
  rect atlas;
  rect bands[SCREEN_BANDS];  // The pixels that may want it, in each band of rows.
} cascade;

// Cascades in the order that pixels try them: finer before coarser.
typedef struct cascade_plan {
  cascade cascades[MAX_CASCADES];
  cell_grid cells[MAX_CASCADES];
  int count;
} cascade_plan;

static inline int most_cascades(int atlas_size) {
  return (int)lesser(atlas_size / (2.0 * MARGIN_TEXELS), MAX_CASCADES);
}

// The widest that a penumbra may be each way, as a share of the screen's height.
static const double MAX_PENUMBRA = 0.14;

// What soft shadows ask of cascades. The size is 0 for any other.
typedef struct softness {
  double size;  // A blocker's penumbra is this times its key's distance from the receiver's.
  box casters;  // In eye space.
} softness;

// Widens the window by the largest penumbra that can fall in it, but by no more than `most`, and
// deepens it to tell the distances of the casters that give one.
void gn_cascade_soften(cascade *cascade, const light_space *space, const softness *softness,
                       double most);

// Turns the window and the texel size into matrices, and a place in a room of the atlas. The room
// must have MARGIN_TEXELS to spare each way.
void gn_cascade_place(cascade *cascade, const light_space *space, rect room);

void gn_cells_fill(cell_grid cells, float depth);

// Makes every cell within `reach` of a marked one complete to the bottom.
void gn_cells_spread(cell_grid cells, int reach);

// Notes that there are receivers in a box in face space.
void gn_cells_mark(cell_grid cells, const cascade *cascade, box bounds);

// Notes that some pixels, of a screen this high, may want the cascade.
void gn_bands_mark(cascade *cascade, rect pixels, int screen_height);

// Whether anything in a box in map space could shade a receiver.
bool gn_cells_need(const float *cells, const cascade *cascade, box bounds);

// Notes that texels of the atlas were emptied, in every cell that reads them.
void gn_cells_forget(cell_grid cells, const cascade *cascade, rect texels);

// Whether they hold the same texels, if they are of one light.
bool gn_cascades_equal(const cascade *a, const cascade *b);
