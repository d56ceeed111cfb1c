// The cascades are nested: each covers the frustum from the near plane out to some distance, and
// is kept only if it is much smaller than the next one out.
#include "geometry/frustum_fit.h"

#include "geometry/packing.h"

enum { MAX_SLICES = 16 };

static const double SLICE_RATIO = 3;
static const double WORTHWHILE_AREA = 0.25;
static const double WORTHWHILE_DEPTH = 1.0 / 64;
static const double HUGE_DISTANCE = 1e100;  // Stands for infinity, and can be multiplied by 0.

// Even casters that are flat or edge-on need a window with some extent, relative to their size.
static const double MIN_EXTENT = 1e-4;

// The widest that a penumbra may be each way, as a share of its window.
static const double MOST_REACH = 0.2;

// A window moves in steps of this share of its size, so that what was culled for it lasts.
static const double GRID = 1.0 / 16;

typedef struct view_volume {
  const camera *camera;
  double near_w, far_w;  // Clip-space w at the middle of the screen; far_w may be infinite.
} view_volume;

static double w_at(const camera *camera, double nearness) {
  double inverse = camera_unproject(camera, camera->width / 2.0, camera->height / 2.0, nearness).w;
  return inverse > 0 ? 1 / inverse : INFINITY;
}

// 1 / w is affine in nearness.
static double nearness_at(const view_volume *volume, double w) {
  if (w >= volume->far_w) return 0;
  const camera *camera = volume->camera;
  double at_far = camera_unproject(camera, camera->width / 2.0, camera->height / 2.0, 0).w;
  return (1 / w - at_far) / (1 / volume->near_w - at_far);
}

// Bounds a convex solid in face space from its corners, which are homogeneous points in eye space.
// Where the solid reaches infinity, or a lamp's plane, it is unbounded on the sides that it leans
// to.
static box bound_corners(const face *face, const vec4 corners[8]) {
  vec4 seen[8];
  box bounds = box_empty();
  for (int i = 0; i < 8; i++) {
    seen[i] = mat4_apply(&face->face_from_eye, corners[i]);
    if (seen[i].w > 0) bounds = box_with_point(bounds, vec4_project(seen[i]));
  }
  for (int i = 0; i < 8; i++) {
    for (int k = 0; k < 8; k++) {
      if (!(seen[i].w > 0 && seen[k].w <= 0)) continue;
      vec4 crossing = vec4_add_scaled(vec4_scale(seen[i], -seen[k].w), seen[k], seen[i].w);
      vec4 side = vec4_scale(vec4_from(vec3_unit(vec4_xyz(crossing)), 0), HUGE_DISTANCE);
      bounds = box_with_point(bounds, vec3_add(vec4_project(seen[i]), vec4_xyz(side)));
    }
  }
  return gn_face_crop(face, bounds);
}

static box bound_slice(const face *face, const camera *camera, double nearness) {
  vec4 corners[8];
  for (int i = 0; i < 8; i++) {
    corners[i] = camera_unproject(camera, i & 1 ? camera->width : 0, i & 2 ? camera->height : 0,
                                  i & 4 ? 1 : nearness);
    corners[i].w = greater(corners[i].w, 0);
  }
  return bound_corners(face, corners);
}

box gn_casters_in_face(const light_space *space, const face *face, box casters) {
  double pad = MIN_EXTENT * vec3_length(box_size(casters));
  box padded = box_widened(casters, (vec3){pad, pad, pad});
  vec4 corners[8];
  for (int i = 0; i < 8; i++) corners[i] = vec4_from(box_corner(padded, i), 1);
  box bounds = bound_corners(face, corners);
  if (!space->emitter.is_sun) bounds.high.z = lesser(bounds.high.z, -1 / space->emitter.range);
  return bounds;
}

