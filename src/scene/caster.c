#include "scene/caster.h"

#include "scene/ground.h"

// Longer than a pause between moves usually is, even when several views each count a frame.
enum { FRAMES_TO_REST = 32 };

static void note_arrival(caster_set *set, caster *caster) {
  caster->bounds = gn_box_transform(shape_bounds(&caster->mesh->shape), &caster->world_from_mesh);
  change_log_add(&set->changes, caster->bounds);
}

static void leave_group(caster_set *set, caster *caster) {
  caster_group *group = caster->group;
  caster->group = NULL;
  if (caster == set->ground) set->ground = NULL;
  if (group == &set->groups[RESTING]) {
    group->members.items[caster->slot] = NULL;
    group->vacant_leaves.items[group->vacant_leaves.count++] = caster->leaf;
    caster->mesh->rested_in = set->resting_version;
    change_log_add(&set->resting_changes, caster->bounds);
    set->waste++;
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

// A caster that is only being placed, before any frame has seen it, has not moved.
static void note_change(caster_set *set, caster *caster) {
  caster_group *moving = &set->groups[MOVING];
  if (!caster->group) return;
  if (caster->group != moving || caster->rests_from != set->frame)
    caster->rests_from = set->frame + FRAMES_TO_REST;
  moving->is_stale = true;
  change_log_add(&set->changes, caster->bounds);
  if (caster->group != moving) {
    leave_group(set, caster);
    join_group(moving, caster);
  }
  note_arrival(set, caster);
}

bool gn_casters_reserve(host *host, caster_set *set, size_t count) {
  return RESERVE(host, set->groups[RESTING].vacant_leaves, count) &&
         RESERVE(host, set->groups[RESTING].members, count) &&
         RESERVE(host, set->groups[MOVING].members, count);
}

void gn_caster_attach(caster *caster, mesh *mesh, const mat4 *world_from_mesh) {
  caster->mesh = mesh;
  caster->world_from_mesh = *world_from_mesh;
  caster->next_of_mesh = mesh->first_caster;
  if (mesh->first_caster) mesh->first_caster->previous_of_mesh = caster;
  mesh->first_caster = caster;
}

void gn_caster_detach(caster_set *set, caster *caster) {
  gn_caster_set_enabled(set, caster, false);
  struct caster *previous = caster->previous_of_mesh, *next = caster->next_of_mesh;
  *(previous ? &previous->next_of_mesh : &caster->mesh->first_caster) = next;
  if (next) next->previous_of_mesh = previous;
}

void gn_caster_set_enabled(caster_set *set, caster *caster, bool enabled) {
  if (enabled == (caster->group != NULL)) return;
  leave_group(set, caster);
  caster->rests_from = set->frame;
  if (!enabled) {
    change_log_add(&set->changes, caster->bounds);
    return;
  }
  join_group(&set->groups[MOVING], caster);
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

void gn_casters_note_deformed(caster_set *set, const mesh *mesh) {
  for (caster *c = mesh->first_caster; c; c = c->next_of_mesh) note_change(set, c);
}

void gn_casters_note_destroyed(caster_set *set, const mesh *mesh) {
  if (mesh->rested_in == set->resting_version) set->groups[RESTING].version++;
}

static bool is_still(const caster_set *set, const caster *caster) {
  return caster->rests_from <= set->frame && !caster->mesh->draw;
}

static void move_still_casters_to_rest(caster_set *set) {
  caster_group *resting = &set->groups[RESTING], *moving = &set->groups[MOVING];
  size_t count = resting->members.count;
  resting->members.count = resting->vacant_leaves.count = 0;
  resting->is_stale = true;
  for (size_t i = 0; i < count; i++)
    if (resting->members.items[i]) join_group(resting, resting->members.items[i]);
  for (size_t i = moving->members.count; i-- > 0;) {
    caster *caster = moving->members.items[i];
    if (!is_still(set, caster)) continue;
    leave_group(set, caster);
    join_group(resting, caster);
    change_log_add(&set->resting_changes, caster->bounds);
  }
  set->waste = 0;
  set->resting_version++;
  set->ground = gn_find_ground(resting);
}

static bool rebuild(host *host, caster_set *set, caster_group *group, vec3 eye) {
  size_t count = group->members.count;
  if (!RESERVE(host, set->boxes, count) || !RESERVE(host, group->order, 2 * count)) return false;
  group->origin = eye;
  group->version++;
  group->tree.count = 0;
  for (size_t i = 0; i < count; i++) {
    const caster *caster = group->members.items[i];
    mat4 eye_from_mesh = caster_eye_from_mesh(caster, eye);
    set->boxes.items[i] =
        gn_box_compact(gn_box_transform(shape_bounds(&caster->mesh->shape), &eye_from_mesh));
  }
  group->is_stale = count && !gn_tree_build(host, set->boxes.items, (uint32_t)count, 1,
                                            group->order.items, &group->tree);
  for (uint32_t i = 0; !group->is_stale && i < group->tree.count; i++)
    if (tree_is_leaf(&group->tree, i)) group_member_at(group, i)->leaf = i;
  return !group->is_stale;
}

// The resting tree is rebuilt once going without has cost as much as rebuilding would.
bool gn_casters_prepare(host *host, caster_set *set, vec3 eye) {
  caster_group *resting = &set->groups[RESTING];
  FOR_EACH (caster *const, member, set->groups[MOVING].members) {
    set->waste += is_still(set, *member);
    if ((*member)->mesh->draw) note_change(set, *member);
  }
  if (resting->is_stale || set->waste > resting->members.count) move_still_casters_to_rest(set);
  set->frame++;
  for (caster_group *group = set->groups; group < set->groups + GROUP_COUNT; group++)
    if (group->is_stale && !rebuild(host, set, group, eye)) return false;
  return true;
}

box gn_group_bound(const caster_group *group, vec3 eye) {
  if (!group->tree.count) return box_empty();
  box bounds = box_from_compact(&group->tree.items[0].bounds);
  vec3 shift = vec3_sub(group->origin, eye);
  return (box){vec3_add(bounds.low, shift), vec3_add(bounds.high, shift)};
}

box gn_casters_bound(const caster_set *set, vec3 eye) {
  return box_union(gn_group_bound(&set->groups[RESTING], eye),
                   gn_group_bound(&set->groups[MOVING], eye));
}

void gn_casters_destroy(host *host, caster_set *set) {
  for (caster_group *group = set->groups; group < set->groups + GROUP_COUNT; group++) {
    gn_free(host, group->members.items);
    gn_free(host, group->tree.items);
    gn_free(host, group->order.items);
    gn_free(host, group->vacant_leaves.items);
  }
  gn_free(host, set->boxes.items);
}
