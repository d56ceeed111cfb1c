#include "casters/batch.h"

#include <string.h>

// Each kind is one draw.
typedef enum run_kind {
  SOLID,
  TWO_SIDED,
  WITH_MATERIAL,
  POSED,
  POSED_WITH_MATERIAL,
  EDGES,
  KIND_COUNT
} run_kind;

// Solids with fewer triangles than this are not worth a draw that culls their backs.
enum { TRIANGLES_PER_DRAW = 1024 };

// An instance costs as much as this many spare triangles. It has from 4 to 4096.
enum { TRIANGLES_PER_INSTANCE = 24, LEAST_SIZE_BITS = 2, MOST_SIZE_BITS = 12 };

static const uint32_t TURNED_OVER = 1U << 31;

// The attributes of batch.glsl.
typedef struct batch_instance {
  float target_from_mesh[4][4];
  uint32_t first, count, header;
  float rounding, values[2][4];
  texel pose;  // The step from a vertex in the heap to its skinned one; the pose's volume scale.
} batch_instance;

typedef struct batch_run {
  uint32_t caster, first, count;
  run_kind kind;
} batch_run;

typedef struct adding {
  const caster_drawer *drawer;
  const caster_target *target;
  batch_run run;  // The latest caster's, from its first triangle.
} adding;

static batch_instance instance_of(const caster_target *target, const caster *caster) {
  mat4 eye_from_mesh = caster_eye_from_mesh(caster, target->query.eye);
  mat4 target_from_mesh = mat4_multiply(&target->target_from_eye, &eye_from_mesh);
  double rounding = gn_caster_rounding(caster, &eye_from_mesh);
  target_from_mesh.column[3].z += target->push * rounding;
  batch_instance instance = {.rounding = (float)rounding};
  mat4_store(&target_from_mesh, instance.target_from_mesh);
  memcpy(instance.values, target->values, sizeof instance.values);
  return instance;
}

static run_kind kind_of(const adding *a, const caster *caster) {
  const mesh *mesh = caster->mesh;
  if (mesh->cutout || mesh->deviation > 0)
    return caster->pose ? POSED_WITH_MATERIAL : WITH_MATERIAL;
  if (caster->pose) return POSED;
  bool hides_its_back = mesh->shape.is_solid && !a->drawer->scene->sections.count &&
                        box_is_empty(box_intersection(caster->bounds, a->target->viewpoint));
  return hides_its_back ? SOLID : TWO_SIDED;
}

static bool add_run(void *user, uint32_t first, uint32_t count) {
  const adding *a = user;
  batch *batch = a->drawer->batch;
  batch_run run = {a->run.caster, a->run.first + first, count, a->run.kind};
  *(run.kind == EDGES ? &a->target->stats->lines : &a->target->stats->triangles) += count;
  if (!batch->runs.count) batch->stats = a->target->stats;
  return APPEND(a->drawer->gpu->host, batch->runs, run);
}

static bool begin_caster(adding *a, batch_instance instance, uint32_t first, run_kind kind) {
  batch *batch = a->drawer->batch;
  a->run = (batch_run){(uint32_t)batch->casters.count, first, 0, kind};
  return APPEND(a->drawer->gpu->host, batch->casters, instance);
}

// In the mesh's own units, by the direction in which the caster shrinks it most.
static double thickness_in_mesh(const caster_target *target, const caster *caster) {
  const mat4 *m = &caster->world_from_mesh;
  double largest_face = 0, thickness = target->thickness;
  for (int i = 0; i < 3; i++)
    largest_face =
        greater(largest_face,
                vec3_length(vec3_cross(vec4_xyz(m->column[i]), vec4_xyz(m->column[(i + 1) % 3]))));
  if (!box_is_empty(target->viewpoint))
    thickness *= vec3_length(vec3_sub(box_center(caster->bounds), box_center(target->viewpoint))) +
                 vec3_length(box_size(caster->bounds)) / 2;
  return thickness * largest_face / fabs(mat4_volume_scale(m));
}

