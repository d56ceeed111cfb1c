// Planar shadows, and the shadow matrix.
#include <string.h>

#include "common/memory.h"
#include "common/messages.h"
#include "render/floor.h"
#include "support/rig.h"

static const image *draw_onto(rig *rig, double nx, double ny, double nz, double d) {
  gn_light_desc *light = &rig->shot.lights->desc;
  light->technique = GN_TECHNIQUE_PLANAR;
  memcpy(light->plane, (double[]){nx, ny, nz, d}, sizeof light->plane);
  return rig_draw(rig);
}

// The casters are out of view, so every pixel sees the plane or the sky.
TEST(a_tilted_plane_matches_the_reference_for_every_light) {
  rig *rig = *state;
  int plane = rig_add(rig, shape_square(), VEC3(0, 0, 0), VEC3(7, 1, 7));
  pose *pose = &rig->model.instances[plane].pose;
  pose->linear =
      glms_mat3_mul(glms_mat4_pick3(glms_rotate_make(0.3F, VEC3(0, 0, 1))), pose->linear);
  rig_add(rig, shape_torus(24), VEC3(0, 9, 0), VEC3(2, 2, 2));
  rig_add(rig, shape_box(), VEC3(1, 8, 0), VEC3(-1, 1, 1));
  rig_add(rig, shape_square(), VEC3(-1, 8, 1), VEC3(1, 1, 2));
  rig_cut_holes(rig);
  for (int kind = 0; kind < 3; kind++) {
    if (kind == 0) rig_sun(rig, VEC3(0.05, -1, 0.1));
    if (kind == 1) rig_point(rig, VEC3(0, 20, 0));
    if (kind == 2) rig_spot(rig, VEC3(0, 20, 0), VEC3(0, -1, 0), 15);
    for (int sign = -2; sign <= 2; sign += 4) {
      const image *mask = draw_onto(rig, -sign * sin(0.3), sign * cos(0.3), 0, 0);
      assert_at_least(rig_error(rig, mask, 0).shaded, 10);
      assert_at_most(mean_difference(mask, rig_reference(rig, 0)), 0.03);
    }
  }
}

TEST(nothing_behind_the_plane_or_beyond_the_light_casts) {
  rig *rig = *state;
  rig_add_floor(rig, 30);
  rig_add(rig, shape_square(), VEC3(0, -1, 0), VEC3(4, 1, 4));
  rig_add(rig, shape_square(), VEC3(0, 12, 0), VEC3(4, 1, 4));
  rig_point(rig, VEC3(0, 9, 0));
  const image *mask = draw_onto(rig, 0, 0, 0, 0);
  for (size_t i = 0; i < image_area(mask); i++) assert_int_equal(mask->pixels[i], 255);
}

TEST(a_pole_through_the_plane_and_past_the_light_casts_one_way) {
  rig *rig = *state;
  rig_add_floor(rig, 30);
  rig_add(rig, shape_box(), VEC3(0, 0, 0), VEC3(0.2, 40, 0.2));
  rig_point(rig, VEC3(-2, 2, 0));
  const image *mask = draw_onto(rig, 0, 1, 0, 0);
  assert_true(rig_value_at(rig, mask, VEC3(0.4, 0, 0)) == 0 &&
              rig_value_at(rig, mask, VEC3(5, 0, 0)) == 0);
  assert_true(rig_value_at(rig, mask, VEC3(-1, 0, 0)) == 1 &&
              rig_value_at(rig, mask, VEC3(-5, 0, 0)) == 1);
}

TEST(a_lamp_lights_the_plane_as_far_as_its_range) {
  rig *rig = *state;
  rig_add_floor(rig, 30);
  rig_point(rig, VEC3(0, 3, 0))->range = 5;
  const image *mask = draw_onto(rig, 0, 1, 0, 0);
  assert_true(rig_value_at(rig, mask, VEC3(-3.8, 0, 0)) == 1 &&
              rig_value_at(rig, mask, VEC3(-4.2, 0, 0)) == 0);
}

TEST(only_the_real_receiver_is_darkened) {
  rig *rig = *state;
  rig_add_floor(rig, 3);
  rig_add(rig, shape_box(), VEC3(0, 0.25, 0), VEC3(1, 0.5, 1));
  rig_add(rig, shape_square(), VEC3(0, 20, 0), VEC3(9, 1, 9));
  rig_sun(rig, VEC3(0, -1, 0));
  const image *mask = draw_onto(rig, 0, 1, 0, 0);
  assert_true(rig_value_at(rig, mask, VEC3(1, 0, 1)) == 0);
  assert_true(rig_value_at(rig, mask, VEC3(3, 0, 0)) == 1);
  assert_true(rig_value_at(rig, mask, VEC3(0, 0.5, 0)) == 1);
}

