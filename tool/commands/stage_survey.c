#include "commands/staging.h"
#include "load/ground.h"

enum { CLIP_SAMPLES = 32 };

// The ground lies this share of the subject's radius below it, clear of any floor of its own.
static const float GROUND_GAP = 1e-4F;

// Strays far below the subject are left out.
static float lowest_point(const stage *stage, const instance *instance, float lowest) {
  const subject *subject = &stage->subject;
  extent bounds = instance_bound(&stage->model, instance, subject->center);
  float bottom = fminf(glms_vec3_dot(bounds.low, stage->up), glms_vec3_dot(bounds.high, stage->up));
  if (bottom >= lowest || bottom < -STRAY_RATIO * extent_radius(subject->bounds)) return lowest;
  const mesh *mesh = &stage->model.meshes[instance->mesh];
  mat4s from_mesh = pose_relative_to(&instance->pose, subject->center);
  FOR_EACH (const uint32_t, index, mesh->indices) {
    vec3s point = glms_mat4_mulv3(from_mesh, mesh->vertices[*index].position, 1);
    lowest = fminf(lowest, glms_vec3_dot(point, stage->up));
  }
  return lowest;
}

static void pose_sample(stage *stage, int sample) {
  stage_pose(stage, model_clip_seconds(&stage->model, stage->clip) * sample / CLIP_SAMPLES);
}

static void widen_subject(stage *stage, extent *all, float *lowest) {
  subject now = find_subject(&stage->model);
  pose placed = {glms_mat3_identity(), now.center};
  *all = extent_union(*all, pose_bound(&placed, now.bounds, stage->subject.center));
  FOR_EACH (const instance, instance, stage->model.instances)
    if (stage->settings.has_ground && !instance_is_ground(&stage->model, instance))
      *lowest = lowest_point(stage, instance, *lowest);
}

static void place_ground(stage *stage, float height) {
  float radius = extent_radius(stage->subject.bounds);
  place center =
      place_plus(stage->subject.center, glms_vec3_scale(stage->up, height - GROUND_GAP * radius));
  model *model = &stage->model;
  if (!instance_is_ground(model, &arrlast(model->instances))) ground_add(model);
  arrlast(model->instances).pose = ground_pose(center, stage->up, radius);
  if (stage->renderer.model)
    renderer_note_move(&stage->renderer, (int)arrlen(model->instances) - 1);
}

void stage_survey(stage *stage) {
  pose_sample(stage, 0);
  subject *subject = &stage->subject;
  *subject = find_subject(&stage->model);
  extent all = subject->bounds;
  float lowest = 0;
  for (int i = 0; i <= (stage->clip == REST_POSE ? 0 : CLIP_SAMPLES); i++) {
    pose_sample(stage, i);
    widen_subject(stage, &all, &lowest);
  }
  pose_sample(stage, 0);
  vec3s shift = extent_center(all), half = glms_vec3_scale(extent_size(all), 0.5F);
  if (stage->clip != REST_POSE)
    *subject = (struct subject){place_plus(subject->center, shift), {glms_vec3_negate(half), half}};
  if (stage->settings.has_ground)
    place_ground(stage, lowest - (stage->clip != REST_POSE ? glms_vec3_dot(shift, stage->up) : 0));
}
