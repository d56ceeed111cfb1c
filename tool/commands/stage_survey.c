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
    vec3s point =
        glms_mat4_mulv3(from_mesh, instance_vertex(&stage->model, instance, *index).position, 1);
    lowest = fminf(lowest, glms_vec3_dot(point, stage->up));
  }
  return lowest;
}

static int count_samples(const stage *stage) {
  return stage->clip == REST_POSE ? 1 : CLIP_SAMPLES + 1;
}

static void pose_sample(stage *stage, int sample) {
  stage_pose(stage, model_clip_seconds(&stage->model, stage->clip) * sample / CLIP_SAMPLES);
}

static place find_foot(stage *stage) {
  const model *model = &stage->model;
  float lowest = 0;
  for (int i = 0; i < count_samples(stage); i++) {
    pose_sample(stage, i);
    FOR_EACH (const instance, instance, model->instances)
      if (!instance_is_ground(model, instance)) lowest = lowest_point(stage, instance, lowest);
  }
  lowest -= GROUND_GAP * extent_radius(stage->subject.bounds);
  return place_plus(stage->subject.center, glms_vec3_scale(stage->up, lowest));
}

static place at_height(place p, vec3s up, double height) {
  for (int i = 0; i < 3; i++)
    if (up.raw[i] != 0) p.at[i] = up.raw[i] * height;
  return p;
}

static void place_ground(stage *stage) {
  const settings *s = &stage->settings;
  subject *subject = &stage->subject;
  model *model = &stage->model;
  place center = s->has_ground_height ? at_height(subject->center, stage->up, s->ground_height)
                                      : find_foot(stage);
  float height = glms_vec3_dot(offset_from(subject->center, center), stage->up);
  subject->floor = fmaxf(subject->floor, height);
  if (!instance_is_ground(model, &arrlast(model->instances))) ground_add(model);
  arrlast(model->instances).pose = ground_pose(center, stage->up, extent_radius(subject->bounds));
  if (stage->renderer.model)
    renderer_note_move(&stage->renderer, (int)arrlen(model->instances) - 1);
}

void stage_survey(stage *stage) {
  for (int i = 0; i < count_samples(stage); i++) {
    pose_sample(stage, i);
    subject now = find_subject(&stage->model, stage->up);
    if (i)
      subject_widen(&stage->subject, &now);
    else
      stage->subject = now;
  }
  if (stage->settings.has_ground) place_ground(stage);
  pose_sample(stage, 0);
}
