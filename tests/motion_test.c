// Every frame of a view that does not wait is right, even when the GPU lags.
#include "common/messages.h"
#include "support/rig.h"

enum { LAG_FRAMES = 3, SETTLING_FRAMES = LAG_FRAMES + 2, MOST_FENCES = 4096 };

static struct late_gpu {
  int frame, fence_count;
  struct {
    GLsync sync;
    int frame;
  } fences[MOST_FENCES];
} late;

static GLsync fence(GLenum condition, GLbitfield flags) {
  assert_at_most(late.fence_count, MOST_FENCES - 1);
  late.fences[late.fence_count].frame = late.frame;
  return late.fences[late.fence_count++].sync = glFenceSync(condition, flags);
}

static GLenum poll_fence(GLsync sync, GLbitfield flags, GLuint64 timeout) {
  (void)flags, (void)timeout;
  int i = late.fence_count - 1;
  while (late.fences[i].sync != sync) i--;
  return late.frame - late.fences[i].frame <= LAG_FRAMES ? GL_TIMEOUT_EXPIRED : GL_ALREADY_SIGNALED;
}

static gn_proc lagging(const char *name) {
  if (!strcmp(name, "glFenceSync")) return (gn_proc)fence;
  return !strcmp(name, "glClientWaitSync") ? (gn_proc)poll_fence : eglGetProcAddress(name);
}

static int set_up(void **state) {
  int failed = rig_set_up(state);
  late.fence_count = 0;
  ((rig *)*state)->headless.gl.get_proc = lagging;
  return failed;
}

static const image *next_frame(rig *rig) {
  late.frame++;
  return rig_draw(rig);
}

static void settle(rig *rig) {
  for (int frame = 0; frame < SETTLING_FRAMES; frame++) next_frame(rig);
}

static void start(rig *rig, gn_technique technique) {
  rig->style.wait_for_gpu = false;
  rig->shot.lights->desc.technique = technique;
  settle(rig);
}

