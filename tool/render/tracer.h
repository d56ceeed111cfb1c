// Rays against the model, by Embree. Positions are relative to an origin that the tracer is given.
#pragma once

#include "render/lens.h"

typedef struct tracer tracer;

// NULL after a complaint, as in a build without Embree.
tracer *tracer_create(const model *model, place origin);
void tracer_destroy(tracer *tracer);

// The first surface between `begin` and `end` times the ray's length, with its unit normal.
bool tracer_find(const tracer *tracer, ray ray, float begin, float end, float *distance,
                 vec3s *normal);

bool tracer_is_blocked(const tracer *tracer, ray ray, float end);
