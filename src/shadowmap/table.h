// Describes a light and its maps to the shaders, in texels of four floats. A mask's shader has its
// own light's table as a uniform block, and gn_shadow has all of them in a texture. light.glsl,
// maps.glsl and pages.glsl read them.
#pragma once

#include "geometry/page_levels.h"
#include "shadowmap/light_maps.h"

enum { LIGHT_TEXELS = 14, MAP_TEXELS = 9, CELL_TEXELS = sizeof(cell_mask) / sizeof(texel) };

// The most that one light takes, as table.glsl declares it.
enum { TABLE_TEXELS = 640 };

typedef texel face_texels[FACE_TEXELS];

// Where a light's virtual map is. All zeros for none.
typedef struct paged_faces {
  int face_count, levels;
  int slot;  // In the view's index of pages.
  double texel_pixels;
  face_texels faces[MAX_FACES];
} paged_faces;

typedef struct table_source {
  const light_plan *plan;
  const map_set *fitted, *stable;  // These three may be NULL.
  const paged_faces *pages;
  const frame *frame;
  box casters;            // Camera-relative.
  uint32_t glass_header;  // In the view's glass array; 0 if the scene has no glass.
} table_source;

// How many texels follow the light's own.
size_t gn_count_table_texels(const table_source *source);

// Writes the light's own texels, and the rest from `first` on.
void gn_write_table(const table_source *source, texel *table, size_t own, size_t first);

// The Light block of table.glsl.
stream_span gn_stream_table(gpu *gpu, const table_source *source);

// Its mask's draws are at this depth, which falls from each channel to the next. So the pixels that
// one light has marked as done are still open to the next, with no clear between.
static inline double mask_depth(int mask) { return 0.8 - 0.2 * (mask % MASKS_PER_LAYER); }

static inline texel texel_from(vec4 v) {
  return (texel){{{.number = (float)v.x},
                  {.number = (float)v.y},
                  {.number = (float)v.z},
                  {.number = (float)v.w}}};
}
