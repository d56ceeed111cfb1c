// What a tile's pixels show: points, normals and footprints, worked out once for all lights.
#pragma once

#include "trace/kernel/depth.h"
#include "trace/kernel/occlusion.h"

// A pixel has no footprint if its neighbours leave its plane by more than this many pixels' widths,
// and this share of its slope. Part of it may then be on another surface, or on none.
static const float BREAK_PIXELS = 0.5F, BREAK_SHARE = 0.125F;

// Nor if it is longer than this share of its distance, as at the horizon.
static const float LONGEST_FOOTPRINT = 0.25F;

// The box filter's width in pixels. A wider one crawls less under a moving camera, and a narrower
// one is sharper and strays less from the centre, which is all that is known to be on the surface.
static const float FILTER_WIDTH = 0.875F;

// What a stored normal may be off by.
static const float STORED_NORMAL_DOUBT = 0.01F;

typedef struct surface {
  vectors position;
  vectors normal;  // The triangle's own, turned to the camera.
  floats doubt;    // The angle by which that may be off.
  floats pixel;    // A pixel's width.
  floats slack;    // How far the point may be from its surface.
  lanes seen;      // Not sky.
  lanes found;     // Those whose facets are known.
  footprint footprint;
  facet facet;
} surface;

typedef struct tile {
  const frame_job *job;
  const lens *lens;
  float tolerance, fine_tolerance;  // In pixels: with the depth's fixed error, and without.
  float fixed_error, longest;       // The second is of any triangle.
  raster_error raster_error;
  float least_slack;
  float normal_from_texel[4][4];
  bool needs_footprints;
  rect area;
  surface blocks[TILE_BLOCKS];
  lanes seen_blocks;
  beams beams;  // Round all that is seen, and so is the next.
  hull hull;
  float distance;  // The furthest that any point is along an axis.
} tile;

// The step along a surface to the next pixel.
typedef struct slope {
  vectors step;
  floats per_length;
  floats doubt;  // In reversed Z, and so is the next.
  floats bend;   // The second difference across the pixel.
} slope;

// Reversed Z is linear over a plane, so the side to trust is the one whose two pixels point most
// nearly at this one. `column` is that of eye_from_screen, and `step` the floats from one pixel to
// the next. Just past an edge the wrong side is off by only a part of its error, hence the wider
// doubt.
INLINE slope slope_along(const float *here, size_t stride, ptrdiff_t step, const float column[4],
                         const seen_points *p) {
  floats center = load_block(here, stride);
  floats before = load_block(here - step, stride), after = load_block(here + step, stride);
  floats behind = sub(center, before), ahead = sub(after, center);
  floats bend_behind = magnitude(sub(sub(before, load_block(here - 2 * step, stride)), behind));
  floats bend_ahead = magnitude(sub(sub(load_block(here + 2 * step, stride), after), ahead));
  floats rise = choose(below(bend_behind, bend_ahead), behind, ahead);
  vectors along = mul_add3(p->nearer, rise, mul3(towards(column, p->position), p->w));
  floats bend = magnitude(sub(ahead, behind)), doubt = least(bend_behind, bend_ahead);
  return (slope){along, rough_per_length(along), most(doubt, least(bend, scale(doubt, 3))), bend};
}

INLINE lanes is_unbroken(const slope *s, floats bend, const surface *surface) {
  floats length = largest_axis(s->step);
  return below(bend, mul_add(length, splat(BREAK_SHARE), scale(surface->pixel, BREAK_PIXELS))) &
         below(length, most(scale(largest_axis(surface->position), LONGEST_FOOTPRINT),
                            scale(surface->pixel, TILE_SIDE)));
}

