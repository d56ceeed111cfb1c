// What every general technique promises, against analytic answers and the reference.
#include <string.h>

#include "common/memory.h"
#include "common/messages.h"
#include "support/rig.h"

static const struct technique_under_test {
  const char *name;
  gn_technique technique;
  double error;  // The most allowed, in percent of a small frame's pixels.
} TECHNIQUES[] = {{"map", GN_TECHNIQUE_MAP, 0.5},
                  {"virtual", GN_TECHNIQUE_VIRTUAL, 0.3},
                  {"volume", GN_TECHNIQUE_VOLUME, 0.05},
                  {"exact", GN_TECHNIQUE_EXACT, 0.05}},
  *tested;

static bool can_be_tested(void) {
  void *rig = NULL;
  bool can =
      rig_set_up(&rig) || shadows_can_draw(&((struct rig *)rig)->headless.gl, tested->technique);
  rig_tear_down(&rig);
  return can;
}

static int set_up(void **state) {
  int result = rig_set_up(state);
  ((rig *)*state)->shot.lights->desc.technique = tested->technique;
  return result;
}

static void assert_matches_reference(rig *rig, double slack) {
  mask_error error = rig_error(rig, rig_draw(rig), 0);
  assert_at_least(error.shaded, 1);
  assert_at_most(error.mean, slack * tested->error);
  assert_at_most(error.patches, slack * 0.02);
}

// A slanted sun stretches a ball's shadow into an ellipse.
TEST(a_ball_casts_its_analytic_shadow) {
  rig *rig = *state;
  rig_add_floor(rig, 40);
  rig_add(rig, shape_sphere(96), VEC3(-6, 6, 0), VEC3(2, 2, 2));
  rig_look(rig, VEC3(0, 5, 0), VEC3(0, 0, 0));
  rig_sun(rig, VEC3(1, -1, 0));
  const image *masks[] = {rig_draw(rig), rig_reference(rig, 0)};
  for (int i = 0; i < 128; i++) {
    double x = sqrt(2) * cos(i * 0.1), z = sin(i * 0.1);
    assert_true(rig_value_at(rig, masks[i % 2], VEC3(0.97 * x, 0, 0.97 * z)) == 0);
    assert_true(rig_value_at(rig, masks[i % 2], VEC3(1.03 * x, 0, 1.03 * z)) == 1);
  }
}

TEST(every_kind_of_light_matches_the_reference) {
  rig *rig = *state;
  rig_add_yard(rig);
  assert_matches_reference(rig, 1);
  rig_sun(rig, VEC3(0, -1, 0));
  assert_matches_reference(rig, 1);
  rig_point(rig, VEC3(0, 2.5, 0));
  assert_matches_reference(rig, 1);
  rig_point(rig, VEC3(-3000, 3500, -2000));
  assert_matches_reference(rig, 1);
  const double cones[] = {50, 119, 180, 250};
  for (size_t i = 0; i < COUNT_OF(cones); i++) {
    rig_spot(rig, VEC3(-4, 5, -1), VEC3(1, -1, 0.3), cones[i]);
    assert_matches_reference(rig, 1);
  }
}

TEST(an_orthographic_camera_matches_the_reference) {
  rig *rig = *state;
  rig_add_yard(rig);
  rig->shot.camera.ortho = 10;
  assert_matches_reference(rig, 1);
}

static place moved(place p, double scale, double shift) {
  return (place){{p.at[0] * scale + shift, p.at[1] * scale, p.at[2] * scale - shift}};
}

static void move_world(rig *rig, double scale, double shift) {
  FOR_EACH (instance, instance, rig->model.instances) {
    instance->pose.linear = glms_mat3_scale(instance->pose.linear, (float)scale);
    instance->pose.origin = moved(instance->pose.origin, scale, shift);
  }
  camera *c = &rig->shot.camera;
  *c = (camera){moved(c->eye, scale, shift),
                moved(c->target, scale, shift),
                c->up,
                c->fov,
                0,
                c->near * scale,
                c->far * scale};
  light *light = rig->shot.lights;
  light_aim(light, moved(light_position(light), scale, shift), light_direction(light));
  rig_restart(rig);
}

