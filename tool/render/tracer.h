// Rays against the model, by Embree. Positions are relative to an origin that the tracer is given.
#pragma once

#include "render/lens.h"

typedef struct tracer tracer;

// NULL after a complaint, as in a build without Embree.
tracer *tracer_create(const model *model, place origin);
void tracer_destroy(tracer *tracer);

typedef struct hit {
  float distance;  // In lengths of the ray.
  vec3s normal;    // Of unit length.
  int instance;
  float bend;      // The most that a shading normal is turned from it, as a sine.
  float rounding;  // How far floats may misplace the triangle. The rest was worked out in doubles.
} hit;

// The first opaque surface between `begin` and `end` times the ray's length.
bool tracer_find(const tracer *tracer, ray ray, float begin, float end, hit *out);

// The red, green and blue that get through.
// A ray that starts nearer to a triangle than its rounding must be `careful`, which is slower.
vec3s tracer_transmit(const tracer *tracer, ray ray, float end, bool careful);
