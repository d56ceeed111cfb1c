// Takes a packet's beams through both levels of BVH, and hands each leaf that they meet to a
// visitor.
#pragma once

#include "trace/kernel/slabs.h"

// A leaf of an instance's mesh.
typedef struct leaf_place {
  const instance *instance;
  uint32_t first, count;
  bool is_one_sided;  // The mesh is closed and the apex is outside, so its far side adds nothing.
} leaf_place;

// Clears the `live` bits of the beams that it has answered.
struct walk;
typedef void (*visitor)(struct walk *walk, const leaf_place *leaf, lanes beams);

typedef struct walk {
  beams beams;
  hull hull;  // Of the beams that were live at the start.
  const traced_scene *scene;
  vec3 origin;
  float apex[4];    // Homogeneous, and no longer than 1.
  float spread;     // The radius of a light there, at the same scale.
  float viewer[4];  // Homogeneous. A sight's is the step for a unit of reversed Z.
  vec4 near_plane;  // Of a sight, which is above it.
  struct leaf_cache *leaves;

  visitor visit;
  void *user;

  bool is_sight;       // Rays leave the apex. Otherwise they go to it, and it is a light.
  bool is_in_order;    // Children that are nearer to the apex come first.
  uint32_t light_bit;  // Casters that ignore it are left out.
  float least_size;    // So are children that hold only smaller triangles.
  float least_bend;    // And those that hold only flatter ones.
  float distance;      // About how far the packet is from the origin.
  double query_size;   // A point query's: how large its coordinates are.
  float head_start;    // If it is set, no ray of a sight starts further than this from the apex.
} walk;

// One level of BVH, with the beams in its space.
typedef struct walk_level {
  packet_slabs slabs;
  const wide_node *nodes;
  float least_size, least_bend;
  const top_level *top;  // NULL in a mesh, which has the next instead.
  leaf_place place;
} walk_level;

static void walk_node(walk *w, walk_level *level, const wide_node *node, lanes beams);

static void set_apex(walk *w, vec4 apex, double radius) {
  double longest =
      greater(greater(fabs(apex.x), fabs(apex.y)), greater(fabs(apex.z), fabs(apex.w)));
  vec4_store(vec4_scale(apex, 1 / longest), w->apex);
  w->spread = (float)lesser(radius / longest, 1 / ROUNDING);
}

INLINE float end_at_apex(const walk *w) {
  return w->apex[3] > TINY_FLOAT ? 1 / w->apex[3] : HUGE_FLOAT;
}

static void enter_space(const walk *w, lanes beams, const float rows[3][3], vec3 origin,
                        packet_slabs *out) {
  bvh_space space = {rows, .spread = w->spread};
  for (int i = 0; i < 4; i++) space.apex[i] = w->is_sight ? -w->apex[i] : w->apex[i];
  vec4_store(vec4_from(vec3_sub(origin, w->origin), 0), space.offset);
  make_slabs(&w->beams, beams, &space, out);
}

static bool is_beyond_near_plane(const walk *w, box bounds) {
  vec4 center = vec4_from(vec3_sub(box_center(bounds), w->origin), 1);
  return vec4_dot(w->near_plane, center) >
         vec3_dot(vec3_abs(vec4_xyz(w->near_plane)), box_size(bounds)) / 2;
}

static bool is_one_sided(const walk *w, const instance *instance, const caster *caster) {
  const mesh *mesh = instance->mesh;
  if (!mesh->shape.is_solid || mesh->cutout || w->scene->sections->count ||
      instance->determinant == 0 || caster_is_glass(caster))
    return false;
  if (w->is_sight) return !mesh->shape.was_turned && is_beyond_near_plane(w, caster->bounds);
  if (w->apex[3] == 0) return true;
  vec3 lamp = vec3_scale(vec3_from_floats(w->apex), 1.0 / w->apex[3]);
  double margin = w->spread / w->apex[3] +
                  8 * ROUNDING * (vec3_length(lamp) + vec3_length(box_size(caster->bounds)));
  return !box_holds(box_widened(caster->bounds, (vec3){margin, margin, margin}),
                    vec3_add(lamp, w->origin));
}

