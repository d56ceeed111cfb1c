#include "shadow/common/small_meshes.h"

#include <string.h>

// Fewer draws than this are not worth the texture, or the vertices that pulling cannot share.
enum { MANY_MESHES = 64 };

// A mesh is filled up to the next of these sizes, each twice the last. The first is as in
// caster.glsl.
enum { LEAST_TRIANGLES = 4, SIZES = 8, MOST_TRIANGLES = LEAST_TRIANGLES << (SIZES - 1) };

// Batches merge if they agree in size, in the face that is culled, and in having thin edges.
enum { CULLINGS = 3, KINDS = SIZES * CULLINGS * 2, NOT_MERGED = KINDS };

static bool is_small(const mesh *mesh) {
  return mesh->shape.triangle_count <= MOST_TRIANGLES && !mesh->cutout && !mesh->draw &&
         mesh->deviation == 0;
}

static int size_of(const mesh *mesh) {
  int size = 0;
  while ((uint32_t)LEAST_TRIANGLES << size < mesh->shape.triangle_count) size++;
  return size;
}

static size_t count_texels(const mesh *mesh) {
  return is_small(mesh) ? (size_t)3 * LEAST_TRIANGLES << size_of(mesh) : 0;
}

static void pack(mesh *mesh, texel *out) {
  const shape *shape = &mesh->shape;
  for (size_t i = 0, count = count_texels(mesh); i < count; i++) {
    uint32_t vertex = i / 3 < shape->triangle_count ? shape->triangles[i / 3][i % 3] : 0;
    const float *at = shape->positions[vertex];
    out[i] = (texel){{{.number = at[0]}, {.number = at[1]}, {.number = at[2]}}};
  }
}

bool gn_small_meshes_update(device *device, small_meshes *small, const scene *scene) {
  static const mesh_packer PACKER = {FOR_BATCHES, count_texels, pack};
  uint64_t most_texels =
      3 * (2 * scene->triangles + LEAST_TRIANGLES * (uint64_t)scene->meshes.live);
  if (scene->meshes.live < MANY_MESHES || device->max_size < POOL_WIDTH ||
      most_texels / POOL_WIDTH >= (uint64_t)device->max_size)
    return true;
  if (!small->vertex_array) small->vertex_array = gn_create_caster_array(&device->gl);
  return gn_mesh_texture_update(device, &small->corners, scene, &PACKER);
}

float gn_small_mesh_place(const mesh *mesh) {
  return (float)(uint32_t)(mesh->places[FOR_BATCHES].first / (3 * LEAST_TRIANGLES));
}

static int kind_of(const batch *b) {
  if (!is_small(b->mesh) || b->caster_count * b->triangle_count > MOST_TRIANGLES) return NOT_MERGED;
  int culling = !b->culled_face ? 0 : b->culled_face == GL_BACK ? 1 : 2;
  return (size_of(b->mesh) * CULLINGS + culling) * 2 + (b->thin_edges > 0);
}

// A merged batch draws all of its edges as thin, which only has more pixels traced.
static void add_to_kind(batch *merged, const batch *b) {
  uint32_t triangles = (uint32_t)LEAST_TRIANGLES << size_of(b->mesh);
  *merged = (batch){.caster_count = merged->caster_count + b->caster_count,
                    .triangle_count = triangles,
                    .culled_face = b->culled_face,
                    .thin_edges = b->thin_edges ? 3 * triangles : 0};
}

// The kinds' batches come first. Their counts of casters start again from 0.
static void list_kinds(batch kinds[KINDS], draw_list *out) {
  out->batches.count = out->casters.count = 0;
  for (batch *kind = kinds; kind < kinds + KINDS; kind++) {
    if (!kind->caster_count) continue;
    kind->first_caster = out->casters.count;
    out->casters.count += kind->caster_count;
    out->batches.items[out->batches.count++] = *kind;
    kind->caster_count = 0;
  }
}

// The batches of one trimmed caster follow each other, and share it.
static void move_batches(const draw_list *from, batch kinds[KINDS], draw_list *out) {
  FOR_EACH (const batch, b, from->batches) {
    int kind = kind_of(b);
    bool is_shared = b > from->batches.items && b[-1].first_caster == b->first_caster;
    batch moved = *b;
    if (kind == NOT_MERGED) {
      if (!is_shared) out->casters.count += b->caster_count;
      moved.first_caster = out->casters.count - b->caster_count;
      out->batches.items[out->batches.count++] = moved;
    } else {
      moved.first_caster = kinds[kind].first_caster + kinds[kind].caster_count;
      kinds[kind].caster_count += b->caster_count;
    }
    for (size_t i = 0; i < b->caster_count; i++)
      out->casters.items[moved.first_caster + i] = from->casters.items[b->first_caster + i];
  }
}

bool gn_merge_small_batches(host *host, small_meshes *small, const scene *scene, draw_list *list) {
  if (list->batches.count < MANY_MESHES / 4 || !mesh_texture_is_current(&small->corners, scene))
    return true;
  draw_list *merged = &small->merged;
  if (!RESERVE(host, merged->batches, list->batches.count) ||
      !RESERVE(host, merged->casters, list->casters.count))
    return false;
  batch kinds[KINDS] = {0};
  FOR_EACH (const batch, b, list->batches)
    if (kind_of(b) != NOT_MERGED) add_to_kind(&kinds[kind_of(b)], b);
  list_kinds(kinds, merged);
  move_batches(list, kinds, merged);
  list->batches.count = merged->batches.count;
  memcpy(list->batches.items, merged->batches.items, merged->batches.count * sizeof(batch));
  memcpy(list->casters.items, merged->casters.items, merged->casters.count * sizeof(caster *));
  return true;
}

void gn_small_meshes_destroy(device *device, small_meshes *small) {
  gn_mesh_texture_destroy(device, &small->corners);
  device->gl.DeleteVertexArrays(1, &small->vertex_array);
  gn_draw_list_destroy(device->host, &small->merged);
}