static void check_frame(rig *rig) {
  mask_error error = rig_error(rig, next_frame(rig), 0);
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

TEST(the_sky_is_lit_where_a_surface_out_of_range_has_been) {
  rig *rig = *state;
  rig_add_floor(rig, 4);
  int far_away = rig_add(rig, shape_box(), VEC3(-3, 5, 0), VEC3(1, 1, 1));
  rig_look(rig, VEC3(0, 3, 14), VEC3(0, 3, 0));
  rig_point(rig, VEC3(0, 1, 0))->range = 2;
  start(rig, GN_TECHNIQUE_MAP);
  assert_true(rig_value_at(rig, next_frame(rig), VEC3(-3, 5, 0)) == 0);
  rig_move(rig, far_away, VEC3(6, 0, 0));
  const image *after = next_frame(rig);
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
  const image *before = next_frame(rig);
  rig_move(rig, slider, VEC3(2.5, 0, 0));
  const image *after = next_frame(rig);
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
  assert_true(rig_value_at(rig, next_frame(rig), VEC3(-6, 0, -6)) == 0);
  settle(rig);
  rig->shot.lights->desc.shadow_transparency = 0.5F;
  const image *first = next_frame(rig);
  for (int frame = 0; frame < 6; frame++)
    assert_at_most(mean_difference(first, next_frame(rig)), 0.05);
}

TEST(each_of_several_lights_keeps_its_own_maps) {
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

static void check_blots(rig *rig, double most) {
  double blots = rig_blots(rig, next_frame(rig), 0);
  if (blots > most)
    fail_msg("Technique %d has %g%% of blots", rig->shot.lights->desc.technique, blots);
}

static void for_each_technique(rig *rig, void (*check)(struct rig *)) {
  for (gn_technique t = GN_TECHNIQUE_MAP; t <= GN_TECHNIQUE_VIRTUAL; t++) {
    if (t == GN_TECHNIQUE_PLANAR || !shadows_can_draw(&rig->headless.gl, t)) continue;
    rig_restart(rig);
    (void)(t % 2 ? rig_sun(rig, VEC3(0.6, -0.8, 0.3))
                 : rig_spot(rig, VEC3(-6, 9, -3), VEC3(0.6, -0.8, 0.3), 120));
    rig_use(rig, t);
    rig_be_plain(rig);
    check(rig);
  }
}

static void cut_to_a_close_up(rig *rig) {
  rig_look(rig, VEC3(40, 50, 70), VEC3(0, 0, 0));
  settle(rig);
  rig_look(rig, VEC3(1.5, 1, 6.5), VEC3(1, 0, 4.5));
  for (int frame = 0; frame < SETTLING_FRAMES; frame++) check_blots(rig, 0.3);
}

TEST(a_cut_from_a_wide_view_to_a_close_up_is_sharp_at_once) {
  rig_add_yard(*state);
  for_each_technique(*state, cut_to_a_close_up);
}

static void spin(rig *rig) {
  for (int frame = 0; frame < 8; frame++) {
    rig_look(rig, VEC3(0, 1.2, 0), VEC3(cos(0.8 * frame), 0.9, sin(0.8 * frame)));
    check_blots(rig, 0.3);
  }
}

TEST(a_camera_that_spins_low_over_a_large_floor_sees_no_flash) {
  rig *rig = *state;
  rig_add_yard(rig);
  rig_add(rig, shape_box(), VEC3(0, -0.6, 0), VEC3(3000, 1, 3000));
  for_each_technique(rig, spin);
}

// The mask between its pixels' centres.
static double sample_at(const rig *rig, const image *mask, place point) {
  vec2s at = glms_vec2_subs(rig_pixel_of(rig, point), 0.5F);
  const uint8_t *p = &mask->pixels[(int)at.y * mask->width + (int)at.x];
  float x = at.x - floorf(at.x), y = at.y - floorf(at.y);
  return glm_lerp(glm_lerp(p[0], p[1], x), glm_lerp(p[mask->width], p[mask->width + 1], x), y) /
         255;
}

// Points on the true edge of a slab's shadow, which the camera sees through the slab's place.
static void creep(rig *rig) {
  enum { POINTS = 200, FRAMES = 12 };
  if (rig->shot.lights->desc.technique == GN_TECHNIQUE_VOLUME) return;  // It has no anti-aliasing.
  rig_sun(rig, VEC3(0, -1, 0))->filter = GN_FILTER_AUTO;
  double before[POINTS] = {0}, jumps = 0;
  for (int frame = -SETTLING_FRAMES; frame < FRAMES; frame++) {
    rig_look(rig, VEC3(2 + 0.011 * frame, 4, 5 + 0.007 * frame), VEC3(0, 0, 0));
    const image *mask = next_frame(rig);
    for (int i = 0; i < POINTS; i++) {
      double now = sample_at(rig, mask, (place){{0, 0, 3.0 * i / POINTS - 1.5}});
      assert_near(now, 0.5, 0.4);
      jumps += frame >= 0 && fabs(now - before[i]) > 0.2;
      before[i] = now;
    }
  }
  assert_at_most(jumps / (POINTS * FRAMES), 0.02);
}

TEST(a_hard_edge_does_not_crawl_under_a_creeping_camera) {
  rig_add_floor(*state, 40);
  rig_add(*state, shape_box(), VEC3(-5, 12, 0), VEC3(10, 0.1, 20));
  for_each_technique(*state, creep);
}

// What has been kept may be fitted otherwise, so only the edges may differ.
static void compare_with_fresh(rig *rig) {
  srand48(3);
  for (int frame = 0; frame < 12; frame++) {
    rig_look(rig, VEC3(5, 6, 9 - 0.05 * frame), VEC3(0.1 * frame, 0, 0));
    next_frame(rig);
    rig_move(rig, 1 + frame % 4, VEC3(between(-0.3, 0.3), 0, between(-0.3, 0.3)));
  }
  const image *kept = next_frame(rig);
  rig_restart(rig);
  const image *fresh = next_frame(rig);
  int flipped = 0;
  for (size_t i = 0; i < image_area(kept); i++)
    flipped += abs(kept->pixels[i] - fresh->pixels[i]) > 200;
  assert_at_most(flipped, 10);
}

TEST(a_cached_frame_is_as_a_fresh_one) {
  rig_add_yard(*state);
  for_each_technique(*state, compare_with_fresh);
}

// Every page lists every sheet, which is more than a first list holds. They are too thin to cast.
TEST(a_burst_of_work_leaves_no_caster_out_of_the_pages) {
  rig *rig = *state;
  rig_use(rig, GN_TECHNIQUE_VIRTUAL);
  rig_add_floor(rig, 30);
  int sheet = model_add_shape(&rig->model, shape_square(), glms_vec3_one());
  for (int i = 0; i < 900; i++)
    model_place(&rig->model, sheet, VEC3(0, 20 + 0.01 * i, 0), VEC3(60, 1, 1e-5), 45);
  rig_add(rig, shape_box(), VEC3(0, 40, 0), VEC3(6, 0.1, 6));
  rig_sun(rig, VEC3(0, -1, 0));
  rig->style = (host_style){.view.page_pool_texels = 1024 * 1024};
  assert_at_most(rig_error(rig, next_frame(rig), 0).patches, 0.2);
  for (int i = 0; i < 3; i++) settle(rig);
  assert_at_least(rig_stats(rig).pages, 20);
  assert_at_most(rig_error(rig, next_frame(rig), 0).patches, 0.2);
}

int main(void) {
#define EACH(name) cmocka_unit_test_setup_teardown(name, set_up, rig_tear_down)
  const struct CMUnitTest tests[] = {
      EACH(a_map_follows_casters_that_move),
      EACH(a_virtual_map_follows_casters_that_move),
      EACH(exact_shadows_follow_casters_that_move),
      EACH(the_sky_is_lit_where_a_surface_out_of_range_has_been),
      EACH(a_surface_that_casts_nothing_is_answered_afresh_when_it_moves),
      EACH(a_light_that_changes_is_drawn_afresh),
      EACH(each_of_several_lights_keeps_its_own_maps),
      EACH(a_cut_from_a_wide_view_to_a_close_up_is_sharp_at_once),
      EACH(a_camera_that_spins_low_over_a_large_floor_sees_no_flash),
      EACH(a_hard_edge_does_not_crawl_under_a_creeping_camera),
      EACH(a_cached_frame_is_as_a_fresh_one),
      EACH(a_burst_of_work_leaves_no_caster_out_of_the_pages),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
