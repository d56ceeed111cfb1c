#include "shadow/virtual/gpu_casters.h"

#include <string.h>

#include "geometry/cluster_pack.h"
#include "gl/buffer.h"
#include "shadow/common/caster_pass.h"

enum { BUNDLE_CASTERS = 32 };  // As in lists.glsl.

static const gpu_caster NO_CASTER = {.ignored_lights = ~0U};

static size_t count_texels(const mesh *mesh) { return gn_cluster_pack_texels(&mesh->shape); }
static void pack_mesh(mesh *mesh, texel *out) { gn_cluster_pack(&mesh->shape, out); }

static bool find_material(host *host, gpu_group *group, const cutout *cutout, uint32_t *material) {
  size_t known = 0;
  while (cutout && known < group->cutouts.count && group->cutouts.items[known] != cutout) known++;
  *material = cutout ? (uint32_t)known + 1 : 0;
  return !cutout || known < group->cutouts.count || APPEND(host, group->cutouts, cutout);
}

// Its rounding leaves out the eye's distance, which a surface's own error allows for.
static gpu_caster pack_caster(const caster *caster, compact_box bounds) {
  const mesh *mesh = caster->mesh;
  mat4 rows = gn_mat4_transpose(&caster->world_from_mesh);
  mat4 turned = caster_eye_from_mesh(caster, vec4_xyz(caster->world_from_mesh.column[3]));
  gpu_caster record = {.ignored_lights = caster->ignored_lights,
                       .cutoff = mesh->alpha_cutoff,
                       .deviation = mesh->deviation,
                       .rounding = (float)gn_caster_rounding(caster, &turned),
                       .first_texel = mesh->places[FOR_PAGES].first};
  memcpy(record.world_from_mesh_rows, rows.column, sizeof record.world_from_mesh_rows);
  memcpy(record.low, bounds.low, sizeof record.low);
  memcpy(record.high, bounds.high, sizeof record.high);
  return record;
}

static void add_to_bundle(gpu_caster *bundle, const gpu_caster *member) {
  bool is_first = bundle->ignored_lights == NO_CASTER.ignored_lights;
  for (int axis = 0; axis < 3; axis++) {
    bundle->low[axis] = is_first ? member->low[axis] : fminf(bundle->low[axis], member->low[axis]);
    bundle->high[axis] =
        is_first ? member->high[axis] : fmaxf(bundle->high[axis], member->high[axis]);
  }
  bundle->ignored_lights = 0;
}

// In the order of their tree, so that a bundle's casters are near each other.
static bool pack_group(host *host, const caster_group *from, gpu_group *group,
                       gpu_caster *records) {
  group->clusters = group->cutouts.count = group->deviates = 0;
  for (size_t i = 0; i < from->tree.count; i++) {
    const tree_node *node = &from->tree.items[i];
    const caster *caster = tree_is_leaf(&from->tree, i) ? group_member_at(from, i) : NULL;
    if (!caster) continue;
    gpu_caster *record = &records[(size_t)group->bundles + node->first];
    *record = pack_caster(caster, node->bounds);
    if (!find_material(host, group, caster->mesh->cutout, &record->material)) return false;
    add_to_bundle(&records[node->first / BUNDLE_CASTERS], record);
    group->clusters += count_clusters(&caster->mesh->shape);
    group->deviates |= caster->mesh->deviation > 0;
  }
  return true;
}

static void drop_leavers(const device *device, const caster_group *from, const gpu_group *group) {
  for (size_t i = group->read.vacancies; i < from->vacant_leaves.count; i++) {
    size_t record = (size_t)group->bundles + from->tree.items[from->vacant_leaves.items[i]].first;
    gn_buffer_write(device, &group->records, GL_SHADER_STORAGE_BUFFER, record * sizeof NO_CASTER,
                    &NO_CASTER, sizeof NO_CASTER);
  }
}

static bool write_group(device *device, gpu_casters *all, const caster_group *from,
                        gpu_group *group) {
  group->read = (group_reader){0};
  group->bundles = (int)((from->members.count + BUNDLE_CASTERS - 1) / BUNDLE_CASTERS);
  size_t count = (size_t)group->bundles * (1 + BUNDLE_CASTERS);
  if (!RESERVE(device->host, all->scratch, count)) return false;
  for (size_t i = 0; i < count; i++) all->scratch.items[i] = NO_CASTER;
  return pack_group(device->host, from, group, all->scratch.items) &&
         gn_buffer_fill(device, &group->records, GL_SHADER_STORAGE_BUFFER, all->scratch.items,
                        count * sizeof(gpu_caster), GL_DYNAMIC_DRAW);
}

static bool update_group(device *device, gpu_casters *all, const caster_group *from,
                         gpu_group *group) {
  if (group->layout == all->meshes.layout && group_can_be_patched(from, group->read))
    drop_leavers(device, from, group);
  else if (!write_group(device, all, from, group))
    return false;
  group->read = group_read(from);
  group->layout = all->meshes.layout;
  return true;
}

bool gn_gpu_casters_update(device *device, gpu_casters *casters, const scene *scene) {
  static const mesh_packer PACKER = {FOR_PAGES, count_texels, pack_mesh};
  bool updated = gn_mesh_texture_update(device, &casters->meshes, scene, &PACKER);
  for (int i = 0; updated && i < GROUP_COUNT; i++)
    updated = update_group(device, casters, &scene->caster_set.groups[i], &casters->groups[i]);
  return updated;
}

void gn_gpu_casters_destroy(device *device, gpu_casters *casters) {
  gn_mesh_texture_destroy(device, &casters->meshes);
  for (gpu_group *group = casters->groups; group < casters->groups + GROUP_COUNT; group++) {
    gn_buffer_destroy(device, &group->records);
    gn_free(device->host, group->cutouts.items);
  }
  gn_free(device->host, casters->scratch.items);
}
