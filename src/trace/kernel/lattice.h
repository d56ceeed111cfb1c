// A wide penumbra is smooth, so the triangles that cast one are traced from only 4x4 points of a
// tile, and interpolated (Mehta, Wang and Ramamoorthi, "Axis-Aligned Filtering for Interactive
// Sampled Soft Shadows", 2012). The points are spread over the tile as the light sees it, so it
// need not show one surface.
#pragma once

#include "trace/kernel/cone.h"

enum { LATTICE_SIDE = 4 };

typedef struct lattice {
  axes axes;           // The hull's.
  float per_distance;  // To a lamp; 0 for a sun.
  float first[2], per_step[2];
  float from_z;  // Triangles that lie wholly beyond this are traced from it.
  cones cones;
} lattice;

// Along the rays from the light's centre. Any plane is still a plane.
INLINE vectors seen_from_light(const lattice *l, vectors position) {
  vectors at = on_axes(&l->axes, sub3(position, l->axes.from));
  return mul3(at, divide(splat(1), mul_add(at.z, splat(-l->per_distance), splat(1))));
}

INLINE float total(floats a) {
  float sum = 0;
  for (lanes i = 0; i < LANES; i++) sum += lane_of(&a, i);
  return sum;
}

// By least squares: z for a unit of x and of y, and at the origin.
static vec3 fit_plane(const vectors *places, const lanes pixels[TILE_BLOCKS]) {
  vectors sums = all_axes(zeros()), by_x = sums, by_y = sums;
  double count = 0;
  for (int i = 0; i < TILE_BLOCKS; i++) {
    if (!pixels[i]) continue;
    vectors p = choose3(pixels[i], places[i], all_axes(zeros()));
    sums = add3(sums, p);
    by_x = mul_add3(p, p.x, by_x);
    by_y = mul_add3(p, p.y, by_y);
    count += count_lanes(pixels[i]);
  }
  vec3 mean = {total(sums.x) / count, total(sums.y) / count, total(sums.z) / count};
  vec3 x = vec3_sub((vec3){total(by_x.x), total(by_x.y), total(by_x.z)},
                    vec3_scale(mean, mean.x * count));
  vec3 y = vec3_sub((vec3){total(by_y.x), total(by_y.y), total(by_y.z)},
                    vec3_scale(mean, mean.y * count));
  double steadying = 1e-4 * (x.x + y.y) + FLT_MIN;  // For points that lie on a line.
  x.x += steadying;
  y.y += steadying;
  vec3 normal = vec3_cross(x, y);
  double across = -normal.x / normal.z, up = -normal.y / normal.z;
  return (vec3){across, up, mean.z - across * mean.x - up * mean.y};
}

INLINE floats z_on_plane(vec3 plane, floats x, floats y) {
  return mul_add(x, splat((float)plane.x),
                 mul_add(y, splat((float)plane.y), splat((float)plane.z)));
}

// Sets the lattice's extent, and returns how far the points lie from the plane.
static float span_points(lattice *l, const vectors *places, const lanes pixels[TILE_BLOCKS],
                         vec3 plane) {
  floats lows[2] = {splat(HUGE_FLOAT), splat(HUGE_FLOAT)},
         highs[2] = {negate(*lows), negate(*lows)};
  floats off = zeros();
  for (int i = 0; i < TILE_BLOCKS; i++) {
    if (!pixels[i]) continue;
    for (int k = 0; k < 2; k++) {
      lows[k] = choose(pixels[i], least(lows[k], *axis_of(&places[i], k)), lows[k]);
      highs[k] = choose(pixels[i], most(highs[k], *axis_of(&places[i], k)), highs[k]);
    }
    floats own = magnitude(sub(places[i].z, z_on_plane(plane, places[i].x, places[i].y)));
    off = choose(pixels[i], most(off, own), off);
  }
  for (int k = 0; k < 2; k++) {
    l->first[k] = lowest(ALL_LANES, lows[k]);
    l->per_step[k] =
        (LATTICE_SIDE - 1) / fmaxf(highest(ALL_LANES, highs[k]) - l->first[k], TINY_FLOAT);
  }
  return highest(ALL_LANES, off);
}

// A penumbra must reach `least_steps` of the lattice each way. Its caster must also be far beside
// the points' distance from the lattice's plane, which changes its width.
static void lay_lattice(lattice *l, const cone_bounds *bounds, const receiver *receivers,
                        const lanes pixels[TILE_BLOCKS], float least_steps) {
  static const float ACROSS[LANES] = {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
  static const float UP[LANES] = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
  const float LEAST_OFFSETS = 8;
  const emitter_disc *e = &bounds->emitter;
  floats distance;
  l->axes = axes_at(e, bounds->hull.axes.from, &distance);
  l->per_distance = (float)e->point.w / lane_of(&distance, 0);
  l->from_z = HUGE_FLOAT;
  if (!(lane_of(&bounds->hull.spread, 0) > 0)) return;
  vectors places[TILE_BLOCKS];
  for (int i = 0; i < TILE_BLOCKS; i++)
    if (pixels[i]) places[i] = seen_from_light(l, *receivers[i].position);
  vec3 plane = fit_plane(places, pixels);
  float off = span_points(l, places, pixels, plane);
  vectors at = {mul_add(load(ACROSS), splat(1 / l->per_step[0]), splat(l->first[0])),
                mul_add(load(UP), splat(1 / l->per_step[1]), splat(l->first[1]))};
  at.z = z_on_plane(plane, at.x, at.y);
  floats w = mul_add(at.z, splat(l->per_distance), splat(1));
  if (below(splat(0.5F), w) != ALL_LANES) return;
  at = mul3(at, divide(splat(1), w));
  open_cones(
      e,
      mul_add3(l->axes.x, at.x, mul_add3(l->axes.y, at.y, mul_add3(l->axes.z, at.z, l->axes.from))),
      zeros(), &l->cones);
  float reach = least_steps / fminf(l->per_step[0], l->per_step[1]);
  float z = reach * lane_of(&distance, 0) / (e->size + reach * (float)e->point.w);
  l->from_z = highest(ALL_LANES, at.z) + fmaxf(z + off, LEAST_OFFSETS * least_steps * off);
}

// The bilinear weights of its columns in x, and of its rows in y.
static void weigh_lattice(const lattice *l, vectors position, floats out[2][LATTICE_SIDE]) {
  vectors seen = seen_from_light(l, position);
  for (int k = 0; k < 2; k++) {
    floats steps = scale(sub(*axis_of(&seen, k), splat(l->first[k])), l->per_step[k]);
    steps = least(most(steps, zeros()), splat(LATTICE_SIDE - 1));
    for (int i = 0; i < LATTICE_SIDE; i++)
      out[k][i] = most(sub(splat(1), magnitude(sub(steps, splat((float)i)))), zeros());
  }
}
