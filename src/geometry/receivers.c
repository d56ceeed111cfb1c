#include "geometry/receivers.h"

// Long capsules are cut, because each goes to one cascade and is bounded there by a rectangle.
static const double MAX_LENGTH_IN_TILES = 12;
enum { MAX_CUTS = 5 };

// A surface that is a little off where it was seen, as under jitter or slow motion, stays covered.
static const double MARGIN_PIXELS = 2;

static const double MAIN_AXIS_HYSTERESIS = 2;

// Tiles are outdated if this share of them has moved by this share of the screen, or has grown or
// shrunk by this factor.
static const double MOST_CHANGED = 0.25, MOST_SHIFT = 0.1, MOST_GROWTH = 1.25;

typedef struct span {
  double low, high;
} span;

// One tile, as one camera saw it.
typedef struct sighting {
  host *host;
  const tile_grid *grid;
  const camera *seen_by, *now;
  int column, row;
  double x, y;  // The tile's centre.
  vec3 normal;
  receiver_list *out;
} sighting;

tile_grid gn_tile_grid(const camera *camera, int most) {
  tile_grid grid = {.tile_size = (int)sqrt((double)camera->width * camera->height / most)};
  do {
    grid.tile_size++;
    grid.columns = (camera->width - 1) / grid.tile_size + 1;
    grid.rows = (camera->height - 1) / grid.tile_size + 1;
  } while (grid.columns * grid.rows > most);
  return grid;
}

static span whole_span(const tile *t) {
  return (span){lesser(t->far_low, t->near_low), greater(t->far_high, t->near_high)};
}

// NaN outside the grid and for the sky.
static double middle_reversed_z(const tile_grid *grid, int column, int row) {
  if (column < 0 || row < 0 || column >= grid->columns || row >= grid->rows) return NAN;
  span s = whole_span(&grid->tiles[row * grid->columns + column]);
  return s.low <= s.high ? (s.low + s.high) / 2 : NAN;
}

// Reversed Z per pixel, towards whichever neighbour is likelier to be the same surface.
static double slope(const sighting *s, int dx, int dy) {
  double here = middle_reversed_z(s->grid, s->column, s->row);
  double ahead = middle_reversed_z(s->grid, s->column + dx, s->row + dy) - here;
  double behind = here - middle_reversed_z(s->grid, s->column - dx, s->row - dy);
  double step = isnan(behind) || fabs(ahead) < fabs(behind) ? ahead : behind;
  return isnan(step) ? 0 : step / s->grid->tile_size;
}

// A plane on the screen is a plane in the world, through the transpose of the projection.
static vec3 estimate_normal(const sighting *s, const mat4 *transposed_projection) {
  double dx = slope(s, 1, 0), dy = slope(s, 0, 1);
  double reversed_z = middle_reversed_z(s->grid, s->column, s->row);
  vec4 plane = {-dx, -dy, 1, dx * s->x + dy * s->y - reversed_z};
  return vec3_unit(vec4_xyz(mat4_apply(transposed_projection, plane)));
}

static bool is_on_screen(const sighting *s, const vec3 ends[2]) {
  box seen = box_empty();
  for (int i = 0; i < 2; i++) {
    vec4 end = mat4_apply_point(&s->now->screen_from_eye, ends[i]);
    if (end.w > 0) seen = box_with_point(seen, vec4_project(end));
  }
  vec3 margin = {s->grid->tile_size, s->grid->tile_size, 0};
  return !rect_is_empty(rect_around(box_widened(seen, margin), s->now->width, s->now->height));
}

// The ends are in the camera-relative space of the camera that saw them; w is their clip-space w.
static bool add_capsule(const sighting *s, vec4 near, vec4 far, double area) {
  vec3 shift = vec3_sub(s->seen_by->eye, s->now->eye);
  double half_diagonal = s->grid->tile_size * sqrt(0.5) + MARGIN_PIXELS;
  double resolution = (double)s->now->height / s->seen_by->height;
  receiver r = {
      .ends = {vec3_add(vec4_xyz(near), shift), vec3_add(vec4_xyz(far), shift)},
      .radius = half_diagonal * s->seen_by->pixel_per_w * far.w,
      .normal = s->normal,
      .ray = gn_camera_ray(s->seen_by, vec4_xyz(near)),
      .pixel = s->seen_by->pixel_per_w * (near.w + far.w) / 2 / resolution,
      .area = area * resolution * resolution,
  };
  return !is_on_screen(s, r.ends) || APPEND(s->host, *s->out, r);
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

static vec4 point_at(const sighting *s, double reversed_z) {
  vec4 point = camera_unproject(s->seen_by, s->x, s->y, reversed_z);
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

bool gn_receivers_add(host *host, const tile_grid *grid, const camera *then, const camera *now,
                      receiver_list *out) {
  sighting s = {host, grid, then, now, .out = out};
  mat4 transposed_projection = gn_mat4_transpose(&s.seen_by->screen_from_eye);
  for (s.row = 0; s.row < s.grid->rows; s.row++) {
    for (s.column = 0; s.column < s.grid->columns; s.column++) {
      if (isnan(middle_reversed_z(s.grid, s.column, s.row))) continue;
      s.x = (s.column + 0.5) * s.grid->tile_size;
      s.y = (s.row + 0.5) * s.grid->tile_size;
      s.normal = estimate_normal(&s, &transposed_projection);
      if (!add_tile(&s, &s.grid->tiles[s.row * s.grid->columns + s.column])) return false;
    }
  }
  return true;
}

static bool has_changed(const camera *then, const camera *now, vec3 on_screen) {
  vec4 point = camera_unproject(then, on_screen.x, on_screen.y, on_screen.z);
  vec3 from_eye = vec3_add(vec4_project(point), vec3_sub(then->eye, now->eye));
  vec4 seen = mat4_apply_point(&now->screen_from_eye, from_eye);
  double growth = then->pixel_per_w / point.w / (now->pixel_per_w * seen.w);
  vec3 shift = vec3_abs(vec3_sub(vec4_project(seen), on_screen));
  return !(growth < MOST_GROWTH && growth > 1 / MOST_GROWTH && shift.x < MOST_SHIFT * now->width &&
           shift.y < MOST_SHIFT * now->height);
}

bool gn_tiles_are_outdated(const tile_grid *grid, const camera *then, const camera *now) {
  if (gn_cameras_equal(then, now)) return false;
  int seen = 0, changed = 0;
  for (int row = 0; row < grid->rows; row += 2) {
    for (int column = 0; column < grid->columns; column += 2) {
      vec3 middle = {(column + 0.5) * grid->tile_size, (row + 0.5) * grid->tile_size,
                     middle_reversed_z(grid, column, row)};
      if (isnan(middle.z)) continue;
      seen++;
      changed += has_changed(then, now, middle);
    }
  }
  return changed >= MOST_CHANGED * seen;
}

int gn_receivers_main_axis(const receiver_list *receivers, int previous) {
  vec3 sum = {0, 0, 0};
  FOR_EACH (const receiver, r, *receivers)
    sum = vec3_add(sum, vec3_scale(vec3_abs(r->normal), r->area));
  double votes[3] = {sum.x, sum.y, sum.z};
  if (previous >= 0) votes[previous] *= MAIN_AXIS_HYSTERESIS;
  int best = previous >= 0 ? previous : 1;
  for (int axis = 0; axis < 3; axis++)
    if (votes[axis] > votes[best]) best = axis;
  return best;
}
