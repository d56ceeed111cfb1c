// What a light has whichever technique draws it: its group, its strength, its statistics and its
// debug views.
#include <string.h>

#include "common/memory.h"
#include "common/messages.h"
#include "support/rig.h"

// Returns false past the last way that this GL has. The lookup comes last.
static bool take_way(rig *rig, int way) {
  const gn_technique ways[] = {GN_TECHNIQUE_MAP,    GN_TECHNIQUE_EXACT,   GN_TECHNIQUE_VOLUME,
                               GN_TECHNIQUE_PLANAR, GN_TECHNIQUE_VIRTUAL, GN_TECHNIQUE_MAP};
  if (way == COUNT_OF(ways)) return false;
  rig_restart(rig);
  rig_use(rig, shadows_can_draw(&rig->headless.gl, ways[way]) ? ways[way] : GN_TECHNIQUE_MAP);
  rig->style.uses_lookup = way == COUNT_OF(ways) - 1;
  return true;
}

#define UNDER_BOX VEC3(0, 0, 0)

static void set_up_box(rig *rig) {
  rig_add_floor(rig, 20);
  rig_add(rig, shape_box(), VEC3(0, 3, 0), VEC3(2, 1, 2));
  rig_sun(rig, VEC3(0, -1, 0));
}

static gn_light_desc *add_twin(rig *rig) {
  light twin = *rig->shot.lights;
  arrput(rig->shot.lights, twin);
  return &arrlast(rig->shot.lights).desc;
}

TEST(a_caster_can_ignore_a_group_of_lights) {
  rig *rig = *state;
  set_up_box(rig);
  add_twin(rig)->group = 31;
  for (int way = 0; take_way(rig, way); way++) {
    rig_draw(rig);
    const shadows *shadows = &rig->renderer.shadows;
    for (int ignored = 0; ignored < 2; ignored++) {
      gn_caster_ignore(shadows->gn, shadows->casters[1], ignored ? 1U << 31 : 1U);
      assert_true(rig_value_at(rig, rig_draw(rig), UNDER_BOX) == (ignored == 0));
      assert_true(rig_value_at(rig, rig_mask(rig, 1), UNDER_BOX) == (ignored == 1));
    }
  }
}

TEST(a_shadow_can_let_some_light_through_but_not_past_the_cone) {
  rig *rig = *state;
  set_up_box(rig);
  rig_spot(rig, VEC3(0, 9, 0), VEC3(0, -1, 0), 40)->shadow_transparency = 0.3F;
  for (int way = 0; take_way(rig, way); way++) {
    const image *mask = rig_draw(rig);
    assert_near(rig_value_at(rig, mask, UNDER_BOX), 0.3, 0.005);
    assert_true(rig_value_at(rig, mask, VEC3(2.5, 0, 0)) == 1);
    assert_true(rig_value_at(rig, mask, VEC3(4, 0, 0)) == 0);
  }
}

static gn_stats stats_of(const rig *rig, int light) {
  const shadows *shadows = &rig->renderer.shadows;
  gn_stats stats = GN_DESC(gn_stats);
  assert_int_equal(gn_view_query(shadows->gn, shadows->view, shadows->lights[light], &stats),
                   GN_OK);
  return stats;
}

TEST(each_light_has_its_own_statistics_and_the_frame_their_sum) {
  rig *rig = *state;
  rig_add_yard(rig);
  add_twin(rig);
  rig->style.view.times_passes = true;
  rig_draw(rig);
  rig->shot.lights[1].desc.direction[0] = -0.2;
  rig_draw(rig);
  gn_stats still = stats_of(rig, 0), moved = stats_of(rig, 1), frame = rig_stats(rig);
  assert_true(still.triangles == 0 && still.cascades > 0 && still.kept_cascades == still.cascades);
  assert_true(moved.triangles > 0 && moved.kept_cascades == 0);
  assert_int_equal(frame.triangles, moved.triangles);
  assert_int_equal(frame.texels, still.texels + moved.texels);
  assert_true(still.gpu_bytes >= sizeof(float) * still.texels);
  assert_true(frame.gpu_bytes > still.gpu_bytes + moved.gpu_bytes);
  bool has_timers = !rig->headless.gl.is_es;
  assert_true((moved.casters_ms > 0 && moved.masks_ms > 0 && frame.survey_ms > 0) == has_timers);
}

// The share of the picture that the debug view changes.
static double share_shown(rig *rig, gn_debug what) {
  rig->shot.debug = 0;
  const image *plain = rig_picture(rig);
  rig->shot.debug = what;
  const image *shown = rig_picture(rig);
  double changed = 0;
  for (size_t i = 0; i < image_area(plain); i++)
    changed += memcmp(plain->pixels + 4 * i, shown->pixels + 4 * i, 3) != 0;
  return changed / (double)image_area(plain);
}

TEST(debug_views_show_what_the_technique_has) {
  rig *rig = *state;
  rig_add_yard(rig);
  rig_look(rig, VEC3(1, 12, 4), VEC3(0, 0, 0));
  assert_at_least(share_shown(rig, GN_DEBUG_CASCADES), 0.95);
  assert_at_least(share_shown(rig, GN_DEBUG_ATLAS), 0.2);
  assert_true(share_shown(rig, GN_DEBUG_PAGES) == 0);
  assert_true(share_shown(rig, GN_DEBUG_PENUMBRA) == 0);
  rig_use(rig, GN_TECHNIQUE_VIRTUAL);
  assert_at_least(share_shown(rig, GN_DEBUG_PAGES), 0.7);
}

TEST(the_wide_filter_runs_only_near_penumbras) {
  rig *rig = *state;
  set_up_box(rig);
  rig->shot.lights->desc.filter = GN_FILTER_PCSS;
  rig->shot.lights->desc.angle_degrees = 4;
  double share = share_shown(rig, GN_DEBUG_PENUMBRA), grey = 0;
  const image *truth = rig_reference(rig, 0);
  for (size_t i = 0; i < image_area(truth); i++) grey += truth->pixels[i] % 255 != 0;
  assert_at_least(share, grey / (double)image_area(truth));
  assert_at_most(share, 0.15);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(a_caster_can_ignore_a_group_of_lights),
      RIG_TEST(a_shadow_can_let_some_light_through_but_not_past_the_cone),
      RIG_TEST(each_light_has_its_own_statistics_and_the_frame_their_sum),
      RIG_TEST(debug_views_show_what_the_technique_has),
      RIG_TEST(the_wide_filter_runs_only_near_penumbras),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
