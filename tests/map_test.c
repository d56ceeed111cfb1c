// What is particular to shadow maps: filters, budgets, culling and caching.
#include "common/messages.h"
#include "support/rig.h"

// Looks straight down at one straight edge, which runs a little askew.
static void set_up_edge(rig *rig) {
  rig_add_floor(rig, 40);
  int slab = model_add_shape(&rig->model, shape_box(), glms_vec3_one());
  model_place(&rig->model, slab, VEC3(-10, 9, 0), VEC3(20, 0.1, 40), 7);
  rig_look(rig, VEC3(0, 5, 0), VEC3(0, 0, 0));
  rig_sun(rig, VEC3(0, -1, 0));
}

// How many pixels of a row are neither dark nor lit, on average.
static double edge_width(const image *mask) {
  int grey = 0;
  for (size_t i = 0; i < image_area(mask); i++)
    grey += mask->pixels[i] > 2 && mask->pixels[i] < 253;
  return (double)grey / mask->height;
}

TEST(filters_give_edges_of_their_width) {
  rig *rig = *state;
  set_up_edge(rig);
  gn_light_desc *sun = &rig->shot.lights->desc;
  assert_true(edge_width(rig_draw(rig)) == 0);
  sun->filter = GN_FILTER_AUTO;
  assert_near(edge_width(rig_draw(rig)), 1.6, 0.6);
  sun->filter = GN_FILTER_PCF;
  for (int width = 6; width <= 48; width *= 2) {
    sun->filter_width = (float)width;
    assert_near(edge_width(rig_draw(rig)) / width, 1, 0.25);
  }
}

// Where one caster's edge lies over another, a bound from moments lets light through.
TEST(evsm_blurs_an_edge_and_bleeds_little_under_a_second_caster) {
  rig *rig = *state;
  set_up_edge(rig);
  rig->shot.lights->desc.filter = GN_FILTER_EVSM;
  assert_near(edge_width(rig_draw(rig)), 6, 2.5);
  rig_restart(rig);
  rig_add(rig, shape_box(), VEC3(0, 6, 0), VEC3(30, 0.1, 30));
  const image *mask = rig_draw(rig);
  for (size_t i = 0; i < image_area(mask); i++) assert_at_most(mask->pixels[i], 8);
}

TEST(a_small_budget_is_kept_and_stays_crisp) {
  rig *rig = *state;
  set_up_edge(rig);
  rig->shot.width *= 4;
  rig->shot.height *= 4;
  rig->shot.lights->desc.texel_budget = 400 * 400;
  rig->shot.lights->desc.filter = GN_FILTER_AUTO;
  assert_at_most(edge_width(rig_draw(rig)), 2.5);
  assert_at_most((double)rig_stats(rig).texels, 400 * 400);
}

TEST(only_what_can_shade_a_visible_pixel_is_drawn_and_in_batches) {
  rig *rig = *state;
  rig_add_floor(rig, 400);
  int ball = model_add_shape(&rig->model, shape_sphere(16), glms_vec3_one());
  for (int x = -50; x < 50; x++)
    for (int z = -50; z < 50; z++)
      model_place(&rig->model, ball, VEC3(2 * x, 0.5, 2 * z), VEC3(1, 1, 1), 0);
  rig_look(rig, VEC3(0, 12, 3), VEC3(0, 0, 0));
  assert_at_most(rig_error(rig, rig_draw(rig), 0).mean, 1);
  gn_stats stats = rig_stats(rig);
  assert_at_most((double)stats.triangles, 0.03 * (double)model_count_triangles(&rig->model));
  assert_at_most((double)stats.draws, 2);
}

TEST(a_large_mesh_is_culled_by_its_clusters) {
  rig *rig = *state;
  rig_add(rig, shape_sphere(256), VEC3(0, -50, 0), VEC3(100, 100, 100));
  rig_look(rig, VEC3(0, 8, 1), VEC3(0, 0, 0));
  assert_at_most(rig_error(rig, rig_draw(rig), 0).mean, 0.01);
  assert_at_most((double)rig_stats(rig).triangles,
                 0.2 * (double)model_count_triangles(&rig->model));
}

TEST(a_sun_at_1080p_takes_under_100_mb) {
  rig *rig = *state;
  rig_add_yard(rig);
  rig->shot.width = 1920;
  rig->shot.height = 1080;
  rig_draw(rig);
  assert_at_most((double)renderer_shadow_bytes(&rig->renderer), 100e6);
}

TEST(with_its_cache_a_sun_takes_under_220_mb_whatever_its_filter) {
  rig *rig = *state;
  rig_add_yard(rig);
  rig->shot.width = 1920;
  rig->shot.height = 1080;
  rig->shot.lights->desc.angle_degrees = 1;
  rig->style.wait_for_gpu = false;
  for (gn_filter filter = GN_FILTER_PCSS; filter <= GN_FILTER_EVSM; filter++) {
    rig_restart(rig);
    rig->shot.lights->desc.filter = filter;
    for (int frame = 0; frame < 3; frame++) {
      rig_draw(rig);
      rig_move(rig, 3, VEC3(0.01, 0, 0));
    }
    assert_at_most((double)renderer_shadow_bytes(&rig->renderer), 220e6);
  }
}

