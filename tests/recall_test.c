// A still camera's pixels keep their answers, unless something could have changed them.
#include "support/rig.h"

// Enough frames for the view to trust its history, and to be between two full redraws.
enum { SETTLING_FRAMES = 18 };

static void settle(rig *rig) {
  for (int frame = 0; frame < SETTLING_FRAMES; frame++) rig_draw(rig);
}

static void start(rig *rig, gn_technique technique) {
  rig->style.wait_for_gpu = false;
  rig->shot.lights->desc.technique = technique;
  settle(rig);
}

static void check_frame(rig *rig) {
  mask_error error = rig_error(rig, rig_draw(rig), 0);
  assert_at_least(error.shaded, 1);
  assert_at_most(error.mean, 0.6);
  assert_at_most(error.patches, 0.01);
}

static void check_casters(rig *rig, gn_technique technique) {
  rig_add_yard(rig);
  int out_of_view = rig_add(rig, shape_box(), VEC3(0, 9, 0), VEC3(0.6, 0.1, 0.6));
  rig_use(rig, technique);
  srand48(4);
  for (int lamp = 0; lamp < 2; lamp++) {
    (void)(lamp ? rig_point(rig, VEC3(1, 14, 1)) : rig_sun(rig, VEC3(0.2, -1, 0.1)));
    start(rig, technique);
    for (int frame = 0; frame < 8; frame++) {
      rig_move(rig, out_of_view, VEC3(frame % 2 ? 0.8 : -0.8, 0, 0));
      for (int i = 0; i < frame; i++)
        rig_move(rig, 1 + i, VEC3(between(-0.3, 0.3), 0, between(-0.3, 0.3)));
      check_frame(rig);
    }
  }
}

TEST(a_map_follows_casters_that_move) { check_casters(*state, GN_TECHNIQUE_MAP); }
TEST(a_virtual_map_follows_casters_that_move) { check_casters(*state, GN_TECHNIQUE_VIRTUAL); }
TEST(exact_shadows_follow_casters_that_move) { check_casters(*state, GN_TECHNIQUE_EXACT); }

TEST(pixels_far_from_a_mover_are_not_traced_again) {
  rig *rig = *state;
  if (rig->headless.gl.is_es) skip();  // It cannot count them.
  rig_add_yard(rig);
  int mover = rig_add(rig, shape_box(), VEC3(3, 0.2, 3), VEC3(0.3, 0.3, 0.3));
  rig_use(rig, GN_TECHNIQUE_EXACT);
  rig_draw(rig);
  double all = (double)rig_stats(rig).traced_pixels;
  rig_restart(rig);
  start(rig, GN_TECHNIQUE_EXACT);
  for (int frame = 0; frame < 6; frame++) {
    rig_move(rig, mover, VEC3(0.05, 0, 0));
    check_frame(rig);
  }
  assert_at_least((double)rig_stats(rig).traced_pixels, 1);
  assert_at_most((double)rig_stats(rig).traced_pixels, all / 3);
}

TEST(the_sky_is_lit_where_a_surface_out_of_range_has_been) {
  rig *rig = *state;
  rig_add_floor(rig, 4);
  int far_away = rig_add(rig, shape_box(), VEC3(-3, 5, 0), VEC3(1, 1, 1));
  rig_look(rig, VEC3(0, 3, 14), VEC3(0, 3, 0));
  rig_point(rig, VEC3(0, 1, 0))->range = 2;
  start(rig, GN_TECHNIQUE_MAP);
  assert_true(rig_value_at(rig, rig_draw(rig), VEC3(-3, 5, 0)) == 0);
  rig_move(rig, far_away, VEC3(6, 0, 0));
  const image *after = rig_draw(rig);
  assert_true(rig_value_at(rig, after, VEC3(-3, 5, 0)) == 1);
  assert_true(rig_value_at(rig, after, VEC3(3, 5, 0)) == 0);
}

// Seen square on with no perspective, its depths stay the same and only its outline moves.
TEST(a_surface_that_casts_nothing_is_answered_afresh_when_it_moves) {
  rig *rig = *state;
  rig_add_floor(rig, 30);
  rig_add(rig, shape_box(), VEC3(0, 1, 0), VEC3(20, 0.1, 2));
  int slider = rig_add(rig, shape_square(), VEC3(0, 3, 2), VEC3(2, 1, 1));
  rig_look(rig, VEC3(0, 9, 0), VEC3(0, 0, 0));
  rig->shot.camera.ortho = 10;
  rig_sun(rig, VEC3(0, -1, 2));
  start(rig, GN_TECHNIQUE_MAP);
  gn_caster_enable(rig->renderer.shadows.gn, rig->renderer.shadows.casters[slider], false);
  settle(rig);
  const image *before = rig_draw(rig);
  rig_move(rig, slider, VEC3(2.5, 0, 0));
  const image *after = rig_draw(rig);
  assert_true(rig_value_at(rig, before, VEC3(0, 3, 2)) == 1);
  assert_true(rig_value_at(rig, before, VEC3(2.5, 3, 2)) == 0);
  assert_true(rig_value_at(rig, after, VEC3(0, 3, 2)) == 0);
  assert_true(rig_value_at(rig, after, VEC3(2.5, 3, 2)) == 1);
}

TEST(a_light_that_changes_is_drawn_afresh) {
  rig *rig = *state;
  rig_add_yard(rig);
  rig_point(rig, VEC3(0, 5, 0));
  start(rig, GN_TECHNIQUE_MAP);
  rig->shot.lights->desc.range = 7;
  assert_true(rig_value_at(rig, rig_draw(rig), VEC3(-6, 0, -6)) == 0);
  settle(rig);
  rig->shot.lights->desc.shadow_transparency = 0.5F;
  const image *first = rig_draw(rig);
  for (int frame = 0; frame < 6; frame++)
    assert_at_most(mean_difference(first, rig_draw(rig)), 0.05);
}

TEST(each_of_several_lights_keeps_its_own_answers) {
  rig *rig = *state;
  rig_add_yard(rig);
  rig->style.wait_for_gpu = false;
  rig->shot.lights->desc.technique = GN_TECHNIQUE_MAP;
  for (int i = 1; i < 5; i++) {
    light another = *rig->shot.lights;
    light_aim(&another, light_position(&another), VEC3(sin(i), -1, cos(i)));
    arrput(rig->shot.lights, another);
    settle(rig);
    assert_at_most(rig_error(rig, rig_mask(rig, i), i).patches, 0.01);
    assert_at_most(rig_error(rig, rig_mask(rig, 0), 0).patches, 0.01);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(a_map_follows_casters_that_move),
      RIG_TEST(a_virtual_map_follows_casters_that_move),
      RIG_TEST(exact_shadows_follow_casters_that_move),
      RIG_TEST(pixels_far_from_a_mover_are_not_traced_again),
      RIG_TEST(the_sky_is_lit_where_a_surface_out_of_range_has_been),
      RIG_TEST(a_surface_that_casts_nothing_is_answered_afresh_when_it_moves),
      RIG_TEST(a_light_that_changes_is_drawn_afresh),
      RIG_TEST(each_of_several_lights_keeps_its_own_answers),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
