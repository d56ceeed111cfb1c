#include "technique/volume/silhouettes.h"

#include <string.h>

#include "base/diagnostics.h"
#include "scene/culling.h"

typedef struct listing {
  const volume_source *source;
  light_space space;
  volume_list *list;
} listing;

static overlap may_be_seen(const void *user, box bounds) {
  const listing *l = user;
  bool may =
      gn_light_space_reaches(&l->space, box_center(bounds), vec3_length(box_size(bounds)) / 2) &&
      gn_volume_meets_frustum(l->source->camera, light_space_point(&l->space), bounds);
  return may ? OVERLAP_PART : OVERLAP_NONE;
}

static overlap meets_near_plane(const void *user, box bounds) {
  const listing *l = user;
  return gn_volume_meets_near_plane(l->source->camera, light_space_point(&l->space), bounds)
             ? OVERLAP_PART
             : OVERLAP_NONE;
}

static bool stop(void *user, uint32_t first, uint32_t count) {
  (void)user, (void)first, (void)count;
  return false;
}

// Z-pass counts from the near plane, so it is wrong for a volume that meets that.
static bool needs_z_fail(const listing *l, const caster *caster, box bounds) {
  gn_volume_method method = l->source->light->volume_method;
  culling_query query = {l->source->camera->eye, mat4_identity(), meets_near_plane, l};
  if (method != GN_VOLUME_AUTO) return method == GN_VOLUME_Z_FAIL;
  return meets_near_plane(l, bounds) && !gn_cull_clusters(caster, &query, stop, NULL);
}

// In the world, so that the answer does not depend on where the camera is.
void gn_caster_face_light(const emitter *light, const caster *caster) {
  mesh *mesh = caster_posed(caster);
  gn_face_light(&mesh->shape, &mesh->adjacency, &caster->world_from_mesh,
                emitter_point(light, (vec3){0}));
}

static bool find_edges(const volume_source *source, const caster *caster, silhouette *out) {
  mesh *mesh = caster_posed(caster);
  if (!caster_prepare_posed(source->host, caster) || !gn_mesh_prepare_adjacency(source->host, mesh))
    return false;
  gn_caster_face_light(&source->light->emitter, caster);
  source->stats->silhouettes++;
  return gn_find_silhouette(source->host, &mesh->adjacency, out);
}

static bool fill_volume(const volume_source *source, volume_list *list, volume *v) {
  struct cached_run fresh = {0}, *run = &fresh;
  silhouette *edges = &list->dynamic_edges;
  if (v->caster->group == &source->casters->groups[STATIC_GROUP]) {
    run = &source->cache->runs.items[v->caster->slot];
    edges = &source->cache->edges;
  }
  if (!run->end_plus_one) {
    run->first = edges->count;
    if (!find_edges(source, v->caster, edges)) return false;
    run->end_plus_one = edges->count + 1;
  }
  *v = (volume){v->caster, v->is_z_fail, edges, run->first, run->end_plus_one - 1 - run->first};
  return true;
}

static bool refresh_cache(const volume_source *source) {
  silhouette_cache *cache = source->cache;
  size_t count = source->casters->groups[STATIC_GROUP].members.count;
  if (cache->static_version == source->casters->static_version &&
      emitters_coincide(&cache->emitter, &source->light->emitter))
    return true;
  if (!RESERVE(source->host, cache->runs, count)) return false;
  if (count) memset(cache->runs.items, 0, count * sizeof *cache->runs.items);
  cache->edges.count = 0;
  cache->emitter = source->light->emitter;
  cache->static_version = source->casters->static_version;
  return true;
}

// A loop needs three edges to go once round a point.
static size_t bound_layers(const volume *v) {
  size_t sides = 0;
  for (size_t i = v->first; i < v->first + v->count; i++) sides += v->edges->items[i].weight;
  return sides / 3 + 1;
}

static bool add_volume(void *user, const caster *caster, box bounds) {
  const listing *l = user;
  const volume_source *source = l->source;
  if (caster->mesh->cutout && !source->cache->has_warned) {
    gn_report(source->host, GN_WARNING_CUT_OUT_IGNORED,
              "Shadow volumes cast a cut-out's whole triangles");
    source->cache->has_warned = true;
  }
  volume v = {caster, needs_z_fail(l, caster, bounds)};
  if (!fill_volume(source, l->list, &v)) return false;
  l->list->most_layers += bound_layers(&v);
  ++*(v.is_z_fail ? &source->stats->z_fail_volumes : &source->stats->z_pass_volumes);
  return APPEND(source->host, l->list->volumes, v);
}

bool gn_list_volumes(const volume_source *source, volume_list *out) {
  vec3 eye = source->camera->eye;
  listing listing = {source, gn_light_space(&source->light->emitter, eye, 1), out};
  culling_query query = {eye,      mat4_identity(),          may_be_seen,
                         &listing, source->light->group_bit, OPAQUE_GROUPS};
  out->volumes.count = out->dynamic_edges.count = out->most_layers = 0;
  return refresh_cache(source) && gn_cull_casters(source->casters, &query, add_volume, &listing);
}

void gn_silhouette_cache_destroy(host *host, silhouette_cache *cache) {
  gn_free(host, cache->runs.items);
  gn_free(host, cache->edges.items);
}