TEST(only_what_changed_is_drawn_again) {
  rig *rig = *state;
  rig_add_yard(rig);
  rig_draw(rig);
  double everything = (double)rig_stats(rig).triangles;
  rig_draw(rig);
  assert_int_equal(rig_stats(rig).triangles, 0);
  int floor = 0, box = 3;
  for (int frame = 0; frame < 3; frame++) {
    // The camera does not see this, so the fit stays as it is.
    mat4s place = glms_translate_make(VEC3(frame, 2, 0));
    gn_caster_move(rig->renderer.shadows.gn, rig->renderer.shadows.casters[box], *place.raw);
    rig_draw(rig);
  }
  assert_at_least((double)rig_stats(rig).triangles, 12);
  assert_at_most((double)rig_stats(rig).triangles, 0.05 * everything);
  rig_move(rig, floor, VEC3(0.5, 0, 0));
  rig_draw(rig);
  assert_at_least((double)rig_stats(rig).triangles, 0.5 * everything);
}

// The second light is made anew for each frame, and so has no cache.
TEST(a_cached_frame_equals_a_fresh_one) {
  rig *rig = *state;
  rig_add_yard(rig);
  srand48(9);
  for (int frame = 0; frame < 90; frame++) {
    if (frame == 45) rig_point(rig, VEC3(0, 5, 0));
    if (frame == 70) rig->shot.lights->desc.technique = GN_TECHNIQUE_EXACT;
    arrsetlen(rig->shot.lights, 1);
    rig_draw(rig);
    shadows *shadows = &rig->renderer.shadows;
    gn_caster caster = shadows->casters[frame < 8 || frame > 50 ? (int)between(1, 12) : 2];
    mat4s place = glms_translate_make(VEC3(between(-4, 4), 2, between(-4, 4)));
    if (frame % 5 == 4)
      gn_caster_enable(shadows->gn, caster, frame % 10 == 9);
    else
      gn_caster_move(shadows->gn, caster, *place.raw);
    light twin = *rig->shot.lights;
    arrput(rig->shot.lights, twin);
    const image *cached = rig_draw(rig);
    assert_at_most(mean_difference(cached, rig_mask(rig, 1)), 0.002);
  }
}

TEST(a_walking_camera_mostly_keeps_its_maps) {
  rig *rig = *state;
  rig_add_yard(rig);
  rig->style.wait_for_gpu = false;
  int kept = 0;
  for (int frame = 0; frame < 40; frame++) {
    rig_look(rig, VEC3(5, 6, 9 - 0.02 * frame), VEC3(0.03 * frame, 0, 0));
    assert_at_most(rig_error(rig, rig_draw(rig), 0).mean, frame ? 0.5 : 1.5);
    kept += (double)rig_stats(rig).triangles < 0.5 * (double)model_count_triangles(&rig->model);
  }
  assert_at_least(kept, 24);
}

TEST(many_lamps_share_the_pool_and_those_out_of_sight_cost_nothing) {
  rig *rig = *state;
  rig_add_yard(rig);
  rig->shot.width *= 2;
  rig->shot.height *= 2;
  rig_point(rig, VEC3(0, 2, 40))->range = 5;
  assert_true(rig_value_at(rig, rig_draw(rig), VEC3(0, 0, 0)) == 0);
  assert_int_equal(rig_stats(rig).cascades, 0);
  for (int i = 1; i < 64; i++) {
    light lamp = *rig->shot.lights;
    lamp.desc.type = i % 2 ? GN_LIGHT_POINT : GN_LIGHT_SPOT;
    lamp.desc.cone_degrees = 110;
    light_aim(&lamp, (place){{4 * cos(i), 2.8, 4 * sin(i)}}, VEC3(0, -1, 0));
    arrput(rig->shot.lights, lamp);
  }
  rig_draw(rig);
  assert_at_least(rig_stats(rig).pool_share, 1);
  assert_at_most((double)renderer_shadow_bytes(&rig->renderer), 100e6);
  for (int i = 1; i < 64; i += 9) assert_at_most(rig_error(rig, rig_mask(rig, i), i).mean, 0.5);
  rig_restart(rig);
  rig->style.view.pool_texels = 1024 * 1024;
  rig_draw(rig);
  assert_at_most(rig_stats(rig).pool_share, 0.9);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(filters_give_edges_of_their_width),
      RIG_TEST(evsm_blurs_an_edge_and_bleeds_little_under_a_second_caster),
      RIG_TEST(a_small_budget_is_kept_and_stays_crisp),
      RIG_TEST(only_what_can_shade_a_visible_pixel_is_drawn_and_in_batches),
      RIG_TEST(a_large_mesh_is_culled_by_its_clusters),
      RIG_TEST(a_sun_at_1080p_takes_under_100_mb),
      RIG_TEST(with_its_cache_a_sun_takes_under_220_mb_whatever_its_filter),
      RIG_TEST(only_what_changed_is_drawn_again),
      RIG_TEST(a_cached_frame_equals_a_fresh_one),
      RIG_TEST(a_walking_camera_mostly_keeps_its_maps),
      RIG_TEST(many_lamps_share_the_pool_and_those_out_of_sight_cost_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