static bool add_thin_edges(adding *a, const caster *caster, batch_instance instance) {
  const placed_mesh *placed = heap_find(a->drawer->heap, caster->mesh);
  uint32_t count = gn_count_thin_edges(&placed->thin_edges, thickness_in_mesh(a->target, caster));
  memcpy(instance.values[0], a->target->edge_values, sizeof *instance.values);
  return !count || (begin_caster(a, instance, 2 * placed->blocks[PART_EDGES].first, EDGES) &&
                    add_run(a, 0, count));
}

static bool add_caster(void *user, const caster *caster, box bounds) {
  adding *a = user;
  const caster_target *target = a->target;
  if (target->wants && !target->wants(target->query.user, caster, bounds)) return true;
  const placed_mesh *placed = heap_find(a->drawer->heap, caster->mesh);
  batch_instance instance = instance_of(target, caster);
  instance.header = placed->blocks[PART_SHAPE].first;
  if (caster->pose)
    instance.pose = (texel){{{caster->pose->first_vertex - first_vertex_of(caster->mesh, placed)},
                             {.number = (float)caster->pose->volume_scale}}};
  if (target->orientation * mat4_volume_scale(&caster->world_from_mesh) < 0)
    instance.count = TURNED_OVER;
  return begin_caster(a, instance, gn_first_triangle(caster->mesh, placed), kind_of(a, caster)) &&
         gn_cull_clusters(caster, &target->query, add_run, a) &&
         (!(target->thickness > 0) || caster->pose || add_thin_edges(a, caster, instance));
}

// As two mat3x4s, in the target's space.
static stream_span stream_sections(gpu *gpu, const scene *scene, vec3 eye,
                                   const mat4 *space_from_eye) {
  const sections *sections = &scene->sections;
  if (!sections->count) return (stream_span){0};
  mat4 for_planes = gn_mat4_inverse(space_from_eye);
  for_planes = gn_mat4_transpose(&for_planes);
  float block[MAX_SECTIONS][4] = {{0}};
  for (int i = 0; i < sections->count; i++)
    vec4_store(mat4_apply(&for_planes, plane_from_origin(sections->planes[i], eye)), block[i]);
  return STREAM_BLOCK(gpu, block);
}

void gn_batch_add(const caster_drawer *drawer, const caster_target *target) {
  drawer->batch->sections =
      stream_sections(drawer->gpu, drawer->scene, target->query.eye, &target->target_from_eye);
  culling_query query = target->query;
  query.groups &= OPAQUE_GROUPS;
  gpu_require(drawer->gpu, gn_cull_casters(&drawer->scene->caster_set, &query, add_caster,
                                           &(adding){drawer, target}));
}

// ---- Drawing ------------------------------------------------------------------------------------

static size_t count_instances(const batch *batch, run_kind kind, int size_bits) {
  size_t instances = 0;
  FOR_EACH (const batch_run, run, batch->runs)
    if (run->kind == kind) instances += ((run->count - 1) >> size_bits) + 1;
  return instances;
}

// Small instances waste no vertices on short runs, and large ones need fewer attributes.
static int choose_size_bits(const batch *batch, run_kind kind) {
  size_t least = SIZE_MAX;
  for (int bits = LEAST_SIZE_BITS; bits <= MOST_SIZE_BITS; bits++) {
    size_t cost =
        count_instances(batch, kind, bits) * (((size_t)1 << bits) + TRIANGLES_PER_INSTANCE);
    if (cost >= least) return bits - 1;
    least = cost;
  }
  return MOST_SIZE_BITS;
}

static void cut_into_instances(const batch *batch, run_kind kind, uint32_t size,
                               batch_instance *out) {
  FOR_EACH (const batch_run, run, batch->runs) {
    for (uint32_t done = 0; run->kind == kind && done < run->count; done += size, out++) {
      *out = batch->casters.items[run->caster];
      out->first = run->first + done;
      out->count |= run->count - done < size ? run->count - done : size;
    }
  }
}

