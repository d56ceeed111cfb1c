// A forward renderer with no depth pre-pass: its one shader calls gn_shadow. That also serves the
// pane of glass, which is in no depth buffer and so could have no mask.
#include <stdio.h>

#include "shaders.h"
#include "support/app.h"

enum { SUNS = 2 };

static const vec3s EYE = {{4, 5, 6}};
static const vec4s TO_SUNS[SUNS] = {{{-1, 2, -2}}, {{2, 3, -1}}};
static const vec4s SUN_COLORS[SUNS] = {{{0.8F, 0.5F, 0}}, {{0, 0.25F, 0.7F}}};

static GLuint create_program(mat4s clip_from_world) {
  static char source[1 << 16];
  snprintf(source, sizeof source, "%s%s", gn_glsl(GN_GLSL_LOOKUP), forward_frag);
  GLuint program = app_program(object_vert, NULL, source);
  glUseProgram(program);
  set_matrix(program, "clip_from_world", clip_from_world);
  set_vector(program, "eye", glms_vec4(EYE, 1));
  glUniform4fv(glGetUniformLocation(program, "to_suns"), SUNS, TO_SUNS->raw);
  glUniform4fv(glGetUniformLocation(program, "sun_colors"), SUNS, SUN_COLORS->raw);
  return program;
}

static void draw_box(GLuint program, mat4s world_from_mesh, vec4s color) {
  set_matrix(program, "world_from_mesh", world_from_mesh);
  set_vector(program, "color", color);
  draw_cube();
}

static mat4s slab(vec3s center, vec3s size) {
  return glms_scale(glms_translate_make(center), size);
}

static void draw_scene(GLuint program, mat4s box) {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  draw_box(program, box, (vec4s){{0.9F, 0.9F, 0.9F, 1}});
  draw_box(program, slab((vec3s){{0, -0.05F, 0}}, (vec3s){{8, 0.1F, 8}}), (vec4s){{1, 1, 1, 1}});
  draw_box(program, slab((vec3s){{0.9F, 0.7F, 1.1F}}, (vec3s){{1.8F, 0.02F, 1.6F}}),
           (vec4s){{0.6F, 1, 1, 0.5F}});
}

int main(int argc, char **argv) {
  app app = app_open(argc, argv);
  mat4s v = glms_lookat(EYE, (vec3s){{0, 0.8F, 0}}, GLMS_YUP);
  mat4s p = glms_perspective(glm_rad(30), (float)WIDTH / HEIGHT, 1, 100);
  GLuint program = create_program(glms_mat4_mul(p, v));

  gn_context *gn = gn_create(&GN_DESC(gn_context_desc, .get_proc = app.get_proc, .log = app_log));
  gn_mesh mesh =
      gn_mesh_create(gn, &GN_DESC(gn_mesh_desc, .positions = CUBE_POSITIONS, .vertex_count = 8,
                                  .indices = CUBE_INDICES, .index_count = 36));
  gn_caster caster = gn_caster_create(gn, &GN_DESC(gn_caster_desc, .mesh = mesh));
  gn_light suns[SUNS];
  for (int i = 0; i < SUNS; i++)
    suns[i] = gn_light_create(
        gn, &GN_DESC(gn_light_desc, .direction = {-TO_SUNS[i].x, -TO_SUNS[i].y, -TO_SUNS[i].z}));
  gn_view view = gn_view_create(gn, &GN_DESC(gn_view_desc, .output = GN_OUTPUT_LOOKUP));

  glEnable(GL_CULL_FACE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  while (app_next_frame(&app)) {
    mat4s box = glms_rotate_y(glms_translate_make((vec3s){{0, 1.7F, 0}}), app.seconds);
    gn_caster_move(gn, caster, *box.raw);
    gn_render(gn, view,
              &GN_DESC(gn_frame_desc, .view_from_world = *v.raw, .clip_from_view = *p.raw,
                       .width = WIDTH, .height = HEIGHT));
    gn_bind_lookup(
        gn, view,
        &GN_DESC(gn_lookup_desc, .program = program, .lights = suns, .light_count = SUNS));
    draw_scene(program, box);
  }
  gn_destroy(gn);
  return app_close(&app);
}