static void walk_instance(walk *w, const top_level *top, uint32_t number, lanes beams) {
  const instance *instance = &top->instances.items[number];
  const caster *caster = instance->mesh ? top->group->members.items[instance->slot] : NULL;
  if (!caster || instance->ignored_lights & w->light_bit) return;
  walk_level level;
  level.nodes = instance->mesh->bvh.nodes.items;
  level.top = NULL;
  level.place =
      (leaf_place){instance, 0, level.nodes->counts[0], is_one_sided(w, instance, caster)};
  if (level.nodes->used == 1 && level.place.count) {
    w->visit(w, &level.place, beams);
    return;
  }
  level.least_size = w->least_size / instance->stretch;
  level.least_bend = w->least_bend / instance->distortion;
  enter_space(w, beams, instance->mesh_from_world, instance->translation, &level.slabs);
  walk_node(w, &level, level.nodes, beams);
}

// Returns the children that any beam meets. Each one's lane of `by_child` gets the bits of its
// beams.
INLINE lanes meet_children(const walk *w, const walk_level *level, const wide_node *node,
                           lanes beams, floats *by_child) {
  lanes met = 0;
  floats bits = zeros();
  FOR_EACH_LANE (beam, beams) {
    lanes children = is_met(cross_by_beam(&level->slabs, beam, w->beams.end[beam], node));
    bits = choose(children, either_bits(bits, splat(float_from_bits(1U << beam))), bits);
    met |= children;
  }
  *by_child = bits;
  return met;
}

static lanes nearest_child(const walk *w, const walk_level *level, const wide_node *node,
                           lanes beams, lanes children) {
  crossing c = cross_by_beam(&level->slabs, (lanes)first_lane(beams), HUGE_FLOAT, node);
  floats enter = w->is_sight ? c.enter : negate(c.leave);
  lanes nearest = children & at_most(enter, splat(lowest(children, enter)));
  return (lanes)first_lane(nearest ? nearest : children);
}

INLINE lanes large_and_bent_children(const wide_node *node, float least_size, float least_bend) {
  lanes children = (1U << node->used) - 1;
  if (least_size > 0) children &= at_most(splat(least_size), load(node->longest));
  if (least_bend > 0) children &= at_most(splat(least_bend), load(node->bend));
  return children;
}

// A test takes one beam against all children, or one child against all beams: whichever needs
// fewer.
static void walk_node(walk *w, walk_level *level, const wide_node *node, lanes beams) {
  lanes children = large_and_bent_children(node, level->least_size, level->least_bend);
  if (count_lanes(beams) > FEW_BEAMS) children &= children_in_hull(&level->slabs, node);
  bool goes_by_beam = count_lanes(beams) <= count_lanes(children) << (beams > ALL_LANES);
  floats by_child = zeros();
  if (goes_by_beam) children &= meet_children(w, level, node, beams, &by_child);
  while (children && (beams &= w->beams.live)) {
    lanes child = w->is_in_order ? nearest_child(w, level, node, beams, children)
                                 : (lanes)first_lane(children);
    children &= ~(1U << child);
    lanes inside = goes_by_beam ? bits_of(lane_of(&by_child, child)) & beams
                                : beams_in_child(&level->slabs, &w->beams, beams, node, child);
    if (!inside) continue;
    if (!node->counts[child]) {
      walk_node(w, level, &level->nodes[node->links[child]], inside);
    } else if (level->top) {
      walk_instance(w, level->top, node->links[child], inside);
    } else {
      level->place.first = node->links[child];
      level->place.count = node->counts[child];
      w->visit(w, &level->place, inside);
    }
  }
}

static void walk_group(walk *w, int group) {
  static const float IDENTITY[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  const top_level *top = &w->scene->levels[group];
  if (!top->nodes.count || !w->beams.live) return;
  walk_level level;
  level.nodes = top->nodes.items;
  level.least_size = w->least_size;
  level.least_bend = w->least_bend;
  level.top = top;
  enter_space(w, w->beams.live, IDENTITY, top->group->origin, &level.slabs);
  walk_node(w, &level, level.nodes, w->beams.live);
}

// All but its glass.
static void walk_scene(walk *w) {
  for (int group = 0; group < OPAQUE_GROUP_COUNT; group++) walk_group(w, group);
}

// Makes every beam run all the way to the apex.
INLINE void extend_beams(walk *w) {
  for (int first = 0; first < MAX_BEAMS; first += LANES)
    store(w->beams.end + first, splat(end_at_apex(w)));
}

// False if the walk's least size and bend leave out every triangle.
static bool scene_has_any(const walk *w) {
  for (const top_level *top = w->scene->levels; top < w->scene->levels + OPAQUE_GROUP_COUNT; top++)
    if (top->nodes.count && large_and_bent_children(top->nodes.items, w->least_size, w->least_bend))
      return true;
  return false;
}
