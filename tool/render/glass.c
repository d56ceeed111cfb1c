#include "render/glass.h"

#include "shaders.h"

// Both ways of blending give the same picture in any order.
bool glass_pass_draw(glass_pass *pass, gpu_model *gpu, const gl_context *gl, const lens *lens) {
  static const char *const DEFINES[] = {"#define SHINES 0\n", "#define SHINES 1\n"};
  static const GLenum FACTORS[][4] = {
      {GL_ZERO, GL_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
      {GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA}};
  if (!model_has_glass(gpu->model)) return true;
  bool drawn = true;
  glEnable(GL_BLEND);
  glDepthMask(GL_FALSE);
  for (int i = 0; i < 2 && drawn; i++) {
    model_program *program = &pass->programs[i];
    if (!program->fragment) *program = (model_program){glass_frag, DEFINES[i], .draws_glass = true};
    glBlendFuncSeparate(FACTORS[i][0], FACTORS[i][1], FACTORS[i][2], FACTORS[i][3]);
    drawn = gpu_model_draw(gpu, gl, lens, program);
  }
  glDepthMask(GL_TRUE);
  glDisable(GL_BLEND);
  glDisable(GL_DEPTH_TEST);
  return drawn;
}

void glass_pass_destroy(glass_pass *pass) {
  for (int i = 0; i < 2; i++) model_program_destroy(&pass->programs[i]);
}
