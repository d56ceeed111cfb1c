// The casters whose volumes a frame needs, with their silhouettes.
#pragma once

#include "geometry/volume_bounds.h"
#include "shadow/technique.h"

// Resting casters' silhouettes for one light, each found when it is first needed and kept until the
// light moves. Starts as all zeros.
typedef struct silhouette_cache {
  emitter emitter;
  uint64_t resting_version;
  ARRAY(struct cached_run {
    size_t first;
    size_t end_plus_one;
  }) runs;  // By the caster's slot.
  silhouette edges;
  bool has_warned;
} silhouette_cache;

// Z-pass volumes that seem out of sight are drawn only if they are not.
typedef enum volume_kind { Z_FAIL, Z_PASS, Z_PASS_HIDDEN, VOLUME_KINDS } volume_kind;

typedef struct volume {
  const caster *caster;
  volume_kind kind;
  const silhouette *edges;
  size_t first, count;
} volume;

// Starts as all zeros.
typedef struct volume_list {
  ARRAY(volume) volumes;
  const sight *sight;
  silhouette moving_edges;
  size_t most_layers;  // That can lie over any one point.
} volume_list;

// `sight` may be NULL.
bool gn_list_volumes(const job *job, const sight *sight, volume_list *out);

// Fills the `facing` of the caster's mesh.
void gn_caster_face_light(const job *job, const caster *caster);
