// Takes the arguments of `gnomon render`. It prints the camera and the first light that they lead
// to, as flags that the peers take too, and writes to --mask the pixels on which errors count.
#include <stdio.h>
#include <stdlib.h>

#include "commands/stage.h"

// Light that falls more obliquely than this leaves a surface dark whatever its mask says.
static const float MIN_COSINE = 0.1F;

static bool faces_light(const light *light, vec3s to_light, vec3s normal) {
  const gn_light_desc *d = &light->desc;
  float off_axis = -glms_vec3_dot(to_light, light_direction(light));
  return glms_vec3_dot(normal, to_light) >= MIN_COSINE &&
         (d->type != GN_LIGHT_SPOT || off_axis >= cosf(glm_rad((float)d->cone_degrees / 2)));
}

static bool counts(const tracer *tracer, const camera *camera, const light *light, ray sight) {
  float distance = 0;
  vec3s normal;
  if (!tracer_find(tracer, sight, (float)camera->near, (float)camera->far, &distance, &normal))
    return false;
  if (glms_vec3_dot(normal, sight.along) > 0) normal = glms_vec3_negate(normal);
  vec3s point = glms_vec3_muladds(sight.along, distance, sight.from);
  vec3s to_light = light->desc.type == GN_LIGHT_SUN
                       ? glms_vec3_negate(light_direction(light))
                       : glms_vec3_sub(offset_from(camera->eye, light_position(light)), point);
  return faces_light(light, glms_vec3_normalize(to_light), normal);
}

static bool write_counted_pixels(const stage *stage, const char *path) {
  lens lens = renderer_lens(&stage->renderer, &stage->shot);
  tracer *tracer = tracer_create(&stage->model, lens.camera.eye);
  if (!tracer) return false;
  mat4s view_from_eye = lens_view_from_eye(&lens);
  image counted = image_create(lens.width, lens.height, 1);
  uint8_t *pixel = counted.pixels;
  for (int y = 0; y < lens.height; y++)
    for (int x = 0; x < lens.width; x++) {
      ray sight = lens_ray(&lens, &view_from_eye, (float)x + 0.5F, (float)y + 0.5F);
      *pixel++ = counts(tracer, &lens.camera, stage->shot.lights, sight) ? UINT8_MAX : 0;
    }
  bool written = image_write(&counted, path);
  free(counted.pixels);
  tracer_destroy(tracer);
  return written;
}

static void print_vector(const char *before, const double *v) {
  printf("%s%.15g,%.15g,%.15g", before, v[0], v[1], v[2]);
}

static void print_flags(const camera *camera, const gn_light_desc *light) {
  print_vector("--eye ", camera->eye.at);
  print_vector(" --target ", camera->target.at);
  print_vector(" --up ", (double[]){camera->up.x, camera->up.y, camera->up.z});
  printf(" --near %.15g --far %.15g", camera->near, camera->far);
  if (camera->ortho > 0)
    printf(" --ortho %.15g", camera->ortho);
  else
    printf(" --fov %.15g", camera->fov);
  if (light->type == GN_LIGHT_SUN) print_vector(" --sun ", light->direction);
  if (light->type == GN_LIGHT_POINT) print_vector(" --point ", light->position);
  if (light->type == GN_LIGHT_SPOT) {
    print_vector(" --spot ", light->position);
    print_vector(",", light->direction);
    printf(",%.15g", light->cone_degrees);
  }
  printf("\n");
}

static bool run(const settings *s) {
  stage stage = {0};
  bool done = stage_open(s, true, &stage) && (!s->mask || write_counted_pixels(&stage, s->mask));
  if (done) print_flags(&stage.shot.camera, &stage.shot.lights->desc);
  stage_close(&stage);
  return done;
}

int main(int argc, const char **argv) {
  const command command = {"render", "SCENE [flags]", "Describe a shot", "", RENDER, run};
  settings settings;
  bool done = settings_parse(&command, argc, argv, &settings) &&
              (settings.wants_help || command.run(&settings));
  settings_destroy(&settings);
  return done ? SUCCEEDED : FAILED;
}
