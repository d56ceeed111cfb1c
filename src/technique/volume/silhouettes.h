// The casters whose volumes a frame needs, with their silhouettes.
#pragma once

#include "geometry/volume_bounds.h"
#include "scene/scene.h"

// Static casters' silhouettes for one light, each found when it is first needed and kept until the
// light moves. Starts as all zeros.
typedef struct silhouette_cache {
  emitter emitter;
  uint64_t static_version;
  ARRAY(struct cached_run {
    size_t first;
    size_t end_plus_one;
  }) runs;  // By the caster's slot.
  silhouette edges;
  bool has_warned;
} silhouette_cache;

// One light and one camera.
typedef struct volume_source {
  host *host;
  const caster_set *casters;
  const camera *camera;
  const light *light;
  silhouette_cache *cache;
  gn_stats *stats;
} volume_source;

typedef struct volume {
  const caster *caster;
  bool is_z_fail;
  const silhouette *edges;
  size_t first, count;
} volume;

// Starts as all zeros.
typedef struct volume_list {
  ARRAY(volume) volumes;
  silhouette dynamic_edges;
  size_t most_layers;  // That can lie over any one point.
} volume_list;

bool gn_list_volumes(const volume_source *source, volume_list *out);

// Fills the `facing` of the caster's mesh.
void gn_caster_face_light(const emitter *light, const caster *caster);

void gn_silhouette_cache_destroy(host *host, silhouette_cache *cache);