INLINE void find_footprint(const slope *x, const slope *y, floats per_reversed_z, surface *s) {
  floats x_bend = mul(x->bend, per_reversed_z), y_bend = mul(y->bend, per_reversed_z);
  lanes whole = is_unbroken(x, x_bend, s) & is_unbroken(y, y_bend, s);
  floats span =
      mul_add(dot(x->step, x->step), x->per_length, mul(dot(y->step, y->step), y->per_length));
  s->footprint = (footprint){mul3(x->step, splat(FILTER_WIDTH)), mul3(y->step, splat(FILTER_WIDTH)),
                             scale(span, FILTER_WIDTH / 2), s->pixel, add(x_bend, y_bend)};
  if (whole == ALL_LANES) return;
  s->footprint.across = choose3(whole, s->footprint.across, all_axes(zeros()));
  s->footprint.along = choose3(whole, s->footprint.along, all_axes(zeros()));
  s->footprint.radius = choose(whole, s->footprint.radius, zeros());
  s->footprint.bend = choose(whole, s->footprint.bend, zeros());
}

static vectors gather_normals(const frame_job *job, int x, int y) {
  const camera *camera = &job->frame->camera;
  size_t stride = job->given.format == NORMALS_3F ? 3 : job->given.format == NORMALS_4F ? 4 : 1;
  float texels[3][LANES] = {0};
  for (int i = 0; i < LANES; i++) {
    int column = x + i % BLOCK_SIDE, row = y + i / BLOCK_SIDE;
    if (column >= camera->width || row >= camera->height) continue;
    const float *texel = (const float *)job->given.normals +
                         ((size_t)row * (size_t)camera->width + (size_t)column) * stride;
    for (size_t k = 0; k < 3; k++) memcpy(&texels[k][i], texel + k % stride, sizeof(float));
  }
  return (vectors){load(texels[0]), load(texels[1]), load(texels[2])};
}

INLINE floats unpack_field(floats packed, uint32_t bits) {
  return scale(from_ints(both_bits(packed, splat(float_from_bits(bits)))), 1 / (float)bits);
}

INLINE vectors stored_normals(const tile *t, int x, int y) {
  const frame_job *job = t->job;
  const float(*decode)[4] = t->normal_from_texel;
  size_t width = (size_t)job->frame->camera.width;
  bool is_packed = job->given.format < NORMALS_3F;
  vectors texel =
      is_packed && x + BLOCK_SIDE <= t->area.x1 && y + BLOCK_SIDE <= t->area.y1
          ? all_axes(load_block((const float *)job->given.normals + (size_t)y * width + x, width))
          : gather_normals(job, x, y);
  if (is_packed) {
    int bits = job->given.format == NORMALS_8 ? 8 : 10;
    uint32_t red = (1U << bits) - 1;
    texel = (vectors){unpack_field(texel.x, red), unpack_field(texel.x, red << bits),
                      unpack_field(texel.x, red << 2 * bits)};
  }
  return mul_add3(splat3(decode[0]), texel.x,
                  mul_add3(splat3(decode[1]), texel.y,
                           mul_add3(splat3(decode[2]), texel.z, splat3(decode[3]))));
}

// A stored normal can point a little away from the camera by its rounding alone. One that is zero,
// or is no number, tells nothing.
INLINE void take_stored_normal(vectors normal, vectors nearer, floats per_distance, surface *s) {
  const float GRAZING = 0.05F;
  floats square = dot(normal, normal);
  lanes known = below(splat(TINY_FLOAT), square) & below(square, splat(HUGE_FLOAT));
  floats per_length = rough_inverse_root(square);
  floats side =
      sign_of(mul_add(dot(normal, nearer), mul(per_length, per_distance), splat(GRAZING)));
  s->normal = mul3(normal, mul(per_length, side));
  s->doubt = splat(STORED_NORMAL_DOUBT);
  if (known == ALL_LANES) return;
  s->normal = choose3(known, s->normal, mul3(nearer, per_distance));
  s->doubt = choose(known, s->doubt, splat(2));
}

INLINE void take_normal_from_slopes(const slope *x, const slope *y, vectors nearer,
                                    floats per_reversed_z, surface *s) {
  vectors normal = cross(mul3(x->step, x->per_length), mul3(y->step, y->per_length));
  s->normal = mul3(normal, mul(rough_per_length(normal), sign_of(dot(normal, nearer))));
  s->doubt = mul(per_reversed_z, mul_add(x->doubt, x->per_length, mul(y->doubt, y->per_length)));
}

INLINE floats slack_at(const tile *t, vectors position, floats error) {
  return add(error, mul_add(largest_axis(position), splat(ROUNDING), splat(t->least_slack)));
}

