// Casters that are cut by section planes, and those that only the host can draw.
#include <string.h>

#include "common/memory.h"
#include "common/messages.h"
#include "support/studio.h"

static void cut(studio *s, const double (*planes)[4], int count) {
  s->scenery.plane_count = count;
  memcpy(s->scenery.planes, planes, (size_t)count * sizeof *planes);
  assert_int_equal(gn_cut_casters(s->gn, *planes, (uint32_t)count), GN_OK);
}

// Planes come, move and go under a view that keeps its maps. Volumes in the stencil are not cut.
TEST(section_planes_cut_the_casters) {
  studio *s = *state;
  const double planes[][4] = {{0, -1, 0, -2.3}, {2, 0, 0.4, -4.4}, {0, 0, -1, -4},
                              {0, 0, 1, -5},    {-1, 0, 0, -6},    {0.1, -1, 0.3, -1.7}};
  for (int i = 0; i < 2 * ROUTE_COUNT; i++) {
    s->film.keeps_depth_to_itself = i % 2;
    s->light_desc = scenery_light(i % 2 ? GN_LIGHT_POINT : GN_LIGHT_SUN);
    if (ROUTES[i / 2].way == BY_STENCIL || !studio_take(s, &ROUTES[i / 2])) continue;
    const int runs[][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 6}, {0, 0}};
    for (size_t k = 0; k < COUNT_OF(runs); k++) {
      cut(s, planes + runs[k][0], runs[k][1]);
      studio_check(s);
    }
  }
}

TEST(bad_section_planes_are_refused_and_change_nothing) {
  studio *s = *state;
  const double good[][4] = {{0, -1, 0, -2}}, seven[7][4] = {{0}};
  cut(s, good, 1);
  assert_int_equal(gn_cut_casters(s->gn, *seven, 7), GN_ERROR_TOO_LARGE);
  assert_int_equal(gn_cut_casters(s->gn, *seven, 1), GN_ERROR_BAD_VALUE);
  assert_int_equal(gn_cut_casters(s->gn, NULL, 1), GN_ERROR_NULL_ARGUMENT);
  assert_int_equal(gn_cut_casters(s->gn, (double[]){0, 1, 0, NAN}, 1), GN_ERROR_NOT_FINITE);
  studio_check(s);
}

// As a skinned mesh does, it moves without gnomon being told.
static void cast_floating_box(void *user, const gn_caster_pass *pass) {
  const studio *s = user;
  gn_caster_pass posed = *pass;
  mat4s m;
  memcpy(m.raw, pass->clip_from_mesh, sizeof m);
  m = glms_mat4_mul(m, s->scenery.world_from_box[FLOATING_BOX]);
  memcpy(posed.clip_from_mesh, m.raw, sizeof m);
  studio_cast_box(user, &posed);
}

static gn_caster hand_over_floating_box(studio *s, gn_draw_callback draw) {
  gn_caster_enable(s->gn, s->casters[FLOATING_BOX], false);
  return gn_caster_create(
      s->gn, &GN_DESC(gn_caster_desc, .draw = draw, .user = s, .bounds = {{-4, 2, -3}, {3, 3, 3}}));
}

static bool ignores_callbacks(const route *r) {
  return r->technique == GN_TECHNIQUE_VOLUME || r->technique == GN_TECHNIQUE_PLANAR;
}

TEST(a_draw_callback_casts_what_it_draws_in_each_frame) {
  studio *s = *state;
  hand_over_floating_box(s, cast_floating_box);
  for (const route *r = ROUTES; r < ROUTES + ROUTE_COUNT; r++) {
    if (ignores_callbacks(r) || !studio_take(s, r)) continue;
    route as_map = *r;
    as_map.error = fmax(r->error, ROUTES[MAP_ROUTE].error);
    s->route = &as_map;
    for (int i = 0; i < 9; i++) {
      s->light_desc = scenery_light((gn_light_type)(i / 3));
      s->film.keeps_depth_to_itself = i % 3 == 2;
      s->scenery.world_from_box[FLOATING_BOX].m30 = -2.0F + 1.3F * (float)(i % 3);
      studio_check(s);
    }
  }
}

