#include "check/trial.h"

#include <stdlib.h>

#include "load/built_in.h"
#include "load/shapes.h"

static const float WALK_SHARE = 0.004F, TURN_DEGREES = 0.4F, SUN_DEGREES = 0.2F;
enum { BLOT_DEPTH = 64 };

static void build_suns(model *model) { BUILT_IN_SCENES[0].build(model); }
static void build_town(model *model) { BUILT_IN_SCENES[1].build(model); }

static void build_lamps(model *model) {
  build_suns(model);
  model->lights[0].desc.type = GN_LIGHT_POINT;
  light_aim(&model->lights[0], (place){{0.5, 3.2, -0.4}}, VEC3(0, -1, 0));
  model->lights[1].desc.type = GN_LIGHT_SPOT;
  model->lights[1].desc.cone_degrees = 100;
  light_aim(&model->lights[1], (place){{-4, 6, 4}}, VEC3(0.6, -1, -0.7));
}

// The casters hang above the camera.
static void build_canopy(model *model) {
  build_suns(model);
  for (ptrdiff_t i = 1; i < arrlen(model->instances); i++)
    model->instances[i].pose.origin.at[1] += 9;
  model->lights[1].desc.type = GN_LIGHT_POINT;
  light_aim(&model->lights[0], (place){{0}}, VEC3(0.1, -1, 0.05));
  light_aim(&model->lights[1], (place){{0, 40, 0}}, VEC3(0, -1, 0));
}

static void build_soft(model *model) {
  build_suns(model);
  model->lights[0].desc.angle_degrees = 2;
  model->materials[model->meshes[model->instances[1].mesh].material].transmission = 1;
}

const trial_scene TRIAL_SCENE_LIST[TRIAL_SCENES] = {{"two-suns", build_suns},
                                                    {"town", build_town},
                                                    {"lamps", build_lamps},
                                                    {"canopy", build_canopy, true},
                                                    {"soft", build_soft, .is_soft = true}};

// The back ends round off a smooth shape's terminator differently, where no picture would show it.
static void shade_flat(model *model) {
  FOR_EACH (mesh, mesh, model->meshes)
    FOR_EACH (vertex, v, mesh->vertices) v->normal = glms_vec3_zero();
}

bool trial_open(const gl_context *gl, const trial_scene *scene, int width, int height, trial *out) {
  *out = (trial){.shot = {.width = width, .height = height}};
  scene->build(&out->model);
  shade_flat(&out->model);
  out->model.cameras->near = 0.1;
  out->model.cameras->far = 2000;
  FOR_EACH (const light, light, out->model.lights) arrput(out->shot.lights, *light);
  trial_walk(out, 0);
  gl_context on_gl = *gl;
  on_gl.backend = GN_BACKEND_GL;
  host_style plain = {.normals_from_depth = true, .depth_bits = 24};
  return renderer_create(&(gl_context){.backend = GN_BACKEND_CPU}, &out->model, plain,
                         &out->on_cpu) &&
         renderer_create(&on_gl, &out->model, plain, &out->on_gl);
}

void trial_close(trial *trial) {
  if (trial->on_gl.model) renderer_destroy(&trial->on_gl);
  renderer_destroy(&trial->on_cpu);
  arrfree(trial->shot.lights);
  model_destroy(&trial->model);
}

void trial_use(trial *trial, gn_technique technique) {
  renderer_restart(&trial->on_gl);
  FOR_EACH (light, light, trial->shot.lights) light->desc.technique = technique;
}

void trial_walk(trial *trial, int frame) {
  camera *camera = &trial->shot.camera;
  *camera = *trial->model.cameras;
  vec3s sight = offset_from(camera->eye, camera->target);
  camera->eye = place_plus(camera->eye, glms_vec3_scale(sight, WALK_SHARE * (float)frame));
  camera->target = place_plus(
      camera->eye, glms_vec3_rotate(sight, glm_rad(TURN_DEGREES * (float)frame), camera->up));
  const light *first = trial->model.lights;
  light_aim(
      trial->shot.lights, place_plus(light_position(first), VEC3(0.01 * frame, 0, 0)),
      glms_vec3_rotate(light_direction(first), glm_rad(SUN_DEGREES * (float)frame), camera->up));
}

bool trial_nudge(trial *trial) {
  enum { MOVER = 1 };
  trial->model.instances[MOVER].pose.origin.at[0] += 0.03;
  return renderer_note_move(&trial->on_gl, MOVER) && renderer_note_move(&trial->on_cpu, MOVER);
}

static bool is_blot(const image *truth, const image *mask, int x, int y) {
  int least = UINT8_MAX, most = 0, value = mask->pixels[y * mask->width + x];
  for (int i = 0; i < 9; i++) {
    int near = truth->pixels[(y + i / 3 - 1) * truth->width + x + i % 3 - 1];
    least = near < least ? near : least;
    most = near > most ? near : most;
  }
  return value < least - BLOT_DEPTH || value > most + BLOT_DEPTH;
}

bool trial_count_blots(trial *trial, int light, const image *mask, double *percent) {
  shot shot = trial->shot;
  shot.lights = NULL;
  arrput(shot.lights, trial->shot.lights[light]);
  shot.lights->desc.technique = GN_TECHNIQUE_EXACT;
  image truth = {0};
  bool traced = renderer_draw_masks(&trial->on_cpu, &shot, (sample){0}) &&
                renderer_read_mask(&trial->on_cpu, &shot, 0, &truth);
  double blots = 0;
  for (int y = 1; y < truth.height - 1; y++)
    for (int x = 1; x < truth.width - 1; x++) blots += is_blot(&truth, mask, x, y);
  *percent = 100 * blots / (double)image_area(mask);
  arrfree(shot.lights);
  free(truth.pixels);
  return traced;
}

bool trial_judge(trial *trial, double *percent) {
  bool judged = true;
  *percent = 0;
  for (int i = 0; judged && i < arrlen(trial->shot.lights); i++) {
    image mask = {0};
    double own = 0;
    judged = renderer_read_mask(&trial->on_gl, &trial->shot, i, &mask) &&
             trial_count_blots(trial, i, &mask, &own);
    *percent = fmax(*percent, own);
    free(mask.pixels);
  }
  return judged;
}
