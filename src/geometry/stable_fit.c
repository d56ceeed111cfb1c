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

// A layer's penumbras reach this share of its window, and it holds the casters that give its
// nearest receivers so many texels. Depth would be too coarse past so many of its own sizes.
static const double LAYER_REACH = 1.0 / 18, LAYER_DEPTH_TEXELS = 10, MOST_LAYER_DEPTH = 64;

// Past a sun's slices, each of a few more layers is this much larger than the last.
static const double LAYER_GROWTH = 4;
enum { MOST_SOFT_SLICES = MAX_STABLE_MAPS - 4 };

// Nearer casters than this fill half of what a point sees, and their penumbra is not widened
// further.
static const double MOST_LAMP_REACH = 1;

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
  return (stable_window){
      0, s, box_widened((box){center, center}, (vec3){s.radius, s.radius, s.radius}),
      box_widened((box){on_grid, on_grid}, (vec3){half, half, half}), 2 * half * LAYER_REACH};
}

static stable_window around_casters(const light_space *space, int face, box needed) {
  if (!box_has_volume(needed))
    return (stable_window){face, {.radius = INFINITY}, box_empty(), box_empty()};
  return (stable_window){face,
                         {.radius = INFINITY},
                         needed,
                         gn_face_crop(&space->faces[face], gn_box_on_grid(needed, GRID))};
}

static int most_slices(const stable_request *r) {
  return r->light_size > 0 ? MOST_SOFT_SLICES : MAX_STABLE_MAPS;
}

// Where each slice ends. Beyond the last but one, it is cheaper to hold every caster.
static int split_perspective(const stable_request *r, const frustum *f, double extent,
                             double *ends) {
  double spread = greater(half_diagonal_at(f, 1), 0.25);
  double first = FIRST_SLICE * f->near,
         last = lesser(f->far, exp2(ceil(log2(extent / spread / 2))));
  if (isfinite(r->distance) && r->count) last = f->far;
  int count = r->count ? r->count : (int)clamp(ceil(log2(last / first)) + 1, 1, most_slices(r));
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
  double least_step = 2 * half_diagonal_at(f, 0), most = r->count ? r->count : most_slices(r);
  int slices = (int)lesser(ceil((last - first) / least_step), most - 1);
  double step =
      least_step * exp2(ceil(log2(greater((last - first) / greater(slices, 1) / least_step, 1))));
  for (int i = 0; i <= slices; i++) ends[i] = first + step * (i + 1);
  f->near = first;
  return slices + 1;
}

static int slice_frustum(const stable_request *r, box casters, stable_window *out) {
  frustum f = frustum_of(r->camera);
  f.far = greater(lesser(f.far, r->distance), f.near + fabs(f.near));
  double extent = greater(box_size(casters).x, box_size(casters).y), ends[MAX_STABLE_MAPS];
  double near = f.near;
  bool is_parallel = camera_is_orthographic(r->camera) || !(f.near > 0);
  int count = is_parallel ? split_parallel(r, &f, ends) : split_perspective(r, &f, extent, ends);
  for (int i = 0; i < count; i++) {
    bool is_last = i == count - 1;
    double from = i ? ends[i - 1] : f.near, to = is_last ? f.far : ends[i];
    if (i) from -= (1 - OVERLAP) * (is_parallel ? ends[0] - f.near : from);
    if (is_parallel ? is_last : r->light_size > 0) from = near;
    sphere s = isfinite(to) ? sphere_around(&f, from, to) : (sphere){.radius = INFINITY};
    bool holds_all = 2 * s.radius >= extent;
    out[i] = holds_all ? around_casters(r->space, 0, casters) : around_sphere(r->space, s);
    if (holds_all) return i + 1;
  }
  return count;
}

