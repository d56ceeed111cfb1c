#include "geometry/volume_bounds.h"

// Surfaces may turn out this much further than they were, or lower, as a share of their distance or
// of the camera's height.
static const double SLACK = 0.04;

static double highest_over(vec4 plane, box b) {
  double reach = vec3_dot(vec3_abs(vec4_xyz(plane)), box_size(b)) / 2;
  return vec4_dot(plane, vec4_from(box_center(b), 1)) + reach;
}

// A volume stays outside a plane if its caster is outside, and the light is not further out.
bool gn_volume_meets_frustum(const camera *camera, vec4 light, box caster) {
  mat4 rows = gn_mat4_transpose(&camera->screen_from_eye);
  vec4 x = rows.column[0], y = rows.column[1], z = rows.column[2], w = rows.column[3];
  const vec4 planes[] = {x, y, vec4_add_scaled(vec4_scale(x, -1), w, camera->width),
                         vec4_add_scaled(vec4_scale(y, -1), w, camera->height),
                         vec4_add_scaled(w, z, -1)};
  for (size_t i = 0; i < COUNT_OF(planes); i++) {
    double highest = highest_over(planes[i], caster);
    if (highest < 0 && vec4_dot(planes[i], light) >= highest * light.w) return false;
  }
  return true;
}

static vec3 near_corner(const camera *camera, int corner) {
  return vec4_project(
      camera_unproject(camera, corner & 1 ? camera->width : 0, corner & 2 ? camera->height : 0, 1));
}

// Sweeps the near rectangle's bounds to the light, which covers the pyramid between the two.
bool gn_volume_meets_near_plane(const camera *camera, vec4 light, box caster) {
  box near = box_empty();
  for (int i = 0; i < 4; i++) near = box_with_point(near, near_corner(camera, i));
  double spare = SLACK * vec3_length(box_size(near));
  vec3 half = vec3_add(vec3_scale(box_size(near), 0.5), (vec3){spare, spare, spare});
  vec3 from = box_center(near), along = vec3_sub(vec4_xyz(light), vec3_scale(from, light.w));
  vec3 low = vec3_sub(caster.low, half), high = vec3_add(caster.high, half);
  double span[2] = {0, light.w > 0 ? 1 : INFINITY};
  clip_to_slab(from.x, along.x, low.x, high.x, span);
  clip_to_slab(from.y, along.y, low.y, high.y, span);
  clip_to_slab(from.z, along.z, low.z, high.z, span);
  return span[0] <= span[1];
}

static rect cells_under(box on_screen, const camera *camera) {
  vec3 per_pixel = {1.0 / sight_cell_pixels(camera->width), 1.0 / sight_cell_pixels(camera->height),
                    0};
  box in_cells = {{on_screen.low.x * per_pixel.x, on_screen.low.y * per_pixel.y, 0},
                  {on_screen.high.x * per_pixel.x, on_screen.high.y * per_pixel.y, 0}};
  return rect_around(in_cells, SIGHT_CELLS, SIGHT_CELLS);
}

static void add_receiver(sight *sight, const camera *camera, const receiver *r) {
  vec4 end = mat4_apply_point(&camera->screen_from_eye, r->ends[1]);
  float nearness = (float)(end.w > 0 ? end.z / end.w * (1 - SLACK) : 0);
  rect under =
      cells_under((box){{r->screen.x0, r->screen.y0, 0}, {r->screen.x1, r->screen.y1, 0}}, camera);
  for (int y = under.y0; y < under.y1; y++)
    for (int x = under.x0; x < under.x1; x++)
      sight->farthest[y][x] = (float)lesser(sight->farthest[y][x], nearness);
  sight->surfaces = rect_union(sight->surfaces, r->screen);
}

// Things mostly stand on the lowest surface. If a receiver is surely below them all, the floor is
// lowered to where none can be.
static double lowest_surface(const receiver_list *receivers, vec3 up, box casters) {
  double lowest_caster = -highest_over(vec4_from(vec3_scale(up, -1), 0), casters);
  double lowest_top = INFINITY, lowest_bottom = INFINITY;
  FOR_EACH (const receiver, r, *receivers) {
    double a = vec3_dot(up, r->ends[0]), b = vec3_dot(up, r->ends[1]);
    lowest_top = lesser(lowest_top, greater(a, b) + r->radius);
    lowest_bottom = lesser(lowest_bottom, lesser(a, b) - r->radius);
  }
  return lowest_top < lowest_caster ? lowest_bottom : greater(lowest_caster, lowest_bottom);
}

void gn_guess_sight(const receiver_list *receivers, const camera *camera, vec4 light, box casters,
                    int axis, sight *out) {
  *out = (sight){.floor = {0, 0, 0, 1}};
  for (int i = 0; i < SIGHT_CELLS * SIGHT_CELLS; i++)
    out->farthest[i / SIGHT_CELLS][i % SIGHT_CELLS] = 2;
  FOR_EACH (const receiver, r, *receivers) add_receiver(out, camera, r);
  if (box_is_empty(casters) || !receivers->count) return;

  vec3 up = vec3_axis(axis);
  if (light.w == 0 && vec3_dot(up, vec4_xyz(light)) < 0) up = vec3_scale(up, -1);
  double lowest = lowest_surface(receivers, up, casters), camera_height = INFINITY;
  for (int i = 0; i < 4; i++)
    camera_height = lesser(camera_height, vec3_dot(up, near_corner(camera, i)) - lowest);
  if (!(camera_height > 0)) return;
  out->headroom = SLACK * camera_height;
  out->floor = vec4_from(up, out->headroom - lowest);
}

// Bounds a point and where its shadow meets the floor. False if that is not possible.
static bool bound_on_screen(const sight *sight, const camera *camera, vec4 light, vec4 point,
                            box *out) {
  double light_height = vec4_dot(sight->floor, light);
  vec4 landed =
      vec4_add_scaled(vec4_scale(point, light_height), light, -vec4_dot(sight->floor, point));
  vec4 a = mat4_apply(&camera->screen_from_eye, point),
       b = mat4_apply(&camera->screen_from_eye, landed);
  if (!(landed.w > 0 && light_height > 0 && a.w > 0 && b.w > 0)) return false;
  *out = box_with_point(box_with_point(*out, vec4_project(a)), vec4_project(b));
  return true;
}

bool gn_volume_is_in_sight(const sight *sight, const camera *camera, vec4 light, const vec3 *points,
                           int count) {
  box seen = box_empty();
  for (int i = 0; i < count; i++)
    if (!bound_on_screen(sight, camera, light, vec4_from(points[i], 1), &seen)) return true;
  rect under = cells_under(seen, camera);
  for (int y = under.y0; y < under.y1; y++)
    for (int x = under.x0; x < under.x1; x++)
      if (seen.high.z >= sight->farthest[y][x]) return true;
  return false;
}