TEST(scale_and_distance_from_the_origin_change_nothing) {
  rig *rig = *state;
  rig_add_yard(rig);
  for (int lamp = 0; lamp < 2; lamp++) {
    if (lamp) rig_point(rig, VEC3(0, 4, 0));
    const double steps[][2] = {{1e-3, 0}, {1e6, 0}, {1e-3, 4e6}, {1, -4e6}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
      move_world(rig, steps[i][0], steps[i][1]);
      assert_matches_reference(rig, 1);
    }
  }
}

TEST(a_toy_on_a_vast_floor_keeps_its_shadow) {
  rig *rig = *state;
  rig_add(rig, shape_box(), VEC3(0, -0.5, 0), VEC3(4000, 1, 4000));
  rig_add(rig, shape_torus(32), VEC3(0, 0.04, 0), VEC3(0.1, 0.1, 0.1));
  rig_look(rig, VEC3(0.05, 0.15, 0.12), VEC3(0.02, 0, 0));
  rig->shot.camera.near = 0.01;
  assert_matches_reference(rig, 2);
}

TEST(a_caster_far_behind_the_camera_casts) {
  rig *rig = *state;
  rig_add_floor(rig, 30);
  rig_add(rig, shape_box(), VEC3(500, 500, 1000), VEC3(2, 2, 2));
  rig_sun(rig, VEC3(-1, -1, -2));
  assert_matches_reference(rig, 1);
}

TEST(a_lamp_inside_a_closed_mesh_stays_inside) {
  rig *rig = *state;
  rig_add_floor(rig, 30);
  rig_add(rig, shape_box(), VEC3(0, 3, 0), VEC3(1, 1, 1));
  rig_point(rig, VEC3(0, 3.1, 0));
  assert_true(rig_value_at(rig, rig_draw(rig), VEC3(2, 0, 1)) == 0);
}

TEST(the_largest_sheet_shades_what_is_under_it) {
  rig *rig = *state;
  rig_add(rig, shape_box(), VEC3(0, -0.5, 0), VEC3(30, 1, 30));
  rig_add(rig, shape_square(), VEC3(-1, 2, 0), VEC3(4, 1, 3));
  assert_matches_reference(rig, 1);
  rig_point(rig, VEC3(-2, 5, -1));
  assert_matches_reference(rig, 1);
  rig_point(rig, VEC3(0, 1, 0));
  assert_at_most(rig_error(rig, rig_draw(rig), 0).mean, tested->error);
}

TEST(the_mask_is_1_for_the_sky_and_0_out_of_reach_or_facing_away) {
  rig *rig = *state;
  rig_add_floor(rig, 12);
  rig_add(rig, shape_square(), VEC3(3, 5, 3), VEC3(1, 1, 1));
  rig_look(rig, VEC3(5, 6, 9), VEC3(0, 2, 0));
  rig_spot(rig, VEC3(0, 2, 0), VEC3(0, -1, 0), 90);
  const image *mask = rig_draw(rig);
  assert_true(rig_value_at(rig, mask, VEC3(-20, 6, -20)) == 1);
  assert_true(rig_value_at(rig, mask, VEC3(1.8, 0, 0)) == 1);
  assert_true(rig_value_at(rig, mask, VEC3(2.2, 0, 0)) == 0);
  rig_point(rig, VEC3(0, 3, 0))->range = 5;
  mask = rig_draw(rig);
  assert_true(rig_value_at(rig, mask, VEC3(-3.8, 0, 0)) == 1);
  assert_true(rig_value_at(rig, mask, VEC3(-4.2, 0, 0)) == 0);
  assert_true(rig_value_at(rig, mask, VEC3(3, 5, 3)) == 0);
}

TEST(each_of_several_lights_has_its_own_mask) {
  rig *rig = *state;
  rig_add_yard(rig);
  for (int i = 1; i < 6; i++) {
    light light = *rig->shot.lights;
    light.desc.type = (gn_light_type)(i % 3);
    light.desc.cone_degrees = 100;
    light_aim(&light, (place){{4 * cos(i), 5, 4 * sin(i)}}, VEC3(-cos(i), -1.2, -sin(i)));
    arrput(rig->shot.lights, light);
  }
  rig_draw(rig);
  for (int i = 0; i < 6; i++)
    assert_at_most(rig_error(rig, rig_mask(rig, i), i).mean, tested->error);
}

