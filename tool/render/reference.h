// Masks by ray tracing on the CPU: slow, and right. They owe nothing to GL or to the library.
#pragma once

#include "render/tracer.h"

enum { REFERENCE_RAYS = 256 };  // For each pixel of a soft light.

// The tracer's origin must be the eye. `seed` varies which points of a soft light are tried.
image reference_mask(const tracer *tracer, const lens *lens, const light *light, int rays,
                     int seed);

// The same in RGBA, whose alpha is the mean.
image reference_colored_mask(const tracer *tracer, const lens *lens, const light *light, int rays,
                             int seed);

// 1 where the light reaches and the surface clearly faces it or, if `counts_backs`, faces away.
// Else 0.
image reference_judged(const tracer *tracer, const lens *lens, const light *light,
                       bool counts_backs);
