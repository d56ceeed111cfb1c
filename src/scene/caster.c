#include "scene/caster.h"

#include <float.h>

// The host's transforms and clipping round, and so do ours, by this share of the coordinates.
static const double ROUNDING = 2 * FLT_EPSILON;

// Skinning is a further transform, and then a sum of four.
static const double SKINNED_ROUNDINGS = 3;

static void log_place(caster_set *set, const caster *caster) {
  int group = (int)(caster->group - set->groups);
  if (group != GLASS_GROUP) change_log_add(&set->changes, caster->bounds, group);
  if (group < RIGID_GROUP_COUNT) change_log_add(&set->rigid_changes, caster->bounds, group);
}

static void note_arrival(caster_set *set, caster *caster) {
  caster->bounds = gn_box_transform(caster_own_bounds(caster), &caster->world_from_mesh);
  log_place(set, caster);
}

// The bounds of all casters set the scale of maps, so they must not outlast a vast caster.
static bool sets_the_bounds(const caster_group *group, const caster *caster) {
  return !(vec3_length(box_size(caster->bounds)) <
           vec3_length(box_size(gn_group_bound(group, (vec3){0}))) / 2);
}

static void leave_group(caster_set *set, caster *caster) {
  caster_group *group = caster->group;
  caster->group = NULL;
  if (group == &set->groups[STATIC_GROUP]) {
    group->members.items[caster->slot] = NULL;
    group->vacant_leaves.items[group->vacant_leaves.count++] = caster->leaf;
    caster->mesh->was_static_in = set->static_version;
    change_log_add(&set->static_changes, caster->bounds, STATIC_GROUP);
    set->waste += sets_the_bounds(group, caster) ? group->members.count + 1 : 1;
  } else if (group) {
    struct caster *last = group->members.items[--group->members.count];
    group->members.items[last->slot = caster->slot] = last;
    group->is_stale = true;
  }
}

static void join_group(caster_group *group, caster *caster) {
  caster->group = group;
  caster->slot = group->members.count++;
  group->members.items[caster->slot] = caster;
  group->is_stale = true;
}

// Every caster starts as one that moves.
static caster_group *first_group(caster_set *set, const caster *caster) {
  if (caster->mesh->draw) return &set->groups[CALLBACK_GROUP];
  if (caster_is_glass(caster)) return &set->groups[GLASS_GROUP];
  return &set->groups[caster->pose || caster->mesh->is_deforming ? DEFORMING_GROUP : DYNAMIC_GROUP];
}

// A caster that is only being placed, before any frame has seen it, has not moved.
static void note_change(caster_set *set, caster *caster) {
  caster_group *next = first_group(set, caster);
  if (!caster->group) return;
  if (caster->group != next || caster->static_from != set->frame)
    caster->static_from = set->frame + FRAMES_TO_SETTLE;
  next->is_stale = true;
  log_place(set, caster);
  if (caster->group != next) {
    leave_group(set, caster);
    join_group(next, caster);
  }
  note_arrival(set, caster);
}

bool gn_casters_reserve(host *host, caster_set *set, size_t count) {
  for (caster_group *group = set->groups; group < set->groups + GROUP_COUNT; group++)
    if (!RESERVE(host, group->members, count)) return false;
  return RESERVE(host, set->groups[STATIC_GROUP].vacant_leaves, count);
}

static void link_to_mesh(caster *caster, mesh *mesh) {
  caster->mesh = mesh;
  caster->previous_of_mesh = NULL;
  caster->next_of_mesh = mesh->first_caster;
  if (mesh->first_caster) mesh->first_caster->previous_of_mesh = caster;
  mesh->first_caster = caster;
}

static void unlink_from_mesh(caster *caster) {
  struct caster *previous = caster->previous_of_mesh, *next = caster->next_of_mesh;
  *(previous ? &previous->next_of_mesh : &caster->mesh->first_caster) = next;
  if (next) next->previous_of_mesh = previous;
}

void gn_caster_attach(caster *caster, mesh *mesh, const mat4 *world_from_mesh) {
  caster->world_from_mesh = *world_from_mesh;
  link_to_mesh(caster, mesh);
}

void gn_caster_detach(caster_set *set, caster *caster) {
  gn_caster_set_enabled(set, caster, false);
  unlink_from_mesh(caster);
}

void gn_caster_swap_mesh(caster_set *set, caster *caster, mesh *mesh) {
  if (caster->group == &set->groups[STATIC_GROUP])
    caster->mesh->was_static_in = set->static_version;
  unlink_from_mesh(caster);
  link_to_mesh(caster, mesh);
  gn_caster_note_deformed(set, caster);
}

void gn_caster_set_enabled(caster_set *set, caster *caster, bool enabled) {
  if (enabled == (caster->group != NULL)) return;
  caster->static_from = set->frame;
  if (!enabled) {
    log_place(set, caster);
    leave_group(set, caster);
    return;
  }
  join_group(first_group(set, caster), caster);
  note_arrival(set, caster);
}

void gn_caster_set_transform(caster_set *set, caster *caster, const mat4 *world_from_mesh) {
  if (gn_mat4_equal(&caster->world_from_mesh, world_from_mesh)) return;
  caster->world_from_mesh = *world_from_mesh;
  note_change(set, caster);
}

void gn_caster_set_ignored(caster_set *set, caster *caster, uint32_t ignored_lights) {
  if (caster->ignored_lights == ignored_lights) return;
  caster->ignored_lights = ignored_lights;
  note_change(set, caster);
}

