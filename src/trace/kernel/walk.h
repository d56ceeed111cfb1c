// Takes a packet's beams through both levels of BVH, and hands each leaf that they meet to a
// visitor.
#pragma once

#include "trace/kernel/beams.h"

// A leaf of an instance's mesh.
typedef struct leaf_place {
  const instance *instance;
  uint32_t first, count;
  bool is_one_sided;  // The mesh is closed and the light is outside, so its far side hides nothing
                      // more.
} leaf_place;

typedef struct walk {
  beams beams;
  const traced_scene *scene;
  vec3 origin;
  float apex[4];  // Homogeneous, and no longer than 1.

  // Clears the `live` bits of the beams that it has answered.
  void (*visit)(struct walk *walk, const leaf_place *leaf, lanes beams);

  bool is_sight;       // Rays leave the apex. Otherwise they go to it, and it is a light.
  bool is_in_order;    // Nearer children come first.
  uint32_t light_bit;  // Casters that ignore it are left out.
  float least_size;    // So are children that hold only smaller triangles.
  float vast_reach;    // Triangles that reach further from the origin are worked out in doubles.
} walk;

// One level of BVH, with the beams in its space.
typedef struct walk_level {
  slabs slabs;
  const wide_node *nodes;
  float least_size;
  const top_level *top;  // NULL in a mesh, which has the next instead.
  leaf_place place;
} walk_level;

static void walk_node(walk *w, walk_level *level, const wide_node *node, lanes beams);

static void set_apex(walk *w, vec4 apex) {
  double longest =
      greater(greater(fabs(apex.x), fabs(apex.y)), greater(fabs(apex.z), fabs(apex.w)));
  vec4_store(vec4_scale(apex, 1 / longest), w->apex);
}

static void enter_space(const walk *w, lanes beams, const float rows[3][3], vec3 origin,
                        slabs *out) {
  float sign = w->is_sight ? -1 : 1, offset[4], apex[4];
  for (int i = 0; i < 4; i++) apex[i] = sign * w->apex[i];
  vec4_store(vec4_from(vec3_sub(origin, w->origin), 0), offset);
  make_slabs(&w->beams, beams, apex, rows, offset, out);
}

static bool is_one_sided(const walk *w, const instance *instance, const caster *caster) {
  const mesh *mesh = instance->mesh;
  if (w->is_sight || !mesh->shape.is_solid || mesh->cutout || w->scene->sections->count ||
      instance->determinant == 0)
    return false;
  if (w->apex[3] == 0) return true;
  vec3 lamp = vec3_scale(vec3_from_floats(w->apex), 1.0 / w->apex[3]);
  double margin = 8 * ROUNDING * (vec3_length(lamp) + vec3_length(box_size(caster->bounds)));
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
    floats enter = zeros(), leave = splat(w->beams.end[beam]);
    cross_children(&level->slabs, beam, node, &enter, &leave);
    lanes children = at_most(enter, leave);
    bits = choose(children, either_bits(bits, splat(float_from_bits(1U << beam))), bits);
    met |= children;
  }
  *by_child = bits;
  return met & ((1U << node->used) - 1) & at_most(splat(level->least_size), load(node->longest));
}

static lanes nearest_child(const walk_level *level, const wide_node *node, lanes beams,
                           lanes children) {
  floats enter = zeros(), leave = zeros();
  cross_children(&level->slabs, (lanes)first_lane(beams), node, &enter, &leave);
  lanes nearest = children & at_most(enter, splat(lowest(children, enter)));
  return (lanes)first_lane(nearest ? nearest : children);
}

static void walk_node(walk *w, walk_level *level, const wide_node *node, lanes beams) {
  floats by_child;
  for (lanes children = meet_children(w, level, node, beams, &by_child); children;) {
    lanes child =
        w->is_in_order ? nearest_child(level, node, beams, children) : (lanes)first_lane(children);
    children &= ~(1U << child);
    lanes inside = bits_of(lane_of(&by_child, child)) & w->beams.live;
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

static void walk_scene(walk *w) {
  static const float IDENTITY[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  for (const top_level *top = w->scene->levels; top < w->scene->levels + GROUP_COUNT; top++) {
    if (!top->nodes.count || !w->beams.live) continue;
    walk_level level;
    level.nodes = top->nodes.items;
    level.least_size = w->least_size;
    level.top = top;
    enter_space(w, w->beams.live, IDENTITY, top->group->origin, &level.slabs);
    walk_node(w, &level, level.nodes, w->beams.live);
  }
}
