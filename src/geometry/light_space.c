#include "geometry/light_space.h"

// Below this sine, the up axis is too close to the light's direction to orient the map steadily.
static const double MIN_UP_SINE = 0.05;

static const double HUGE_DISTANCE = 1e100;  // Stands for infinity, and can be multiplied by 0.

// Even casters that are flat or edge-on need a window with some extent, relative to their size.
static const double MIN_EXTENT = 1e-4;

static face make_face(const light_space *space, vec3 eye, vec3 forward, vec3 up, double limit) {
  face f = {.u_axis = vec3_unit(vec3_cross(forward, up)), .forward = forward, .limit = limit};
  f.v_axis = vec3_cross(f.u_axis, forward);
  vec3 eye_from_origin = vec3_sub(eye, space->emitter.position);
  vec4 u = vec4_from(f.u_axis, vec3_dot(f.u_axis, eye_from_origin));
  vec4 v = vec4_from(f.v_axis, vec3_dot(f.v_axis, eye_from_origin));
  vec4 distance = vec4_from(forward, vec3_dot(forward, eye_from_origin));
  mat4 rows = space->emitter.is_sun ? (mat4){{u, v, distance, {0, 0, 0, 1}}}
                                    : (mat4){{u, v, {0, 0, 0, -1}, distance}};
  f.face_from_eye = gn_mat4_transpose(&rows);
  return f;
}

// Built things have many edges along the world's axes. Along a row of texels such an edge is up to
// half a texel off for all its length, where one that slants across them can be placed by its
// steps. So the cube is askew. shadowmap/light.glsl has these too.
static const vec3 CUBE_AXES[3] = {
    {2 / 3.0, 2 / 3.0, -1 / 3.0}, {-1 / 3.0, 2 / 3.0, 2 / 3.0}, {2 / 3.0, -1 / 3.0, 2 / 3.0}};
static const double ASKEW_TANGENT = 0.4;

static void add_cube(light_space *space, vec3 eye) {
  for (int i = 0; i < MAX_FACES; i++) {
    vec3 forward = vec3_scale(CUBE_AXES[i / 2], i % 2 ? -1 : 1);
    space->faces[i] = make_face(space, eye, forward, CUBE_AXES[(i / 2 + 1) % 3], 1);
  }
  space->face_count = MAX_FACES;
}

light_space gn_light_space(const emitter *emitter, vec3 eye, int up_axis) {
  light_space space = {.emitter = *emitter, .position_from_eye = vec3_sub(emitter->position, eye)};
  if (emitter_needs_cube(emitter)) {
    add_cube(&space, eye);
    return space;
  }
  vec3 up = vec3_axis(up_axis);
  if (vec3_length(vec3_cross(emitter->direction, up)) < MIN_UP_SINE)
    up = vec3_axis((up_axis + 1) % 3);
  double limit = emitter->is_sun ? INFINITY : tan(emitter->half_cone);
  space.faces[0] = make_face(&space, eye, emitter->direction, up, limit);
  space.face_count = 1;
  return space;
}

light_space gn_askew_light_space(const emitter *emitter, vec3 eye) {
  light_space space = gn_light_space(emitter, eye, 1);
  face *f = space.faces;
  if (space.face_count == 1)
    *f = make_face(&space, eye, f->forward,
                   vec3_add(f->v_axis, vec3_scale(f->u_axis, ASKEW_TANGENT)), f->limit);
  return space;
}

bool gn_light_space_reaches(const light_space *space, vec3 center, double radius) {
  const emitter *light = &space->emitter;
  if (light->is_sun) return true;
  vec3 from_light = vec3_sub(center, space->position_from_eye);
  double distance = vec3_length(from_light);
  if (distance - radius > light->range) return false;
  if (distance <= radius || light->half_cone >= PI) return true;
  double off_axis = acos(clamp(vec3_dot(from_light, light->direction) / distance, -1, 1));
  return off_axis - asin(radius / distance) <= light->half_cone;
}

box gn_face_bound_sphere(const light_space *space, const face *face, vec3 center, double radius) {
  vec4 extent =
      space->emitter.is_sun ? (vec4){radius, radius, radius, 0} : (vec4){radius, radius, 0, radius};
  return gn_divide_bounds(mat4_apply_point(&face->face_from_eye, center), extent);
}

box gn_face_crop(const face *face, box bounds) {
  vec3 limit = {face->limit, face->limit, INFINITY};
  return box_intersection(bounds, (box){vec3_scale(limit, -1), limit});
}

// Bounds a convex solid in face space from its corners, which are homogeneous points
// camera-relative. Where the solid reaches infinity, or a lamp's plane, it is unbounded on the
// sides that it leans to.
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

box gn_casters_in_face(const light_space *space, const face *face, box casters) {
  double pad = MIN_EXTENT * vec3_length(box_size(casters));
  box padded = box_widened(casters, (vec3){pad, pad, pad});
  vec4 corners[8];
  for (int i = 0; i < 8; i++) corners[i] = vec4_from(box_corner(padded, i), 1);
  box bounds = bound_corners(face, corners);
  if (!space->emitter.is_sun) bounds.high.z = lesser(bounds.high.z, -1 / space->emitter.range);
  return bounds;
}

// In screen space a sphere's extent along each axis is its radius times the length of that row.
rect gn_emitter_screen_bounds(const emitter *emitter, const camera *camera) {
  if (isinf(emitter->range)) return (rect){0, 0, camera->width, camera->height};
  vec3 half = {camera->width / 2.0, camera->height / 2.0, 0};
  mat4 centering = mat4_scale_offset((vec3){1, 1, 1}, vec3_scale(half, -1));
  mat4 m = mat4_multiply(&centering, &camera->screen_from_eye), rows = gn_mat4_transpose(&m);
  vec4 lengths = {vec3_length(vec4_xyz(rows.column[0])), vec3_length(vec4_xyz(rows.column[1])), 0,
                  vec3_length(vec4_xyz(rows.column[3]))};
  box seen = gn_divide_bounds(mat4_apply_point(&m, vec3_sub(emitter->position, camera->eye)),
                              vec4_scale(lengths, emitter->range));
  return rect_around((box){vec3_add(seen.low, half), vec3_add(seen.high, half)}, camera->width,
                     camera->height);
}
