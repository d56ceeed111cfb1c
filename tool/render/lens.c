#include "render/lens.h"

vec3s camera_forward(const camera *camera) {
  vec3s offset = offset_from(camera->eye, camera->target);
  return glms_vec3_normalize(glms_vec3_divs(offset, glms_vec3_max(glms_vec3_abs(offset))));
}

float camera_height_at(const camera *camera, float distance) {
  return camera->ortho > 0 ? (float)camera->ortho
                           : 2 * distance * tanf(glm_rad((float)camera->fov) / 2);
}

mat4s lens_view_from_eye(const lens *lens) {
  return glms_look(glms_vec3_zero(), camera_forward(&lens->camera), lens->camera.up);
}

// The two entries of the depth row, for a clip range of 0 to 1 that starts at `zero`.
static vec2s depth_row(const camera *camera, double zero, double one) {
  if (camera->ortho > 0) return (vec2s){{(float)(1 / (zero - one)), (float)(zero / (zero - one))}};
  return (vec2s){{(float)(one / (zero - one)), (float)(zero * one / (zero - one))}};
}

mat4s lens_clip_from_view(const lens *lens) {
  const camera *camera = &lens->camera;
  float scale = 2 / camera_height_at(camera, 1);
  vec2s depth = lens->reversed ? depth_row(camera, camera->far, camera->near)
                               : depth_row(camera, camera->near, camera->far);
  mat4s m = glms_mat4_zero();
  m.m00 = scale * (float)lens->height / (float)lens->width;
  m.m11 = scale;
  m.m22 = depth.x;
  m.m32 = depth.y;
  m.m23 = camera->ortho > 0 ? 0 : -1;
  m.m33 = camera->ortho > 0 ? 1 : 0;

  vec3s shift = VEC3(-2 * lens->jitter.x / (float)lens->width,
                     -2 * lens->jitter.y / (float)lens->height, lens->reversed ? 0 : -1);
  return glms_mat4_mul(glms_scale(glms_translate_make(shift), VEC3(1, 1, lens->reversed ? 1 : 2)),
                       m);
}

mat4s lens_clip_from_eye(const lens *lens) {
  return glms_mat4_mul(lens_clip_from_view(lens), lens_view_from_eye(lens));
}

void lens_view_from_world(const lens *lens, double matrix[16]) {
  const double *eye = lens->camera.eye.at;
  pose turn = {.linear = glms_mat4_pick3(lens_view_from_eye(lens))};
  turn.origin = pose_apply(&turn, (place){{-eye[0], -eye[1], -eye[2]}});
  pose_store(&turn, matrix);
}

ray lens_ray(const lens *lens, const mat4s *view_from_eye, float x, float y) {
  float per_pixel = camera_height_at(&lens->camera, 1) / (float)lens->height;
  vec3s aside = VEC3((x + lens->jitter.x - (float)lens->width / 2) * per_pixel,
                     (y + lens->jitter.y - (float)lens->height / 2) * per_pixel, 0);
  ray in_view = lens->camera.ortho > 0 ? (ray){aside, VEC3(0, 0, -1)}
                                       : (ray){glms_vec3_zero(), VEC3(aside.x, aside.y, -1)};
  mat3s eye_from_view = glms_mat4_pick3t(*view_from_eye);
  return (ray){glms_mat3_mulv(eye_from_view, in_view.from),
               glms_mat3_mulv(eye_from_view, in_view.along)};
}
