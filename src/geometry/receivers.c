#include "geometry/receivers.h"

// Long capsules are cut, because each goes to one cascade and is bounded there by a rectangle.
static const double MAX_LENGTH_IN_TILES = 12;
enum { MAX_CUTS = 5 };

// A surface that is a little off where it was seen, as under jitter or slow motion, stays covered.
static const double MARGIN_PIXELS = 2;

static const double MAIN_AXIS_LOYALTY = 2;

typedef struct span {
  double low, high;
} span;

// One tile, as one camera saw it.
typedef struct sighting {
  host *host;
  const tile_grid *grid;
  const camera *seen_by, *now;
  bool moved;
  int column, row;
  double x, y;  // The tile's centre.
  vec3 normal;
  receiver_list *out;
} sighting;

static span whole_span(const tile *t) {
  return (span){lesser(t->far_low, t->near_low), greater(t->far_high, t->near_high)};
}

// NaN outside the grid and for the sky.
static double middle_nearness(const tile_grid *grid, int column, int row) {
  if (column < 0 || row < 0 || column >= grid->columns || row >= grid->rows) return NAN;
  span s = whole_span(&grid->tiles[row * grid->columns + column]);
  return s.low <= s.high ? (s.low + s.high) / 2 : NAN;
}

// Nearness per pixel, towards whichever neighbour is likelier to be the same surface.
static double slope(const sighting *s, int dx, int dy) {
  double here = middle_nearness(s->grid, s->column, s->row);
  double ahead = middle_nearness(s->grid, s->column + dx, s->row + dy) - here;
  double behind = here - middle_nearness(s->grid, s->column - dx, s->row - dy);
  double step = isnan(behind) || fabs(ahead) < fabs(behind) ? ahead : behind;
  return isnan(step) ? 0 : step / s->grid->tile_size;
}

// A plane on the screen is a plane in the world, through the transpose of the projection.
static vec3 estimate_normal(const sighting *s, const mat4 *transposed_projection) {
  double dx = slope(s, 1, 0), dy = slope(s, 0, 1);
  double nearness = middle_nearness(s->grid, s->column, s->row);
  vec4 plane = {-dx, -dy, 1, dx * s->x + dy * s->y - nearness};
  return vec3_unit(vec4_xyz(mat4_apply(transposed_projection, plane)));
}

static rect cover_on_screen(const sighting *s, const vec3 ends[2]) {
  double reach = (s->grid->tile_size - 1) / 2.0;
  box centers = {{s->x, s->y, 0}, {s->x, s->y, 0}};
  if (s->moved) {
    reach *= 2;
    centers = box_empty();
    for (int i = 0; i < 2; i++) {
      vec4 end = mat4_apply_point(&s->now->screen_from_eye, ends[i]);
      if (end.w > 0) centers = box_with_point(centers, vec4_project(end));
    }
  }
  vec3 margin = {reach, reach, 0};
  box cover = {vec3_sub(centers.low, margin), vec3_add(centers.high, margin)};
  return rect_around(cover, s->now->width, s->now->height);
}

// The ends are in the eye space of the camera that saw them; w is their clip-space w.
static bool add_capsule(const sighting *s, vec4 near, vec4 far, double area) {
  vec3 shift = vec3_sub(s->seen_by->eye, s->now->eye);
  double half_diagonal = s->grid->tile_size * sqrt(0.5) + MARGIN_PIXELS;
  receiver r = {
      .ends = {vec3_add(vec4_xyz(near), shift), vec3_add(vec4_xyz(far), shift)},
      .radius = half_diagonal * s->seen_by->pixel_per_w * far.w,
      .normal = s->normal,
      .ray = gn_camera_ray(s->seen_by, vec4_xyz(near)),
      .pixel = s->seen_by->pixel_per_w * (near.w + far.w) / 2,
      .area = area,
  };
  r.screen = cover_on_screen(s, r.ends);
  return rect_is_empty(r.screen) || APPEND(s->host, *s->out, r);
}

