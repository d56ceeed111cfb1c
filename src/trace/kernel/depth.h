// The first pass: turns the host's depth into nearness, and corrects it where it is too far from
// the true surface.
//
// A depth buffer is off in two ways: by its steps, which grow with distance, and by how the
// rasteriser clips a triangle that reaches far outside the screen. Where either can pass the
// frame's tolerance, the pixel's own ray is traced within that error. What meets no caster there is
// no caster, and so cannot shade itself.
#pragma once

#include "trace/kernel/sight.h"

// In pixels: how far from its surface a point may be left. The first is a little more than a
// rasteriser's snapping of vertices, and the second spares most of a coarse buffer its rays.
static const float FINE_TOLERANCE = 1.0F / 128, COARSE_TOLERANCE = 1.0F / 8;

// A window is this many pixels wider than the error that it is for.
static const float WINDOW_MARGIN = 0.5F;

// The most by which a vast triangle is believed to be misplaced, as a share of its distance.
static const float MOST_MISPLACEMENT = 0.25F;

static float tolerance_of(const frame_job *job) {
  bool is_coarse = job->given.depth && frame_fixed_error(job->frame) > 0;
  return fmaxf(is_coarse ? COARSE_TOLERANCE : FINE_TOLERANCE, (float)job->frame->snap_pixels);
}

// The pixels of one step of the parallel loop.
static rect strip_of(const frame_job *job, uint32_t step) {
  const camera *camera = &job->frame->camera;
  int x = (int)(step % steps_across(camera)) * TILE_SIDE * TILES_PER_STEP;
  int y = (int)(step / steps_across(camera)) * TILE_SIDE;
  return rect_intersection((rect){x, y, x + TILE_SIDE * TILES_PER_STEP, y + TILE_SIDE},
                           (rect){0, 0, camera->width, camera->height});
}

INLINE float *nearness_at(const frame_job *job, int x, int y) {
  return job->nearness + (size_t)y * job->nearness_stride + x;
}

typedef struct depth_tile {
  const frame_job *job;
  sight *sight;
  rect area;
  float low, high;  // Of the nearness that is not sky.
  float fixed_error;
  raster_error raster_error;
} depth_tile;

INLINE floats tile_block(const depth_tile *t, int block) {
  return load_block(nearness_at(t->job, t->area.x0 + block_x(block), t->area.y0 + block_y(block)),
                    t->job->nearness_stride);
}

static void write_block(const depth_tile *t, int block, floats nearness) {
  float values[BLOCK_SIDE][BLOCK_SIDE];
  store(*values, nearness);
  for (int row = 0; row < BLOCK_SIDE; row++)
    memcpy(nearness_at(t->job, t->area.x0 + block_x(block), t->area.y0 + block_y(block) + row),
           values[row], sizeof *values);
}

INLINE window *open_window(const depth_tile *t, int block) {
  window *win = &t->sight->windows[block];
  win->far = far_points(t->sight->lens, t->area.x0 + block_x(block), t->area.y0 + block_y(block));
  win->facet = NULL;
  return win;
}

// What is not a number, or is not in front of the far plane, is sky.
static void convert_depth(depth_tile *t) {
  const frame *frame = t->job->frame;
  size_t width = (size_t)rect_width(t->area);
  floats low = splat(1), high = zeros(), sign = splat(frame->reversed_depth ? 1 : -1),
         offset = splat(frame->reversed_depth ? 0 : 1);
  float short_row[TILE_SIDE] = {0};
  for (int y = t->area.y0; y < t->area.y1; y++) {
    const float *row = t->job->given.depth + (size_t)y * (size_t)frame->camera.width + t->area.x0;
    if (width < TILE_SIDE) row = memcpy(short_row, row, width * sizeof *row);
    floats nearness = mul_add(load(row), sign, offset);
    lanes seen = positive(nearness) & ((1U << width) - 1);
    nearness = choose(seen, least(nearness, splat(1)), zeros());
    store(nearness_at(t->job, t->area.x0, y), nearness);
    low = least(low, choose(seen, nearness, low));
    high = most(high, nearness);
  }
  t->low = lowest(ALL_LANES, low);
  t->high = highest(ALL_LANES, high);
}

// What things measure in the middle of a tile, at some nearness.
typedef struct tile_scale {
  float distance, pixel;
  float per_nearness;  // The distance along the ray.
  float per_w;
} tile_scale;

static tile_scale scale_at(const depth_tile *t, float nearness) {
  const lens *lens = t->sight->lens;
  vectors4 far = far_points(lens, t->area.x0 + TILE_SIDE / 2, t->area.y0 + TILE_SIDE / 2);
  seen_points p = unproject(lens, far, splat(nearness));
  floats distance = largest_axis(p.position), nearer = root(dot(p.nearer, p.nearer));
  float w = lane_of(&p.w, 0);
  return (tile_scale){lane_of(&distance, 0), lens->pixel_per_w * w, lane_of(&nearer, 0), 1 / w};
}

