// Reading broad maps: the table and the textures of lookup.part.glsl.
#pragma once

#include "shadow/broad/broad.h"

// A row of the table, which is a light's or a map's. lookup.part.glsl says what each texel holds.
enum { ROW_TEXELS = 8 };
typedef struct lookup_row {
  float texels[ROW_TEXELS][4];
} lookup_row;

#define LOOKUP_TEXTURES "gn_table", "gn_maps", "gn_page_index", "gn_pages"

typedef struct lookup {
  device *device;
  broad_maps *broad;
  const scene *scene;
  view *view;
} lookup;

// Fills the view's table for these lights, in this order.
bool gn_write_lookup_table(lookup lookup, const gn_light *lights, size_t count);

// On GN_LOOKUP_TEXTURE_UNITS units from the first.
void gn_bind_lookup_textures(lookup lookup, int first_unit);

bool gn_draw_broad_mask(const job *job, broad_maps *broad);
bool gn_draw_broad_debug(const job *job, broad_maps *broad, gn_debug what);
