#include "geometry/stable_fit.h"

// Little comes nearer than this many times the near plane, so the first slice ends there.
static const double FIRST_SLICE = 8;

// A slice starts at this share of the last one's end, and its sphere is this much larger than it,
// so that both spheres hold the zone where their maps blend.
static const double OVERLAP = 0.8, BLEND_ROOM = 1.1;

// Radii come in few sizes, so that zooming seldom changes one.
static const double RADII_PER_OCTAVE = 4;

// A window moves in steps of this share of its size.
static const double GRID = 1.0 / 8;

// A lamp's maps tell depths apart from this share of its furthest caster's distance, and from
// nearer if the camera sees nearer things. The far end of the window stays within cascade.c's
// limit.
static const double NEAR_TO_FAR = 1e-3, LEAST_NEAR_TO_FAR = 2e-4;

// Depths are along `forward`, from the eye.
typedef struct frustum {
  vec3 forward;
  vec3 origins[4], steps[4];  // Of its edges: at a depth of 0, and for a unit of depth.
  double near, far;
} frustum;

static frustum frustum_of(const camera *camera) {
  vec3 middle =
      vec4_project(camera_unproject(camera, camera->width / 2.0, camera->height / 2.0, 1));
  frustum f = {gn_camera_ray(camera, middle), .near = INFINITY, .far = -INFINITY};
  for (int i = 0; i < 4; i++) {
    double x = i & 1 ? camera->width : 0, y = i & 2 ? camera->height : 0;
    vec3 corner = vec4_project(camera_unproject(camera, x, y, 1)),
         ray = gn_camera_ray(camera, corner);
    vec4 end = camera_unproject(camera, x, y, 0);
    f.steps[i] = vec3_scale(ray, 1 / vec3_dot(ray, f.forward));
    f.origins[i] = vec3_sub(corner, vec3_scale(f.steps[i], vec3_dot(corner, f.forward)));
    f.near = lesser(f.near, vec3_dot(corner, f.forward));
    f.far = greater(f.far, end.w > 0 ? vec3_dot(vec4_project(end), f.forward) : INFINITY);
  }
  return f;
}

static vec3 corner_at(const frustum *f, int edge, double depth) {
  return vec3_add(f->origins[edge], vec3_scale(f->steps[edge], depth));
}

static vec3 middle_at(const frustum *f, double depth) {
  return vec3_lerp(corner_at(f, 0, depth), corner_at(f, 3, depth), 0.5);
}

static double half_diagonal_at(const frustum *f, double depth) {
  return vec3_length(vec3_sub(corner_at(f, 0, depth), middle_at(f, depth)));
}

// Its centre is as far from the near corners as from the far ones, if that is within the slice.
static sphere sphere_around(const frustum *f, double from, double to) {
  double a = half_diagonal_at(f, from), b = half_diagonal_at(f, to);
  sphere s = {middle_at(f, lesser((from + to) / 2 + (b * b - a * a) / (2 * (to - from)), to)), 0};
  for (int i = 0; i < 8; i++)
    s.radius =
        greater(s.radius, vec3_length(vec3_sub(corner_at(f, i / 2, i % 2 ? to : from), s.center)));
  s.radius = exp2(ceil(RADII_PER_OCTAVE * log2(BLEND_ROOM * s.radius)) / RADII_PER_OCTAVE);
  return s;
}

static double snapped(double value, double step, double (*rounding)(double)) {
  return step * rounding(value / step);
}

static stable_window around_sphere(const light_space *space, sphere s) {
  vec3 center = vec4_xyz(mat4_apply_point(&space->faces[0].face_from_eye, s.center));
  double step = 2 * s.radius * GRID, half = s.radius + step / 2;
  vec3 on_grid = {snapped(center.x, step, round), snapped(center.y, step, round),
                  snapped(center.z, step, round)};
  return (stable_window){0, s,
                         box_widened((box){center, center}, (vec3){s.radius, s.radius, s.radius}),
                         box_widened((box){on_grid, on_grid}, (vec3){half, half, half})};
}

static stable_window around_casters(const light_space *space, int face, box needed) {
  if (!box_has_volume(needed))
    return (stable_window){face, {.radius = INFINITY}, box_empty(), box_empty()};
  return (stable_window){face,
                         {.radius = INFINITY},
                         needed,
                         gn_face_crop(&space->faces[face], gn_box_on_grid(needed, GRID))};
}

