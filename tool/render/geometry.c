#include "render/geometry.h"

#include <stdlib.h>

#include "common/memory.h"
#include "shaders.h"

static void *read_floats(const shot *shot, GLenum attachment) {
  vec4s *pixels = allocate((size_t)shot->width * (size_t)shot->height, sizeof *pixels);
  glReadBuffer(attachment);
  glReadPixels(0, 0, shot->width, shot->height, GL_RGBA, GL_FLOAT, pixels);
  return pixels;
}

bool geometry_draw(renderer *renderer, const shot *shot, normal_kind kind, geometry *out) {
  *out = (geometry){shot->width, shot->height};
  if (!renderer_check_size(shot->width, shot->height)) return false;
  lens lens = renderer_lens(renderer, shot);
  model_program program = {geometry_frag,
                           kind == SMOOTH_NORMALS ? "#define SMOOTH 1\n" : "#define SMOOTH 0\n"};
  GLuint textures[] = {
      gl_create_target(GL_RGBA32F, shot->width, shot->height),
      gl_create_target(GL_RGBA32F, shot->width, shot->height),
      gl_create_target(renderer_depth_format(renderer), shot->width, shot->height)};
  GLuint framebuffer = gl_create_framebuffer(textures, 2, textures[2]);
  glClearBufferfv(GL_COLOR, 0, (GLfloat[]){0, 0, 0, -1});
  glClearBufferfv(GL_COLOR, 1, (GLfloat[]){0, 0, 0, 0});
  bool drawn = gpu_model_draw(&renderer->gpu, &renderer->gl, &lens, &program);
  out->surfels = read_floats(shot, GL_COLOR_ATTACHMENT0);
  out->normals = read_floats(shot, GL_COLOR_ATTACHMENT1);
  glDeleteFramebuffers(1, &framebuffer);
  glDeleteTextures(COUNT_OF(textures), textures);
  model_program_destroy(&program);
  return drawn && gl_check("finding the surfaces");
}

void geometry_destroy(geometry *geometry) {
  free(geometry->surfels);
  free(geometry->normals);
}
