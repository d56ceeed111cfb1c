// The built-in scene `crowd`, in motion. With GNOMON_TEST_THOROUGH it is whole, and else smaller.
#include "load/crowd.h"
#include "crowd/gl_tap.h"
#include "crowd/walk.h"
#include "load/posing.h"
#include "support/rig.h"

enum { WARM_UP_FRAMES = 4, MAX_CALLS = 3000 };

static const double MAX_ERROR = 1, MAX_SOFT_MAP_ERROR = 2, MAX_BLOTS = 0.2;  // Percent.

static void open_crowd(rig *rig, int walkers) {
  rig_restart(rig);
  model_destroy(&rig->model);
  rig->style = walk_build(walkers, &rig->model, &rig->shot);
  assert_true(renderer_create(&rig->headless.gl, &rig->model, rig->style, &rig->renderer));
}

static crowd_cost draw(rig *rig, int frame, bool draws_surfaces) {
  crowd_cost cost;
  assert_true(walk_draw(&rig->renderer, &rig->model, &rig->shot, frame, draws_surfaces, &cost));
  return cost;
}

static void pose_at(model *model, double seconds) {
  changes changes = model_pose(model, 0, seconds);
  changes_destroy(&changes);
}

static place toe_of(const model *model, const instance *walker) {
  const mesh *mesh = &model->meshes[walker->mesh];
  size_t lowest = 0;
  while (mesh->vertices[lowest].position.y > 0) lowest++;
  return pose_apply(&walker->pose,
                    place_plus((place){{0}}, instance_vertex(model, walker, lowest).position));
}

TEST(the_walkers_share_meshes_keep_to_the_ground_and_loop) {
  model model = {0};
  build_crowd(&model, CROWD_WALKERS);
  assert_int_equal(arrlen(model.animation.deformers), 200);
  assert_int_equal(arrlen(model.lights), 17);
  assert_at_most((double)arrlen(model.meshes), 30);
  place starts[CROWD_WALKERS];
  const instance *walkers = &arrlast(model.instances) - (CROWD_WALKERS - 1);
  for (int i = 0; i < CROWD_WALKERS; i++) {
    assert_near((double)arrlen(model.meshes[walkers[i].mesh].indices) / 3, 3000, 100);
    starts[i] = toe_of(&model, &walkers[i]);
    assert_near(starts[i].at[1], 0.12, 0.15);
  }
  for (int loops = 0; loops < 2; loops++) {
    pose_at(&model, loops ? model_clip_seconds(&model, 0) - 1e-3 : 2);
    for (int i = 0; i < CROWD_WALKERS; i++)
      assert_near(glms_vec3_norm(offset_from(starts[i], toe_of(&model, &walkers[i]))),
                  loops ? 0 : 2.7, loops ? 0.01 : 1.5);
  }
  model_destroy(&model);
}

// The casters' draws are counted and not made, and the host draws only once.
static long count_calls(rig *rig, int walkers) {
  open_crowd(rig, walkers);
  rig->renderer.gl.get_proc = gl_tap_open(rig->headless.gl.get_proc, true);
  long most = 0;
  for (int frame = 0; frame < WARM_UP_FRAMES + 2; frame++) {
    long calls = draw(rig, frame, !frame).gl_calls;
    if (frame >= WARM_UP_FRAMES && calls > most) most = calls;
  }
  print_message("%d walkers: %ld calls\n", walkers, most);
  assert_at_least((double)rig_stats(rig).triangles, 3000.0 * walkers);
  assert_at_most((double)most, MAX_CALLS);
  return most;
}

// An upload takes from one to three calls, by where in a texture's row it ends. ES 3.0 draws each
// map alone, and a thin crowd leaves some empty, so there only the bound holds.
TEST(ten_times_the_walkers_take_no_more_calls) {
  rig *rig = *state;
  if (is_traced_on_cpu()) skip();
  rig->shot.width = is_thorough() ? 1280 : 160;
  rig->shot.height = is_thorough() ? 720 : 90;
  int walkers = is_thorough() ? CROWD_WALKERS : CROWD_WALKERS / 10;
  long few = count_calls(rig, walkers), many = count_calls(rig, 10 * walkers);
  if (!rig->headless.gl.is_es) assert_at_most((double)many, (double)few + 2);
}

// The small crowd has the sun and the nearest lamps, of which the last has only maps on GL.
static void open_to_judge(rig *rig) {
  rig->shot.width = is_thorough() ? 480 : 256;
  rig->shot.height = is_thorough() ? 270 : 144;
  open_crowd(rig, is_thorough() ? CROWD_WALKERS : CROWD_WALKERS / 10);
  if (is_thorough()) return;
  arrsetlen(rig->shot.lights, 5);
  rig_look(rig, VEC3(6, 5, 28), VEC3(0, 0, 18));
}

static void judge_lights(rig *rig) {
  for (int i = 0; i < arrlen(rig->shot.lights); i++) {
    double error = rig_error(rig, rig_mask(rig, i), i).mean,
           blots = rig_blots(rig, rig_mask(rig, i), i);
    print_message("light %d: %.3f%% error, %.3f%% blots\n", i, error, blots);
    assert_at_most(error, i || is_traced_on_cpu() ? MAX_ERROR : MAX_SOFT_MAP_ERROR);
    assert_at_most(blots, MAX_BLOTS);
  }
}

TEST(the_masks_hold_in_motion) {
  rig *rig = *state;
  open_to_judge(rig);
  for (int frame = 0; frame <= WARM_UP_FRAMES; frame++) draw(rig, frame, true);
  judge_lights(rig);

  // Shadows that were a moment late would not pass.
  pose_at(&rig->model, 0.3);
  assert_at_least(rig_blots(rig, rig_mask(rig, 0), 0), 3 * MAX_BLOTS);
}

// On GL the library would give posed casters maps.
TEST(exact_shadows_stay_exact_and_other_techniques_can_follow) {
  rig *rig = *state;
  open_crowd(rig, CROWD_WALKERS / 10);
  rig_look(rig, VEC3(6, 5, 28), VEC3(0, 0, 18));
  rig_sun(rig, VEC3(0.2, -0.6, -0.8));
  for (int step = 0; step < 4; step++) {
    bool is_exact = step == 1 || step == 2;
    rig_use(rig, is_exact ? GN_TECHNIQUE_EXACT : GN_TECHNIQUE_VOLUME);
    draw(rig, 30 * step, true);
    assert_at_most(rig_error(rig, rig_mask(rig, 0), 0).mean, is_traced_on_cpu() ? 0.15 : 0.05);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_walkers_share_meshes_keep_to_the_ground_and_loop),
      RIG_TEST(ten_times_the_walkers_take_no_more_calls),
      RIG_TEST(the_masks_hold_in_motion),
      RIG_TEST(exact_shadows_stay_exact_and_other_techniques_can_follow),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
