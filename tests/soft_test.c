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

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(hard_and_soft_lights_share_a_layer_in_either_order),
      RIG_TEST(a_straight_edge_has_the_penumbra_of_a_disc),
      RIG_TEST(every_kind_of_light_is_nearer_the_reference_than_a_hard_edge_is),
      RIG_TEST(a_thin_caster_far_away_leaves_a_faint_wide_shadow),
      RIG_TEST(the_floor_under_a_lamp_in_the_pergola_is_clean),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
