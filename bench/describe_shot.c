// Takes the arguments of `gnomon render`. It prints the camera and the first light that they lead
// to, as flags that the peers take too, and writes to --mask the pixels on which errors count.
#include <stdio.h>
#include <stdlib.h>

#include "commands/stage.h"
#include "render/reference.h"

static bool write_counted_pixels(const stage *stage, const char *path) {
  lens lens = renderer_lens(&stage->renderer, &stage->shot);
  tracer *tracer = tracer_create(&stage->model, lens.camera.eye);
  if (!tracer) return false;
  image counted = reference_judged(tracer, &lens, stage->shot.lights, false);
  for (size_t i = 0; i < (size_t)lens.width * (size_t)lens.height; i++)
    counted.pixels[i] *= UINT8_MAX;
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
