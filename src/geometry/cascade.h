// A cascade is one shadow map: a window on a face of the light, and a place for it in the atlas.
#pragma once

#include "geometry/light_space.h"

enum {
  MAX_CASCADES = 24,
  CELLS = 64,         // A cascade is divided into CELLS x CELLS cells, for culling.
  SCREEN_BANDS = 16,
  GUARD_TEXELS = 20,  // How far from its own place a pixel may read. The shaders keep to it.
};

// For each cell, the depth down to which the map is complete: casters beyond it may be left out.
// It is negative where nothing is drawn.
typedef float cell_grid[CELLS][CELLS];

typedef struct cascade {
  int face;
  box window;         // In face space: what the cascade has to cover.
  double texel[2];    // A texel's size in u and v.
  double first_texel[2];  // Its corner, in texels from the origin of face space.
  mat4 map_from_eye;  // To texels from the cascade's corner, and depth from 0 to 1.
  double depth_per_key;
  double push;        // What to add to map z, before the division, to go a world unit deeper.
  rect atlas;
  rect bands[SCREEN_BANDS];  // The pixels that may want it, in each band of rows.
} cascade;

// Cascades in the order that pixels try them: finer before coarser.
typedef struct cascade_plan {
  cascade cascades[MAX_CASCADES];
  cell_grid cells[MAX_CASCADES];
  int count;
} cascade_plan;

// Turns each cascade's window and texel size into its matrix and its place in a square atlas.
// False if they do not fit.
bool gn_cascades_place(cascade_plan *plan, const light_space *space, int atlas_size);

void gn_cells_fill(cell_grid cells, float depth);

// Notes that there are receivers in a box in face space.
void gn_cells_mark(cell_grid cells, const cascade *cascade, box bounds);

// Notes that some pixels, of a screen this high, may want the cascade.
void gn_bands_mark(cascade *cascade, rect pixels, int screen_height);

// Whether anything in a box in map space could shade a receiver.
bool gn_cells_need(const cascade_plan *plan, int index, box bounds);