// Where each slice ends. Beyond the last but one, it is cheaper to hold every caster.
static int split_perspective(const stable_request *r, const frustum *f, double extent,
                             double *ends) {
  double spread = greater(half_diagonal_at(f, 1), 0.25);
  double first = FIRST_SLICE * f->near,
         last = lesser(f->far, exp2(ceil(log2(extent / spread / 2))));
  if (isfinite(r->distance) && r->count) last = f->far;
  int count = r->count ? r->count : (int)clamp(ceil(log2(last / first)) + 1, 1, MAX_STABLE_MAPS);
  first = lesser(first, ldexp(last, 1 - count) * (r->count ? 1 : INFINITY));
  for (int i = 0; i < count; i++)
    ends[i] = count > 1 ? first * pow(last / first, i / (count - 1.0)) : last;
  return count;
}

// Slices of one size, where the casters are.
static int split_parallel(const stable_request *r, frustum *f, double *ends) {
  vec3 half = vec3_scale(box_size(r->casters), 0.5);
  double middle = vec3_dot(box_center(r->casters), f->forward),
         reach = vec3_dot(half, vec3_abs(f->forward));
  double first = clamp(middle - reach, f->near, f->far),
         last = clamp(middle + reach, f->near, f->far);
  double least_step = 2 * half_diagonal_at(f, 0), most = r->count ? r->count : MAX_STABLE_MAPS;
  int slices = (int)lesser(ceil((last - first) / least_step), most - 1);
  double step =
      least_step * exp2(ceil(log2(greater((last - first) / greater(slices, 1) / least_step, 1))));
  for (int i = 0; i <= slices; i++) ends[i] = first + step * (i + 1);
  f->near = first;
  return slices + 1;
}

static int fit_sun(const stable_request *r, stable_window *out) {
  frustum f = frustum_of(r->camera);
  f.far = greater(lesser(f.far, r->distance), f.near + fabs(f.near));
  box casters = gn_casters_in_face(r->space, &r->space->faces[0], r->casters);
  double extent = greater(box_size(casters).x, box_size(casters).y), ends[MAX_STABLE_MAPS];
  double near = f.near;
  bool is_parallel = camera_is_orthographic(r->camera) || !(f.near > 0);
  int count = is_parallel ? split_parallel(r, &f, ends) : split_perspective(r, &f, extent, ends);
  for (int i = 0; i < count; i++) {
    bool is_last = i == count - 1;
    double from = i ? ends[i - 1] : f.near, to = is_last ? f.far : ends[i];
    if (i) from -= (1 - OVERLAP) * (is_parallel ? ends[0] - f.near : from);
    if (is_last && is_parallel) from = near;
    sphere s = isfinite(to) ? sphere_around(&f, from, to) : (sphere){.radius = INFINITY};
    bool holds_all = 2 * s.radius >= extent;
    out[i] = holds_all ? around_casters(r->space, 0, casters) : around_sphere(r->space, s);
    if (holds_all) return i + 1;
  }
  return count;
}

static int fit_lamp(const stable_request *r, stable_window *out) {
  double camera_near = camera_is_orthographic(r->camera) ? 0 : frustum_of(r->camera).near;
  for (int face = 0; face < r->space->face_count; face++) {
    box needed = gn_casters_in_face(r->space, &r->space->faces[face], r->casters);
    double near = -NEAR_TO_FAR / needed.high.z;
    if (camera_near > 0) near = lesser(near, camera_near);
    needed.low.z = greater(needed.low.z, -1 / near);
    out[face] = around_casters(r->space, face, needed);
    box *window = &out[face].window;
    window->high.z = lesser(window->high.z, LEAST_NEAR_TO_FAR * window->low.z);
    out[face].needed.high.z = lesser(out[face].needed.high.z, window->high.z);
  }
  return r->space->face_count;
}

int gn_fit_stably(const stable_request *request, stable_window out[MAX_STABLE_MAPS]) {
  if (box_is_empty(request->casters)) return 0;
  return request->space->emitter.is_sun ? fit_sun(request, out) : fit_lamp(request, out);
}

cascade gn_stable_cascade(const light_space *space, const stable_window *window, double light_size,
                          rect square) {
  cascade c = {.face = window->face, .window = window->window};
  if (box_is_empty(c.window)) return c;
  if (light_size > 0) {
    vec3 more = vec3_scale(box_size(c.window), STABLE_REACH / (1 - 2 * STABLE_REACH));
    c.window = box_widened(c.window, (vec3){more.x, more.y, 0});
    c.reach = lesser(more.x, more.y);
    if (isfinite(window->served.radius)) c.window.low.z -= more.x / light_size;
  }
  c.texel[0] = box_size(c.window).x / (rect_width(square) - MARGIN_TEXELS);
  c.texel[1] = box_size(c.window).y / (rect_height(square) - MARGIN_TEXELS);
  gn_cascade_place(&c, space, square);
  return c;
}
