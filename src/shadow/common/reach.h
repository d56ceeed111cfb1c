// Where a light can reach, casters aside: its cone, its range, and the surfaces that face it.
#pragma once

#include "shadow/technique.h"

// The first options of every program that includes surface.glsl and light.glsl.
enum { OPTION_HAS_NORMALS = 1, OPTION_HARD = 2, FIRST_RESOLVE_OPTION = 4 };
#define RESOLVE_OPTIONS "HAS_NORMALS", "HARD"

unsigned gn_resolve_options(const job *job);

// Binds the Light block of light.glsl.
bool gn_light_bind(const job *job);

// Whether a cone or a range can leave pixels out.
bool gn_light_is_bounded(const light *light);

// Answers the pixels that are not done, as if nothing shaded them.
bool gn_draw_unshaded(const job *job);

// Counts the pixels that the light reaches and that are not done, into an occlusion query.
bool gn_count_unanswered(const job *job, GLuint query);
