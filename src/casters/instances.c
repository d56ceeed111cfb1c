#include "casters/instances.h"

#include <float.h>

enum { NODE_TEXELS = 2, RECORD_TEXELS = 7 };

// The origin follows the eye before floats about it are coarser than a sixteenth of any pixel.
static const double MAX_DRIFT_PIXELS = 1 / (16 * FLT_EPSILON);

typedef struct group_place {
  uint32_t nodes, records;
} group_place;

static void store_rows(const mat4 *m, texel out[3]) {
  mat4 rows = gn_mat4_transpose(m);
  for (int i = 0; i < 3; i++) vec4_store(rows.column[i], &out[i].at[0].number);
}

// For rays, a caster with no area has no triangles.
static void pack_record(const heap *heap, const caster *caster, vec3 origin, texel *out) {
  const placed_mesh *placed = heap_find(heap, caster_posed(caster));
  bool is_glass = caster_is_glass(caster);
  const heap_block *rays = &placed->blocks[PART_RAYS];
  mat4 from_mesh = caster_eye_from_mesh(caster, origin),
       to_mesh = gn_mat4_inverse_even_if_flat(from_mesh);
  mat4 to_grid = mat4_multiply(&placed->rays.grid_from_mesh, &to_mesh);
  out[0] = (texel){{{rays->first},
                    {rays->first + (gn_mat4_is_finite(&to_grid) ? rays->size : 0)},
                    {placed->blocks[is_glass ? PART_HEADER : PART_SHAPE].first},
                    {.number = (float)gn_caster_rounding(caster, &from_mesh)}}};
  store_rows(&to_grid, out + 1);
  if (is_glass)
    vec4_store(vec4_from(vec3_from_floats(caster->glazing.tint), caster->glazing.opacity),
               &out[4].at[0].number);
  else
    store_rows(&from_mesh, out + 4);
}

static void pack_records(const heap *heap, const caster_group *group, vec3 origin, texel *out) {
  for (size_t i = 0; i < group->members.count; i++, out += RECORD_TEXELS) {
    const caster *caster = group->members.items[group->order.items[i]];
    for (int k = 0; k < RECORD_TEXELS; k++) out[k] = (texel){0};
    if (caster) pack_record(heap, caster, origin, out);
  }
}

static void pack_box(const bvh_node *node, vec3 shift, texel out[NODE_TEXELS]) {
  box bounds = box_from_compact(&node->bounds);
  double pad =
      4 * FLT_EPSILON * (vec3_length(box_size(bounds)) + vec3_length(vec3_add(bounds.low, shift)));
  bounds = box_widened(box_from_origin(bounds, vec3_scale(shift, -1)), (vec3){pad, pad, pad});
  vec4_store(vec4_from(bounds.low, 0), &out[0].at[0].number);
  vec4_store(vec4_from(bounds.high, 0), &out[1].at[0].number);
}

static void pack_nodes(const caster_group *group, vec3 origin, group_place place, texel *out) {
  for (size_t i = 0; i < group->bvh.count; i++, out += NODE_TEXELS) {
    const bvh_node *node = &group->bvh.items[i];
    pack_box(node, vec3_sub(group->origin, origin), out);
    out[0].at[3].bits = place.nodes + NODE_TEXELS * node->skip;
    if (!bvh_is_leaf(&group->bvh, i)) continue;
    const caster *caster = group_member_at(group, i);
    out[0].at[3].bits = LEAF_BIT | (place.records + RECORD_TEXELS * node->first);
    out[1].at[3].bits = caster ? caster_ignored_lights(caster) : ~0U;
  }
}

static void write_group(gpu *gpu, const texture *texels, vec3 origin, const heap *heap,
                        const caster_group *group, group_place place) {
  if (!group->members.count) return;
  texel *out = gn_record_upload(gpu, texels, place.nodes, NODE_TEXELS * group->bvh.count);
  if (out) pack_nodes(group, origin, place, out);
  out = gn_record_upload(gpu, texels, place.records, RECORD_TEXELS * group->members.count);
  if (out) pack_records(heap, group, origin, out);
}

size_t gn_count_group_texels(const caster_group *group) {
  return NODE_TEXELS * group->bvh.count + RECORD_TEXELS * group->members.count;
}

uint32_t gn_upload_group(gpu *gpu, const heap *heap, const caster_group *group, vec3 origin,
                         uint32_t first) {
  group_place place = {first, first + NODE_TEXELS * (uint32_t)group->bvh.count};
  write_group(gpu, &heap->texels, origin, heap, group, place);
  return place.records;
}

// A leaf whose caster has left ignores every light.
static void empty_leaves(gpu *gpu, const instances *all, const caster_group *group,
                         group_place place, size_t first_vacancy) {
  for (size_t i = first_vacancy; i < group->vacant_leaves.count; i++) {
    size_t high = place.nodes + NODE_TEXELS * (size_t)group->vacant_leaves.items[i] + 1;
    texel *out = gn_record_upload(gpu, &all->texels, high, 1);
    if (out) *out = (texel){{[3] = {~0U}}};
  }
}

bool gn_has_drifted(vec3 origin, const camera *camera) {
  double nearest_pixel = camera->pixel_per_w / camera_unproject(camera, 0, 0, 1).w;
  return vec3_length(vec3_sub(camera->eye, origin)) > MAX_DRIFT_PIXELS * nearest_pixel;
}

// Returns the texels in all.
static size_t lay_out(instances *all, const caster_group groups[RIGID_GROUP_COUNT],
                      group_place *places) {
  const caster_group *statics = &groups[STATIC_GROUP], *dynamics = &groups[DYNAMIC_GROUP];
  all->first_node = (uint32_t)(RECORD_TEXELS * statics->members.count);
  uint32_t middle = all->first_node + (uint32_t)(NODE_TEXELS * statics->bvh.count);
  all->end_node = middle + (uint32_t)(NODE_TEXELS * dynamics->bvh.count);
  places[STATIC_GROUP] = (group_place){all->first_node, 0};
  places[DYNAMIC_GROUP] = (group_place){middle, all->end_node};
  return all->end_node + RECORD_TEXELS * dynamics->members.count;
}

bool gn_instances_update(gpu *gpu, instances *instances, const heap *heap,
                         const caster_set *casters, const camera *camera) {
  struct instances *all = instances;
  group_place places[RIGID_GROUP_COUNT];
  int rows = all->texels.shape.height;
  if (!gn_array_reserve(gpu, &all->texels, "casters' BVH", gpu->limits.array_bits,
                        lay_out(all, casters->groups, places)))
    return false;
  if (rows != all->texels.shape.height || all->heap_epoch != heap->epoch ||
      gn_has_drifted(all->origin, camera)) {
    all->origin = camera->eye;
    all->heap_epoch = heap->epoch;
    all->read[STATIC_GROUP] = (group_reader){0};
  }
  for (int i = 0; i < RIGID_GROUP_COUNT; i++) {
    const caster_group *group = &casters->groups[i];
    if (group_can_be_patched(group, all->read[i])) {
      empty_leaves(gpu, all, group, places[i], all->read[i].vacancies);
    } else {
      all->read[DYNAMIC_GROUP] = (group_reader){0};
      write_group(gpu, &all->texels, all->origin, heap, group, places[i]);
    }
    all->read[i] = group_read(group);
  }
  return true;
}