INLINE floats depth_error(const depth_tile *t, floats nearness) {
  return mul_add(nearness, splat((float)RELATIVE_DEPTH_ERROR), splat(t->fixed_error));
}

static float longest_in_scene(const traced_scene *scene) {
  float longest = 0;
  for (const top_level *top = scene->levels; top < scene->levels + GROUP_COUNT; top++)
    if (top->nodes.count) longest = fmaxf(longest, wide_longest(top->nodes.items));
  return longest;
}

// Looks only at triangles that are large enough to be misplaced, which are few. Returns whether any
// is.
static bool find_misplaced(const depth_tile *t, tile_scale near) {
  const float GRAZING_SLOPE = 16;
  sight *s = t->sight;
  raster_error e = t->raster_error;
  float longest = longest_in_scene(&t->job->scene) + near.distance;
  float least_size =
      s->tolerance * near.pixel / (e.height + e.nearness * near.per_w * near.per_nearness);
  if (longest < least_size) return false;
  for (int block = 0; block < TILE_BLOCKS; block++) {
    window *win = open_window(t, block);
    win->given = tile_block(t, block);
    win->given_error = depth_error(t, win->given);
    seen_points p = unproject(s->lens, win->far, win->given);
    floats per_distance = rough_per_length(p.nearer);
    floats error =
        mul_add(per_distance, splat(GRAZING_SLOPE * e.height), divide(splat(e.nearness), p.w));
    error = least(scale(error, longest),
                  mul(scale(largest_axis(p.position), MOST_MISPLACEMENT), per_distance));
    win->low = sub(win->given, add(error, win->given_error));
    win->high = add(win->given, add(error, win->given_error));
    add_window(s, block, positive(win->given));
  }
  s->error = &t->raster_error;
  s->walk.least_size = least_size;
  look(s, near.distance);
  s->error = NULL;
  s->walk.least_size = 0;
  lanes any = 0;
  for (int block = 0; block < TILE_BLOCKS; block++) any |= s->windows[block].misplaced;
  return any;
}

// Where a vast triangle seemed misplaced, a small one may stand between it and the given depth.
static void correct_depth(const depth_tile *t, bool has_misplaced, float distance) {
  sight *s = t->sight;
  for (int block = 0; block < TILE_BLOCKS; block++) {
    lanes misplaced = has_misplaced ? s->windows[block].misplaced : 0;
    window *win = open_window(t, block);
    floats given = tile_block(t, block), error = depth_error(t, given);
    floats other = misplaced ? choose(misplaced, win->low, given) : given;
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
  convert_depth(t);
  if (t->high <= 0) return;
  tile_scale far = scale_at(t, t->low), near = scale_at(t, t->high);
  float error = (float)RELATIVE_DEPTH_ERROR * t->low + t->fixed_error;
  bool has_misplaced = find_misplaced(t, near);
  if (has_misplaced || error * far.per_nearness > t->sight->tolerance * far.pixel)
    correct_depth(t, has_misplaced, near.distance);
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
    floats nearness = choose(s->windows[block].met, s->windows[block].low, zeros());
    write_block(t, block, nearness);
    high = most(high, nearness);
  }
  *distance = scale_at(t, highest(ALL_LANES, high)).distance;
}

// Unless the far plane is at 0 all the way from clip space, z rounds there as much as w does.
static raster_error raster_error_of(const frame *frame) {
  mat4 rows = gn_mat4_transpose(&frame->camera.screen_from_eye);
  double w_per_unit = frame_keeps_far_at_zero(frame) ? 0 : vec3_length(vec4_xyz(rows.column[3]));
  return (raster_error){ROUNDING, (float)w_per_unit * ROUNDING / 2};
}

static void find_surfaces(void *data, uint32_t step) {
  const frame_job *job = data;
  lens lens = lens_of(&job->frame->camera);
  sight sight;
  open_sight(job, &lens, &sight);
  sight.tolerance = tolerance_of(job);
  depth_tile tile = {job, &sight, .fixed_error = (float)frame_fixed_error(job->frame),
                     .raster_error = raster_error_of(job->frame)};
  rect strip = strip_of(job, step);
  float distance = 0;
  for (int x = strip.x0; x < strip.x1; x += TILE_SIDE) {
    tile.area = rect_intersection(strip, (rect){x, strip.y0, x + TILE_SIDE, strip.y1});
    if (job->given.depth)
      read_tile(&tile);
    else
      see_casters(&tile, &distance);
  }
}