static double length_in_tiles(const sighting *s, vec4 near, vec4 far) {
  double tile_width = s->grid->tile_size * s->seen_by->pixel_per_w * near.w;
  return vec3_length(vec3_sub(vec4_xyz(far), vec4_xyz(near))) / tile_width;
}

static bool add_pieces(const sighting *s, vec4 near, vec4 far, double area, int cuts_left) {
  if (!cuts_left || length_in_tiles(s, near, far) <= MAX_LENGTH_IN_TILES)
    return add_capsule(s, near, far, area);
  double t = sqrt(near.w) / (sqrt(near.w) + sqrt(far.w));  // Where w is the geometric mean.
  vec4 middle = vec4_add_scaled(vec4_scale(near, 1 - t), far, t);
  return add_pieces(s, near, middle, area / 2, cuts_left - 1) &&
         add_pieces(s, middle, far, area / 2, cuts_left - 1);
}

static vec4 point_at(const sighting *s, double nearness) {
  vec4 point = camera_unproject(s->seen_by, s->x, s->y, nearness);
  return vec4_from(vec4_project(point), 1 / point.w);
}

static bool add_span(const sighting *s, span span, double area) {
  if (!(span.low <= span.high)) return true;
  vec4 near = point_at(s, span.high), far = point_at(s, span.low);
  if (!(near.w > 0 && far.w > 0 && isfinite(far.w))) return true;  // Past infinity is sky.
  return add_pieces(s, near, far, area, MAX_CUTS);
}

static bool add_tile(const sighting *s, const tile *t) {
  double area = s->grid->tile_size * s->grid->tile_size;
  span whole = whole_span(t);
  span far = {t->far_low, t->far_high}, near = {t->near_low, t->near_high};
  bool two_surfaces = far.low <= far.high && near.low <= near.high &&
                      near.low - far.high > (whole.high - whole.low) / 4 &&
                      length_in_tiles(s, point_at(s, near.low), point_at(s, far.high)) > 1;
  if (!two_surfaces) return add_span(s, whole, area);
  return add_span(s, far, area / 2) && add_span(s, near, area / 2);
}

static bool add_grid(sighting s) {
  mat4 transposed_projection = gn_mat4_transpose(&s.seen_by->screen_from_eye);
  for (s.row = 0; s.row < s.grid->rows; s.row++) {
    for (s.column = 0; s.column < s.grid->columns; s.column++) {
      if (isnan(middle_nearness(s.grid, s.column, s.row))) continue;
      s.x = (s.column + 0.5) * s.grid->tile_size;
      s.y = (s.row + 0.5) * s.grid->tile_size;
      s.normal = estimate_normal(&s, &transposed_projection);
      if (!add_tile(&s, &s.grid->tiles[s.row * s.grid->columns + s.column])) return false;
    }
  }
  return true;
}

// After a move there are two guesses: that the surfaces stayed where they were in the world, and
// that they stayed where they were on the screen. The second covers ground that comes in at the
// edge of the picture, and whatever travels with the camera.
bool gn_receivers_predict(host *host, const tile_grid *grid, const camera *then, const camera *now,
                          receiver_list *out) {
  out->count = 0;
  sighting s = {.host = host, .grid = grid, .seen_by = now, .now = now, .out = out};
  if (!add_grid(s)) return false;
  s.seen_by = then;
  s.moved = true;
  return gn_cameras_equal(then, now) || add_grid(s);
}

int gn_receivers_main_axis(const receiver_list *receivers, int previous) {
  vec3 sum = {0, 0, 0};
  FOR_EACH (const receiver, r, *receivers)
    sum = vec3_add(sum, vec3_scale(vec3_abs(r->normal), r->area));
  double votes[3] = {sum.x, sum.y, sum.z};
  if (previous >= 0) votes[previous] *= MAIN_AXIS_LOYALTY;
  int best = previous >= 0 ? previous : 1;
  for (int axis = 0; axis < 3; axis++)
    if (votes[axis] > votes[best]) best = axis;
  return best;
}