TEST(cut_outs_cast_their_pattern) {
  rig *rig = *state;
  rig_add_floor(rig, 30);
  rig_add(rig, shape_square(), VEC3(-1, 2, 0), VEC3(4, 1, 4));
  rig_cut_holes(rig);
  if (tested->technique == GN_TECHNIQUE_VOLUME) skip();  // It says that it casts them whole.
  assert_matches_reference(rig, 1);
}

TEST(cut_outs_clamp_mirror_and_take_their_vertices_alpha) {
  rig *rig = *state;
  if (tested->technique == GN_TECHNIQUE_VOLUME) skip();
  rig_add_floor(rig, 30);
  for (int i = 0; i < 2; i++) {
    rig_add(rig, shape_square(), VEC3(-3 + 4 * i, 2, 0), VEC3(3.5, 1, 4));
    rig_cut_holes(rig);
    arrlast(rig->model.materials).wraps[0] = i ? GN_WRAP_CLAMP : GN_WRAP_MIRROR;
    arrlast(rig->model.meshes).vertices->color[3] = 0;
  }
  assert_matches_reference(rig, 1);
}

TEST(moved_deformed_and_disabled_casters_are_noticed) {
  rig *rig = *state;
  rig_add_floor(rig, 30);
  int ball = rig_add(rig, shape_sphere(32), VEC3(0, 2, 0), VEC3(3, 3, 3));
  rig_draw(rig);
  rig->model.instances[ball].pose.origin.at[0] = -3;
  assert_true(renderer_note_move(&rig->renderer, ball));
  assert_matches_reference(rig, 1);

  // The camera does not see this, since the renderer keeps the ball's first shape.
  shadows *shadows = &rig->renderer.shadows;
  vertex *vertices = rig->model.meshes[ball].vertices;
  FOR_EACH (vertex, v, vertices) v->position.x += 1;
  gn_mesh_update_desc update =
      GN_DESC(gn_mesh_update_desc, .positions = vertices, .position_stride = sizeof(vertex),
              .vertex_count = arrlenu(vertices));
  assert_true(rig_value_at(rig, rig_draw(rig), VEC3(1.5, 0, 0.75)) == 1);
  assert_int_equal(gn_mesh_update(shadows->gn, shadows->meshes[ball], &update), GN_OK);
  assert_true(rig_value_at(rig, rig_draw(rig), VEC3(1.5, 0, 0.75)) == 0);
  assert_int_equal(gn_caster_enable(shadows->gn, shadows->casters[ball], false), GN_OK);
  assert_true(rig_value_at(rig, rig_draw(rig), VEC3(1.5, 0, 0.75)) == 1);
}

TEST(a_mesh_that_states_its_deviation_leaves_no_acne) {
  rig *rig = *state;
  rig_add_floor(rig, 30);
  rig_draw(rig);
  const float above[] = {-9, 0.05F, -9, 9, 0.05F, -9, 0, 0.05F, 9, -1, 2, -1, 1, 2, -1, 0, 2, 1};
  gn_context *gn = rig->renderer.shadows.gn;
  for (int stated = 0; stated < 2; stated++) {
    gn_mesh mesh = gn_mesh_create(gn, &GN_DESC(gn_mesh_desc, .positions = above, .vertex_count = 6,
                                               .deviation = stated ? 0.05F : 0));
    gn_caster caster = gn_caster_create(gn, &GN_DESC(gn_caster_desc, .mesh = mesh));
    const image *mask = rig_draw(rig);
    assert_true(rig_value_at(rig, mask, VEC3(-2, 0, 0)) == stated);
    assert_true(rig_value_at(rig, mask, VEC3(1.5, 0, 0.5)) == 0);
    assert_int_equal(gn_caster_destroy(gn, caster), GN_OK);
  }
}

