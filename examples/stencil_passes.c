// The classic multi-pass frame: ambient light first, and then for each light its volumes into the
// host's own stencil buffer, and its diffuse light added where the stencil is zero.
#include "shaders.h"
#include "support/app.h"

enum { FLOOR, BOX, OBJECTS };

static const vec4s COLORS[OBJECTS] = {{{0.9F, 0.9F, 0.9F, 1}}, {{0.3F, 0.6F, 0.9F, 1}}};
static const vec4s AMBIENT = {{0.2F, 0.2F, 0.25F, 1}};

static const struct lamp {
  vec4s position, color;
} LAMPS[2] = {{{{-4, 7, -2, 1}}, {{0.55F, 0.55F, 0.55F, 1}}},
              {{{5, 6, -4, 1}}, {{0.4F, 0.3F, 0, 1}}}};

static void draw_pass(GLuint program, const mat4s *objects, vec4s light, vec4s light_color) {
  set_vector(program, "light", light);
  set_vector(program, "light_color", light_color);
  for (int i = 0; i < OBJECTS; i++) {
    set_matrix(program, "world_from_mesh", objects[i]);
    set_vector(program, "color", COLORS[i]);
    draw_cube();
  }
}

static gn_light create_light(gn_context *gn, vec4s at) {
  return gn_light_create(
      gn, &GN_DESC(gn_light_desc, .type = GN_LIGHT_POINT, .position = {at.x, at.y, at.z}));
}

int main(int argc, char **argv) {
  app app = app_open(argc, argv);
  mat4s v = glms_lookat((vec3s){{4, 5, 6}}, (vec3s){{0, 0.5F, 0}}, (vec3s){{0, 1, 0}});
  mat4s p = glms_perspective(glm_rad(30), (float)WIDTH / HEIGHT, 1, 100);
  GLuint program = app_program(object_vert, NULL, one_light_frag);
  glUseProgram(program);
  set_matrix(program, "clip_from_world", glms_mat4_mul(p, v));

  gn_context *gn = gn_create(&GN_DESC(gn_context_desc, .get_proc = app.get_proc, .log = app_log));
  gn_mesh cube =
      gn_mesh_create(gn, &GN_DESC(gn_mesh_desc, .positions = CUBE_POSITIONS, .vertex_count = 8,
                                  .indices = CUBE_INDICES, .index_count = 36));
  gn_caster box = gn_caster_create(gn, &GN_DESC(gn_caster_desc, .mesh = cube, .drawn_whole = true));
  gn_light lights[2] = {create_light(gn, LAMPS[0].position), create_light(gn, LAMPS[1].position)};
  gn_view view = gn_view_create(gn, NULL);
  gn_frame_desc frame = GN_DESC(gn_frame_desc, .view_from_world = *v.raw, .clip_from_view = *p.raw,
                                .width = WIDTH, .height = HEIGHT);

  mat4s objects[OBJECTS] = {
      glms_scale(glms_translate_make((vec3s){{0, -0.05F, 0}}), (vec3s){{8, 0.1F, 8}})};
  glDepthFunc(GL_LEQUAL);
  glBlendFunc(GL_ONE, GL_ONE);
  glStencilFunc(GL_EQUAL, 0, 0xFF);
  while (app_next_frame(&app)) {
    objects[BOX] = glms_rotate_y(glms_translate_make((vec3s){{0, 1.2F, 0}}), app.seconds);
    gn_caster_move(gn, box, *objects[BOX].raw);

    glDisable(GL_BLEND);
    glDisable(GL_STENCIL_TEST);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_pass(program, objects, glms_vec4_zero(), AMBIENT);

    glEnable(GL_BLEND);
    glEnable(GL_STENCIL_TEST);
    for (int i = 0; i < 2; i++) {
      gn_draw_volumes(gn, view, lights[i], &frame);
      draw_pass(program, objects, LAMPS[i].position, LAMPS[i].color);
    }
  }
  gn_destroy(gn);
  return app_close(&app);
}
