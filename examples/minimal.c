// The least that a host does: draw depth, ask for the mask, and shade with it.
#include "shaders.h"
#include "support/app.h"

static void draw_scene(GLuint program, mat4s clip_from_world, mat4s box) {
  glUseProgram(program);
  set_matrix(program, "clip_from_world", clip_from_world);
  set_matrix(program, "world_from_mesh", box);
  set_vector(program, "color", (vec4s){{0.9F, 0.35F, 0.2F, 1}});
  draw_cube();
  mat4s floor = glms_scale(glms_translate_make((vec3s){{0, -0.05F, 0}}), (vec3s){{8, 0.1F, 8}});
  set_matrix(program, "world_from_mesh", floor);
  set_vector(program, "color", (vec4s){{0.85F, 0.85F, 0.85F, 1}});
  draw_cube();
}

static void use_mask(GLuint program, const gn_mask *mask) {
  glUseProgram(program);
  glBindTexture(GL_TEXTURE_2D_ARRAY, mask->texture);
  glUniform1i(glGetUniformLocation(program, "layer"), mask->layer);
  glUniform1i(glGetUniformLocation(program, "channel"), mask->channel);
  set_vector(program, "to_sun", (vec4s){{-1, 2, -1, 0}});
}

int main(int argc, char **argv) {
  app app = app_open(argc, argv);
  GLuint depth_only = app_program(object_vert, NULL, depth_only_frag);
  GLuint shaded = app_program(object_vert, NULL, masked_frag);
  mat4s v = glms_lookat((vec3s){{4, 5, 6}}, (vec3s){{0, 0.5F, 0}}, (vec3s){{0, 1, 0}});
  mat4s p = glms_perspective(glm_rad(30), (float)WIDTH / HEIGHT, 1, 100);

  gn_context *gn = gn_create(&GN_DESC(gn_context_desc, .get_proc = app.get_proc, .log = app_log));
  gn_mesh mesh =
      gn_mesh_create(gn, &GN_DESC(gn_mesh_desc, .positions = CUBE_POSITIONS, .vertex_count = 8,
                                  .indices = CUBE_INDICES, .index_count = 36));
  gn_caster caster = gn_caster_create(gn, &GN_DESC(gn_caster_desc, .mesh = mesh));
  gn_light sun =
      gn_light_create(gn, &GN_DESC(gn_light_desc, .type = GN_LIGHT_SUN, .direction = {1, -2, 1}));
  gn_view view = gn_view_create(gn, NULL);

  glDepthFunc(GL_LEQUAL);
  while (app_next_frame(&app)) {
    mat4s box = glms_rotate_y(glms_translate_make((vec3s){{0, 1.2F, 0}}), app.seconds);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_scene(depth_only, glms_mat4_mul(p, v), box);

    gn_caster_move(gn, caster, *box.raw);
    gn_render(gn, view,
              &GN_DESC(gn_frame_desc, .view_from_world = *v.raw, .clip_from_view = *p.raw,
                       .depth_texture = app.depth_texture, .width = WIDTH, .height = HEIGHT));
    gn_mask mask = GN_DESC(gn_mask);
    gn_view_mask(gn, view, sun, &mask);

    use_mask(shaded, &mask);
    draw_scene(shaded, glms_mat4_mul(p, v), box);
  }
  gn_destroy(gn);
  return app_close(&app);
}
