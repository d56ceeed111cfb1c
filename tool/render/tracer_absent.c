// Stands in for tracer_embree.c in a build without Embree. No tracer is ever made.
#include "common/messages.h"
#include "render/tracer.h"

// NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter)
#pragma GCC diagnostic ignored "-Wunused-parameter"

tracer *tracer_create(const model *model, place origin) {
  complain("this build has no ray tracer for the reference; install libembree-dev and build again");
  return NULL;
}

void tracer_destroy(tracer *tracer) {}

bool tracer_find(const tracer *tracer, ray ray, float begin, float end, hit *out) { return false; }
vec3s tracer_transmit(const tracer *tracer, ray ray, float end, bool careful) {
  return glms_vec3_one();
}
// NOLINTEND(misc-unused-parameters,readability-non-const-parameter)