static void draw_kind(const caster_drawer *drawer, draw draw, run_kind kind) {
  const unsigned options[KIND_COUNT] = {[WITH_MATERIAL] = OPTION_HAS_MATERIAL,
                                        [POSED] = OPTION_POSED,
                                        [POSED_WITH_MATERIAL] = OPTION_POSED | OPTION_HAS_MATERIAL,
                                        [EDGES] = OPTION_LINES};
  const batch *batch = drawer->batch;
  int bits = choose_size_bits(batch, kind);
  size_t count = count_instances(batch, kind, bits);
  if (!count) return;
  batch_instance *instances =
      gn_stream_allocate(drawer->gpu, count * sizeof *instances, &draw.attributes);
  if (instances) cut_into_instances(batch, kind, 1U << bits, instances);
  draw.pipeline.options |= options[kind] | (drawer->scene->sections.count ? OPTION_SECTIONED : 0U);
  draw.pipeline.culls_back_faces = kind == SOLID;
  draw.pipeline.draws_lines = kind == EDGES;
  draw.textures[0] = &drawer->heap->texels;
  draw.textures[1] = draw.pipeline.options & OPTION_POSED ? drawer->skinned : NULL;
  draw.blocks[BLOCK_PASS] = batch->sections;
  draw.attribute_count = sizeof *instances / sizeof(texel);
  draw.vertex_count = (kind == EDGES ? 2U : 3U) << bits;
  draw.instance_count = (uint32_t)count;
  gn_record_draw(drawer->gpu, &draw);
  batch->stats->draws++;
}

void gn_batch_draw_edges(const caster_drawer *drawer, const draw *style, rect viewport) {
  draw draw = *style;
  draw.viewport = viewport;
  draw_kind(drawer, draw, EDGES);
  FOR_EACH (batch_run, run, drawer->batch->runs)
    if (run->kind == EDGES) run->kind = KIND_COUNT;
}

void gn_batch_draw(const caster_drawer *drawer, const draw *style) {
  batch *batch = drawer->batch;
  if (count_instances(batch, SOLID, 0) < TRIANGLES_PER_DRAW)
    FOR_EACH (batch_run, run, batch->runs)
      if (run->kind == SOLID) run->kind = TWO_SIDED;
  for (int kind = 0; kind < KIND_COUNT; kind++) draw_kind(drawer, *style, (run_kind)kind);
  batch->runs.count = batch->casters.count = 0;
}

// ---- Casters that the host draws ----------------------------------------------------------------

typedef struct calling {
  gpu *gpu;
  const caster_target *target;
  draw draw;
  gn_caster_pass pass;
} calling;

static bool call_host(void *user, const caster *caster, box bounds) {
  (void)bounds;
  calling *c = user;
  gn_caster_pass pass = c->pass;
  batch_instance instance = instance_of(c->target, caster);
  memcpy(pass.clip_from_mesh, instance.target_from_mesh, sizeof pass.clip_from_mesh);
  c->draw.callback = caster->mesh->draw;
  c->draw.user = caster->mesh->user;
  c->draw.callback_pass = STREAM_BLOCK(c->gpu, pass);
  gn_record_draw(c->gpu, &c->draw);
  c->target->stats->draws++;
  c->target->stats->callbacks++;
  return true;
}

void gn_draw_host_casters(const caster_drawer *drawer, const caster_target *target,
                          const draw *style, gn_caster_pass pass) {
  culling_query query = target->query;
  query.groups &= 1U << CALLBACK_GROUP;
  gn_cull_casters(&drawer->scene->caster_set, &query, call_host,
                  &(calling){drawer->gpu, target, *style, pass});
}

void gn_batch_destroy(host *host, batch *batch) {
  gn_free(host, batch->casters.items);
  gn_free(host, batch->runs.items);
}
