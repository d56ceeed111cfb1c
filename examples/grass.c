// Grass that exists only in a vertex shader. gnomon never sees its vertices: it is given a box that
// holds them all, and calls back to have the grass drawn into its maps.
#include <stdio.h>

#include "shaders.h"
#include "support/app.h"

enum { BLADES = 7 * 7 };  // As in blade.glsl.

typedef struct grass {
  float seconds;
  GLuint vertex_array, caster_program;
} grass;

static void draw_grass(const grass *grass, GLuint program) {
  glUniform1f(glGetUniformLocation(program, "seconds"), grass->seconds);
  glBindVertexArray(grass->vertex_array);
  glDrawElementsInstanced(GL_TRIANGLES, 36, GL_UNSIGNED_INT, NULL, BLADES);
}

// The bindings are gnomon's here, so it binds all that it needs.
static void cast_grass(void *user, const gn_caster_pass *pass) {
  const grass *grass = user;
  glUseProgram(grass->caster_program);
  glUniformMatrix4fv(glGetUniformLocation(grass->caster_program, "gn_clip_from_mesh"), 1, GL_FALSE,
                     pass->clip_from_mesh);
  draw_grass(grass, grass->caster_program);
}

static grass create_grass(void) {
  char source[4096];
  GLint cube = 0;
  snprintf(source, sizeof source, "%s%s", gn_glsl(GN_GLSL_CASTER), grass_caster_vert);
  glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &cube);
  return (grass){.vertex_array = (GLuint)cube,
                 .caster_program = app_program(source, NULL, depth_only_frag)};
}

// With no mask, it draws only depth.
static void use(GLuint program, mat4s clip_from_world, const gn_mask *mask, vec4s color) {
  glUseProgram(program);
  set_matrix(program, "clip_from_world", clip_from_world);
  if (!mask) return;
  glBindTexture(GL_TEXTURE_2D_ARRAY, mask->texture);
  glUniform1i(glGetUniformLocation(program, "layer"), mask->layer);
  glUniform1i(glGetUniformLocation(program, "channel"), mask->channel);
  set_vector(program, "to_sun", (vec4s){{-1.6F, 2, 1.2F, 0}});
  set_vector(program, "color", color);
}

static void draw_scene(const GLuint programs[2], const grass *grass, mat4s clip_from_world,
                       const gn_mask *mask) {
  mat4s floor = glms_scale(glms_translate_make((vec3s){{0, -0.05F, 0}}), (vec3s){{8, 0.1F, 8}});
  use(programs[0], clip_from_world, mask, (vec4s){{0.85F, 0.85F, 0.85F, 1}});
  set_matrix(programs[0], "world_from_mesh", floor);
  draw_cube();
  use(programs[1], clip_from_world, mask, (vec4s){{0.35F, 0.7F, 0.2F, 1}});
  draw_grass(grass, programs[1]);
}

int main(int argc, char **argv) {
  app app = app_open(argc, argv);
  const GLuint depth_only[] = {app_program(object_vert, NULL, depth_only_frag),
                               app_program(grass_vert, NULL, depth_only_frag)};
  const GLuint shaded[] = {app_program(object_vert, NULL, masked_frag),
                           app_program(grass_vert, NULL, masked_frag)};
  mat4s v = glms_lookat((vec3s){{4, 5, 6}}, (vec3s){{0, 0.3F, 0}}, GLMS_YUP);
  mat4s p = glms_perspective(glm_rad(30), (float)WIDTH / HEIGHT, 1, 100);
  grass grass = create_grass();

  gn_context *gn = gn_create(&GN_DESC(gn_context_desc, .get_proc = app.get_proc, .log = app_log));
  gn_caster_create(gn, &GN_DESC(gn_caster_desc, .draw = cast_grass, .user = &grass,
                                .bounds = {{-1.7F, 0, -1.3F}, {1.7F, 1, 1.3F}}));
  gn_light sun = gn_light_create(gn, &GN_DESC(gn_light_desc, .direction = {1.6, -2, -1.2}));
  gn_view view = gn_view_create(gn, NULL);

  glDepthFunc(GL_LEQUAL);
  while (app_next_frame(&app)) {
    grass.seconds = app.seconds;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_scene(depth_only, &grass, glms_mat4_mul(p, v), NULL);
    gn_render(gn, view,
              &GN_DESC(gn_frame_desc, .view_from_world = *v.raw, .clip_from_view = *p.raw,
                       .depth_texture = app.depth_texture, .width = WIDTH, .height = HEIGHT));
    gn_mask mask = GN_DESC(gn_mask);
    gn_view_mask(gn, view, sun, &mask);
    draw_scene(shaded, &grass, glms_mat4_mul(p, v), &mask);
  }
  gn_destroy(gn);
  return app_close(&app);
}