TEST(lights_of_one_frame_can_each_have_a_technique) {
  rig *rig = *state;
  rig_add_floor(rig, 30);
  rig_add(rig, shape_torus(24), VEC3(-7, 9, -3), VEC3(4, 4, 4));
  for (gn_technique t = GN_TECHNIQUE_VOLUME; t <= GN_TECHNIQUE_EXACT; t++) {
    light light = *rig->shot.lights;
    light.desc.technique = t;
    light.desc.direction[2] = 0.1 * (int)t;
    arrput(rig->shot.lights, light);
  }
  rig_draw(rig);
  for (int i = 0; i < 4; i++) {
    assert_int_equal(rig->renderer.masks[i].technique, GN_TECHNIQUE_MAP + i);
    assert_at_most(rig_error(rig, rig_mask(rig, i), i).mean, 0.1);
  }
}

TEST(the_floor_is_the_top_of_the_largest_slab) {
  rig *rig = *state;
  rig_add(rig, shape_box(), VEC3(0, -2, 0), VEC3(20, 1, 20));
  rig_add(rig, shape_box(), VEC3(0, 0, 0), VEC3(5, 1, 5));
  double plane[4];
  find_floor(&rig->model, &rig->shot.camera, plane);
  assert_true(plane[1] == 1 && plane[3] == -1.5);
}

static mat4s matrix_from_glsl(const rig *rig, vec4s plane, vec4s light) {
  char *fragment = text_of(
      "%s uniform vec4 plane, light; out vec4 column;"
      "void main() { column = gn_shadow_matrix(plane, light)[int(gl_FragCoord.x)]; }",
      gn_glsl(GN_GLSL_SHADOW_MATRIX));
  const char *vertex =
      "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }";
  GLuint program = gl_link(&rig->headless.gl, "", vertex, fragment), nothing = 0;
  free(fragment);
  gl_create_framebuffer(&(GLuint){gl_create_target(GL_RGBA32F, 4, 1)}, 1, 0);
  glViewport(0, 0, 4, 1);
  glUseProgram(program);
  glUniform4fv(glGetUniformLocation(program, "plane"), 1, plane.raw);
  glUniform4fv(glGetUniformLocation(program, "light"), 1, light.raw);
  glGenVertexArrays(1, &nothing);
  glBindVertexArray(nothing);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  mat4s m;
  glReadPixels(0, 0, 4, 1, GL_RGBA, GL_FLOAT, m.raw);
  return m;
}

TEST(both_shadow_matrices_send_a_point_down_its_ray_to_the_plane) {
  srand48(7);
  for (int i = 0; i < 8; i++) {
    vec3s normal = VEC3(between(-0.3, 0.3), i % 4 < 2 ? 1 : -1, between(-0.3, 0.3));
    vec3s landing = VEC3(between(-2, 2), between(-2, 2), between(-2, 2)),
          to_light = VEC3(between(-2, 2), 6, 1);
    vec4s plane = glms_vec4(normal, glms_vec3_dot(normal, landing));
    vec4s light = i % 2 ? glms_vec4(glms_vec3_add(landing, to_light), 1) : glms_vec4(to_light, 0);
    mat4s matrices[2] = {matrix_from_glsl(*state, plane, light)};
    gn_shadow_matrix(plane.raw, light.raw, *matrices[1].raw);
    for (int k = 0; k < 2; k++) {
      vec4s flat =
          glms_mat4_mulv(matrices[k], glms_vec4(glms_vec3_muladds(to_light, 0.4F, landing), 1));
      assert_true(flat.w > 0);
      assert_at_most(glms_vec3_distance(glms_vec3_divs(glms_vec3(flat), flat.w), landing), 1e-4);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(a_tilted_plane_matches_the_reference_for_every_light),
      RIG_TEST(nothing_behind_the_plane_or_beyond_the_light_casts),
      RIG_TEST(a_pole_through_the_plane_and_past_the_light_casts_one_way),
      RIG_TEST(a_lamp_lights_the_plane_as_far_as_its_range),
      RIG_TEST(only_the_real_receiver_is_darkened),
      RIG_TEST(lights_of_one_frame_can_each_have_a_technique),
      RIG_TEST(the_floor_is_the_top_of_the_largest_slab),
      RIG_TEST(both_shadow_matrices_send_a_point_down_its_ray_to_the_plane),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
