// Casters, sorted by whether they move and whether they let light through.
//
// The static ones share a BVH that is seldom rebuilt. The few dynamic ones have their own, rebuilt
// whenever one does, so a frame's cost follows what changed and not the size of the world. Those
// two are rigid. Casters that deform have a third, which GL only rasterises. Glass has a fourth,
// which only rays visit, and those that the host draws have the last.
#pragma once

#include "scene/change_log.h"
#include "scene/pose.h"

// As gn_caster_desc has them, with the tint's default filled in.
typedef struct glazing {
  float tint[3], opacity;
  bool has_default_tint;
} glazing;

typedef struct caster {
  mesh *mesh;
  pose *pose;  // NULL unless it is skinned.
  struct caster *previous_of_mesh, *next_of_mesh;
  mat4 world_from_mesh;
  bool is_drawn_whole;
  uint32_t ignored_lights;
  glazing glazing;
  struct caster_group *group;  // NULL while it is disabled.
  size_t slot;                 // In the group's members.
  uint32_t leaf;               // In the group's BVH.
  box bounds;                  // In the world, while it is enabled.
  uint64_t static_from;        // The frame from which it counts as still.
} caster;

typedef struct caster_group {
  ARRAY(caster *) members;  // A static caster leaves NULL behind, so that the BVH stays valid.
  bvh bvh;                  // One member in each leaf, found through `order`.
  ARRAY(uint32_t) order;
  vec3 origin;  // Of the BVH's boxes, in the world.
  bool is_stale;
  uint64_t version;               // Rises whenever copies of the group must be made afresh.
  ARRAY(uint32_t) vacant_leaves;  // Those whose casters have left, since the BVH was built.
} caster_group;

// How much of a group a copy of it has taken in. All zeros for none.
typedef struct group_reader {
  uint64_t version_plus_one;
  size_t vacancies;
} group_reader;

// A vacancy's patch takes a GL call. A fresh copy costs as much as a few, and one more for each so
// many casters.
enum { CASTERS_PER_PATCH = 64, PATCHES_PER_COPY = 4 };

// NULL if the leaf is vacant.
static inline caster *group_member_at(const caster_group *group, size_t leaf) {
  return group->members.items[group->order.items[group->bvh.items[leaf].first]];
}

static inline group_reader group_read(const caster_group *group) {
  return (group_reader){group->version + 1, group->vacant_leaves.count};
}

// Whether the copy lacks only a few of the vacancies, or nothing.
static inline bool group_can_be_patched(const caster_group *group, group_reader read) {
  return read.version_plus_one == group->version + 1 &&
         group->vacant_leaves.count - read.vacancies <=
             PATCHES_PER_COPY + group->members.count / CASTERS_PER_PATCH;
}

enum { STATIC_GROUP, DYNAMIC_GROUP, DEFORMING_GROUP, GLASS_GROUP, CALLBACK_GROUP, GROUP_COUNT };

// So many of the first groups are rigid, are opaque meshes, and are meshes.
enum {
  RIGID_GROUP_COUNT = DEFORMING_GROUP,
  OPAQUE_GROUP_COUNT = GLASS_GROUP,
  MESH_GROUP_COUNT = CALLBACK_GROUP
};

// Sets of groups, as bits. The last two are all that a shadow map can hold, and all of that which
// may change in any frame.
enum {
  RIGID_GROUPS = (1 << RIGID_GROUP_COUNT) - 1,
  OPAQUE_GROUPS = (1 << OPAQUE_GROUP_COUNT) - 1,
  MAPPED_GROUPS = OPAQUE_GROUPS | 1 << CALLBACK_GROUP,
  MOVING_GROUPS = MAPPED_GROUPS & ~(1 << STATIC_GROUP),
};

// Longer than a pause between moves usually is, even when several views each count a frame.
enum { FRAMES_TO_SETTLE = 32 };

