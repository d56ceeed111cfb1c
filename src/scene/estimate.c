#include "scene/estimate.h"

#include "scene/pick.h"

enum {
  MAX_TESTS = 1 << 19,
  CORNER_STRIDE = 4099,  // A prime above the number of corners, so that rays scatter over them all.
};

// A tile's surfaces are taken to lie between the depths at its corners.
static void add_to_tiles(const tile_grid *grid, tile *tiles, int x, int y, float z) {
  for (int i = 0; i < 4; i++) {
    int column = x - i % 2, row = y - i / 2;
    if (column < 0 || row < 0 || column >= grid->columns || row >= grid->rows) continue;
    tile *t = &tiles[row * grid->columns + column];
    t->far_low = fminf(t->far_low, z);
    t->far_high = fmaxf(t->far_high, z);
  }
}

tile_grid gn_estimate_tiles(const caster_set *casters, const camera *camera,
                            tile tiles[MAX_ESTIMATED_TILES]) {
  tile_grid grid = gn_tile_grid(camera, MAX_ESTIMATED_TILES);
  grid.tiles = tiles;
  for (int i = 0; i < grid.columns * grid.rows; i++) tiles[i] = (tile){2, -1, 2, -1};
  int across = grid.columns + 1, corners = across * (grid.rows + 1);
  pick pick = {.tests_left = MAX_TESTS};
  for (int i = 0; i < corners && pick.tests_left > 0; i++) {
    int corner = i * CORNER_STRIDE % corners, x = corner % across, y = corner / across;
    double z = gn_pick_on_screen(casters, camera, x * grid.tile_size, y * grid.tile_size, &pick);
    if (z > 0) add_to_tiles(&grid, tiles, x, y, (float)z);
  }
  return grid;
}
