#include "geometry/cascade.h"

#include <stdint.h>
#include <stdlib.h>

#include "geometry/outline.h"

// A lamp's key runs to minus infinity at the lamp. Stopping at this share of the far distance
// leaves steps of depth that are finer than texels.
static const double MIN_NEAR_TO_FAR = 1e-4;

// A lamp's push is right at one distance and grows beyond it, so that distance is not too near.
static const double MIN_PUSH_TO_FAR = 1.0 / 32;

// Keeps receivers clear of the depths 0 and 1, to which casters outside the window are clamped.
static const double DEPTH_MARGIN = 1.0 / 64;

// The texel, counted from the face's origin, at which the cascade starts.
static double first_texel(double low, double texel) { return floor(low / texel) - GUARD_TEXELS; }

static double texel_count(double low, double high, double texel) {
  return ceil(high / texel) + GUARD_TEXELS - first_texel(low, texel);
}

static void project(cascade *c, const light_space *space) {
  c->depth_per_key = (1 - 2 * DEPTH_MARGIN) / (c->window.high.z - c->window.low.z);
  mat4 turned_from_face = gn_turned_from_plain(c->turn);
  mat4 map_from_turned =
      mat4_scale_offset((vec3){1 / c->texel[0], 1 / c->texel[1], c->depth_per_key},
                        (vec3){-c->first_texel[0], -c->first_texel[1],
                               DEPTH_MARGIN - c->window.low.z * c->depth_per_key});
  c->map_from_face = mat4_multiply(&map_from_turned, &turned_from_face);
  c->map_from_eye = mat4_multiply(&c->map_from_face, &space->faces[c->face].face_from_eye);
}

void gn_cascade_soften(cascade *cascade, const light_space *space, const softness *softness,
                       double most) {
  if (!(softness->size > 0) || box_is_empty(softness->casters)) return;
  box *window = &cascade->window;
  double nearest =
      gn_box_transform(softness->casters, &space->faces[cascade->face].face_from_eye).low.z;
  double reach = cascade->reach = clamp(softness->size * (window->high.z - nearest), 0, most);
  window->low = vec3_sub(window->low, (vec3){reach, reach, 0});
  window->high = vec3_add(window->high, (vec3){reach, reach, 0});
  window->low.z = clamp(nearest, window->low.z - reach / softness->size, window->low.z);
}

void gn_cascade_place(cascade *cascade, const light_space *space, rect room) {
  struct cascade *c = cascade;
  box *window = &c->window;
  double push_distance = 1;
  if (!space->emitter.is_sun) {
    window->low.z = greater(window->low.z, window->high.z / MIN_NEAR_TO_FAR);
    push_distance = greater(-1 / window->low.z, -MIN_PUSH_TO_FAR / window->high.z);
  }
  c->first_texel[0] = first_texel(window->low.x, c->texel[0]);
  c->first_texel[1] = first_texel(window->low.y, c->texel[1]);
  double width = texel_count(window->low.x, window->high.x, c->texel[0]);
  double height = texel_count(window->low.y, window->high.y, c->texel[1]);
  c->atlas = (rect){room.x0, room.y0, room.x0 + (int)lesser(width, rect_width(room)),
                    room.y0 + (int)lesser(height, rect_height(room))};
  project(c, space);
  c->push = c->depth_per_key / push_distance;
}

void gn_cells_fill(cell_grid cells, float depth) {
  for (int y = 0; y < CELLS; y++)
    for (int x = 0; x < CELLS; x++) cells[y][x] = depth;
}

void gn_cells_spread(cell_grid cells, int reach) {
  _Static_assert(CELLS == 64, "A row is a word");
  uint64_t rows[CELLS] = {0};
  for (int y = 0; y < CELLS; y++) {
    for (int x = 0; x < CELLS; x++) rows[y] |= (uint64_t)(cells[y][x] >= 0) << x;
    for (int step = 0; step < reach; step++) rows[y] |= rows[y] << 1 | rows[y] >> 1;
  }
  for (int y = 0; y < CELLS; y++) {
    uint64_t row = 0;
    for (int other = 0; other < CELLS; other++) row |= abs(other - y) <= reach ? rows[other] : 0;
    for (int x = 0; x < CELLS; x++) cells[y][x] = row >> x & 1 ? fmaxf(cells[y][x], 1) : -1;
  }
}

static rect cells_under(const cascade *c, box bounds, double margin_texels) {
  double per_x = (double)CELLS / rect_width(c->atlas),
         per_y = (double)CELLS / rect_height(c->atlas);
  box in_cells = {
      {(bounds.low.x - margin_texels) * per_x, (bounds.low.y - margin_texels) * per_y, 0},
      {(bounds.high.x + margin_texels) * per_x, (bounds.high.y + margin_texels) * per_y, 0}};
  return rect_around(in_cells, CELLS, CELLS);
}

void gn_cells_mark(cell_grid cells, const cascade *cascade, box bounds) {
  bounds.low.z = bounds.high.z;  // A lamp's key has no lower bound, and only the upper matters.
  box in_map = gn_box_transform(bounds, &cascade->map_from_face);
  float depth = (float)greater(in_map.high.z, 0);
  rect under = cells_under(cascade, in_map, 0);
  for (int y = under.y0; y < under.y1; y++)
    for (int x = under.x0; x < under.x1; x++)
      cells[y][x] = depth > cells[y][x] ? depth : cells[y][x];
}

void gn_bands_mark(cascade *cascade, rect pixels, int screen_height) {
  // A multiple of the blocks in which rasterisers work.
  int rows = 16 * ((screen_height - 1) / (16 * SCREEN_BANDS) + 1);
  for (int band = pixels.y0 / rows; band * rows < pixels.y1; band++) {
    rect part = {pixels.x0, (int)greater(pixels.y0, band * rows), pixels.x1,
                 (int)lesser(pixels.y1, (band + 1) * rows)};
    cascade->bands[band] = rect_union(cascade->bands[band], part);
  }
}

static rect cells_that_read(const cascade *c, box bounds) {
  return cells_under(c, bounds, GUARD_TEXELS + c->reach / lesser(c->texel[0], c->texel[1]));
}

bool gn_cells_need(const float *cells, const cascade *cascade, box bounds) {
  float nearest = (float)greater(bounds.low.z, 0);
  if (nearest > 1) return false;
  rect under = cells_that_read(cascade, bounds);
  for (int y = under.y0; y < under.y1; y++)
    for (int x = under.x0; x < under.x1; x++)
      if (cells[y * CELLS + x] >= nearest) return true;
  return false;
}

void gn_cells_forget(cell_grid cells, const cascade *cascade, rect texels) {
  rect own = cascade->atlas;
  rect under = cells_that_read(cascade, (box){{texels.x0 - own.x0, texels.y0 - own.y0, 0},
                                              {texels.x1 - own.x0, texels.y1 - own.y0, 0}});
  for (int y = under.y0; y < under.y1; y++)
    for (int x = under.x0; x < under.x1; x++) cells[y][x] = -1;
}

bool gn_cascades_equal(const cascade *a, const cascade *b) {
  return a->face == b->face && a->reach == b->reach &&
         gn_mat4_equal(&a->map_from_face, &b->map_from_face) && a->atlas.x0 == b->atlas.x0 &&
         a->atlas.y0 == b->atlas.y0 && a->atlas.x1 == b->atlas.x1 && a->atlas.y1 == b->atlas.y1;
}
