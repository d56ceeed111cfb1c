// What must not grow with the scene. These count work; `./dev bench` times it.
#include "crowd/crowd.h"
#include "support/rig.h"

// Enough for the library to have heard back from the GPU, and to have made what movers need.
enum { WARM_UP_FRAMES = 4 };

static gn_technique last_technique(const rig *rig) {
  return rig->headless.gl.cap == GN_GL_BEST ? GN_TECHNIQUE_VIRTUAL : GN_TECHNIQUE_EXACT;
}

static crowd_cost warm_frame(const rig *rig, crowd_desc desc) {
  desc.width = 160;
  desc.height = 90;
  desc.skips_casters = true;
  crowd crowd;
  crowd_cost cost;
  bool drawn = crowd_open(&rig->headless.gl, desc, &crowd, &cost);
  for (int i = 0; drawn && i <= WARM_UP_FRAMES; i++) drawn = crowd_draw(&crowd, &cost);
  crowd_close(&crowd);
  assert_true(drawn);
  return cost;
}

// The slack is for uploads, which take from one to three calls by where in a row they end.
static void check_calls(const rig *rig, crowd_desc few) {
  crowd_desc many = few;
  many.casters *= 8;
  many.movers *= 8;
  long base = warm_frame(rig, few).gl_calls;
  assert_at_least((double)base, 50);
  assert_at_most((double)warm_frame(rig, many).gl_calls, (double)base + 4);
}

TEST(gl_calls_do_not_grow_with_the_casters) {
  for (gn_technique t = GN_TECHNIQUE_MAP; t <= last_technique(*state); t++) {
    check_calls(*state, (crowd_desc){t, .casters = 1000, .movers = 1000});
    check_calls(*state, (crowd_desc){t, .casters = 1000, .movers = 100});
  }
}

// Their clusters are culled one caster at a time, up to a limit.
TEST(nor_with_casters_of_many_triangles) {
  check_calls(*state, (crowd_desc){GN_TECHNIQUE_MAP, .casters = 1000, .movers = 1000, .sides = 64});
}

TEST(uploads_follow_what_moves_and_not_what_rests) {
  for (gn_technique t = GN_TECHNIQUE_MAP; t <= last_technique(*state); t++) {
    if (t == GN_TECHNIQUE_VOLUME || t == GN_TECHNIQUE_PLANAR) continue;  // They keep no picture.
    crowd_cost all = warm_frame(*state, (crowd_desc){t, .casters = 20000, .movers = 20000});
    crowd_cost few =
        warm_frame(*state, (crowd_desc){t, .casters = 20000, .movers = 200, .newcomers = 2});
    assert_at_least((double)few.uploaded_bytes, 200);
    assert_at_most((double)few.uploaded_bytes, (double)all.uploaded_bytes / 10);
  }
}

static void check_programs(rig *rig, gn_loader real, gn_light_desc *light, gn_technique technique) {
  light->technique = technique;
  rig->headless.gl.get_proc = gl_tap_open(real, false);
  for (int i = 0; i < 3; i++) rig_draw(rig);
  gl_tally tally = gl_tap_read();
  rig_restart(rig);
  assert_at_least(tally.programs, 1);
  assert_int_equal(tally.programs, tally.programs_used);
}

TEST(every_program_that_is_compiled_is_run) {
  rig *rig = *state;
  gn_loader real = rig->headless.gl.get_proc;
  rig->shot.width = 64;
  rig->shot.height = 40;
  rig->style.wait_for_gpu = false;
  rig_add_yard(rig);
  rig_cut_holes(rig);
  for (gn_technique t = GN_TECHNIQUE_MAP; t <= last_technique(rig); t++) {
    check_programs(rig, real, rig_sun(rig, VEC3(0.6, -0.8, 0.3)), t);
    check_programs(rig, real, rig_point(rig, VEC3(0, 4, 0)), t);
  }
}

TEST(even_where_nothing_is_thin_or_soft) {
  rig *rig = *state;
  for (gn_technique t = GN_TECHNIQUE_MAP; t <= last_technique(rig); t++) {
    warm_frame(rig, (crowd_desc){t, .casters = 4, .movers = 1});
    assert_int_equal(gl_tap_read().programs, gl_tap_read().programs_used);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(gl_calls_do_not_grow_with_the_casters),
      RIG_TEST(nor_with_casters_of_many_triangles),
      RIG_TEST(uploads_follow_what_moves_and_not_what_rests),
      RIG_TEST(every_program_that_is_compiled_is_run),
      RIG_TEST(even_where_nothing_is_thin_or_soft),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
