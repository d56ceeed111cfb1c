// A soft light's pixels are answered roughly, into the draft, and then smoothed into its mask.
#pragma once

#include "shadow/common/reach.h"

// The options that follow RESOLVE_OPTIONS in every program that includes penumbra.glsl.
enum {
  OPTION_SOFT = FIRST_RESOLVE_OPTION,
  OPTION_LOW_QUALITY = OPTION_SOFT << 1,
  OPTION_HIGH_QUALITY = OPTION_SOFT << 2,
  OPTION_BLURRED = OPTION_SOFT << 3,
  FIRST_FILTER_OPTION = OPTION_SOFT << 4,
};
#define FILTER_OPTIONS RESOLVE_OPTIONS, "SOFT", "LOW_QUALITY", "HIGH_QUALITY", "BLURRED"

unsigned gn_filter_options(const job *job);

// The radius on screen of the edges of a light that is not soft.
static inline float filter_pixels(const light *light) {
  return light_is_blurred(light) ? (float)light->filter_width / 2 : 1;
}

// Runs `resolve`, and smooths what it draws if the light is soft.
bool gn_draw_smoothed(const job *job, bool (*resolve)(const struct job *));