TEST(a_caster_that_the_host_does_not_draw_casts) {
  rig *rig = *state;
  rig_add_floor(rig, 30);
  rig_draw(rig);
  const float unseen[] = {-3, 0.5F, -3, 3, 0.5F, -3, 0, 0.5F, 3};
  gn_context *gn = rig->renderer.shadows.gn;
  gn_mesh mesh = gn_mesh_create(gn, &GN_DESC(gn_mesh_desc, .positions = unseen, .vertex_count = 3));
  gn_caster_create(gn, &GN_DESC(gn_caster_desc, .mesh = mesh));
  const image *mask = rig_draw(rig);
  assert_true(rig_value_at(rig, mask, VEC3(0, 0, -1)) == 0);
  assert_true(rig_value_at(rig, mask, VEC3(0, 0, -3.3)) == 1);
}

TEST(a_low_lamp_leaves_the_ground_clean) {
  rig *rig = *state;
  rig_add_floor(rig, 60);
  rig_point(rig, VEC3(1.05, 1, 0));
  assert_true(rig_error(rig, rig_draw(rig), 0).mean == 0);
}

// The reference cannot say which side such a lamp is on, so it is given one a hair's breadth out.
TEST(a_lamp_that_is_set_in_a_surface_shines_out_of_it) {
  rig *rig = *state;
  rig_add_floor(rig, 30);
  rig_add(rig, shape_box(), VEC3(0, 1, 0), VEC3(2, 2, 2));
  rig_add(rig, shape_square(), VEC3(2, 7, 3), VEC3(3, 1, 3));
  const vec3s lamps[][2] = {{VEC3(2.3, 7, 3), VEC3(2.3, 6.999, 3)},
                            {VEC3(1, 1, 0), VEC3(1.001, 1, 0)},
                            {VEC3(1, 2, 1), VEC3(1.001, 2.001, 1.001)}};
  for (size_t i = 0; i < COUNT_OF(lamps); i++) {
    rig_point(rig, lamps[i][0]);
    const image *mask = rig_draw(rig);
    rig_point(rig, lamps[i][1]);
    assert_at_most(rig_error(rig, mask, 0).mean, 2 * tested->error);
  }
}

TEST(a_narrow_cone_has_its_edge_in_place) {
  rig *rig = *state;
  rig_add_floor(rig, 30);
  rig_spot(rig, VEC3(0, 2 / tanf(glm_rad(0.01F)), 0), VEC3(0, -1, 0), 0.02);
  const image *mask = rig_draw(rig);
  assert_true(rig_value_at(rig, mask, VEC3(1.9, 0, 0)) == 1 &&
              rig_value_at(rig, mask, VEC3(2.1, 0, 0)) == 0);
}

TEST(a_closed_mesh_that_is_turned_inside_out_still_keeps_the_sun_out) {
  rig *rig = *state;
  rig_add_floor(rig, 10);
  int room = rig_add(rig, shape_box(), VEC3(0, 0, 0), VEC3(40, 40, 40));
  rig_draw(rig);
  vertex *vertices = rig->model.meshes[room].vertices;
  FOR_EACH (vertex, v, vertices) v->position.x = -v->position.x;
  gn_mesh_update(rig->renderer.shadows.gn, rig->renderer.shadows.meshes[room],
                 &GN_DESC(gn_mesh_update_desc, .positions = vertices,
                          .position_stride = sizeof(vertex), .vertex_count = arrlenu(vertices)));
  assert_true(rig_value_at(rig, rig_draw(rig), VEC3(0, 0, 0)) == 0);
}

TEST(a_frame_can_be_resized_with_the_old_mask_still_bound) {
  rig *rig = *state;
  rig_add_yard(rig);
  rig_draw(rig);
  glBindTexture(GL_TEXTURE_2D_ARRAY, rig->renderer.masks->texture);
  rig->shot.width = 333;
  rig->shot.height = 171;
  assert_matches_reference(rig, 1.5);
  assert_int_equal(glGetError(), GL_NO_ERROR);
}

TEST(depth_alone_is_enough) {
  rig *rig = *state;
  rig_add_yard(rig);
  rig->style.normals_from_depth = true;
  rig->style.depth_bits = 24;
  assert_matches_reference(rig, 2);
  rig_point(rig, VEC3(0, 4, 0));
  assert_matches_reference(rig, 2);
}