TEST(a_technique_that_cannot_use_a_callback_says_so_once) {
  studio *s = *state;
  gn_caster caster = hand_over_floating_box(s, cast_floating_box);
  for (const route *r = &ROUTES[EXACT_ROUTE]; r->way == BY_MASK && studio_take(s, r); r++) {
    s->host.warnings = 0;
    studio_draw(s);
    for (int i = 0; i < 3; i++) assert_int_equal(studio_cast(s), GN_OK);
    gn_mask mask = GN_DESC(gn_mask);
    gn_view_mask(s->gn, s->view, s->light, &mask);
    assert_int_equal(s->host.warnings, ignores_callbacks(r));
    if (ignores_callbacks(r)) assert_int_equal(s->host.last_logged, GN_WARNING_CASTER_IGNORED);
    assert_int_equal(mask.technique, r->technique);
  }
  assert_int_equal(gn_caster_destroy(s->gn, caster), GN_OK);
  gn_caster_enable(s->gn, s->casters[FLOATING_BOX], true);
  studio_take(s, &ROUTES[EXACT_ROUTE]);
  studio_check(s);
}

// Its bounds must not stand in for it.
TEST(volumes_and_planar_shadows_leave_a_callback_out) {
  studio *s = *state;
  hand_over_floating_box(s, cast_floating_box);
  s->scenery.world_from_box[FLOATING_BOX].m31 = -50;
  for (const route *r = ROUTES; r < ROUTES + ROUTE_COUNT; r++)
    if (ignores_callbacks(r) && studio_take(s, r)) studio_check(s);
}

static struct calls {
  uint64_t count, light;
  uint64_t maps;  // A bit for each.
} calls;

static void count_call(void *user, const gn_caster_pass *pass) {
  assert_false(calls.maps >> pass->map & 1);
  assert_at_least(pass->width * pass->height, 100);
  calls = (struct calls){calls.count + 1, pass->light.id, calls.maps | (uint64_t)1 << pass->map};
  cast_floating_box(user, pass);
}

TEST(a_callback_is_told_its_light_and_map_and_is_counted) {
  studio *s = *state;
  hand_over_floating_box(s, count_call);
  calls = (struct calls){0};
  studio_check(s);
  gn_stats stats = GN_DESC(gn_stats);
  gn_view_query(s->gn, s->view, s->light, &stats);
  assert_at_least((double)calls.count, 1);
  assert_int_equal(stats.callbacks, calls.count);
  assert_int_equal(calls.light, s->light.id);
}

// The CPU's lights take the first channels, whatever their order.
TEST(lights_of_both_back_ends_each_get_a_callback_s_shadow) {
  studio *s = *state;
  hand_over_floating_box(s, cast_floating_box);
  if (!studio_take(s, &ROUTES[PLANAR_ROUTE + 1])) skip();
  studio_check(s);
  s->light = gn_light_create(s->gn, &s->light_desc);
  static const route WITH_MAPS = {"exact", BY_MASK, GN_TECHNIQUE_EXACT, 0.06};
  studio_take(s, &WITH_MAPS);
  studio_check(s);
}

// The views differ in their cameras and their sizes.
TEST(split_screens_draw_a_lamp_s_broad_maps_once) {
  studio *s = *state;
  hand_over_floating_box(s, cast_floating_box);
  s->light_desc = scenery_light(GN_LIGHT_POINT);
  s->light_desc.range = 12;
  gn_light_update(s->gn, s->light, &s->light_desc);
  gn_view views[2];
  for (int i = 0; i < 2; i++)
    views[i] = gn_view_create(s->gn, &GN_DESC(gn_view_desc, .broad_masks = true));
  for (int i = 0; i < 8; i++) {
    gn_stats stats = GN_DESC(gn_stats);
    s->optics.turn = (float)(i % 2 * 2) + 0.01F * (float)i;
    s->optics.width = i % 2 ? 100 : 160;
    studio_draw(s);
    assert_int_equal(gn_render(s->gn, views[i % 2], &s->frame), GN_OK);
    gn_view_query(s->gn, views[i % 2], s->light, &stats);
    if (i >= 2) assert_int_equal(stats.callbacks > 0, i % 2 == 0);
    if (i >= 2) assert_int_equal(stats.triangles, 0);
  }
}

