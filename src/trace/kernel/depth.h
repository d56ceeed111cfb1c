// The first pass: turns the host's depth into reversed Z, and corrects it where it is too far from
// the true surface.
//
// A depth buffer is off in two ways: by its steps, which grow with distance, and by how the
// rasteriser clips a triangle that reaches far outside the screen. Where either can pass the
// frame's tolerance, the pixel's own ray is traced within that error. What meets no caster there is
// no caster, and so cannot shade itself.
#pragma once

#include "trace/kernel/sight.h"
#include "trace/kernel/strips.h"

// In pixels: how far from its surface a point may be left. The first is a little more than a
// rasteriser's snapping of vertices, and the second spares most of a coarse buffer its rays.
static const float FINE_TOLERANCE = 1.0F / 128, COARSE_TOLERANCE = 1.0F / 8;

// A window is this many pixels wider than the error that it is for.
static const float WINDOW_MARGIN = 0.5F;

// The most by which a vast triangle is believed to be misplaced, as a share of its distance.
static const float MOST_MISPLACEMENT = 0.25F;

static float fine_tolerance_of(const frame_job *job) {
  return fmaxf(FINE_TOLERANCE, (float)job->frame->snap_pixels);
}

static float tolerance_of(const frame_job *job) {
  bool is_coarse = job->given.depth && frame_fixed_error(job->frame) > 0;
  return fmaxf(is_coarse ? COARSE_TOLERANCE : 0, fine_tolerance_of(job));
}

typedef struct depth_tile {
  const frame_job *job;
  sight *sight;
  rect area;
  float low, high;  // Of the reversed Z that is not sky.
  float fixed_error;
  raster_error raster_error;
  float longest;      // That a triangle in view may reach.
  bool has_suspects;  // Of being misplaced.
} depth_tile;

INLINE floats tile_block(const depth_tile *t, int block) {
  return load_block(reversed_z_at(t->job, t->area.x0 + block_x(block), t->area.y0 + block_y(block)),
                    t->job->reversed_z_stride);
}

static void write_block(const depth_tile *t, int block, floats reversed_z) {
  float values[BLOCK_SIDE][BLOCK_SIDE];
  store(*values, reversed_z);
  for (int row = 0; row < BLOCK_SIDE; row++)
    memcpy(reversed_z_at(t->job, t->area.x0 + block_x(block), t->area.y0 + block_y(block) + row),
           values[row], sizeof *values);
}

INLINE window *open_window(const depth_tile *t, int block) {
  window *win = &t->sight->windows[block];
  win->far = far_points(t->sight->lens, t->area.x0 + block_x(block), t->area.y0 + block_y(block));
  win->facet = NULL;
  return win;
}

static void bound_reversed_z(depth_tile *t) {
  floats low = splat(1), high = zeros();
  for (int y = t->area.y0; y < t->area.y1; y++) {
    floats reversed_z = load(reversed_z_at(t->job, t->area.x0, y));
    low = least(low, choose(positive(reversed_z), reversed_z, splat(1)));
    high = most(high, reversed_z);
  }
  t->low = lowest(ALL_LANES, low);
  t->high = highest(ALL_LANES, high);
}

// What things measure in the middle of a tile, at some reversed Z.
typedef struct tile_scale {
  float distance, pixel;
  float per_reversed_z;  // The distance along the ray.
  float per_w;
} tile_scale;

static tile_scale scale_at(const depth_tile *t, float reversed_z) {
  const lens *lens = t->sight->lens;
  vectors4 far = far_points(lens, t->area.x0 + TILE_SIDE / 2, t->area.y0 + TILE_SIDE / 2);
  seen_points p = unproject(lens, far, splat(reversed_z));
  floats distance = largest_axis(p.position), nearer = root(dot(p.nearer, p.nearer));
  float w = lane_of(&p.w, 0);
  return (tile_scale){lane_of(&distance, 0), lens->pixel_per_w * w, lane_of(&nearer, 0), 1 / w};
}

INLINE floats depth_error(const depth_tile *t, floats reversed_z) {
  return mul_add(reversed_z, splat((float)RELATIVE_DEPTH_ERROR), splat(t->fixed_error));
}

