// Finds which points a light does not reach.
//
// A point needs no normal and no offset. Its surface is known to pass within its `slack`, and the
// viewer to be on that surface's open side. So a triangle whose plane is within the slack hides the
// light just if the viewer and the light are on opposite sides of it.
#pragma once

#include "trace/kernel/coverage.h"

typedef struct occlusion {
  walk walk;
  receiver receivers[TILE_BLOCKS];
  leaf_place last_occluder;  // It is tried first, unless it has no instance.
} occlusion;

// A point on an outline touches the hidden face beyond, and its error can put it in that face's
// shadow. The way to the viewer is known to be clear, so the face is tested from a little along it.
INLINE vectors back_off(const walk *w, vectors position, floats slack, lanes touching) {
  vectors way = towards(w->viewer, position);
  floats share = divide(add(slack, slack), most(largest_axis(way), splat(FLT_MIN)));
  return choose3(touching, mul_add3(way, share, position), position);
}

INLINE void find_edge_heights(const occluder *o, vectors from, floats out[3]) {
  for (int k = 0; k < 3; k++)
    out[k] = height_over(splat_lane4(&o->leaf->edges[k], o->triangle), from);
}

// Returns the pixels that are left with no light. Most are far from the triangle's edges.
INLINE lanes hide_pixels(const occluder *o, receiver *r, lanes pixels) {
  floats behind = mul_add(splat(o->slack_sign), *r->slack,
                          height_over(splat_lane4(&o->leaf->depth, o->triangle), *r->position));
  floats edges[3];
  find_edge_heights(o, *r->position, edges);
  pixels &= not_negative(behind);
  lanes touching = pixels & below(behind, scale(*r->slack, 2 * o->slack_sign));
  if (touching) find_edge_heights(o, back_off(o->walk, *r->position, *r->slack, touching), edges);
  floats inside = least_of_three(edges[0], edges[1], edges[2]);
  pixels &= not_negative(r->footprint ? add(inside, r->footprint->radius) : inside);
  lanes unsure = o->has_holes   ? pixels
                 : r->footprint ? pixels & below(inside, r->footprint->radius)
                                : 0;
  if (!unsure) return pixels;
  plane_values e;
  for (int k = 0; k < 3; k++) e.center[k] = edges[k];
  if (!r->footprint) return find_solid(o->walk, o->leaf, o->triangle, e.center, pixels);
  return (pixels & ~unsure) | hide_footprints(o, r, &e, behind, unsure);
}

// Returns the beams that are left with no pixel lit.
INLINE lanes occlude_by_triangle(occlusion *o, const occluder *by, lanes wanted) {
  beams *b = &o->walk.beams;
  overlap overlap = beams_at_triangle(b, wanted, by->leaf, by->triangle);
  lanes dark = by->has_holes ? 0 : overlap.wholly;
  FOR_EACH_LANE (beam, overlap.partly & ~dark) {
    b->pixels[beam] &= (uint16_t)~hide_pixels(by, &o->receivers[b->block[beam]], b->pixels[beam]);
    dark |= (lanes)!b->pixels[beam] << beam;
  }
  return dark;
}

// Those that have the viewer and the light on opposite sides, and that a surface can be trusted to
// lie on.
INLINE lanes parting_triangles(const leaf *l) {
  return l->place.instance->mesh->deviation > 0 ? 0 : negative(l->to_viewer) & ~l->straddled;
}

static void occlude_by_leaf(walk *w, const leaf_place *place, lanes wanted) {
  occlusion *o = (occlusion *)w;
  leaf spare;
  occluder by = {w, find_leaf(w, place, &spare), 0, has_holes(w, place)};
  lanes lit = wanted;
  lanes parting = parting_triangles(by.leaf);
  for (lanes left = triangles_at_beams(w, by.leaf, wanted); left && lit; left &= left - 1) {
    by.triangle = (lanes)first_lane(left);
    by.slack_sign = (float)(parting >> by.triangle & 1) * 2 - 1;
    lit &= ~occlude_by_triangle(o, &by, lit);
  }
  w->beams.live &= lit | ~wanted;
  if (lit != wanted) o->last_occluder = *place;
}

// The leaf that last left a beam dark is visited first.
static void walk_occluders(occlusion *o, visitor visit) {
  walk *w = &o->walk;
  if (!w->beams.live) return;
  w->visit = visit;
  extend_beams(w);
  leaf_place last = o->last_occluder;
  o->last_occluder.instance = NULL;
  if (last.instance) visit(w, &last, w->beams.live);
  walk_scene(w);
}

// Leaves live the beams that see any of the walk's apex, with those of their pixels that do.
static void occlude(occlusion *o) { walk_occluders(o, occlude_by_leaf); }
