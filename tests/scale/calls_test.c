// What a frame asks of GL. Usage: calls_test PATH-TO-yard.glb
#include "common/memory.h"
#include "common/messages.h"
#include "crowd/gl_tap.h"
#include "load/load.h"
#include "support/bare_host.h"

enum { WARM_UP_FRAMES = 5, COUNTED_FRAMES = 10 };

static const char *yard_path;

static void light_eight_lamps(rig *rig) {
  rig_point(rig, VEC3(0, 0, 0))->range = 8;
  light lamp = arrpop(rig->shot.lights);
  for (int i = 0; i < 9; i++) {
    div_t cell = div(i, 3);
    light_aim(&lamp, (place){{4 * cell.rem - 4, 3, 4 * cell.quot - 4}}, VEC3(0, 0, 0));
    if (i != 4) arrput(rig->shot.lights, lamp);
  }
}

static void open_yard(rig *rig, bool has_lamps, gn_technique technique) {
  assert_true(model_load(yard_path, &rig->model));
  rig->headless.gl.get_proc = gl_tap_open(rig->headless.gl.get_proc, false);
  rig->shot.width = 640;
  rig->shot.height = 360;
  if (has_lamps) light_eight_lamps(rig);
  rig_use(rig, technique);
  rig_be_plain(rig);
}

// Every frame of a walk keeps to the bounds, which are twice as high below GL 4.3.
static void check_walk(rig *rig, gl_tally most) {
  double slack = rig->headless.gl.cap == GN_GL_BEST ? 1 : 2;
  for (int frame = -WARM_UP_FRAMES; frame < COUNTED_FRAMES; frame++) {
    gl_tally before = gl_tap_read();
    rig_look(rig, VEC3(9 - 0.03 * frame, 5, 12 - 0.03 * frame), VEC3(0.05 * frame, 0, 0));
    rig_draw(rig);
    if (frame < 0) continue;
    gl_tally after = gl_tap_read();
    assert_at_least((double)(after.runs - before.runs), 3);
    assert_at_most((double)(after.calls - before.calls), slack * (double)most.calls);
    assert_at_most((double)(after.runs - before.runs), slack * (double)most.runs);
    assert_at_most((double)(after.framebuffer_binds - before.framebuffer_binds),
                   slack * (double)most.framebuffer_binds);
    if (frame == COUNTED_FRAMES - 1)
      print_message("%ld calls, %ld draws, %ld binds\n", after.calls - before.calls,
                    after.runs - before.runs, after.framebuffer_binds - before.framebuffer_binds);
  }
}

TEST(a_sun_with_maps) {
  open_yard(*state, false, GN_TECHNIQUE_MAP);
  check_walk(*state, (gl_tally){600, 20, 12});
}

TEST(a_sun_with_rays) {
  open_yard(*state, false, GN_TECHNIQUE_EXACT);
  check_walk(*state, (gl_tally){700, 25, 16});
}

TEST(eight_lamps_with_maps) {
  open_yard(*state, true, GN_TECHNIQUE_MAP);
  check_walk(*state, (gl_tally){1500, 80, 24});
}

TEST(eight_lamps_with_rays) {
  open_yard(*state, true, GN_TECHNIQUE_EXACT);
  check_walk(*state, (gl_tally){1800, 100, 32});
}

TEST(a_still_scene_draws_no_caster_again) {
  rig *rig = *state;
  open_yard(rig, true, GN_TECHNIQUE_MAP);
  for (int frame = 0; frame < WARM_UP_FRAMES; frame++) rig_draw(rig);
  assert_at_least(rig_stats(rig).cascades, 8);
  assert_int_equal(rig_stats(rig).triangles + rig_stats(rig).surface_triangles, 0);
}

TEST(a_steady_frame_asks_nothing_if_state_is_not_restored) {
  rig *rig = *state;
  bare_host host;
  bare_open(&host, rig);
  host.skips_state_restore = true;
  gn_context *gn = bare_context(&host, gl_tap_open(rig->headless.gl.get_proc, false));
  bare_fill(gn);
  gn_view view = gn_view_create(gn, NULL);
  gn_frame_desc frame = bare_frame(&host);
  long queries = 0;
  for (int i = -WARM_UP_FRAMES; i < COUNTED_FRAMES; i++) {
    if (!i) queries = gl_tap_read().queries;
    host.view_from_world[12] += 0.01F;
    assert_int_equal(gn_render(gn, view, &frame), GN_OK);
    glFinish();
  }
  assert_at_least((double)queries, 1);
  assert_int_equal(gl_tap_read().queries, queries);
  gn_destroy(gn);
}

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  yard_path = argv[1];
  const struct CMUnitTest tests[] = {
      RIG_TEST(a_sun_with_maps),
      RIG_TEST(a_sun_with_rays),
      RIG_TEST(eight_lamps_with_maps),
      RIG_TEST(eight_lamps_with_rays),
      RIG_TEST(a_still_scene_draws_no_caster_again),
      RIG_TEST(a_steady_frame_asks_nothing_if_state_is_not_restored),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