// The sun is 45 degrees up behind the camera, so the whole upper rim of the ball is lit.
TEST(depth_alone_leaves_no_acne_on_a_rim) {
  rig *rig = *state;
  rig_add(rig, shape_sphere(64), VEC3(0, 0, 0), VEC3(2, 2, 2));
  rig_look(rig, VEC3(0, 0, 4), VEC3(0, 0, 0));
  rig_sun(rig, VEC3(0, -1, -1))->filter = GN_FILTER_AUTO;
  rig->style.normals_from_depth = true;
  rig->style.depth_bits = 24;
  const image *mask = rig_draw(rig);
  for (int y = 40; y <= 110; y++)
    for (int x = -110; x <= 110; x++)
      assert_at_least(rig_value_at(rig, mask, VEC3(x / 100.0, y / 100.0, 0)), 0.98);
  assert_at_most(rig_value_at(rig, mask, VEC3(0, -1, 0)), 0.5);
}

TEST(the_first_frame_and_a_cut_are_right_without_waiting) {
  rig *rig = *state;
  rig_add_yard(rig);
  rig->style.wait_for_gpu = false;
  for (int lamp = 0; lamp < 2; lamp++) {
    if (lamp) rig_point(rig, VEC3(0, 4, 0));
    rig_restart(rig);
    rig_look(rig, VEC3(5, 6, 9), VEC3(0, 0, 0));
    assert_matches_reference(rig, 3);
    assert_matches_reference(rig, 1);
    rig_look(rig, VEC3(-6, 2, -5), VEC3(0, 0, 2));
    assert_matches_reference(rig, 3);
    assert_matches_reference(rig, 1);
  }
}

TEST(a_waiting_view_gives_the_same_mask_whatever_came_before) {
  rig *rig = *state;
  rig_add_yard(rig);
  const image *first = rig_draw(rig);
  rig_look(rig, VEC3(5.5, 6, 10), VEC3(0, 0, 1));
  rig_draw(rig);
  rig_look(rig, VEC3(5, 6, 9), VEC3(0, 0, 0));
  assert_true(mean_difference(first, rig_draw(rig)) == 0);
}

int main(void) {
#define EACH(name) cmocka_unit_test_setup_teardown(name, set_up, rig_tear_down)
  const struct CMUnitTest tests[] = {
      EACH(a_ball_casts_its_analytic_shadow),
      EACH(every_kind_of_light_matches_the_reference),
      EACH(an_orthographic_camera_matches_the_reference),
      EACH(scale_and_distance_from_the_origin_change_nothing),
      EACH(a_toy_on_a_vast_floor_keeps_its_shadow),
      EACH(a_caster_far_behind_the_camera_casts),
      EACH(a_lamp_inside_a_closed_mesh_stays_inside),
      EACH(the_largest_sheet_shades_what_is_under_it),
      EACH(the_mask_is_1_for_the_sky_and_0_out_of_reach_or_facing_away),
      EACH(each_of_several_lights_has_its_own_mask),
      EACH(cut_outs_cast_their_pattern),
      EACH(cut_outs_clamp_mirror_and_take_their_vertices_alpha),
      EACH(moved_deformed_and_disabled_casters_are_noticed),
      EACH(a_mesh_that_states_its_deviation_leaves_no_acne),
      EACH(a_caster_that_the_host_does_not_draw_casts),
      EACH(a_low_lamp_leaves_the_ground_clean),
      EACH(a_lamp_that_is_set_in_a_surface_shines_out_of_it),
      EACH(a_narrow_cone_has_its_edge_in_place),
      EACH(a_closed_mesh_that_is_turned_inside_out_still_keeps_the_sun_out),
      EACH(a_frame_can_be_resized_with_the_old_mask_still_bound),
      EACH(depth_alone_is_enough),
      EACH(depth_alone_leaves_no_acne_on_a_rim),
      EACH(the_first_frame_and_a_cut_are_right_without_waiting),
      EACH(a_waiting_view_gives_the_same_mask_whatever_came_before),
  };
  int failed = 0;
  for (tested = TECHNIQUES; tested < TECHNIQUES + COUNT_OF(TECHNIQUES); tested++) {
    if (!can_be_tested()) continue;
    print_message("%s\n", tested->name);
    failed += cmocka_run_group_tests_name(tested->name, tests, NULL, NULL);
  }
  return failed;
}
