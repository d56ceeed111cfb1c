// Penumbras from a light's size.
#include "common/messages.h"
#include "load/built_in.h"
#include "support/rig.h"

static void make_soft(gn_light_desc *light, double size) {
  light->filter = GN_FILTER_AUTO;
  light->angle_degrees = light->radius = size;
}

// The share of a unit disc that lies beyond a chord at x.
static double disc_beyond(double x) {
  x = fmin(fmax(x, -1), 1);
  return (acos(x) - x * sqrt(1 - x * x)) / M_PI;
}

TEST(a_straight_edge_has_the_penumbra_of_a_disc) {
  rig *rig = *state;
  rig_add_floor(rig, 40);
  rig_add(rig, shape_square(), VEC3(-10, 8, 0), VEC3(20, 1, 30));
  rig_look(rig, VEC3(0, 5, 0), VEC3(0, 0, 0));
  make_soft(rig_sun(rig, VEC3(0, -1, 0)), 6);
  for (gn_quality quality = GN_QUALITY_MEDIUM; quality <= GN_QUALITY_HIGH; quality++) {
    rig->shot.lights->desc.quality = quality;
    const image *mask = rig_draw(rig);
    for (int i = -15; i <= 15; i++) {
      double x = i / 10.0, radius = 8 * tan(M_PI / 60);
      assert_near(rig_value_at(rig, mask, VEC3(x * radius, 0, 0.037 * i)), disc_beyond(-x),
                  quality == GN_QUALITY_LOW ? 0.15 : 0.07);
    }
  }
}

TEST(every_kind_of_light_is_nearer_the_reference_than_a_hard_edge_is) {
  rig *rig = *state;
  rig_add_yard(rig);
  for (int kind = 0; kind < 3; kind++) {
    if (kind == 0) make_soft(rig_sun(rig, VEC3(0.6, -0.6, 0.3)), 8);
    if (kind == 1) make_soft(rig_spot(rig, VEC3(-5, 6, -3), VEC3(1, -1, 0.6), 100), 0.5);
    if (kind == 2) make_soft(rig_point(rig, VEC3(0, 3.5, 0)), 0.25);
    const image *soft = rig_draw(rig);
    rig->shot.lights->desc.filter = GN_FILTER_HARD;
    const image *hard = rig_draw(rig);
    rig->shot.lights->desc.filter = GN_FILTER_PCSS;
    mask_error error = rig_error(rig, soft, 0);
    assert_at_most(error.mean, 0.45 * rig_error(rig, hard, 0).mean);
    assert_at_most(error.patches, 0.02);
  }
}

TEST(a_thin_caster_far_away_leaves_a_faint_wide_shadow) {
  rig *rig = *state;
  rig_add_floor(rig, 40);
  rig_add(rig, shape_box(), VEC3(0, 10, 0), VEC3(0.1, 0.1, 30));
  rig_look(rig, VEC3(0, 5, 0), VEC3(0, 0, 0));
  make_soft(rig_sun(rig, VEC3(0, -1, 0)), 5);
  rig->style.wait_for_gpu = false;
  for (int frame = 0; frame < 2; frame++) {
    mask_error error = rig_error(rig, rig_draw(rig), 0);
    assert_at_most(error.mean, 0.6 * error.shaded);
  }
}

// A lamp among visible things has maps whose depths span four orders of magnitude.
TEST(the_floor_under_a_lamp_in_the_pergola_is_clean) {
  rig *rig = *state;
  BUILT_IN_SCENES[0].build(&rig->model);
  rig_look(rig, VEC3(1.4, 6.2, 9.4), VEC3(0.1, 0.55, -0.5));
  rig->shot.camera.fov = 35;
  rig->shot.width = 960;
  rig->shot.height = 540;
  make_soft(rig_point(rig, VEC3(-1, 1.5, -2.6)), 0.04);
  const image *mask = rig_draw(rig);
  for (int y = 305; y < 340; y++)  // The open floor between two posts.
    for (int x = 372; x < 403; x++) assert_int_equal(mask->pixels[y * mask->width + x], 255);
}

TEST(hard_and_soft_lights_share_a_layer_in_either_order) {
  rig *rig = *state;
  rig_add_yard(rig);
  light hard = *rig->shot.lights, soft = hard;
  soft.desc.filter = GN_FILTER_AUTO;
  soft.desc.angle_degrees = 2;
  arrput(rig->shot.lights, soft);
  arrput(rig->shot.lights, hard);
  rig_draw(rig);
  for (int i = 0; i < 3; i++) assert_at_most(rig_error(rig, rig_mask(rig, i), i).mean, 0.6);
}

TEST(a_far_penumbra_keeps_its_width_and_the_sharp_shadows_in_it) {
  rig *rig = *state;
  rig_add_floor(rig, 40);
  rig_add(rig, shape_square(), VEC3(0, 0.3, 0), VEC3(20, 1, 1));
  rig_add(rig, shape_square(), VEC3(-500, 900, 0), VEC3(1000, 1, 1000));
  rig_look(rig, VEC3(0, 3, 9), VEC3(0, 0, 0));
  make_soft(rig_sun(rig, VEC3(0, -1, 0)), 1);
  double radius = 900 * tan(M_PI / 360);
  for (int way = 0; rig_take_way(rig, &way); way++) {
    const image *mask = rig_draw(rig);
    for (int x = -4; x <= 4; x++) {
      assert_near(rig_value_at(rig, mask, VEC3(x, 0, 2)), disc_beyond(-x / radius),
                  way ? 0.07 : 0.01);
      assert_at_most(rig_value_at(rig, mask, VEC3(x, 0, 0.2)), 0.02);
    }
  }
}

