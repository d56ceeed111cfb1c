// The host's own renderer: a camera that looks straight down at a white floor, y = 0. Above the
// floor is a square roof, which casts but is not drawn.
#pragma once

#include <gnomon/gnomon.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { SIDE = 128, EYE_HEIGHT = 6, ROOF_HEIGHT = 1 };

extern const float SQUARE[6][3];  // From -1 to 1 in x and z.
extern const float VIEW_FROM_WORLD[16], CLIP_FROM_VIEW[16];
extern const float WORLD_FROM_FLOOR[16], WORLD_FROM_ROOF[16];

typedef enum shading {
  SHADE_WHITE,
  SHADE_BY_MASK,
  SHADE_BY_LOOKUP,
  SHADE_AS_CASTER,
  SHADING_COUNT
} shading;

typedef struct stage {
  gn_loader get_proc;  // NULL if there is no GL.
  uint32_t depth_texture;
} stage;

stage stage_open(void);

// Draws the floor with no shadow, and its depth.
void stage_begin_frame(void);

uint32_t stage_program(shading shading);
void stage_draw_floor(shading shading);
void stage_cast_square(void *user, const gn_caster_pass *pass);

void stage_shade_by_mask(const gn_mask *mask);
void stage_shade_by_stencil(void);

// False if GL has reported an error.
bool stage_read(uint8_t pixels[SIDE][SIDE][4]);

void stage_floor_at(int column, int row, double *x, double *z);

#ifdef __cplusplus
}
#endif
