// Finds which points a light does not reach.
//
// A point needs no normal and no offset. Its surface is known to pass within its `slack`, and the
// viewer to be on that surface's open side. So a triangle whose plane is within the slack hides the
// light just if the viewer and the light are on opposite sides of it.
#pragma once

#include "trace/kernel/leaf.h"

// Anti-aliasing takes this many points of a pixel, on a lattice with no two in a row or a column.
enum { SUBSAMPLES = 16, LATTICE_STEP = 5 };

// What a pixel covers of its surface.
typedef struct footprint {
  vectors across, along;  // The steps to the next pixels.
  floats bend;            // How far the surface may leave that plane within the pixel.
} footprint;

// One block's points.
typedef struct receiver {
  vectors position;
  floats slack;
  const footprint *footprint;  // NULL for hard edges.
  lanes partly_hidden;
  uint16_t open[SUBSAMPLES];  // For each subsample, the pixels in which it is lit.
} receiver;

typedef struct occlusion {
  walk walk;
  float viewer[4];  // Homogeneous.
  float distance;   // Of the packet from the origin.
  receiver receivers[TILE_BLOCKS];
  leaf_place last_occluder;  // It is tried first, unless it has no instance.
} occlusion;

// One triangle of a leaf that has been set up.
typedef struct occluder {
  const walk *walk;
  const leaf *leaf;
  lanes triangle;
  bool has_holes;
} occluder;

// The edges' planes over a block: at the pixels' centres, and their steps to the next pixels.
typedef struct edge_values {
  floats center[3], across[3], along[3];
} edge_values;

INLINE lanes test_subsample(const edge_values *e, float x, float y, floats out[3]) {
  for (int k = 0; k < 3; k++)
    out[k] = mul_add(e->across[k], splat(x), mul_add(e->along[k], splat(y), e->center[k]));
  return not_negative(least_of_three(out[0], out[1], out[2]));
}

INLINE lanes test_lattice_point(const edge_values *e, int n, floats out[3]) {
  const float STEP = 1.0F / SUBSAMPLES;
  return test_subsample(e, ((float)n + 0.5F) * STEP - 0.5F,
                        ((float)((n * LATTICE_STEP + 2) % SUBSAMPLES) + 0.5F) * STEP - 0.5F, out);
}

// Alpha is dear, so where it is alike at four points of a pixel it is taken to be so between them.
static void hide_with_holes(const occluder *o, const edge_values *e, lanes pixels, uint16_t *open) {
  static const float PROBES[4][2] = {
      {0.375F, 0.125F}, {-0.125F, 0.375F}, {-0.375F, -0.125F}, {0.125F, -0.375F}};
  lanes all = pixels, any = 0;
  floats edges[3];
  for (int i = 0; i < 4; i++) {
    lanes inside = test_subsample(e, PROBES[i][0], PROBES[i][1], edges);
    lanes solid = find_solid(o->walk, o->leaf, o->triangle, edges, pixels & inside);
    all &= solid;
    any |= solid | ~inside;
  }
  for (int n = 0; n < SUBSAMPLES; n++) {
    lanes inside = pixels & any & open[n] & test_lattice_point(e, n, edges), hidden = inside & all;
    if (inside & ~all) hidden |= find_solid(o->walk, o->leaf, o->triangle, edges, inside & ~all);
    open[n] &= (uint16_t)~hidden;
  }
}

// Returns the pixels that are left with no subsample lit.
static lanes hide_subsamples(const occluder *o, const edge_values *e, lanes pixels, receiver *r) {
  if (!r->partly_hidden) memset(r->open, 0xFF, sizeof r->open);
  r->partly_hidden |= pixels;
  if (o->has_holes) hide_with_holes(o, e, pixels, r->open);
  floats edges[3];
  lanes lit = 0;
  for (int n = 0; n < SUBSAMPLES; n++) {
    if (!o->has_holes) r->open[n] &= (uint16_t) ~(pixels & test_lattice_point(e, n, edges));
    lit |= r->open[n];
  }
  return pixels & ~lit;
}

