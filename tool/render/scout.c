#include "render/scout.h"

#include <stdlib.h>

#include "common/memory.h"

enum { SCOUT_PIXELS = 128 };  // On the longer side.

static sights summarize(const model *model, const lens *lens, const vec4s *pixels) {
  sights out = {0};
  int count = lens->width * lens->height;
  bool *seen = allocate(arrlenu(model->instances), sizeof *seen);
  for (int i = 0; i < count; i++) {
    int number = (int)pixels[i].x;
    if (number < 0) out.sky_share += 1.0F / (float)count;
    if (number < 0 || seen[number]) continue;
    seen[number] = true;
    arrput(out.instances, number);
  }
  vec4s middle = pixels[lens->height / 2 * lens->width + lens->width / 2];
  out.free_ahead = middle.x < 0 ? INFINITY : middle.y;
  free(seen);
  return out;
}

static lens shrunk(const lens *lens) {
  struct lens small = *lens;
  int longer = lens->width > lens->height ? lens->width : lens->height;
  small.width = (lens->width * SCOUT_PIXELS + longer - 1) / longer;
  small.height = (lens->height * SCOUT_PIXELS + longer - 1) / longer;
  return small;
}

sights scout_by_rays(const tracer *tracer, place origin, const model *model, const lens *lens) {
  struct lens small = shrunk(lens);
  mat4s view = lens_view_from_eye(lens);
  vec4s *pixels = allocate((size_t)small.width * (size_t)small.height, sizeof *pixels);
  for (int i = 0; i < small.width * small.height; i++) {
    div_t at = div(i, small.width);
    ray ray = lens_ray(&small, &view, (float)at.rem + 0.5F, (float)at.quot + 0.5F);
    ray.from = glms_vec3_add(ray.from, offset_from(origin, lens->camera.eye));
    hit hit = {.instance = -1};
    tracer_find(tracer, ray, (float)lens->camera.near, (float)lens->camera.far, &hit);
    pixels[i] = (vec4s){{(float)hit.instance, hit.distance * glms_vec3_norm(ray.along)}};
  }
  sights sights = summarize(model, &small, pixels);
  free(pixels);
  return sights;
}

bool scout(gpu_model *gpu, const gl_context *gl, const lens *lens, sights *out) {
  struct lens small = shrunk(lens);
  GLuint textures[] = {gl_create_target(GL_RGBA32F, small.width, small.height),
                       gl_create_target(GL_DEPTH_COMPONENT32F, small.width, small.height)};
  GLuint framebuffer = gl_create_framebuffer(textures, 1, textures[1]);
  glClearBufferfv(GL_COLOR, 0, (GLfloat[]){-1, 0, 0, 0});
  bool drawn = gpu_model_draw(gpu, gl, &small, &gpu->scouting);

  vec4s *pixels = allocate((size_t)small.width * (size_t)small.height, sizeof *pixels);
  glReadPixels(0, 0, small.width, small.height, GL_RGBA, GL_FLOAT, pixels);
  *out = summarize(gpu->model, &small, pixels);
  free(pixels);
  glDeleteFramebuffers(1, &framebuffer);
  glDeleteTextures(2, textures);
  return drawn;
}