// Glass that only fades keeps its BVH.
void gn_caster_set_glazing(caster_set *set, caster *caster, glazing glazing) {
  bool was_glass = caster_is_glass(caster);
  caster->glazing = glazing;
  if (caster_is_glass(caster) != was_glass) note_change(set, caster);
  if (was_glass) set->groups[GLASS_GROUP].version++;
}

void gn_caster_note_deformed(caster_set *set, caster *caster) {
  if (caster->pose) gn_pose_refit(caster->pose, caster->mesh);
  note_change(set, caster);
}

void gn_casters_note_deformed(caster_set *set, const mesh *mesh) {
  for (caster *c = mesh->first_caster; c; c = c->next_of_mesh) gn_caster_note_deformed(set, c);
}

void gn_casters_note_callbacks(caster_set *set) {
  FOR_EACH (caster *const, member, set->groups[CALLBACK_GROUP].members) log_place(set, *member);
}

void gn_casters_note_destroyed(caster_set *set, const mesh *mesh) {
  if (mesh->was_static_in == set->static_version) set->groups[STATIC_GROUP].version++;
}

static bool is_still(const caster_set *set, const caster *caster) {
  return caster->static_from <= set->frame;
}

static void settle_still_casters(caster_set *set) {
  caster_group *statics = &set->groups[STATIC_GROUP], *dynamics = &set->groups[DYNAMIC_GROUP];
  size_t count = statics->members.count;
  statics->members.count = statics->vacant_leaves.count = 0;
  statics->is_stale = true;
  for (size_t i = 0; i < count; i++)
    if (statics->members.items[i]) join_group(statics, statics->members.items[i]);
  for (size_t i = dynamics->members.count; i-- > 0;) {
    caster *caster = dynamics->members.items[i];
    if (!is_still(set, caster)) continue;
    leave_group(set, caster);
    join_group(statics, caster);
    change_log_add(&set->static_changes, caster->bounds, STATIC_GROUP);
  }
  set->waste = 0;
  set->static_version++;
}

static bool rebuild(host *host, caster_set *set, caster_group *group, vec3 eye) {
  size_t count = group->members.count;
  if (!RESERVE(host, set->boxes, count) || !RESERVE(host, group->order, 2 * count)) return false;
  group->origin = eye;
  group->version++;
  group->bvh.count = 0;
  for (size_t i = 0; i < count; i++) {
    const caster *caster = group->members.items[i];
    mat4 eye_from_mesh = caster_eye_from_mesh(caster, eye);
    set->boxes.items[i] =
        gn_box_compact(gn_box_transform(caster_own_bounds(caster), &eye_from_mesh));
  }
  group->is_stale = count && !gn_bvh_build(host, set->boxes.items, (uint32_t)count, 1,
                                           group->order.items, &group->bvh);
  for (uint32_t i = 0; !group->is_stale && i < group->bvh.count; i++)
    if (bvh_is_leaf(&group->bvh, i)) group_member_at(group, i)->leaf = i;
  return !group->is_stale;
}

// The static BVH is rebuilt once going without has cost as much as rebuilding would.
bool gn_casters_prepare(host *host, caster_set *set, vec3 eye) {
  caster_group *statics = &set->groups[STATIC_GROUP];
  FOR_EACH (caster *const, member, set->groups[DYNAMIC_GROUP].members)
    set->waste += is_still(set, *member);
  if (statics->is_stale || set->waste > statics->members.count) settle_still_casters(set);
  set->frame++;
  for (caster_group *group = set->groups; group < set->groups + GROUP_COUNT; group++)
    if (group->is_stale && !rebuild(host, set, group, eye)) return false;
  return true;
}

box gn_group_bound(const caster_group *group, vec3 eye) {
  if (!group->bvh.count) return box_empty();
  box bounds = box_from_compact(&group->bvh.items[0].bounds);
  vec3 shift = vec3_sub(group->origin, eye);
  return (box){vec3_add(bounds.low, shift), vec3_add(bounds.high, shift)};
}

box gn_casters_bound(const caster_set *set, unsigned groups, vec3 eye) {
  box bounds = box_empty();
  for (int i = 0; i < GROUP_COUNT; i++)
    if (groups >> i & 1) bounds = box_union(bounds, gn_group_bound(&set->groups[i], eye));
  return bounds;
}

unsigned gn_groups_in_use(const caster_set *set, unsigned groups) {
  for (int i = 0; i < GROUP_COUNT; i++)
    if (!set->groups[i].members.count) groups &= ~(1U << i);
  return groups;
}

double gn_caster_rounding(const caster *caster, const mat4 *eye_from_mesh) {
  box bounds = caster_own_bounds(caster);
  vec3 reach = vec3_max(vec3_abs(bounds.low), vec3_abs(bounds.high));
  vec4 sum = vec4_abs(eye_from_mesh->column[3]);
  sum = vec4_add_scaled(sum, vec4_abs(eye_from_mesh->column[0]), reach.x);
  sum = vec4_add_scaled(sum, vec4_abs(eye_from_mesh->column[1]), reach.y);
  sum = vec4_add_scaled(sum, vec4_abs(eye_from_mesh->column[2]), reach.z);
  return (caster->pose ? SKINNED_ROUNDINGS : 1) * ROUNDING * (sum.x + sum.y + sum.z);
}

void gn_casters_destroy(host *host, caster_set *set) {
  for (caster_group *group = set->groups; group < set->groups + GROUP_COUNT; group++) {
    gn_free(host, group->members.items);
    gn_free(host, group->bvh.items);
    gn_free(host, group->order.items);
    gn_free(host, group->vacant_leaves.items);
  }
  gn_free(host, set->boxes.items);
}