static float longest_in_scene(const traced_scene *scene) {
  float longest = 0;
  for (const top_level *top = scene->levels; top < scene->levels + OPAQUE_GROUP_COUNT; top++)
    if (top->nodes.count) longest = fmaxf(longest, wide_longest(top->nodes.items));
  return longest;
}

// How far in reversed Z the points may be from a misplaced triangle that they show.
INLINE floats most_misplacement(const depth_tile *t, vectors4 far, floats reversed_z) {
  const float GRAZING_SLOPE = 16;
  raster_error e = t->raster_error;
  seen_points p = unproject(t->sight->lens, far, reversed_z);
  floats per_distance = rough_per_length(p.nearer);
  floats error =
      mul_add(per_distance, splat(GRAZING_SLOPE * e.height), divide(splat(e.reversed_z), p.w));
  return add(depth_error(t, reversed_z),
             least(scale(error, t->longest),
                   mul(scale(largest_axis(p.position), MOST_MISPLACEMENT), per_distance)));
}

static void open_suspect_windows(const depth_tile *t) {
  for (int block = 0; block < TILE_BLOCKS; block++) {
    window *win = open_window(t, block);
    win->given = tile_block(t, block);
    win->given_error = depth_error(t, win->given);
    floats error = most_misplacement(t, win->far, win->given);
    win->low = most(sub(win->given, error), zeros());
    win->high = add(win->given, error);
    win->met = win->misplaced = 0;
  }
}

// A visitor for one beam that holds the whole tile.
static void test_suspects(walk *w, const leaf_place *place, lanes beam) {
  sight *s = (sight *)w;
  depth_tile *t = s->walk.user;
  const leaf *l = find_leaf(w, place, NULL);
  lanes suspects = triangles_at_beams(w, l, beam) & at_most(splat(w->least_size / 2), l->reach);
  if (suspects && !t->has_suspects) open_suspect_windows(t);
  t->has_suspects |= suspects != 0;
  patch unused = {0};
  FOR_EACH_LANE (triangle, suspects)
    for (window *win = s->windows; win < s->windows + TILE_BLOCKS; win++)
      see_triangle(s, l, triangle, &unused, win, positive(win->given));
}

// Looks only at triangles that are large enough to be misplaced, which are few. Returns whether any
// is.
static bool find_misplaced(depth_tile *t, tile_scale near) {
  sight *s = t->sight;
  raster_error e = t->raster_error;
  t->has_suspects = false;
  t->longest = longest_in_scene(&t->job->scene) + near.distance;
  float least_size =
      s->tolerance * near.pixel / (e.height + e.reversed_z * near.per_w * near.per_reversed_z);
  if (t->longest < least_size) return false;
  vectors4 far = far_points_across(s->lens, t->area.x0, t->area.y0, TILE_SIDE);
  window whole = {far, sub(splat(t->low), most_misplacement(t, far, splat(t->low))),
                  add(splat(t->high), most_misplacement(t, far, splat(t->high)))};
  s->error = &t->raster_error;
  s->walk.user = t;
  look_as_one(s, &whole, near.distance, least_size, test_suspects);
  s->error = NULL;
  lanes any = 0;
  for (int block = 0; t->has_suspects && block < TILE_BLOCKS; block++)
    any |= s->windows[block].misplaced;
  return any;
}

// Where a vast triangle seemed misplaced, a small one may stand between it and the given depth.
static void correct_depth(const depth_tile *t, float distance) {
  sight *s = t->sight;
  for (int block = 0; block < TILE_BLOCKS; block++) {
    lanes misplaced = t->has_suspects ? s->windows[block].misplaced : 0;
    lanes suspected = t->has_suspects ? s->windows[block].met : 0;
    window *win = open_window(t, block);
    floats given = tile_block(t, block), error = depth_error(t, given);
    floats other = suspected ? choose(suspected, win->low, given) : given;
    seen_points p = unproject(s->lens, win->far, given);
    floats pixel = mul(scale(p.w, s->lens->pixel_per_w), rough_per_length(p.nearer));
    lanes coarse = below(scale(pixel, s->tolerance), error);
    error = mul_add(pixel, splat(WINDOW_MARGIN), error);
    win->low = sub(least(given, other), error);
    win->high = add(most(given, other), error);
    add_window(s, block, positive(given) & (coarse | misplaced));
  }
  look(s, distance);
  for (int block = 0; block < TILE_BLOCKS; block++) {
    const window *win = &s->windows[block];
    if (win->met) write_block(t, block, choose(win->met, win->low, tile_block(t, block)));
  }
}

