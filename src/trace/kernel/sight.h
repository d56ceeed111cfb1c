// Traces the camera's own rays, each within a window of reversed Z, to the nearest caster there.
#pragma once

#include "trace/kernel/facet.h"
#include "trace/kernel/lens.h"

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
  float height;      // Along its normal.
  float reversed_z;  // Times the clip-space w.
} raster_error;

typedef struct sight {
  walk walk;
  const lens *lens;
  window windows[TILE_BLOCKS];
  clouds clouds;
  part ends[TILE_BLOCKS];  // Negated, for lowest_of_each.
  uint32_t triangles;      // That tiles have been tested against.

  // If it is set, only triangles that can explain the given reversed Z count. They are `misplaced`
  // if it is further from them than `tolerance` pixels.
  const raster_error *error;
  float tolerance;
} sight;

// Keeps the pixels whose given reversed Z the triangle can explain. `steepness` is its height for a
// unit of reversed Z, times the clip-space w.
INLINE lanes explain(const sight *s, window *win, const leaf *l, lanes triangle, float steepness,
                     floats reversed_z, floats per_w, lanes *misplaced) {
  float error =
      lane_of(&l->reach, triangle) * (s->error->height / steepness + s->error->reversed_z);
  floats off = magnitude(sub(reversed_z, win->given));
  *misplaced = below(splat(s->tolerance * s->lens->pixel_per_w / steepness), off);
  return at_most(off, mul_add(per_w, splat(error), win->given_error));
}

INLINE lanes see_triangle(const sight *s, const leaf *l, lanes triangle, patch *patch, window *win,
                          lanes pixels) {
  float steepness = lane_of(&l->to_viewer, triangle);
  floats reversed_z = scale(dot4(splat_lane4(&l->cap, triangle), win->far), -1 / steepness),
         edges[3];
  pixels &= below(win->low, reversed_z) & at_most(reversed_z, win->high);
  if (!pixels) return 0;
  vectors4 point = mul_add4(splat4(s->lens->nearer), reversed_z, win->far);
  for (int k = 0; k < 3; k++)
    edges[k] = dot_add(splat_lane3(&l->edges[k].xyz, triangle), point.xyz,
                       mul(splat_lane(&l->ray_offsets[k], triangle), point.w));
  pixels &= not_negative(least_of_three(edges[0], edges[1], edges[2]));
  lanes misplaced = 0;
  if (pixels && s->error)
    pixels &= explain(s, win, l, triangle, steepness, reversed_z, point.w, &misplaced);
  if (pixels && has_holes(&s->walk, &l->place))
    pixels = find_solid(&s->walk, l, triangle, edges, pixels);
  if (!pixels) return 0;
  win->low = choose(pixels, reversed_z, win->low);
  win->met |= pixels;
  win->misplaced = (win->misplaced & ~pixels) | (misplaced & pixels);
  if (!win->facet) return pixels;
  if (!patch->leaf) *patch = patch_of(l, triangle);
  describe_facet(patch, edges, point, pixels, win->facet);
  return pixels;
}

// A ray starts at its window's near end. This is how far it goes, negated.
INLINE part fold_end(const lens *lens, const window *win, lanes pixels) {
  floats per_w = most(mul_add(win->low, splat(lens->nearer[3]), win->far.w), splat(TINY_FLOAT));
  floats end = divide(scale(sub(win->low, win->high), lens->apex_scale * (1 + ROUNDING)), per_w);
  return fold_least(pixels, most(end, splat(-HUGE_FLOAT)));
}

static void see_leaf(walk *w, const leaf_place *place, lanes wanted) {
  sight *s = (sight *)w;
  beams *b = &w->beams;
  const leaf *l = find_leaf(w, place, NULL);
  lanes hit = 0;
  FOR_EACH_LANE (triangle, triangles_at_beams(w, l, wanted)) {
    s->triangles++;
    patch patch;
    patch.leaf = NULL;
    FOR_EACH_LANE (beam, beams_at_triangle(b, wanted, l, triangle).partly)
      if (see_triangle(s, l, triangle, &patch, &s->windows[b->block[beam]], b->pixels[beam]))
        hit |= 1U << beam;
  }
  FOR_EACH_LANE (beam, w->is_in_order ? hit : 0)
    b->end[beam] = -part_lowest(fold_end(s->lens, &s->windows[b->block[beam]], b->pixels[beam]));
}

static void open_sight(const frame_job *job, const lens *lens, leaf_cache *leaves, sight *out) {
  memset(out, 0, sizeof *out);
  out->walk = (walk){
      .scene = &job->scene, .origin = job->frame->camera.eye, .leaves = leaves, .is_sight = true};
  set_apex(&out->walk, job->frame->camera.eye_from_screen.column[2], 0);
  mat4 rows = gn_mat4_transpose(&job->frame->camera.screen_from_eye);
  out->walk.near_plane = vec4_add_scaled(rows.column[3], rows.column[2], -1);
  memcpy(out->walk.viewer, lens->nearer, sizeof lens->nearer);
  memset(leaves->keys, 0, sizeof leaves->keys);
  out->lens = lens;
}

// Where the window's rays start, and what that may be off by.
INLINE seen_points start_rays(const lens *lens, window *win, vectors *extent) {
  win->low = most(win->low, zeros());
  win->high = least(win->high, splat(1));
  seen_points near = unproject(lens, win->far, win->high);
  *extent = all_axes(scale(largest_axis(near.position), ROUNDING));
  if (lens->nearer[3] == 0) *extent = mul_add3(magnitude3(near.nearer), splat(ROUNDING), *extent);
  return near;
}

// The window's far points, low, high and facet must be set.
static void add_window(sight *s, int block, lanes pixels) {
  window *win = &s->windows[block];
  win->met = win->misplaced = 0;
  if (!pixels) return;
  vectors extent;
  seen_points near = start_rays(s->lens, win, &extent);
  floats pixel = scale(near.w, s->lens->pixel_per_w);
  add_cloud(&s->clouds, block, pixels, near.position, extent, &pixel);
  s->ends[block] = fold_end(s->lens, win, pixels);
}

// Traces the windows that have been added, and makes room for the next.
static void look(sight *s, float distance) {
  walk *w = &s->walk;
  if (!s->clouds.blocks) return;
  store(w->beams.end, negate(lowest_of_each(s->ends)));
  make_beams(&w->beams, &s->clouds);
  w->hull = hull_of(&w->beams, w->beams.live);
  w->distance = round_distance(distance);
  w->visit = see_leaf;
  walk_scene(w);
}

// Visits the leaves that hold triangles of at least a size, and that one beam round the window
// meets.
static void look_as_one(sight *s, window *win, float distance, float least_size, visitor visit) {
  walk *w = &s->walk;
  vectors extent, start = start_rays(s->lens, win, &extent).position;
  w->beams.live = 1;
  w->beams.pixels[0] = ALL_LANES;
  w->beams.end[0] = -part_lowest(fold_end(s->lens, win, ALL_LANES));
  fit_beam(&w->beams, 0, &(cloud){sub3(start, extent), add3(start, extent)});
  w->distance = round_distance(distance);
  w->least_size = least_size;
  w->visit = visit;
  walk_scene(w);
  w->least_size = 0;
}
