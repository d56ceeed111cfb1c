#include "geometry/camera.h"

static mat4 screen_from_clip(const camera_desc *desc) {
  double scale = desc->clip_zero_to_one ? 1 : 0.5, offset = 1 - scale;
  if (!desc->reversed_depth) {
    scale = -scale;
    offset = 1 - offset;
  }
  double half_width = desc->width / 2.0, half_height = desc->height / 2.0;
  return mat4_scale_offset((vec3){half_width, half_height, scale},
                           (vec3){half_width, half_height, offset});
}

// A step across the line of sight moves a point on the screen by the part of the x or y row that
// is not along the w row.
static double pixel_per_w(const mat4 *screen_from_eye) {
  mat4 rows = gn_mat4_transpose(screen_from_eye);
  vec3 forward = vec3_unit(vec4_xyz(rows.column[3]));
  double least = INFINITY;
  for (int axis = 0; axis < 2; axis++) {
    vec3 row = vec4_xyz(rows.column[axis]);
    least = lesser(least, vec3_length(vec3_sub(row, vec3_scale(forward, vec3_dot(row, forward)))));
  }
  return 1 / least;
}

bool gn_camera_init(camera *out, const camera_desc *desc) {
  mat4 world_from_view = gn_mat4_inverse(&desc->view_from_world);
  mat4 view_from_eye = desc->view_from_world;
  view_from_eye.column[3] = (vec4){0, 0, 0, 1};
  mat4 clip_from_eye = mat4_multiply(&desc->clip_from_view, &view_from_eye);
  mat4 to_screen = screen_from_clip(desc);

  out->eye = vec4_xyz(world_from_view.column[3]);
  out->screen_from_eye = mat4_multiply(&to_screen, &clip_from_eye);
  out->eye_from_screen = gn_mat4_inverse(&out->screen_from_eye);
  out->pixel_per_w = pixel_per_w(&out->screen_from_eye);
  out->width = desc->width;
  out->height = desc->height;
  return gn_mat4_is_finite(&world_from_view) && gn_mat4_is_finite(&out->eye_from_screen);
}

// A projection's w is 1, or the depth along the view's z. In a perspective one that is transposed,
// that 1 lands in the z row; an orthographic one gets its offsets in the w row.
bool gn_projection_is_transposed(const mat4 *clip_from_view) {
  const vec4 *c = clip_from_view->column;
  if (c[3].w == 0) return fabs(c[3].z) == 1 && fabs(c[2].w) != 1;
  return c[3].w == 1 && vec3_length(vec4_xyz(c[3])) == 0 &&
         vec3_length((vec3){c[0].w, c[1].w, c[2].w}) > 0;
}

void gn_camera_shift(camera *camera, double x, double y) {
  mat4 shift = mat4_scale_offset((vec3){1, 1, 1}, (vec3){x, y, 0});
  mat4 back = mat4_scale_offset((vec3){1, 1, 1}, (vec3){-x, -y, 0});
  camera->screen_from_eye = mat4_multiply(&shift, &camera->screen_from_eye);
  camera->eye_from_screen = mat4_multiply(&camera->eye_from_screen, &back);
}

camera gn_camera_resized(const camera *camera, int width, int height) {
  vec3 scale = {(double)width / camera->width, (double)height / camera->height, 1};
  mat4 grow = mat4_scale_offset(scale, (vec3){0}),
       shrink = mat4_scale_offset((vec3){1 / scale.x, 1 / scale.y, 1}, (vec3){0});
  return (struct camera){camera->eye,
                         mat4_multiply(&grow, &camera->screen_from_eye),
                         mat4_multiply(&camera->eye_from_screen, &shrink),
                         camera->pixel_per_w / sqrt(scale.x * scale.y),
                         width,
                         height};
}

bool gn_cameras_equal(const camera *a, const camera *b) {
  return a->width == b->width && a->height == b->height && vec3_equal(a->eye, b->eye) &&
         gn_mat4_equal(&a->screen_from_eye, &b->screen_from_eye);
}

// The reversed Z column is the centre of projection, at infinity for an orthographic camera.
vec3 gn_camera_ray(const camera *camera, vec3 point) {
  vec4 center = camera->eye_from_screen.column[2];
  return vec3_unit(vec3_sub(vec3_scale(point, center.w), vec4_xyz(center)));
}

mat4 gn_camera_clip_from_eye(const camera *camera, bool reversed) {
  mat4 clip_from_screen =
      mat4_scale_offset((vec3){2.0 / camera->width, 2.0 / camera->height, reversed ? 1 : -1},
                        (vec3){-1, -1, !reversed});
  return mat4_multiply(&clip_from_screen, &camera->screen_from_eye);
}

box gn_camera_near_bounds(const camera *camera) {
  box bounds = box_empty();
  for (int i = 0; i < 4; i++) {
    vec4 corner =
        camera_unproject(camera, i & 1 ? camera->width : 0, i & 2 ? camera->height : 0, 1);
    bounds = box_with_point(bounds, vec4_project(corner));
  }
  return bounds;
}
