// Anti-aliasing: how much of a pixel's footprint a triangle's shadow covers.
#pragma once

#include "trace/kernel/holes.h"

// Anti-aliasing takes a vector of points of a pixel, on a lattice with no two in a row or a column.
// These are in sixteenths, from its centre.
static const float SUBSAMPLE_X[LANES] = {-7.5F, -6.5F, -5.5F, -4.5F, -3.5F, -2.5F, -1.5F, -0.5F,
                                         0.5F,  1.5F,  2.5F,  3.5F,  4.5F,  5.5F,  6.5F,  7.5F};
static const float SUBSAMPLE_Y[LANES] = {-5.5F, -0.5F, 4.5F,  -6.5F, -1.5F, 3.5F,  -7.5F, -2.5F,
                                         2.5F,  7.5F,  -3.5F, 1.5F,  6.5F,  -4.5F, 0.5F,  5.5F};

// What a pixel covers of its surface.
typedef struct footprint {
  vectors across, along;  // Its sides.
  floats radius;          // No part of it is further from its centre.
  floats pixel;           // A pixel's width there.
  floats bend;            // How far the surface may leave that plane within the pixel.
} footprint;

// One block's points.
typedef struct receiver {
  const vectors *position;
  const floats *slack;
  const footprint *footprint;  // NULL for hard edges.
  lanes partly_hidden;
  uint16_t open[LANES];  // For each of those pixels, the subsamples that are lit.
} receiver;

// One triangle of a leaf that has been set up.
typedef struct occluder {
  const walk *walk;
  const leaf *leaf;
  lanes triangle;
  bool has_holes;
  float slack_sign;  // 1 if it parts the viewer from the light, and otherwise -1.
} occluder;

// The edges' planes and then the cap, over a block: at the pixels' centres, and their steps across
// the footprints.
enum { PLANES = 4 };

typedef struct plane_values {
  floats center[PLANES], across[PLANES], along[PLANES];
} plane_values;

INLINE lanes is_inside(const floats heights[PLANES]) {
  return not_negative(least(least(heights[0], heights[1]), least(heights[2], heights[3])));
}

// A lane is a pixel.
INLINE lanes test_offset(const plane_values *e, float x, float y, floats out[PLANES]) {
  for (int k = 0; k < PLANES; k++)
    out[k] = mul_add(e->across[k], splat(x), mul_add(e->along[k], splat(y), e->center[k]));
  return is_inside(out);
}

// A lane is a subsample.
INLINE lanes test_subsamples(const plane_values *e, lanes pixel, floats out[PLANES]) {
  floats x = scale(load(SUBSAMPLE_X), 1.0F / LANES), y = scale(load(SUBSAMPLE_Y), 1.0F / LANES);
  for (int k = 0; k < PLANES; k++)
    out[k] = mul_add(splat_lane(&e->across[k], pixel), x,
                     mul_add(splat_lane(&e->along[k], pixel), y, splat_lane(&e->center[k], pixel)));
  return is_inside(out);
}

// Alpha is dear, so where it is alike at four points of a pixel it is taken to be so between them.
// Drops the pixels that are clear, and returns those that are mixed.
static lanes probe_holes(const occluder *o, const plane_values *e, lanes *pixels) {
  static const float PROBES[4][2] = {
      {0.375F, 0.125F}, {-0.125F, 0.375F}, {-0.375F, -0.125F}, {0.125F, -0.375F}};
  lanes all = *pixels, any = 0;
  for (int i = 0; i < 4; i++) {
    floats edges[PLANES];
    lanes inside = test_offset(e, PROBES[i][0], PROBES[i][1], edges);
    lanes solid = find_solid(o->walk, o->leaf, o->triangle, edges, *pixels & inside);
    all &= solid;
    any |= solid | ~inside;
  }
  *pixels &= any;
  return ~all;
}

// Returns the pixels that are left with no subsample lit.
INLINE lanes hide_subsamples(const occluder *o, const plane_values *e, lanes pixels, receiver *r) {
  if (!r->partly_hidden) memset(r->open, 0xFF, sizeof r->open);
  r->partly_hidden |= pixels;
  lanes mixed = o->has_holes ? probe_holes(o, e, &pixels) : 0, dark = 0;
  FOR_EACH_LANE (pixel, pixels) {
    floats edges[PLANES];
    lanes hidden = r->open[pixel] & test_subsamples(e, pixel, edges);
    if (mixed >> pixel & 1 && hidden)
      hidden = find_solid(o->walk, o->leaf, o->triangle, edges, hidden);
    r->open[pixel] &= (uint16_t)~hidden;
    dark |= (lanes)!r->open[pixel] << pixel;
  }
  return dark;
}

// A footprint is flat, so at a crease or on steps finer than a pixel it runs on under the surface.
// Returns the pixels for which the triangle is so near that it may be that surface.
INLINE lanes may_be_own_surface(const occluder *o, const receiver *r, floats behind, floats span) {
  const float MOST_PIXELS_AWAY = 3;
  lanes near = below(behind, add(span, r->footprint->bend));
  if (!near) return 0;
  vectors way = towards(o->walk->apex, *r->position);
  floats cosine = mul(dot(splat_lane4(&o->leaf->cap, o->triangle).xyz, way), rough_per_length(way));
  return near & below(behind, mul(scale(r->footprint->pixel, MOST_PIXELS_AWAY), cosine));
}

// Sets the steps of one plane. Returns how much its height varies over each footprint.
INLINE floats span_plane(plane_values *e, int k, vectors normal, const footprint *f) {
  e->across[k] = dot(normal, f->across);
  e->along[k] = dot(normal, f->along);
  return add(magnitude(e->across[k]), magnitude(e->along[k]));
}

// The pixels' centres are behind the cap, and the edges' heights there are set. Against its own
// surface, the centre answers for a whole pixel.
static lanes hide_footprints(const occluder *o, receiver *r, plane_values *e, floats behind,
                             lanes pixels) {
  floats outer = splat(HUGE_FLOAT), inner = outer;
  for (int k = 0; k < 3; k++) {
    floats span = span_plane(e, k, splat_lane4(&o->leaf->edges[k], o->triangle).xyz, r->footprint);
    outer = least(outer, mul_add(span, splat(0.5F), e->center[k]));
    inner = least(inner, mul_add(span, splat(-0.5F), e->center[k]));
  }
  pixels &= not_negative(outer);
  if (!pixels) return 0;
  floats span = span_plane(e, 3, splat_lane4(&o->leaf->depth, o->triangle).xyz, r->footprint);
  e->center[3] = sub(behind, r->footprint->bend);
  lanes own = pixels & may_be_own_surface(o, r, behind, span);
  lanes whole = own & not_negative(least_of_three(e->center[0], e->center[1], e->center[2]));
  if (o->has_holes && whole) whole = find_solid(o->walk, o->leaf, o->triangle, e->center, whole);
  if (!o->has_holes) whole |= pixels & not_negative(inner);
  lanes partial = pixels & ~own & ~whole;
  return partial ? whole | hide_subsamples(o, e, partial, r) : whole;
}

// The share of each pixel that is lit, given those that `occlude` has left.
INLINE floats lit_share(const receiver *r, lanes lit) {
  if (!(lit & r->partly_hidden)) return choose(lit, splat(1), zeros());
  float shares[LANES];
  for (int i = 0; i < LANES; i++) shares[i] = (float)count_lanes(r->open[i]) / LANES;
  return choose(lit, load(shares), zeros());
}