TEST(a_callback_s_bounds_can_change) {
  studio *s = *state;
  gn_caster caster = hand_over_floating_box(s, count_call);
  assert_int_equal(
      gn_caster_set_bounds(s->gn, caster, (float[]){90, -9, 90}, (float[]){91, -8, 91}), GN_OK);
  calls = (struct calls){0};
  studio_draw(s);
  studio_cast(s);
  assert_int_equal(calls.count, 0);
  const float low[3] = {-4, 2, -3}, high[3] = {3, 3, 3};
  assert_int_equal(gn_caster_set_bounds(s->gn, caster, low, high), GN_OK);
  assert_int_equal(gn_caster_set_bounds(s->gn, caster, high, low), GN_ERROR_BAD_VALUE);
  assert_int_equal(gn_caster_set_bounds(s->gn, s->casters[0], low, high), GN_ERROR_BAD_VALUE);
  assert_int_equal(gn_caster_set_mesh(s->gn, caster, s->mesh), GN_ERROR_BAD_VALUE);
  studio_check(s);
}

static void meddle(void *user, const gn_caster_pass *pass) {
  studio *s = user;
  assert_int_equal(gn_caster_destroy(s->gn, s->casters[0]), GN_ERROR_IN_CALLBACK);
  assert_int_equal(gn_render(s->gn, s->view, &s->frame), GN_ERROR_IN_CALLBACK);
  assert_false(gn_view_create(s->gn, NULL).id);
  gn_destroy(s->gn);
  cast_floating_box(user, pass);
}

TEST(a_callback_that_calls_gnomon_is_refused) {
  studio *s = *state;
  hand_over_floating_box(s, meddle);
  studio_check(s);
  assert_at_least(s->host.errors, 4);
}

TEST(a_callback_needs_bounds_and_no_mesh) {
  studio *s = *state;
  gn_caster_desc desc = GN_DESC(gn_caster_desc, .draw = cast_floating_box);
  assert_false(gn_caster_create(s->gn, &desc).id);
  assert_int_equal(gn_last_error(s->gn), GN_ERROR_BAD_VALUE);
  desc.bounds[1][0] = NAN;
  assert_false(gn_caster_create(s->gn, &desc).id);
  assert_int_equal(gn_last_error(s->gn), GN_ERROR_NOT_FINITE);
  desc.bounds[1][0] = 1;
  desc.mesh = s->mesh;
  assert_false(gn_caster_create(s->gn, &desc).id);
  assert_int_equal(gn_last_error(s->gn), GN_ERROR_BAD_VALUE);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STUDIO_TEST(section_planes_cut_the_casters),
      STUDIO_TEST(bad_section_planes_are_refused_and_change_nothing),
      STUDIO_TEST(a_draw_callback_casts_what_it_draws_in_each_frame),
      STUDIO_TEST(a_technique_that_cannot_use_a_callback_says_so_once),
      STUDIO_TEST(volumes_and_planar_shadows_leave_a_callback_out),
      STUDIO_TEST(a_callback_is_told_its_light_and_map_and_is_counted),
      STUDIO_TEST(lights_of_both_back_ends_each_get_a_callback_s_shadow),
      STUDIO_TEST(split_screens_draw_a_lamp_s_broad_maps_once),
      STUDIO_TEST(a_callback_s_bounds_can_change),
      STUDIO_TEST(a_callback_that_calls_gnomon_is_refused),
      STUDIO_TEST(a_callback_needs_bounds_and_no_mesh),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