// How far the first pass may have left points from their surfaces. Even a coarse buffer is fine
// close by, and where it is well past the tolerance, its reversed Z has been put right.
INLINE floats error_at(const tile *t, const seen_points *p, floats per_reversed_z) {
  floats pixel = scale(p->w, t->lens->pixel_per_w), allowed = scale(pixel, t->tolerance);
  if (t->fixed_error == 0) return allowed;
  floats reach = add(largest_axis(p->position), splat(t->longest));
  floats steps = scale(per_reversed_z, t->fixed_error);
  floats clipping = divide(mul(scale(reach, t->raster_error.reversed_z), per_reversed_z), p->w);
  floats along = choose(below(steps, add(allowed, allowed)), add(steps, clipping), zeros());
  return least(mul_add(pixel, splat(t->fine_tolerance),
                       mul_add(reach, splat(t->raster_error.height), along)),
               allowed);
}

INLINE void find_surface(const tile *t, int x, int y, surface *s) {
  const float *here = reversed_z_at(t->job, x, y);
  size_t stride = t->job->reversed_z_stride;
  floats reversed_z = load_block(here, stride);
  s->seen = positive(reversed_z);
  s->found = 0;
  if (!s->seen) return;
  if (s->seen != ALL_LANES) reversed_z = choose(s->seen, reversed_z, splat(1));
  seen_points p = unproject(t->lens, far_points(t->lens, x, y), reversed_z);
  s->position = p.position;
  s->pixel = scale(p.w, t->lens->pixel_per_w);
  floats per_distance = rough_per_length(p.nearer);
  floats per_reversed_z = mul(dot(p.nearer, p.nearer), per_distance);
  s->slack = slack_at(t, p.position, error_at(t, &p, per_reversed_z));
  bool has_normals = t->job->given.format != NO_NORMALS;
  if (has_normals) take_stored_normal(stored_normals(t, x, y), p.nearer, per_distance, s);
  if (has_normals && !t->needs_footprints) return;
  slope across = slope_along(here, stride, 1, t->lens->x, &p);
  slope along = slope_along(here, stride, (ptrdiff_t)stride, t->lens->y, &p);
  if (!has_normals) take_normal_from_slopes(&across, &along, p.nearer, per_reversed_z, s);
  if (t->needs_footprints) find_footprint(&across, &along, per_reversed_z, s);
}

// The box about each point.
INLINE vectors extent_of(const tile *t, const surface *s) {
  const footprint *f = &s->footprint;
  if (!t->needs_footprints) return all_axes(s->slack);
  return mul_add3(add3(magnitude3(f->across), magnitude3(f->along)), splat(0.5F),
                  all_axes(s->slack));
}

static void set_hull(tile *t, hull hull) {
  t->hull = hull;
  t->distance = 0;
  for (int axis = 0; axis < 3; axis++)
    t->distance = (float)greater(t->distance, fabsf(t->hull.center[axis]) + t->hull.extent[axis]);
}

// One row of the next tile's normals, for each block of this one.
INLINE void prefetch_normals(const tile *t, int row) {
  const frame_job *job = t->job;
  int width = job->frame->camera.width, x = t->area.x1, y = t->area.y0 + row;
  if (x < width && y < t->area.y1 &&
      (job->given.format == NORMALS_8 || job->given.format == NORMALS_10))
    prefetch((const uint32_t *)job->given.normals + (size_t)y * (size_t)width + x);
}

// The clouds are scratch.
static void find_tile_surfaces(tile *t, clouds *clouds) {
  for (int block = 0; block < TILE_BLOCKS; block++) {
    surface *s = &t->blocks[block];
    prefetch_normals(t, block);
    find_surface(t, t->area.x0 + block_x(block), t->area.y0 + block_y(block), s);
    if (s->seen) add_cloud(clouds, block, s->seen, s->position, extent_of(t, s), &s->pixel);
  }
  t->seen_blocks = clouds->blocks;
  if (!t->seen_blocks) return;
  make_beams(&t->beams, clouds);
  set_hull(t, hull_of(&t->beams, t->beams.live));
}
