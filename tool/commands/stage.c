#include "commands/stage.h"

#include <stdlib.h>
#include <string.h>

#include "load/load.h"
#include "render/floor.h"
#include "render/framing.h"

static const double DEFAULT_FOV = 40;

// Below this sine, up is too near the line of sight to say which way the picture is turned.
static const float MIN_UP_SINE = 1e-4F;

static bool is_given(vec3s direction) { return glms_vec3_norm2(direction) > 0; }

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
  if (glms_vec3_norm(glms_vec3_cross(camera_forward(camera), camera->up)) > MIN_UP_SINE)
    return true;
  camera->up = VEC3(0, 0, -1);
  return !is_given(s->camera.up) ||
         complain("--up is along the line of sight; give another direction");
}

static bool choose_camera(const settings *s, stage *stage) {
  camera *camera = &stage->shot.camera;
  bool uses_own = arrlen(stage->model.cameras) && !s->has_eye;
  *camera = uses_own ? stage->model.cameras[0] : (struct camera){.up = VEC3(0, 1, 0)};
  if (!(camera->fov > 0 && camera->fov < 180)) camera->fov = DEFAULT_FOV;
  apply_lens_flags(&s->camera, camera);
  if (!uses_own && !(s->has_eye && s->has_target)) {
    subject subject = find_subject(&stage->model);
    camera->target = subject.center;
    if (!s->has_eye && !frame_subject(&stage->renderer, &subject, &stage->shot)) return false;
    apply_lens_flags(&s->camera, camera);
  }
  if (s->has_eye) camera->eye = s->camera.eye;
  if (s->has_target) camera->target = s->camera.target;
  choose_clip_planes(&stage->model, camera);
  return settle_up(s, camera);
}

static void choose_lights(const settings *s, stage *stage) {
  light *given = s->lights ? s->lights : stage->model.lights, **lights = &stage->shot.lights;
  if (arrlen(given) > MAX_LIGHTS)
    warning("only the first %d of the file's lights are used", MAX_LIGHTS);
  for (ptrdiff_t i = 0; i < arrlen(given) && i < MAX_LIGHTS; i++) arrput(*lights, given[i]);
  if (!*lights) arrput(*lights, choose_sun(&stage->shot.camera));
  double plane[4];
  memcpy(plane, s->plane, sizeof plane);
  if (s->technique == GN_TECHNIQUE_PLANAR && plane[0] == 0 && plane[1] == 0 && plane[2] == 0)
    find_floor(&stage->model, &stage->shot.camera, plane);
  FOR_EACH (light, light, *lights) {
    memcpy(light->desc.plane, plane, sizeof plane);
    light->desc.volume_method = s->volume_method;
    light->desc.technique = s->technique;
    light->desc.filter = s->filter;
    light->desc.quality = s->quality;
  }
}

bool stage_open(const settings *settings, bool wait_for_gpu, stage *stage) {
  *stage = (struct stage){.shot = {.width = settings->width,
                                   .height = settings->height,
                                   .source = settings->source,
                                   .debug = settings->debug}};
  host_style style = settings->style;
  style.wait_for_gpu = wait_for_gpu;
  if (!model_load(settings->scene, &stage->model) ||
      !headless_open(settings->device, settings->gl_level, &stage->headless) ||
      !renderer_create(&stage->headless.gl, &stage->model, style, &stage->renderer) ||
      !choose_camera(settings, stage))
    return false;
  choose_lights(settings, stage);
  return true;
}

void stage_close(stage *stage) {
  if (stage->headless.context) renderer_destroy(&stage->renderer);
  headless_close(&stage->headless);
  model_destroy(&stage->model);
  arrfree(stage->shot.lights);
}

char *stage_mask_path(const stage *stage, const char *path, ptrdiff_t number) {
  if (arrlen(stage->shot.lights) == 1) return text_of("%s", path);
  const char *dot = strrchr(path, '.');
  int stem = (int)(dot ? (size_t)(dot - path) : strlen(path));
  return text_of("%.*s-%td%s", stem, path, number, path + stem);
}

bool stage_write_masks(const stage *stage, const char *path) {
  const shot *shot = &stage->shot;
  bool written = true;
  for (ptrdiff_t i = 0; written && i < arrlen(shot->lights); i++) {
    image mask = shadows_read_mask(&stage->renderer.masks[i], shot->width, shot->height);
    char *own_path = stage_mask_path(stage, path, i);
    written = gl_check("reading a mask") && image_write(&mask, own_path);
    free(own_path);
    free(mask.pixels);
  }
  return written;
}
