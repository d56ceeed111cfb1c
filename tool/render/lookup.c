#include "render/lookup.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "shaders.h"

enum { LIGHTS_PER_LAYER = 4, FIRST_LOOKUP_UNIT = 1 };

typedef struct light_run {
  const shadows *shadows;
  int first, count;
} light_run;

static bool bind_lights(const void *user, GLuint program) {
  const light_run *run = user;
  gn_lookup_desc desc =
      GN_DESC(gn_lookup_desc, .program = program, .lights = run->shadows->lights + run->first,
              .light_count = (uint32_t)run->count, .texture_unit = FIRST_LOOKUP_UNIT);
  glUniform1i(glGetUniformLocation(program, "light_count"), run->count);
  return gn_bind_lookup(run->shadows->gn, run->shadows->view, &desc) == GN_OK;
}

static void make_room(lookup_pass *pass, const lens *lens, int layers) {
  int shape[3] = {lens->width, lens->height, layers};
  if (!memcmp(shape, pass->shape, sizeof shape)) return;
  memcpy(pass->shape, shape, sizeof shape);
  glBindTexture(GL_TEXTURE_2D_ARRAY, pass->masks);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, lens->width, lens->height, layers, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, NULL);
}

static void create(lookup_pass *pass, const model *model) {
  pass->prelude = text_of("%s%s\n", model_has_glass(model) ? "" : "#define GN_WITHOUT_GLASS\n",
                          gn_glsl(GN_GLSL_LOOKUP));
  pass->program = (model_program){lookup_frag, pass->prelude, .prepare = bind_lights};
  glGenTextures(1, &pass->masks);
  pass->framebuffer = gl_create_framebuffer(&(GLuint){0}, 1, 0);
}

// The pass's units go back to having no sampler, which the command's other passes assume.
static bool draw_layer(lookup_pass *pass, const gl_context *gl, gpu_model *gpu, const lens *lens,
                       light_run run) {
  glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, pass->masks, 0,
                            run.first / LIGHTS_PER_LAYER);
  glClearBufferfv(GL_COLOR, 0, (GLfloat[4]){1, 1, 1, 1});
  pass->program.user = &run;
  bool drawn = gpu_model_draw(gpu, gl, lens, &pass->program);
  pass->program.user = NULL;
  for (GLuint i = 0; i < GN_LOOKUP_TEXTURE_UNITS; i++) glBindSampler(FIRST_LOOKUP_UNIT + i, 0);
  return drawn;
}

bool lookup_pass_draw(lookup_pass *pass, const gl_context *gl, gpu_model *gpu,
                      const shadow_inputs *inputs, shadows *shadows) {
  int count = (int)arrlen(shadows->lights);
  if (!pass->prelude) create(pass, gpu->model);
  make_room(pass, inputs->lens, (count + LIGHTS_PER_LAYER - 1) / LIGHTS_PER_LAYER);
  glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, inputs->depth, 0);
  arrsetlen(shadows->masks, (size_t)count);
  for (int i = 0; i < count; i++) {
    gn_technique asked = inputs->lights[i].desc.technique;
    shadows->masks[i] =
        GN_DESC(gn_mask, .texture = pass->masks, .layer = i / LIGHTS_PER_LAYER,
                .channel = i % LIGHTS_PER_LAYER, .technique = asked ? asked : GN_TECHNIQUE_MAP);
    light_run run = {shadows, i, (int)fmin(LIGHTS_PER_LAYER, count - i)};
    if (i % LIGHTS_PER_LAYER == 0 && !draw_layer(pass, gl, gpu, inputs->lens, run)) return false;
  }
  return true;
}

void lookup_pass_destroy(lookup_pass *pass) {
  model_program_destroy(&pass->program);
  glDeleteTextures(1, &pass->masks);
  glDeleteFramebuffers(1, &pass->framebuffer);
  free(pass->prelude);
}