static void read_tile(depth_tile *t) {
  bound_reversed_z(t);
  if (t->high <= 0) return;
  tile_scale far = scale_at(t, t->low), near = scale_at(t, t->high);
  float error = (float)RELATIVE_DEPTH_ERROR * t->low + t->fixed_error;
  bool has_misplaced = find_misplaced(t, near);
  if (has_misplaced || error * far.per_reversed_z > t->sight->tolerance * far.pixel)
    correct_depth(t, near.distance);
}

INLINE lanes pixels_within(rect area, int block) {
  int columns = rect_width(area) - block_x(block), rows = rect_height(area) - block_y(block);
  if (columns <= 0 || rows <= 0) return 0;
  lanes row = columns < BLOCK_SIDE ? (1U << columns) - 1 : 0xF;
  return row * 0x1111 & (rows < BLOCK_SIDE ? (1U << BLOCK_SIDE * rows) - 1 : ALL_LANES);
}

// With no depth at all, the windows are the whole of the rays. `distance` is that of what the last
// tile saw, and is set to this one's.
static void see_casters(const depth_tile *t, float *distance) {
  sight *s = t->sight;
  for (int block = 0; block < TILE_BLOCKS; block++) {
    window *win = open_window(t, block);
    win->low = zeros();
    win->high = splat(1);
    add_window(s, block, pixels_within(t->area, block));
  }
  s->walk.is_in_order = true;
  look(s, *distance);
  floats high = zeros();
  for (int block = 0; block < TILE_BLOCKS; block++) {
    floats reversed_z = choose(s->windows[block].met, s->windows[block].low, zeros());
    write_block(t, block, reversed_z);
    high = most(high, reversed_z);
  }
  *distance = scale_at(t, highest(ALL_LANES, high)).distance;
}

// Unless the far plane is at 0 all the way from clip space, z rounds there as much as w does.
static raster_error raster_error_of(const frame *frame) {
  mat4 rows = gn_mat4_transpose(&frame->camera.screen_from_eye);
  double w_per_unit = frame_keeps_far_at_zero(frame) ? 0 : vec3_length(vec4_xyz(rows.column[3]));
  return (raster_error){ROUNDING, (float)w_per_unit * ROUNDING / 2};
}

// From the centre of projection to the near plane's furthest corner, or 0 if there is no centre.
static float head_start_of(const camera *camera) {
  if (camera_is_orthographic(camera)) return 0;
  box near = gn_camera_near_bounds(camera);
  vec3 middle = vec3_sub(box_center(near), vec4_project(camera->eye_from_screen.column[2]));
  return (float)(vec3_length(middle) + vec3_length(box_size(near)) / 2);
}

static void find_strip_surfaces(depth_tile *t, rect strip) {
  float distance = 0;
  if (t->job->given.depth) convert_depth(t->job, strip);
  for (int x = strip.x0; x < strip.x1; x += TILE_SIDE) {
    t->area = rect_intersection(strip, (rect){x, strip.y0, x + TILE_SIDE, strip.y1});
    if (t->job->given.depth)
      read_tile(t);
    else
      see_casters(t, &distance);
  }
}

typedef struct depth_work {
  sight sight;
  leaf_cache leaves;
} depth_work;

static void find_surfaces(void *data, uint32_t worker) {
  frame_job *job = data;
  depth_work *work = workspace_of(&job->scene, worker);
  lens lens = lens_of(&job->frame->camera);
  open_sight(job, &lens, &work->leaves, &work->sight);
  work->sight.tolerance = tolerance_of(job);
  if (!job->given.depth) work->sight.walk.head_start = head_start_of(&job->frame->camera);
  depth_tile tile = {job, &work->sight, .fixed_error = (float)frame_fixed_error(job->frame),
                     .raster_error = raster_error_of(job->frame)};
  for (rect strip; take_strip(job, &strip);) find_strip_surfaces(&tile, strip);
  gn_atomic_add(&job->surface_triangles, work->sight.triangles);
}
