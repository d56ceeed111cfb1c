#include "commands/motion.h"

#include <stdlib.h>

static const float LIGHT_DEGREES = 0.05F, TURN_DEGREES = 0.2F, WALK_SHARE = 0.002F;
static const float OBJECT_PIXELS = 3;
static const double FRAME_SECONDS = 1.0 / 60;

// A long run goes to and fro over this many frames, so that it keeps to the scene as given.
enum { SWING_FRAMES = 60 };

typedef struct sized {
  float radius;
  int instance;
} sized;

static int by_radius(const void *a, const void *b) {
  const sized *x = a, *y = b;
  return x->radius != y->radius ? (x->radius > y->radius) - (x->radius < y->radius)
                                : x->instance - y->instance;
}

static bool choose_instance(stage *stage, mover *mover) {
  const model *model = &stage->model;
  const camera *camera = &stage->shot.camera;
  sights sights = {0};
  bool seen = renderer_scout(&stage->renderer, &stage->shot, &sights);
  sized *sizes = NULL;
  FOR_EACH (const int, i, sights.instances)
    arrput(sizes,
           ((sized){extent_radius(instance_bound(model, &model->instances[*i], camera->eye)), *i}));
  arrfree(sights.instances);
  if (!sizes)
    return seen && complain("--motion object finds nothing in view; aim the camera at the scene");
  qsort(sizes, arrlenu(sizes), sizeof *sizes, by_radius);
  mover->instance = sizes[(arrlen(sizes) - 1) / 2].instance;
  arrfree(sizes);

  const instance *chosen = &model->instances[mover->instance];
  float distance = glms_vec3_norm(extent_center(instance_bound(model, chosen, camera->eye)));
  float pixel = camera_height_at(camera, distance) / (float)stage->shot.height;
  mover->pose = chosen->pose;
  mover->step =
      glms_vec3_scale(glms_vec3_crossn(camera_forward(camera), camera->up), OBJECT_PIXELS * pixel);
  return seen;
}

bool mover_create(stage *stage, motion motion, mover *out) {
  *out = (mover){motion, stage->shot.camera, .seconds = stage->seconds};
  if (motion == MOTION_ANIMATION && !(model_clip_seconds(&stage->model, stage->clip) > 0))
    return complain(
        "--motion animation finds none to play; choose another motion, or an animation that "
        "`gnomon info SCENE` lists");
  FOR_EACH (const light, light, stage->shot.lights) arrput(out->lights, *light);
  return motion != MOTION_OBJECT || choose_instance(stage, out);
}

static vec3s swing(vec3s v, float degrees) {
  vec3s axis = glms_vec3_cross(v, fabsf(v.z) < fabsf(v.y) ? VEC3(0, 0, 1) : VEC3(0, 1, 0));
  return glms_vec3_norm2(axis) > 0 ? glms_vec3_rotate(v, glm_rad(degrees), axis) : v;
}

// A lamp swings about the camera's target or its eye, whichever is further.
static light swing_light(light light, const camera *camera, float degrees) {
  place at = light_position(&light);
  vec3s from_target = offset_from(camera->target, at), from_eye = offset_from(camera->eye, at);
  vec3s arm = glms_vec3_norm2(from_target) > glms_vec3_norm2(from_eye) ? from_target : from_eye;
  light_aim(&light, place_plus(at, glms_vec3_sub(swing(arm, degrees), arm)),
            swing(light_direction(&light), degrees));
  return light;
}

static camera walk_back(camera camera, float frames) {
  vec3s sight = offset_from(camera.eye, camera.target);
  camera.eye = place_plus(camera.eye, glms_vec3_scale(sight, -WALK_SHARE * frames));
  camera.target =
      place_plus(camera.eye, glms_vec3_rotate(sight, glm_rad(TURN_DEGREES * frames), camera.up));
  return camera;
}

// Times before the start are in an earlier loop.
static bool play(const mover *mover, stage *stage, int frames_left) {
  double loop = model_clip_seconds(&stage->model, stage->clip);
  double seconds = mover->seconds - frames_left * FRAME_SECONDS;
  return stage_seek(stage, seconds < 0 ? loop + fmod(seconds, loop) : seconds);
}

bool mover_apply(const mover *mover, stage *stage, int frames_left) {
  if (mover->motion == MOTION_ANIMATION) return play(mover, stage, frames_left);
  shot *shot = &stage->shot;
  float frames = (float)abs((frames_left + SWING_FRAMES) % (2 * SWING_FRAMES) - SWING_FRAMES);
  if (mover->motion == MOTION_CAMERA)
    shot->camera = frames > 0 ? walk_back(mover->camera, frames) : mover->camera;
  for (ptrdiff_t i = 0; mover->motion == MOTION_LIGHT && i < arrlen(shot->lights); i++)
    shot->lights[i] = frames > 0
                          ? swing_light(mover->lights[i], &mover->camera, LIGHT_DEGREES * frames)
                          : mover->lights[i];
  if (mover->motion != MOTION_OBJECT) return true;
  stage->model.instances[mover->instance].pose.origin =
      place_plus(mover->pose.origin, glms_vec3_scale(mover->step, frames));
  return renderer_note_move(&stage->renderer, mover->instance);
}

void mover_destroy(mover *mover) { arrfree(mover->lights); }
