// One draw call gives a cube and its shadow: shaders/twice.geom.glsl does it all, and nothing here
// knows of shadows. The backdrop stands for the floor. It needs desktop GL, for the geometry
// shader.
#include "shaders.h"
#include "support/app.h"

int main(int argc, char **argv) {
  app app = app_open(argc, argv);
  mat4s view = glms_lookat((vec3s){{4, 5, 6}}, (vec3s){{-1, 1, 0}}, (vec3s){{0, 1, 0}});
  mat4s projection = glms_perspective(glm_rad(30), (float)WIDTH / HEIGHT, 1, 100);
  GLuint program = app_program(object_vert, twice_geom, flat_color_frag);
  glUseProgram(program);
  set_matrix(program, "clip_from_world", glms_mat4_mul(projection, view));
  glClearColor(0.8F, 0.8F, 0.8F, 1);

  while (app_next_frame(&app)) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    set_matrix(program, "world_from_mesh",
               glms_rotate_y(glms_translate_make((vec3s){{0, 2, 0}}), app.seconds));
    draw_cube();
  }
  return app_close(&app);
}
