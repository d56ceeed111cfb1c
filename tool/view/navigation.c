#include "view/navigation.h"

static const double DEGREES_PER_HEIGHT = 180, ZOOM_PER_NOTCH = 0.85;
static const double MIN_POLE_DEGREES = 1;  // Nearer the pole, "up" would not say which way is up.
static const double MIN_DISTANCE_IN_RADII = 1e-5, MAX_DISTANCE_IN_RADII = 1e4;
static const double LEAST_SUN_DEGREES = 0.5, MOST_SUN_DEGREES = 32;

// The camera stops following the file's, and stands upright.
static camera *take_camera(stage *stage) {
  if (stage->followed_camera != NO_CAMERA) {
    stage->camera = stage->shot.camera;
    stage->camera.near = stage->settings.camera.near;
    stage->camera.far = stage->settings.camera.far;
    stage->followed_camera = NO_CAMERA;
  }
  return &stage->camera;
}

static light *take_light(stage *stage, int number) {
  for (ptrdiff_t i = 0; stage->follows_lights && i < arrlen(stage->lights); i++)
    stage->lights[i] = stage->model.lights[i];
  stage->follows_lights = false;
  return &stage->lights[number];
}

static vec3s right_of(const camera *camera) {
  return glms_vec3_crossn(camera_forward(camera), camera->up);
}

static float distance_of(const camera *camera) {
  return glms_vec3_norm(offset_from(camera->eye, camera->target));
}

// Turns something that lies along `arm` from the pivot: about the vertical, and towards the pole.
static pose swing(place pivot, vec3s arm, vec3s up, vec3s any_side, vec2s degrees) {
  vec3s side = glms_vec3_cross(glms_vec3_normalize(arm), up);
  double from_pole = glm_deg(glms_vec3_angle(arm, up));
  double rise =
      from_pole - fmin(fmax(from_pole - degrees.y, MIN_POLE_DEGREES), 180 - MIN_POLE_DEGREES);
  pose tilt = pose_turning(pivot, glms_vec3_norm(side) > FLT_EPSILON ? side : any_side, rise);
  pose turn = pose_turning(pivot, up, degrees.x);
  return pose_multiply(&turn, &tilt);
}

static void turn_camera(stage *stage, bool about_eye, vec2s drag) {
  camera *camera = take_camera(stage);
  vec2s degrees = glms_vec2_scale((vec2s){{-drag.x, drag.y}}, (float)DEGREES_PER_HEIGHT);
  pose turn =
      swing(about_eye ? camera->eye : camera->target, glms_vec3_negate(camera_forward(camera)),
            stage->up, glms_vec3_negate(right_of(camera)), degrees);
  camera_transform(camera, &turn);
  camera->up = stage->up;
}

void navigate_orbit(stage *stage, vec2s drag) { turn_camera(stage, false, drag); }

void navigate_look(stage *stage, vec2s drag) {
  turn_camera(stage, true, glms_vec2_scale(drag, 0.5F));
}

// Right, up the picture, and forwards.
static void shift(camera *camera, vec3s amounts) {
  vec3s ahead = camera_forward(camera), right = right_of(camera);
  vec3s offset =
      glms_mat3_mulv((mat3s){.col = {right, glms_vec3_cross(right, ahead), ahead}}, amounts);
  camera->eye = place_plus(camera->eye, offset);
  camera->target = place_plus(camera->target, offset);
}

void navigate_pan(stage *stage, vec2s drag) {
  camera *camera = take_camera(stage);
  shift(camera,
        glms_vec3_scale(VEC3(-drag.x, drag.y, 0), camera_height_at(camera, distance_of(camera))));
}

void navigate_fly(stage *stage, vec3s seconds) {
  camera *camera = take_camera(stage);
  shift(camera, glms_vec3_scale(seconds, distance_of(camera) / 2));
}

void navigate_zoom(stage *stage, double notches) {
  camera *camera = take_camera(stage);
  double radius = extent_radius(stage->subject.bounds), factor = pow(ZOOM_PER_NOTCH, notches);
  double size = factor * (camera->ortho > 0 ? camera->ortho : distance_of(camera));
  if (factor < 1 ? size < MIN_DISTANCE_IN_RADII * radius : size > MAX_DISTANCE_IN_RADII * radius)
    return;
  if (camera->ortho > 0)
    camera->ortho = size;
  else
    camera->eye = place_plus(camera->target, glms_vec3_scale(camera_forward(camera), (float)-size));
}

void navigate_light(stage *stage, int number, vec2s drag) {
  light *light = take_light(stage, number);
  const camera *camera = &stage->shot.camera;
  vec3s arm = light->desc.type == GN_LIGHT_SUN ? glms_vec3_negate(light_direction(light))
                                               : offset_from(camera->target, light_position(light));
  if (glms_vec3_norm2(arm) == 0) return;
  vec2s degrees = glms_vec2_scale((vec2s){{drag.x, -drag.y / 2}}, (float)DEGREES_PER_HEIGHT);
  pose turn = swing(camera->target, arm, stage->up, right_of(camera), degrees);
  light_transform(light, &turn);
}

// A lamp's steps are those that look as large as a sun's, from the camera's target.
void navigate_soften(stage *stage, int number, bool softer) {
  light *light = take_light(stage, number);
  const camera *camera = &stage->shot.camera;
  bool is_sun = light->desc.type == GN_LIGHT_SUN;
  double away = glms_vec3_norm(offset_from(camera->target, light_position(light)));
  double per_degree = is_sun ? 1 : fmax(away, distance_of(camera) / 100) * M_PI / 360;
  double *size = is_sun ? &light->desc.angle_degrees : &light->desc.radius;
  double degrees = *size / per_degree * (softer ? 2 : 0.5);
  if (degrees < 0.75 * LEAST_SUN_DEGREES) degrees = softer ? LEAST_SUN_DEGREES : 0;
  *size = fmin(degrees, MOST_SUN_DEGREES) * per_degree;
}