// Only a pixel's centre is held against the cap, since at a crease its plane runs on under the next
// surface. If it is behind the cap by no more than its own surface bends, the triangle may be part
// of that surface, and the centre answers for the whole pixel.
static lanes hide_footprints(const occluder *o, receiver *r, lanes pixels, floats behind) {
  const footprint *f = r->footprint;
  floats spread = choose(below(behind, f->bend), zeros(), splat(1));
  floats outer = splat(HUGE_FLOAT), inner = outer;
  edge_values e;
  for (int k = 0; k < 3; k++) {
    vectors4 plane = splat_lane4(&o->leaf->edges[k], o->triangle);
    e.center[k] = height_over(plane, r->position);
    e.across[k] = mul(dot(plane.xyz, f->across), spread);
    e.along[k] = mul(dot(plane.xyz, f->along), spread);
    floats width = add(magnitude(e.across[k]), magnitude(e.along[k]));
    outer = least(outer, mul_add(width, splat(0.5F), e.center[k]));
    inner = least(inner, mul_add(width, splat(-0.5F), e.center[k]));
  }
  lanes whole = o->has_holes ? 0 : pixels & not_negative(inner);
  lanes partial = pixels & not_negative(outer) & ~whole;
  return partial ? whole | hide_subsamples(o, &e, partial, r) : whole;
}

INLINE lanes hide_centers(const occluder *o, const receiver *r, lanes pixels, floats behind) {
  floats edges[3];
  for (int k = 0; k < 3; k++)
    edges[k] = height_over(splat_lane4(&o->leaf->edges[k], o->triangle), r->position);
  pixels &= not_negative(least(least(behind, edges[0]), least(edges[1], edges[2])));
  return o->has_holes && pixels ? find_solid(o->walk, o->leaf, o->triangle, edges, pixels) : pixels;
}

static void occlude_by_leaf(walk *w, const leaf_place *place, lanes wanted) {
  occlusion *o = (occlusion *)w;
  leaf l;
  set_up_leaf(w, place, o->distance, &l);
  float deviation = place->instance->mesh->deviation;
  floats slack_sign = deviation > 0 ? splat(-1) : negate(sign_of(dot4(l.cap, splat4(o->viewer))));
  vectors4 depth = {mul3(l.cap.xyz, splat(-1)),
                    negate(add(add(l.cap.w, l.rounding), splat(deviation)))};
  occluder occluder = {w, &l, 0, has_holes(w, place)};
  FOR_EACH_LANE (beam, wanted) {
    receiver *r = &o->receivers[w->beams.block[beam]];
    lanes lit = w->beams.pixels[beam];
    for (lanes left = meet_triangles(&w->beams, beam, &l, depth); left && lit; left &= left - 1) {
      lanes t = occluder.triangle = (lanes)first_lane(left);
      floats behind = mul_add(splat_lane(&slack_sign, t), r->slack,
                              height_over(splat_lane4(&depth, t), r->position));
      if (!r->footprint)
        lit &= ~hide_centers(&occluder, r, lit, behind);
      else if (lit & not_negative(behind))
        lit &= ~hide_footprints(&occluder, r, lit & not_negative(behind), behind);
    }
    w->beams.pixels[beam] = lit;
    w->beams.live &= ~((lanes)!lit << beam);
  }
  if (wanted & ~w->beams.live) o->last_occluder = *place;
}

// The receiver's position, slack and footprint must be set.
INLINE void add_receiver(occlusion *o, int block, lanes pixels, floats pixel) {
  receiver *r = &o->receivers[block];
  cloud cloud = {block, r->position, all_axes(r->slack), pixel};
  if (r->footprint)
    cloud.extent = mul_add3(add3(magnitude3(r->footprint->across), magnitude3(r->footprint->along)),
                            splat(0.5F), cloud.extent);
  r->partly_hidden = 0;
  add_beam(&o->walk.beams, &cloud, pixels, MAX_HALVINGS);
}

// Leaves in each beam the pixels that see any of the walk's apex.
static void occlude(occlusion *o) {
  walk *w = &o->walk;
  w->visit = occlude_by_leaf;
  floats end = splat(w->apex[3] > TINY_FLOAT ? 1 / w->apex[3] : HUGE_FLOAT);
  for (int first = 0; first < MAX_BEAMS; first += LANES) store(w->beams.end + first, end);
  leaf_place last = o->last_occluder;
  o->last_occluder.instance = NULL;
  if (last.instance && w->beams.live) occlude_by_leaf(w, &last, w->beams.live);
  walk_scene(w);
}

// The share of each pixel that is lit, given those that `occlude` has left.
INLINE floats lit_share(const receiver *r, lanes lit) {
  if (!(lit & r->partly_hidden)) return choose(lit, splat(1), zeros());
  floats sum = zeros();
  for (int n = 0; n < SUBSAMPLES; n++) sum = choose(r->open[n] & lit, add(sum, splat(1)), sum);
  return scale(sum, 1.0F / SUBSAMPLES);
}