// Receivers beyond the casters are shaded too, but need no depth of their own: any is deep enough.
static box shaded_part(box slice, box casters) {
  if (box_is_empty(slice) || box_is_empty(casters)) return box_empty();
  if (slice.low.z >= casters.high.z) slice.low.z = casters.low.z;
  return box_intersection(slice, casters);
}

static bool is_worthwhile(const light_space *space, box inner, box outer) {
  vec3 a = box_size(inner), b = box_size(outer);
  double depth_ratio = space->emitter.is_sun ? a.z / b.z : outer.high.z / inner.high.z;
  return a.x * a.y < WORTHWHILE_AREA * b.x * b.y || depth_ratio < WORTHWHILE_DEPTH;
}

// Adds the face's cascades, from the outside in and then reversed.
static void fit_face(const light_space *space, int index, const view_volume *volume, box casters,
                     int most, cascade_plan *out) {
  const face *face = &space->faces[index];
  const camera *camera = volume->camera;
  int count = 0;
  box seen_casters = gn_casters_in_face(space, face, casters), windows[MAX_CASCADES];
  double reach = vec3_length(vec3_max(vec3_abs(casters.low), vec3_abs(casters.high)));
  double w = lesser(volume->far_w, reach * SLICE_RATIO), nearness = 0;
  double ratio = greater(SLICE_RATIO, pow(w / volume->near_w, 1.0 / MAX_SLICES));
  while (count < most) {
    box window = shaded_part(bound_slice(face, camera, nearness), seen_casters);
    if (!box_has_volume(window)) break;
    if (!count || is_worthwhile(space, window, windows[count - 1])) windows[count++] = window;
    w /= ratio;
    if (!(w > volume->near_w * SLICE_RATIO)) break;
    nearness = nearness_at(volume, w);
  }
  while (count > 0) {
    cascade *c = &out->cascades[out->count++];
    *c = (cascade){.face = index, .window = windows[--count]};
    gn_bands_mark(c, (rect){0, 0, camera->width, camera->height}, camera->height);
  }
}

// A lamp's keys span many octaves, and must stay negative.
static box steadied(const light_space *space, box window) {
  box steady = gn_box_on_grid(window, GRID);
  if (space->emitter.is_sun) return steady;
  steady.low.z = -exp2(ceil(log2(-window.low.z)));
  steady.high.z = -exp2(floor(log2(-window.high.z)));
  return steady;
}

static void place_evenly(cascade_plan *plan, const light_space *space, int atlas_size) {
  demand demands[MAX_CASCADES];
  rect rooms[MAX_CASCADES];
  for (int i = 0; i < plan->count; i++) demands[i] = (demand){1, 1};
  gn_share_square(demands, plan->count, atlas_size, MARGIN_TEXELS, rooms);
  for (int i = 0; i < plan->count; i++) {
    cascade *c = &plan->cascades[i];
    c->texel[0] = box_size(c->window).x / (rect_width(rooms[i]) - MARGIN_TEXELS);
    c->texel[1] = box_size(c->window).y / (rect_height(rooms[i]) - MARGIN_TEXELS);
    gn_cascade_place(c, space, rooms[i]);
  }
}

void gn_fit_to_frustum(const light_space *space, const camera *camera, const softness *softness,
                       int atlas_size, cascade_plan *out) {
  box casters = softness->casters;
  out->count = 0;
  if (box_is_empty(casters)) return;
  view_volume volume = {camera, w_at(camera, 1), w_at(camera, 0)};
  for (int f = 0; f < space->face_count; f++)
    fit_face(space, f, &volume, casters, most_cascades(atlas_size) / space->face_count, out);
  for (cascade *c = out->cascades; c < out->cascades + out->count; c++) {
    gn_cascade_soften(c, space, softness,
                      MOST_REACH * lesser(box_size(c->window).x, box_size(c->window).y));
    c->window = steadied(space, c->window);
  }
  place_evenly(out, space, atlas_size);
  for (int i = 0; i < out->count; i++) gn_cells_fill(out->cells[i], INFINITY);
}