// Adds layers until one reaches as far as any penumbra does, and gives that one every caster.
static int add_layers(const stable_request *r, box casters, int count, stable_window *out) {
  double widest = r->light_size * box_size(casters).z,
         extent = greater(box_size(casters).x, box_size(casters).y);
  bool is_chosen = r->count || isfinite(r->distance);
  stable_window *last = &out[count - 1];
  for (; !is_chosen && isfinite(last->served.radius) && last->reach < widest &&
         count < MAX_STABLE_MAPS;
       count++) {
    sphere s = {last->served.center, LAYER_GROWTH * last->served.radius};
    *++last =
        2 * s.radius >= extent ? around_casters(r->space, 0, casters) : around_sphere(r->space, s);
  }
  last->is_last = true;
  last->needed.low.z = lesser(last->needed.low.z, casters.low.z);
  last->window.low.z = lesser(last->window.low.z, gn_box_on_grid(casters, GRID).low.z);
  if (isinf(last->served.radius)) last->reach = r->light_size * box_size(last->window).z;
  return count;
}

static int fit_sun(const stable_request *r, stable_window *out) {
  box casters = gn_casters_in_face(r->space, &r->space->faces[0], r->casters);
  int count = slice_frustum(r, casters, out);
  return r->light_size > 0 ? add_layers(r, casters, count, out) : count;
}

// It tells depths apart from `least_near` on, and its penumbras reach no further than `most_reach`.
static stable_window fit_face(const stable_request *r, int number, double least_near,
                              double most_reach) {
  const face *own = &r->space->faces[number];
  face widened = *own;
  widened.limit += most_reach;
  box needed = gn_casters_in_face(r->space, &widened, r->casters);
  double camera_near = camera_is_orthographic(r->camera) ? 0 : frustum_of(r->camera).near;
  double near = -NEAR_TO_FAR / needed.high.z;
  if (camera_near > 0) near = lesser(near, camera_near);
  needed.low.z = greater(needed.low.z, -1 / greater(near, least_near));
  if (!box_has_volume(needed)) return around_casters(r->space, number, needed);
  double reach = lesser(r->light_size * box_size(gn_box_on_grid(needed, GRID)).z, most_reach);
  stable_window out = around_casters(
      r->space, number, gn_face_crop(own, box_widened(needed, (vec3){reach, reach, 0})));
  out.reach = reach;
  out.window.high.z = lesser(out.window.high.z, LEAST_NEAR_TO_FAR * out.window.low.z);
  out.needed.high.z = lesser(out.needed.high.z, out.window.high.z);
  return out;
}

static int fit_lamp(const stable_request *r, stable_window *out) {
  bool is_soft = r->light_size > 0;
  int count = 0;
  for (int face = 0; is_soft && r->has_fine_layer && face < r->space->face_count; face++)
    out[count++] = fit_face(r, face, FINE_FROM_RADII * r->light_size, 1 / FINE_FROM_RADII);
  for (int face = 0; face < r->space->face_count; face++) {
    out[count] = fit_face(r, face, 0, is_soft ? MOST_LAMP_REACH : 0);
    out[count++].is_last = true;
  }
  return count;
}

int gn_fit_stably(const stable_request *request, stable_window out[MAX_STABLE_MAPS]) {
  if (box_is_empty(request->casters)) return 0;
  return request->space->emitter.is_sun ? fit_sun(request, out) : fit_lamp(request, out);
}

cascade gn_stable_cascade(const light_space *space, const stable_window *window, double light_size,
                          rect square) {
  cascade c = {.face = window->face, .window = window->window};
  if (box_is_empty(c.window)) return c;
  c.reach = light_size > 0 ? window->reach : 0;
  c.clips_front = light_size > 0 && !window->is_last;
  c.window = box_widened(c.window, (vec3){c.reach, c.reach, 0});
  c.texel[0] = box_size(c.window).x / (rect_width(square) - MARGIN_TEXELS);
  c.texel[1] = box_size(c.window).y / (rect_height(square) - MARGIN_TEXELS);
  if (c.clips_front && space->emitter.is_sun)
    c.window.low.z -= lesser(LAYER_DEPTH_TEXELS * c.texel[0] / light_size,
                             MOST_LAYER_DEPTH * box_size(c.window).z);
  gn_cascade_place(&c, space, square);
  return c;
}
