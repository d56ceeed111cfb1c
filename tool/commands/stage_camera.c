#include <string.h>

#include "commands/names.h"
#include "commands/staging.h"

static const double DEFAULT_FOV = 40;

// Below this sine, up is too near the line of sight to say which way the picture is turned.
static const float MIN_UP_SINE = 1e-4F;

// A camera that leans less than this to one side is taken as level.
static const float MAX_LEVEL_SINE = 1e-3F;

static bool is_given(vec3s direction) { return glms_vec3_norm2(direction) > 0; }

static bool is_across(const camera *camera, vec3s up) {
  return glms_vec3_norm(glms_vec3_cross(camera_forward(camera), up)) > MIN_UP_SINE;
}

static void apply_lens_flags(const camera *given, camera *camera) {
  if (is_given(given->up)) camera->up = given->up;
  if (given->fov > 0 || given->ortho > 0) camera->ortho = given->ortho;
  if (given->fov > 0) camera->fov = given->fov;
  if (given->near > 0 || given->far > 0) {
    camera->near = given->near;
    camera->far = given->far;
  }
}

// A camera that looks straight up or down has north at the top, as a map does.
static bool settle_up(const settings *s, camera *camera) {
  if (!is_given(offset_from(camera->eye, camera->target)))
    return complain("the camera is at the point that it looks at; give --eye and --target");
  if (is_across(camera, camera->up)) return true;
  camera->up = VEC3(0, 0, -1);
  return !is_given(s->camera.up) ||
         complain("--up is along the line of sight; give another direction");
}

// The sky and the default sun go by a camera's up, so it is the world's where that looks the same.
static vec3s plainest_up(const camera *camera, vec3s world_up) {
  vec3s right = glms_vec3_crossn(camera_forward(camera), camera->up);
  bool is_level = fabsf(glms_vec3_dot(right, world_up)) < MAX_LEVEL_SINE &&
                  glms_vec3_dot(camera->up, world_up) > 0 && is_across(camera, world_up);
  return is_level ? world_up : camera->up;
}

// A file's camera has only a direction, so its target is put level with the subject.
void stage_follow_camera(const stage *stage, camera *camera) {
  if (stage->followed_camera == NO_CAMERA) return;
  const struct camera *own = &stage->model.cameras[stage->followed_camera];
  if (!is_given(offset_from(own->eye, own->target)) || !is_across(own, own->up)) return;
  const settings *s = &stage->settings;
  vec3s ahead = camera_forward(own);
  float distance = fmaxf(glms_vec3_dot(offset_from(own->eye, stage->subject.center), ahead),
                         extent_radius(stage->subject.bounds) / 4);
  camera->eye = own->eye;
  camera->target =
      s->has_target ? s->camera.target : place_plus(own->eye, glms_vec3_scale(ahead, distance));
  if (!is_given(s->camera.up)) camera->up = plainest_up(own, stage->up);
}

static void take_lens(stage *stage, int number) {
  camera *camera = &stage->camera;
  *camera =
      number == NO_CAMERA ? (struct camera){.up = VEC3(0, 1, 0)} : stage->model.cameras[number];
  if (!(camera->fov > 0 && camera->fov < 180)) camera->fov = DEFAULT_FOV;
  apply_lens_flags(&stage->settings.camera, camera);
  stage->followed_camera = number;
}

bool stage_use_camera(stage *stage, int number) {
  take_lens(stage, number);
  if (number != NO_CAMERA) {
    stage_follow_camera(stage, &stage->camera);
    return true;
  }
  light *lights =
      stage->settings.lights || stage->settings.has_place ? stage->lights : stage->model.lights;
  shot trial = {stage->camera, lights, stage->shot.width, stage->shot.height};
  bool turns = stage->settings.turntable_seconds > 0;
  bool framed = frame_subject(&stage->renderer, &stage->subject, turns, &trial);
  stage->camera = trial.camera;
  apply_lens_flags(&stage->settings.camera, &stage->camera);
  return framed;
}

static bool use_named_camera(stage *stage, const char *name) {
  int number = NO_CAMERA;
  label *names = camera_names(&stage->model);
  bool found =
      !strcasecmp(name, "auto") || find_named((flag_value){"camera", "", name}, names, &number);
  arrfree(names);
  return found && stage_use_camera(stage, number);
}

// Editors leave cameras in a file that nobody aimed.
static bool use_first_camera(stage *stage) {
  if (!stage->model.cameras) return stage_use_camera(stage, NO_CAMERA);
  if (!stage_use_camera(stage, 0)) return false;
  shot trial = {stage->camera, .width = stage->shot.width, .height = stage->shot.height};
  if (stage->settings.has_target) return true;
  ptrdiff_t seen = count_things_seen(&stage->renderer, trial);
  if (seen) return seen > 0;
  warning("the file's camera sees nothing, so it is not used; --camera 0 insists");
  return stage_use_camera(stage, NO_CAMERA);
}

bool stage_choose_camera(stage *stage) {
  const settings *s = &stage->settings;
  if (s->has_eye) {
    take_lens(stage, NO_CAMERA);
    stage->camera.eye = s->camera.eye;
    stage->camera.target = stage->subject.center;
  } else if (s->camera_name ? !use_named_camera(stage, s->camera_name) : !use_first_camera(stage)) {
    return false;
  }
  if (s->has_target) stage->camera.target = s->camera.target;
  return settle_up(s, &stage->camera);
}