TEST(a_small_ball_far_overhead_only_dims_the_ground) {
  rig *rig = *state;
  rig_add_floor(rig, 40);
  rig_add(rig, shape_sphere(32), VEC3(0, 260, 0), VEC3(4, 4, 4));
  make_soft(rig_sun(rig, VEC3(0, -1, 0)), 2);
  double hidden = pow(2 / (260 * tan(M_PI / 180)), 2);
  for (int way = 0; rig_take_way(rig, &way); way++)
    assert_near(rig_value_at(rig, rig_draw(rig), VEC3(0.5, 0, 0.5)), 1 - hidden, way ? 0.05 : 0.01);
}

TEST(rays_match_the_reference_and_quality_lowers_their_error) {
  rig *rig = *state;
  rig_add_yard(rig);
  rig_add(rig, shape_square(), VEC3(3, 2, -1), VEC3(3, 1, 3));
  rig_cut_holes(rig);
  rig_be_plain(rig);
  rig_use(rig, GN_TECHNIQUE_EXACT);
  for (int kind = 0; kind < 3; kind++) {
    if (kind == 0) make_soft(rig_sun(rig, VEC3(0.6, -0.6, 0.3)), 8);
    if (kind == 1) make_soft(rig_spot(rig, VEC3(-5, 6, -3), VEC3(1, -1, 0.6), 100), 0.5);
    if (kind == 2) make_soft(rig_point(rig, VEC3(0, 1.6, 0)), 0.6);
    mask_error error = rig_error(rig, rig_draw(rig), 0);
    assert_at_most(error.mean, 0.5);
    assert_at_most(error.patches, 0.005);
  }
  double errors[3];
  for (gn_quality quality = GN_QUALITY_LOW; quality <= GN_QUALITY_HIGH; quality++) {
    rig->shot.lights->desc.quality = quality;
    errors[quality] = rig_error(rig, rig_draw(rig), 0).mean;
  }
  assert_at_most(errors[GN_QUALITY_HIGH], 0.9 * errors[GN_QUALITY_LOW]);
}

// Its triangles run from near the floor to far from it, and on GL overfill the cones.
TEST(no_light_leaks_through_a_fine_mesh) {
  rig *rig = *state;
  rig_add_floor(rig, 40);
  rig_add(rig, shape_sphere(256), VEC3(0, 3, 0), VEC3(4, 6, 4));
  rig_look(rig, VEC3(3.5, 5, 9), VEC3(3.5, 0, 0));
  make_soft(rig_sun(rig, VEC3(1, -1, 0)), 16);
  rig_use(rig, GN_TECHNIQUE_EXACT);
  const image *mask = rig_draw(rig), *truth = rig_reference(rig, 0);
  assert_at_most(rig_error(rig, mask, 0).mean, 0.25);
  for (int i = 0; i <= 60; i++) {
    vec3s point = VEC3(1.5 + 0.05 * i, 0, 0.2);
    assert_true(rig_value_at(rig, truth, point) == 0 && rig_value_at(rig, mask, point) == 0);
  }
}

TEST(a_section_plane_leaves_a_soft_edge) {
  rig *rig = *state;
  rig_add_floor(rig, 40);
  rig_add(rig, shape_square(), VEC3(0, 8, 0), VEC3(30, 1, 30));
  rig_look(rig, VEC3(0, 5, 0), VEC3(0, 0, 0));
  make_soft(rig_sun(rig, VEC3(0, -1, 0)), 6);
  rig_use(rig, GN_TECHNIQUE_EXACT);
  rig_draw(rig);
  gn_cut_casters(rig->renderer.shadows.gn, (double[]){-1, 0, 0, 0}, 1);
  const image *mask = rig_draw(rig);
  for (int i = -12; i <= 12; i++)
    assert_near(rig_value_at(rig, mask, VEC3(0.8 * i * tan(M_PI / 60), 0, 0)),
                disc_beyond(-i / 10.0), 0.03);
}

TEST(views_with_and_without_the_lookup_keep_a_soft_lamps_maps) {
  rig *rig = *state;
  rig_add_yard(rig);
  make_soft(rig_point(rig, VEC3(0, 3.5, 0)), 0.1);
  rig_draw(rig);
  shadows *s = &rig->renderer.shadows;
  gn_view views[] = {s->view, gn_view_create(s->gn, &GN_DESC(gn_view_desc, .output = GN_OUTPUT_BOTH,
                                                             .wait_for_gpu = true))};
  for (int frame = 0; frame < 6; frame++) {
    s->view = views[frame % 2];
    rig_draw(rig);
    if (frame > 1) assert_int_equal(rig_stats(rig).triangles, 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(views_with_and_without_the_lookup_keep_a_soft_lamps_maps),
      RIG_TEST(a_far_penumbra_keeps_its_width_and_the_sharp_shadows_in_it),
      RIG_TEST(a_small_ball_far_overhead_only_dims_the_ground),
      RIG_TEST(rays_match_the_reference_and_quality_lowers_their_error),
      RIG_TEST(no_light_leaks_through_a_fine_mesh),
      RIG_TEST(a_section_plane_leaves_a_soft_edge),
      RIG_TEST(hard_and_soft_lights_share_a_layer_in_either_order),
      RIG_TEST(a_straight_edge_has_the_penumbra_of_a_disc),
      RIG_TEST(every_kind_of_light_is_nearer_the_reference_than_a_hard_edge_is),
      RIG_TEST(a_thin_caster_far_away_leaves_a_faint_wide_shadow),
      RIG_TEST(the_floor_under_a_lamp_in_the_pergola_is_clean),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
