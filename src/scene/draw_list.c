#include "scene/draw_list.h"

// Skipping fewer triangles than this does not pay for the draw call that it adds.
enum { TRIANGLES_PER_DRAW = 256 };

// Past this many, a mesh's casters are drawn whole, so that draw calls do not grow with instances.
enum { MAX_TRIMMED_PER_MESH = 32 };

// Among more casters than this, so few would save too little to be worth finding.
enum { MAX_CASTERS_TO_TRIM = 8 * MAX_TRIMMED_PER_MESH };

typedef struct culler {
  host *host;
  const sieve *sieve;
  draw_list *list;
} culler;

static bool keeps(const sieve *sieve, const compact_box *bounds, const mat4 *space_from_local) {
  box seen = gn_box_transform(box_from_compact(bounds), space_from_local);
  return !box_is_empty(seen) && sieve->keeps(sieve->user, seen);
}

static mat4 space_from_mesh(const sieve *sieve, const caster *caster) {
  mat4 eye_from_mesh = caster_eye_from_mesh(caster, sieve->eye);
  return mat4_multiply(&sieve->space_from_eye, &eye_from_mesh);
}

// A mesh's `bucket` is believed only if the bucket names the mesh, so it never needs clearing.
static bool add_to_bucket(const culler *c, const caster *caster) {
  draw_list *list = c->list;
  mesh *mesh = caster->mesh;
  if (mesh->bucket >= list->buckets.count || list->buckets.items[mesh->bucket].mesh != mesh) {
    mesh->bucket = list->buckets.count;
    if (!APPEND(c->host, list->buckets, ((struct bucket){mesh, 0}))) return false;
  }
  struct bucket *bucket = &list->buckets.items[mesh->bucket];
  if (!APPEND(c->host, list->found, ((struct found_caster){caster, bucket->first}))) return false;
  bucket->first = list->found.count;
  bucket->count++;
  return true;
}

static bool is_left_out(const sieve *sieve, const caster *caster) {
  return caster == sieve->except || caster->ignored_lights & sieve->light_bit ||
         (caster->mesh->draw && !sieve->keeps_host_drawn);
}

static bool try_caster(const culler *c, const caster *caster) {
  if (!caster || is_left_out(c->sieve, caster)) return true;
  mat4 matrix = space_from_mesh(c->sieve, caster);
  return !keeps(c->sieve, &caster->mesh->shape.clusters.items[0].bounds, &matrix) ||
         add_to_bucket(c, caster);
}

static bool find_casters(const culler *c, const caster_group *group) {
  mat4 eye_from_tree = mat4_scale_offset((vec3){1, 1, 1}, vec3_sub(group->origin, c->sieve->eye));
  mat4 space_from_tree = mat4_multiply(&c->sieve->space_from_eye, &eye_from_tree);
  for (size_t i = 0; i < group->tree.count;) {
    const tree_node *node = &group->tree.items[i];
    bool is_leaf = tree_is_leaf(&group->tree, i);
    if (is_leaf && !try_caster(c, group_member_at(group, i))) return false;
    i = is_leaf || keeps(c->sieve, &node->bounds, &space_from_tree) ? i + 1 : node->skip;
  }
  return true;
}

// Extends the caster's last batch over a short gap, or starts another.
static bool add_cluster(const culler *c, const mesh *mesh, size_t first_batch,
                        const tree_node *cluster) {
  draw_list *list = c->list;
  if (list->batches.count > first_batch) {
    batch *last = &list->batches.items[list->batches.count - 1];
    if (cluster->first - last->first_triangle - last->triangle_count < TRIANGLES_PER_DRAW) {
      last->triangle_count = cluster->first + cluster->count - last->first_triangle;
      return true;
    }
  }
  batch next = {mesh, list->casters.count, 1, cluster->first, cluster->count};
  return APPEND(c->host, list->batches, next);
}

static bool add_clusters(const culler *c, const caster *caster) {
  const tree *clusters = &caster->mesh->shape.clusters;
  mat4 matrix = space_from_mesh(c->sieve, caster);
  size_t first_batch = c->list->batches.count;
  for (size_t i = 0; i < clusters->count;) {
    const tree_node *node = &clusters->items[i];
    bool kept = keeps(c->sieve, &node->bounds, &matrix);
    if (kept && tree_is_leaf(clusters, i) && !add_cluster(c, caster->mesh, first_batch, node))
      return false;
    i = kept ? i + 1 : node->skip;
  }
  return true;
}

// Gives the caster batches of its own, if that is cheaper than drawing all of it with the others.
static bool try_trimming(const culler *c, const caster *caster, bool *trimmed) {
  draw_list *list = c->list;
  size_t first_batch = list->batches.count, cost = 0;
  if (!add_clusters(c, caster)) return false;
  for (size_t i = first_batch; i < list->batches.count; i++)
    cost += list->batches.items[i].triangle_count + TRIANGLES_PER_DRAW;
  *trimmed = cost < caster->mesh->shape.triangle_count;
  if (!*trimmed) list->batches.count = first_batch;
  return !*trimmed || APPEND(c->host, list->casters, caster);
}

static bool batch_bucket(const culler *c, const struct bucket *bucket) {
  draw_list *list = c->list;
  uint32_t triangles = bucket->mesh->shape.triangle_count;
  bool may_pay = triangles > 2 * TRIANGLES_PER_DRAW && bucket->count <= MAX_CASTERS_TO_TRIM;
  int trims_left = may_pay ? MAX_TRIMMED_PER_MESH : 0;
  for (size_t link = bucket->first; link && trims_left; link = list->found.items[link - 1].next) {
    bool trimmed = false;
    if (!try_trimming(c, list->found.items[link - 1].caster, &trimmed)) return false;
    if (trimmed) list->found.items[link - 1].caster = NULL;
    trims_left -= trimmed;
  }
  batch whole = {bucket->mesh, list->casters.count, 0, 0, triangles};
  for (size_t link = bucket->first; link; link = list->found.items[link - 1].next) {
    const caster *caster = list->found.items[link - 1].caster;
    if (caster && !APPEND(c->host, list->casters, caster)) return false;
  }
  whole.caster_count = list->casters.count - whole.first_caster;
  return !whole.caster_count || APPEND(c->host, list->batches, whole);
}

bool gn_draw_list_find(host *host, const caster_set *set, const sieve *sieve, draw_list *list) {
  culler c = {host, sieve, list};
  list->casters.count = list->batches.count = list->found.count = list->buckets.count = 0;
  for (int i = 0; i < GROUP_COUNT; i++)
    if (!(sieve->skipped_groups >> i & 1) && !find_casters(&c, &set->groups[i])) return false;
  return true;
}

bool gn_draw_list_build(host *host, const caster_set *set, const sieve *sieve, draw_list *list) {
  culler c = {host, sieve, list};
  if (!gn_draw_list_find(host, set, sieve, list)) return false;
  FOR_EACH (const struct bucket, bucket, list->buckets)
    if (!batch_bucket(&c, bucket)) return false;
  return true;
}

void gn_draw_list_destroy(host *host, draw_list *list) {
  gn_free(host, list->casters.items);
  gn_free(host, list->batches.items);
  gn_free(host, list->found.items);
  gn_free(host, list->buckets.items);
}
