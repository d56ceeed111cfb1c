// Traces the camera's own rays, each within a window of nearness, to the nearest caster there.
#pragma once

#include "trace/kernel/leaf.h"

// The camera in floats.
typedef struct lens {
  float x[4], y[4], nearer[4], corner[4];  // The columns of eye_from_screen.
  float pixel_per_w;
} lens;

static lens lens_of(const camera *camera) {
  lens out = {.pixel_per_w = (float)camera->pixel_per_w};
  vec4_store(camera->eye_from_screen.column[0], out.x);
  vec4_store(camera->eye_from_screen.column[1], out.y);
  vec4_store(camera->eye_from_screen.column[2], out.nearer);
  vec4_store(camera_unproject(camera, 0.5, 0.5, 0), out.corner);
  return out;
}

INLINE int block_x(int block) { return block % (TILE_SIDE / BLOCK_SIDE) * BLOCK_SIDE; }
INLINE int block_y(int block) { return block / (TILE_SIDE / BLOCK_SIDE) * BLOCK_SIDE; }

// The homogeneous points on the far plane, for the block that starts at a pixel.
INLINE vectors4 far_points(const lens *lens, int x, int y) {
  static const float COLUMNS[LANES] = {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
  static const float ROWS[LANES] = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
  return mul_add4(
      splat4(lens->x), add(load(COLUMNS), splat((float)x)),
      mul_add4(splat4(lens->y), add(load(ROWS), splat((float)y)), splat4(lens->corner)));
}

// Points of the camera's rays.
typedef struct seen_points {
  vectors position;
  vectors nearer;  // The step for a unit of nearness.
  floats w;        // In clip space.
} seen_points;

INLINE seen_points unproject(const lens *lens, vectors4 far, floats nearness) {
  vectors4 point = mul_add4(splat4(lens->nearer), nearness, far);
  floats w = divide(splat(1), most(point.w, splat(TINY_FLOAT)));
  vectors position = mul3(point.xyz, w);
  return (seen_points){position, mul3(towards(lens->nearer, position), w), w};
}

// The triangle that a pixel shows, and the smooth surface that it stands for: see geometry/bulge.h.
typedef struct facet {
  vectors normal, smooth_normal;  // On the camera's side.
  vectors smooth_position;
  floats bend;  // About the largest angle between the two normals.
} facet;

typedef struct window {
  vectors4 far;
  floats low, high;  // A triangle that is met raises `low` to itself.
  lanes met;
  facet *facet;  // Filled in where one is met, unless it is NULL.

  // While looking for misplaced triangles.
  floats given, given_error;
  lanes misplaced;
} window;

// How far a rasteriser may misplace a triangle, for each unit that the triangle reaches from the
// eye.
typedef struct raster_error {
  float height;    // Along its normal.
  float nearness;  // Times the clip-space w.
} raster_error;

typedef struct sight {
  walk walk;
  const lens *lens;
  window windows[TILE_BLOCKS];

  // If it is set, only triangles that can explain the given nearness count. They are `misplaced` if
  // it is further from them than `tolerance` pixels.
  const raster_error *error;
  float tolerance;
} sight;

static void describe_facet(const leaf *l, lanes triangle, const floats edges[3], vectors position,
                           lanes pixels, facet *out) {
  const instance *instance = l->place->instance;
  bulge bulge = instance->mesh->bulges[shape_triangle(l, triangle)];
  vec3 corners[3], normal = lane_of3(&l->cap.xyz, triangle), gradients[3];
  for (int k = 0; k < 3; k++) corners[k] = lane_of3(&l->corners[k], triangle);
  double per_area = 1 / vec3_dot(normal, vec3_cross(vec3_sub(corners[1], corners[0]),
                                                    vec3_sub(corners[2], corners[0])));
  float heights[3];
  double bend = 0;
  for (int k = 0; k < 3; k++) {
    vec3 side = vec3_sub(corners[(k + 2) % 3], corners[(k + 1) % 3]);
    gradients[k] = vec3_scale(vec3_cross(normal, side), per_area);
    heights[k] =
        (float)clamp(bulge_of_edge(bulge, k) * instance->determinant * per_area, 0, HUGE_FLOAT);
    bend = greater(bend, heights[k] * heights[k] / vec3_dot(side, side));
  }
  floats weights[3], height = zeros();
  normalize_weights(edges, weights);
  vectors flat = splat_vec3(normal), smooth = flat;
  for (int k = 0; k < 3 && bend > 0; k++) {
    int i = (k + 1) % 3, j = (k + 2) % 3;
    height = mul_add(mul(weights[i], weights[j]), splat(heights[k]), height);
    floats rise = mul_add(weights[j], splat(heights[i]), scale(weights[i], heights[j]));
    smooth = mul_add3(splat_vec3(vec3_scale(gradients[k], -0.5)), rise, smooth);
  }
  out->normal = choose3(pixels, flat, out->normal);
  out->smooth_normal = choose3(pixels, smooth, out->smooth_normal);
  out->smooth_position = choose3(pixels, mul_add3(flat, height, position), out->smooth_position);
  out->bend = choose(pixels, splat((float)sqrt(bend) / 2), out->bend);
}

// Keeps the pixels whose given nearness the triangle can explain. `steepness` is its height for a
// unit of nearness, times the clip-space w.
INLINE lanes explain(const sight *s, window *win, const leaf *l, lanes triangle, float steepness,
                     floats nearness, floats per_w, lanes *misplaced) {
  float error = lane_of(&l->reach, triangle) * (s->error->height / steepness + s->error->nearness);
  floats off = magnitude(sub(nearness, win->given));
  *misplaced = below(splat(s->tolerance * s->lens->pixel_per_w / steepness), off);
  return at_most(off, mul_add(per_w, splat(error), win->given_error));
}

INLINE lanes see_triangle(const sight *s, const leaf *l, lanes triangle, float steepness,
                          window *win, lanes pixels) {
  floats nearness = scale(dot4(splat_lane4(&l->cap, triangle), win->far), -1 / steepness), edges[3];
  vectors4 point = mul_add4(splat4(s->lens->nearer), nearness, win->far);
  for (int k = 0; k < 3; k++) edges[k] = dot4(splat_lane4(&l->edges[k], triangle), point);
  pixels &= below(win->low, nearness) & at_most(nearness, win->high) &
            not_negative(least_of_three(edges[0], edges[1], edges[2]));
  lanes misplaced = 0;
  if (pixels && s->error)
    pixels &= explain(s, win, l, triangle, steepness, nearness, point.w, &misplaced);
  if (pixels && has_holes(&s->walk, l->place))
    pixels = find_solid(&s->walk, l, triangle, edges, pixels);
  if (!pixels) return 0;
  win->low = choose(pixels, nearness, win->low);
  win->met |= pixels;
  win->misplaced = (win->misplaced & ~pixels) | (misplaced & pixels);
  if (win->facet)
    describe_facet(l, triangle, edges, mul3(point.xyz, divide(splat(1), point.w)), pixels,
                   win->facet);
  return pixels;
}

// A beam starts at its window's near end, and ends at the furthest of its pixels' far ends.
static void end_beam(sight *s, lanes beam) {
  beams *b = &s->walk.beams;
  const window *win = &s->windows[b->block[beam]];
  const float *nearer = s->lens->nearer;
  float apex_scale =
      fmaxf(fmaxf(fabsf(nearer[0]), fabsf(nearer[1])), fmaxf(fabsf(nearer[2]), fabsf(nearer[3])));
  floats per_w = most(mul_add(win->low, splat(nearer[3]), win->far.w), splat(TINY_FLOAT));
  float end = apex_scale * highest(b->pixels[beam], divide(sub(win->high, win->low), per_w));
  b->end[beam] = end < HUGE_FLOAT ? end * (1 + ROUNDING) : HUGE_FLOAT;
}

static void see_leaf(walk *w, const leaf_place *place, lanes wanted) {
  sight *s = (sight *)w;
  leaf l;
  set_up_leaf(w, place, 0, &l);
  floats steepness = dot4(l.cap, splat4(s->lens->nearer));
  vectors4 cap = {l.cap.xyz, add(l.cap.w, l.rounding)};
  FOR_EACH_LANE (beam, wanted) {
    lanes met = 0;
    FOR_EACH_LANE (triangle, meet_triangles(&w->beams, beam, &l, cap))
      met |= see_triangle(s, &l, triangle, lane_of(&steepness, triangle),
                          &s->windows[w->beams.block[beam]], w->beams.pixels[beam]);
    if (met && w->is_in_order) end_beam(s, beam);
  }
}

// Beyond this many times its distance, a triangle's rounding shows on a surface.
static const float VAST_DISTANCES = 16;

static void open_sight(const frame_job *job, const lens *lens, sight *out) {
  out->walk = (walk){
      .scene = &job->scene, .origin = job->frame->camera.eye, .visit = see_leaf, .is_sight = true};
  set_apex(&out->walk, job->frame->camera.eye_from_screen.column[2]);
  out->lens = lens;
  out->error = NULL;
  clear_beams(&out->walk.beams);
}

// The window's far points, low, high and facet must be set.
static void add_window(sight *s, int block, lanes pixels) {
  window *win = &s->windows[block];
  beams *b = &s->walk.beams;
  win->met = win->misplaced = 0;
  if (!pixels) return;
  win->low = most(win->low, zeros());
  win->high = least(win->high, splat(1));
  seen_points near = unproject(s->lens, win->far, win->high);
  cloud cloud = {block, near.position, all_axes(scale(largest_axis(near.position), ROUNDING)),
                 scale(near.w, s->lens->pixel_per_w)};
  if (s->lens->nearer[3] == 0)
    cloud.extent = mul_add3(magnitude3(near.nearer), splat(ROUNDING), cloud.extent);
  int first = b->count;
  add_beam(b, &cloud, pixels, MAX_HALVINGS);
  for (int beam = first; beam < b->count; beam++) end_beam(s, (lanes)beam);
}

// Traces the windows that have been added, and makes room for the next.
static void look(sight *s, float distance) {
  s->walk.vast_reach = VAST_DISTANCES * distance;
  walk_scene(&s->walk);
  clear_beams(&s->walk.beams);
}
