#include "load/ground.h"

#include "load/shapes.h"

static const float SIDE_IN_RADII = 400;

void ground_add(model *model) {
  int mesh = model_add_shape(model, shape_square(), VEC3(0.45, 0.45, 0.45));
  arrlast(model->materials).is_ground = true;
  arrput(model->instances, ((instance){mesh, pose_identity()}));
}

void ground_remove(model *model) {
  mesh square = arrpop(model->meshes);
  arrfree(square.vertices);
  arrfree(square.indices);
  (void)arrpop(model->materials);
  (void)arrpop(model->instances);
}

pose ground_pose(place center, vec3s up, float radius) {
  vec3s across = glms_vec3_scale(VEC3(up.y, up.z, up.x), SIDE_IN_RADII * radius);
  return (pose){{.col = {across, up, glms_vec3_cross(across, up)}}, center};
}
