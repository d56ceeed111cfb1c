#include "common/world.h"

pose pose_identity(void) { return (pose){.linear = glms_mat3_identity()}; }

pose pose_of_transform(const transform *transform) {
  pose out = {glms_quat_mat3(glms_quat_normalize(transform->rotation)),
              place_plus((place){{0}}, transform->translation)};
  for (int i = 0; i < 3; i++)
    out.linear.col[i] = glms_vec3_scale(out.linear.col[i], transform->scale.raw[i]);
  return out;
}

bool pose_is_finite(const pose *pose) {
  const double *at = pose->origin.at;
  return isfinite(glms_mat3_det(pose->linear) + at[0] + at[1] + at[2]);
}

pose pose_turning(place center, vec3s axis, double degrees) {
  pose turn = {glms_mat4_pick3(glms_rotate_make(glm_rad((float)fmod(degrees, 360)), axis)), center};
  turn.origin = pose_apply(&turn, (place){{-center.at[0], -center.at[1], -center.at[2]}});
  return turn;
}

place pose_apply(const pose *pose, place local) {
  place p = pose->origin;
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++)
      p.at[row] += pose->linear.raw[column][row] * local.at[column];
  return p;
}

pose pose_multiply(const pose *outer, const pose *inner) {
  return (pose){glms_mat3_mul(outer->linear, inner->linear), pose_apply(outer, inner->origin)};
}

mat4s pose_relative_to(const pose *pose, place origin) {
  mat4s m;
  for (int i = 0; i < 3; i++) m.col[i] = glms_vec4(pose->linear.col[i], 0);
  m.col[3] = glms_vec4(offset_from(origin, pose->origin), 1);
  return m;
}

extent pose_bound(const pose *pose, extent local, place origin) {
  vec3s middle = extent_center(local), half = glms_vec3_scale(extent_size(local), 0.5F);
  vec3s center = offset_from(origin, pose_apply(pose, place_plus((place){{0}}, middle)));
  vec3s reach = glms_vec3_zero();
  for (int i = 0; i < 3; i++)
    reach = glms_vec3_muladds(glms_vec3_abs(pose->linear.col[i]), half.raw[i], reach);
  return (extent){glms_vec3_sub(center, reach), glms_vec3_add(center, reach)};
}

void pose_store(const pose *pose, double matrix[16]) {
  for (int row = 0; row < 3; row++) {
    for (int column = 0; column < 3; column++)
      matrix[4 * column + row] = pose->linear.raw[column][row];
    matrix[12 + row] = pose->origin.at[row];
    matrix[4 * row + 3] = 0;
  }
  matrix[15] = 1;
}
