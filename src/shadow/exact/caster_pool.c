// A node is two texels: its box, where to skip to, and the lights that it ignores. A leaf has the
// top bit of its skip set, and is followed by four more: the rows of the matrix into its mesh's
// grid, and then where that mesh starts and ends, whether it is a cut-out, and how near a hit is
// too near to believe.
#include "shadow/exact/caster_pool.h"

#include <float.h>

#include "shadow/common/caster_pass.h"

enum { NODE_TEXELS = 2, CASTER_TEXELS = 4 };
static const uint32_t IS_LEAF = 1U << 31;

// The origin follows the eye before floats about it are coarser than a sixteenth of any pixel.
static const double MAX_DRIFT_PIXELS = 1 / (16 * FLT_EPSILON);

static size_t texels_of(const caster_group *group) {
  return NODE_TEXELS * group->tree.count + CASTER_TEXELS * group->members.count;
}

// A caster that is gone, or has no area, is given no triangles.
static void pack_caster(const caster *caster, vec3 origin, texel out[CASTER_TEXELS]) {
  for (int i = 0; i < CASTER_TEXELS; i++) out[i] = (texel){0};
  if (!caster) return;
  const mesh *mesh = caster->mesh;
  mat4 pool_from_mesh = caster_eye_from_mesh(caster, origin),
       m = gn_mat4_inverse_even_if_flat(pool_from_mesh);
  if (!gn_mat4_is_finite(&m)) return;
  m = mat4_multiply(&mesh->rays.grid_from_mesh, &m);
  m = gn_mat4_transpose(&m);
  for (int i = 0; i < 3; i++) vec4_store(m.column[i], &out[i].at[0].number);
  uint32_t first = mesh->places[FOR_RAYS].first + 1;
  out[3] =
      (texel){{{first},
               {first + (uint32_t)gn_ray_tree_texels(&mesh->shape, &mesh->rays)},
               {mesh->cutout != NULL},
               {.number = (float)gn_caster_rounding(caster, &pool_from_mesh) + mesh->deviation}}};
}

static void pack_group(const caster_group *group, vec3 origin, uint32_t first, texel *out) {
  vec3 shift = vec3_sub(group->origin, origin);
  for (size_t i = 0; i < group->tree.count; i++) {
    const tree_node *node = &group->tree.items[i];
    box bounds = box_from_compact(&node->bounds);
    double pad = 4 * FLT_EPSILON *
                 (vec3_length(box_size(bounds)) + vec3_length(vec3_add(bounds.low, shift)));
    vec3 low = vec3_add(bounds.low, vec3_sub(shift, (vec3){pad, pad, pad}));
    vec3 high = vec3_add(bounds.high, vec3_add(shift, (vec3){pad, pad, pad}));
    vec4_store(vec4_from(low, 0), &out[0].at[0].number);
    vec4_store(vec4_from(high, 0), &out[1].at[0].number);
    out[0].at[3].bits =
        first + NODE_TEXELS * node->skip + CASTER_TEXELS * (node->first + node->count);
    out += NODE_TEXELS;
    if (!tree_is_leaf(&group->tree, i)) continue;
    const caster *caster = group_member_at(group, i);
    out[-2].at[3].bits |= IS_LEAF;
    out[-1].at[3].bits = caster ? caster->ignored_lights : 0;
    pack_caster(caster, origin, out);
    out += CASTER_TEXELS;
  }
}

static bool write_group(device *device, caster_pool *pool, const caster_group *group,
                        size_t first) {
  if (!RESERVE(device->host, pool->scratch, texels_of(group))) return false;
  pack_group(group, pool->origin, (uint32_t)first, pool->scratch.items);
  gn_texture_write_run(device, &pool->nodes, first, texels_of(group), pool->scratch.items);
  return true;
}

// A leaf's last texel says where its triangles are.
static void empty_leaves(const device *device, const caster_pool *pool, const caster_group *group,
                         size_t first, size_t first_vacancy) {
  for (size_t i = first_vacancy; i < group->vacant_leaves.count; i++) {
    size_t leaf = group->vacant_leaves.items[i], place = group->tree.items[leaf].first;
    size_t end = first + NODE_TEXELS * (leaf + 1) + CASTER_TEXELS * (place + 1);
    gn_texture_write_run(device, &pool->nodes, end - 1, 1, &(texel){0});
  }
}

static bool has_drifted(const caster_pool *pool, const camera *camera) {
  double nearest_pixel = camera->pixel_per_w / camera_unproject(camera, 0, 0, 1).w;
  return vec3_length(vec3_sub(camera->eye, pool->origin)) > MAX_DRIFT_PIXELS * nearest_pixel;
}

bool gn_caster_pool_update(const job *job, caster_pool *pool, const mesh_pool *meshes) {
  device *device = job->device;
  const caster_group *groups = job->scene->caster_set.groups;
  pool->texels = texels_of(&groups[RESTING]) + texels_of(&groups[MOVING]);
  int rows = pool->nodes.shape.height;
  if (!gn_pool_texture_reserve(device, &pool->nodes, FORMAT_RGBA32UI, pool->texels)) return false;
  if (rows != pool->nodes.shape.height || pool->layout != meshes->trees.layout ||
      has_drifted(pool, &job->frame->camera)) {
    pool->origin = job->frame->camera.eye;
    pool->layout = meshes->trees.layout;
    pool->read[RESTING] = (group_reader){0};
  }
  size_t first = 0;
  for (int i = 0; i < GROUP_COUNT; first += texels_of(&groups[i++])) {
    if (group_can_be_patched(&groups[i], pool->read[i])) {
      empty_leaves(device, pool, &groups[i], first, pool->read[i].vacancies);
    } else {
      pool->read[MOVING] = (group_reader){0};
      if (!write_group(device, pool, &groups[i], first)) return false;
    }
    pool->read[i] = group_read(&groups[i]);
  }
  return true;
}

void gn_caster_pool_destroy(device *device, caster_pool *pool) {
  gn_texture_destroy(device, &pool->nodes);
  gn_free(device->host, pool->scratch.items);
}
