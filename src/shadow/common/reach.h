// Where a light can reach, casters aside: its cone, its range, and the surfaces that face it.
#pragma once

#include "gl/program.h"
#include "shadow/technique.h"

// The first options of every program that includes surface.glsl and light.glsl.
enum {
  OPTION_HAS_NORMALS = 1,
  OPTION_DECODES_NORMALS = 2,
  OPTION_IS_LAMP = 4,
  OPTION_HARD = 8,
  FIRST_RESOLVE_OPTION = 16,
};
#define RESOLVE_OPTIONS "HAS_NORMALS", "DECODES_NORMALS", "IS_LAMP", "HARD"

unsigned gn_resolve_options(const job *job);

// Binds the Light block of light.glsl.
bool gn_light_bind(const job *job);

// Sets the masks of lamps with a range to 0, but for the sky, so that each need then be drawn only
// where it can reach.
bool gn_darken_ranged_masks(device *device, const scene *scene, view *view);

// Lightens a finished mask by the light's transparency.
bool gn_let_light_through(const job *job);

// Answers the pixels outside the cone or the range, so that later passes need not think of them.
bool gn_draw_unreached(const job *job);

// Answers the pixels that are not done, as if nothing shaded them.
bool gn_draw_unshaded(const job *job);
