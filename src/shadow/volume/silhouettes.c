#include "shadow/volume/silhouettes.h"

#include <string.h>

#include "base/diagnostics.h"
#include "shadow/common/caster_pass.h"

static bool may_be_seen(const void *user, box bounds) {
  const job *job = user;
  return gn_light_space_reaches(&job->space, box_center(bounds),
                                vec3_length(box_size(bounds)) / 2) &&
         gn_volume_meets_frustum(&job->frame->camera, light_space_point(&job->space), bounds);
}

static bool meets_near_plane(const job *job, const caster *caster, const mat4 *eye_from_mesh) {
  const tree *clusters = &caster->mesh->shape.clusters;
  for (size_t i = 0; i < clusters->count;) {
    box bounds = gn_box_transform(box_from_compact(&clusters->items[i].bounds), eye_from_mesh);
    bool meets =
        gn_volume_meets_near_plane(&job->frame->camera, light_space_point(&job->space), bounds);
    if (meets && tree_is_leaf(clusters, i)) return true;
    i = meets ? i + 1 : clusters->items[i].skip;
  }
  return false;
}

static volume_kind choose_kind(const job *job, const sight *sight, const caster *caster) {
  const camera *camera = &job->frame->camera;
  mat4 eye_from_mesh = caster_eye_from_mesh(caster, camera->eye);
  gn_volume_method method = job->light->volume_method;
  if (method == GN_VOLUME_Z_FAIL ||
      (method == GN_VOLUME_AUTO && meets_near_plane(job, caster, &eye_from_mesh)))
    return Z_FAIL;
  box bounds = gn_box_transform(shape_bounds(&caster->mesh->shape), &eye_from_mesh);
  vec3 corners[8];
  for (int i = 0; i < 8; i++) corners[i] = box_corner(bounds, i);
  bool is_in_sight =
      !sight || gn_volume_is_in_sight(sight, camera, light_space_point(&job->space), corners, 8);
  return is_in_sight ? Z_PASS : Z_PASS_HIDDEN;
}

// In the world, so that the answer does not depend on where the camera is.
void gn_caster_face_light(const job *job, const caster *caster) {
  const emitter *light = &job->light->emitter;
  vec4 point = light->is_sun ? light_space_point(&job->space) : vec4_from(light->position, 1);
  gn_face_light(&caster->mesh->shape, &caster->mesh->adjacency, &caster->world_from_mesh, point);
}

static bool find_edges(const job *job, const caster *caster, silhouette *out) {
  if (!gn_mesh_prepare_adjacency(job->device->host, caster->mesh)) return false;
  gn_caster_face_light(job, caster);
  job->stats->silhouettes++;
  return gn_find_silhouette(job->device->host, &caster->mesh->adjacency, out);
}

static bool fill_volume(const job *job, volume_list *list, volume *v) {
  silhouette_cache *cache = job->kept;
  struct cached_run fresh = {0}, *run = &fresh;
  silhouette *edges = &list->moving_edges;
  if (v->caster->group == &job->scene->caster_set.groups[RESTING]) {
    run = &cache->runs.items[v->caster->slot];
    edges = &cache->edges;
  }
  if (!run->end_plus_one) {
    run->first = edges->count;
    if (!find_edges(job, v->caster, edges)) return false;
    run->end_plus_one = edges->count + 1;
  }
  *v = (volume){v->caster, v->kind, edges, run->first, run->end_plus_one - 1 - run->first};
  return true;
}

static bool refresh_cache(const job *job, silhouette_cache *cache) {
  const caster_set *set = &job->scene->caster_set;
  size_t count = set->groups[RESTING].members.count;
  if (cache->resting_version == set->resting_version &&
      emitters_coincide(&cache->emitter, &job->light->emitter))
    return true;
  if (!RESERVE(job->device->host, cache->runs, count)) return false;
  if (count) memset(cache->runs.items, 0, count * sizeof *cache->runs.items);
  cache->edges.count = 0;
  cache->emitter = job->light->emitter;
  cache->resting_version = set->resting_version;
  return true;
}

// A loop needs three edges to go once round a point.
static size_t bound_layers(const volume *v) {
  size_t sides = 0;
  for (size_t i = v->first; i < v->first + v->count; i++) sides += v->edges->items[i].weight;
  return sides / 3 + 1;
}

static bool add_volume(const job *job, const sight *sight, const caster *caster,
                       volume_list *list) {
  host *host = job->device->host;
  silhouette_cache *cache = job->kept;
  if (caster->mesh->cutout && !cache->has_warned) {
    gn_report(host, GN_WARNING_CUT_OUT_IGNORED, "Shadow volumes cast a cut-out's whole triangles");
    cache->has_warned = true;
  }
  volume v = {caster, choose_kind(job, sight, caster)};
  if (!fill_volume(job, list, &v)) return false;
  list->most_layers += bound_layers(&v);
  return APPEND(host, list->volumes, v);
}

bool gn_list_volumes(const job *job, const sight *sight, volume_list *out) {
  draw_list *found = &job->caster_pass->list;
  sieve sieve = job_sieve(job, mat4_identity(), may_be_seen, job);
  out->sight = sight;
  out->volumes.count = out->moving_edges.count = out->most_layers = 0;
  if (!refresh_cache(job, job->kept) ||
      !gn_draw_list_find(job->device->host, &job->scene->caster_set, &sieve, found))
    return false;
  FOR_EACH (const struct found_caster, f, found->found)
    if (!add_volume(job, sight, f->caster, out)) return false;
  return true;
}
