#include "render/floor.h"

#include <stdlib.h>

#include "common/messages.h"
#include "render/lens.h"

static const float MIN_LEVEL_COSINE = 0.99999F;

// Heights that differ by less than this share of their distance below the camera are one level.
static const double SAME_LEVEL = 1e-5;

// A slab's underside is as large as its top, so a higher level needs only this much to win.
static const double NEARLY_AS_LARGE = 0.7;

typedef struct level {
  double height, area;  // The height is above the camera.
} level;

static void add_levels(const model *model, const instance *instance, place eye, vec3s up,
                       level **levels) {
  const mesh *mesh = &model->meshes[instance->mesh];
  for (const uint32_t *t = mesh->indices; t < mesh->indices + arrlen(mesh->indices); t += 3) {
    vec3s corner = instance_vertex(model, instance, t[0]).position, sides[2];
    for (int k = 0; k < 2; k++)
      sides[k] = glms_mat3_mulv(
          instance->pose.linear,
          glms_vec3_sub(instance_vertex(model, instance, t[k + 1]).position, corner));
    vec3s normal = glms_vec3_cross(sides[0], sides[1]);
    float area = glms_vec3_norm(normal);
    if (!(fabsf(glms_vec3_dot(normal, up)) > MIN_LEVEL_COSINE * area)) continue;
    double height = glms_vec3_dot(
        offset_from(eye, pose_apply(&instance->pose, place_plus((place){{0}}, corner))), up);
    if (height < 0) arrput(*levels, ((level){height, area}));
  }
}

static int by_height(const void *a, const void *b) {
  double x = ((const level *)a)->height, y = ((const level *)b)->height;
  return (x > y) - (x < y);
}

static level largest_level(level *levels) {
  level best = {0}, run = {0};
  if (levels) qsort(levels, arrlenu(levels), sizeof *levels, by_height);
  FOR_EACH (const level, l, levels) {
    if (fabs(l->height - run.height) > -SAME_LEVEL * l->height) run = (level){l->height, 0};
    run.area += l->area;
    if (run.area > NEARLY_AS_LARGE * best.area)
      best = (level){run.height, fmax(run.area, best.area)};
  }
  return best;
}

vec3s camera_up_axis(const camera *camera) {
  int axis = 1;
  for (int i = 0; i < 3; i++)
    if (fabsf(camera->up.raw[i]) > fabsf(camera->up.raw[axis]) &&
        fabsf(camera_forward(camera).y) < MIN_LEVEL_COSINE)
      axis = i;
  vec3s up = glms_vec3_zero();
  up.raw[axis] = camera->up.raw[axis] < 0 ? -1 : 1;
  return up;
}

static level floor_level(const model *model, const camera *camera) {
  level *levels = NULL;
  FOR_EACH (const instance, instance, model->instances)
    add_levels(model, instance, camera->eye, camera_up_axis(camera), &levels);
  level floor = largest_level(levels);
  arrfree(levels);
  return floor;
}

bool has_floor(const model *model, const camera *camera) {
  return floor_level(model, camera).area > 0;
}

void find_floor(const model *model, const camera *camera, double plane[4]) {
  vec3s up = camera_up_axis(camera);
  level floor = floor_level(model, camera);
  if (floor.area == 0) {
    warning("the scene has no floor for planar shadows to fall on; give --ground or --plane");
    extent all = model_bound(model, camera->eye);
    floor.height = fminf(glms_vec3_dot(all.low, up), glms_vec3_dot(all.high, up));
  }
  plane[3] = floor.height;
  for (int i = 0; i < 3; i++) {
    plane[i] = up.raw[i];
    plane[3] += up.raw[i] * camera->eye.at[i];
  }
}