// Starts as all zeros.
typedef struct caster_set {
  caster_group groups[GROUP_COUNT];
  ARRAY(compact_box) boxes;   // Scratch.
  change_log changes;         // Where opaque casters appeared, moved or went.
  change_log rigid_changes;   // The same of rigid ones alone, which a crowd cannot overflow.
  change_log static_changes;  // Where they became static, or stopped being so.

  uint64_t frame;
  uint64_t static_version;  // Rises whenever the static casters get new slots.
  size_t waste;  // Work spent on still casters in the dynamic group, since the last rebuild.
} caster_set;

// Makes room for this many casters in all, so that changing one cannot fail.
bool gn_casters_reserve(host *host, caster_set *set, size_t count);

// Links a zeroed caster to its mesh. It starts disabled.
void gn_caster_attach(caster *caster, mesh *mesh, const mat4 *world_from_mesh);
void gn_caster_detach(caster_set *set, caster *caster);

void gn_caster_set_enabled(caster_set *set, caster *caster, bool enabled);
void gn_caster_set_transform(caster_set *set, caster *caster, const mat4 *world_from_mesh);
void gn_caster_set_ignored(caster_set *set, caster *caster, uint32_t ignored_lights);
void gn_caster_set_glazing(caster_set *set, caster *caster, glazing glazing);
void gn_caster_swap_mesh(caster_set *set, caster *caster, mesh *mesh);

// Call the first when a caster's pose has changed, the second when a mesh's vertices have, and the
// third once a frame.
void gn_caster_note_deformed(caster_set *set, caster *caster);
void gn_casters_note_deformed(caster_set *set, const mesh *mesh);
void gn_casters_note_callbacks(caster_set *set);

// Copies of the static group may still point at a mesh whose casters have all left it.
void gn_casters_note_destroyed(caster_set *set, const mesh *mesh);

// Starts a frame: brings the BVHs up to date.
bool gn_casters_prepare(host *host, caster_set *set, vec3 eye);

// Camera-relative. Empty if there are no casters.
box gn_group_bound(const caster_group *group, vec3 eye);
box gn_casters_bound(const caster_set *set, unsigned groups, vec3 eye);

// Those of the groups that have casters.
unsigned gn_groups_in_use(const caster_set *set, unsigned groups);

void gn_casters_destroy(host *host, caster_set *set);

// How far apart the host and the library may draw the same triangle. It is the caster's own, so a
// floor of four kilometres does not loosen the shadow of a toy that stands on it.
double gn_caster_rounding(const caster *caster, const mat4 *eye_from_mesh);

// In its mesh's space.
static inline box caster_own_bounds(const caster *caster) {
  return caster->pose ? box_from_compact(&caster->pose->bounds)
                      : shape_bounds(&caster->mesh->shape);
}

// The mesh as the caster's pose has it, for the CPU. The first brings that up to date.
static inline bool caster_prepare_posed(host *host, const caster *caster) {
  return !caster->pose || gn_pose_prepare_copy(host, caster->pose, caster->mesh);
}

static inline mesh *caster_posed(const caster *caster) {
  return caster->pose ? &caster->pose->copy : caster->mesh;
}

static inline bool caster_is_glass(const caster *caster) {
  const glazing *g = &caster->glazing;
  return g->opacity < 1 || g->tint[0] + g->tint[1] + g->tint[2] > 0 || mesh_is_glass(caster->mesh);
}

// Glass that lets everything through casts for none.
static inline uint32_t caster_ignored_lights(const caster *caster) {
  const glazing *g = &caster->glazing;
  bool is_white = g->tint[0] + g->tint[1] + g->tint[2] == 3 && !mesh_has_tints(caster->mesh);
  return is_white || g->opacity == 0 ? ~0U : caster->ignored_lights;
}

static inline bool casters_have_glass(const caster_set *set) {
  return set->groups[GLASS_GROUP].members.count;
}

static inline mat4 caster_eye_from_mesh(const caster *caster, vec3 eye) {
  mat4 m = caster->world_from_mesh;
  m.column[3] = vec4_from(vec3_sub(vec4_xyz(m.column[3]), eye), 1);
  return m;
}
