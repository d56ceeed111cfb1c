// The built-in scene `crowd`, in motion. With GNOMON_TEST_THOROUGH it is whole, and else smaller.
#include "load/crowd.h"
#include "common/memory.h"
#include "crowd/gl_tap.h"
#include "crowd/walk.h"
#include "support/rig.h"

enum { WARM_UP_FRAMES = 4, MAX_CALLS = 3000 };

static void open_crowd(rig *rig, int walkers) {
  rig_restart(rig);
  model_destroy(&rig->model);
  rig->style = walk_build(walkers, &rig->model, &rig->shot);
  assert_true(renderer_create(&rig->headless.gl, &rig->model, rig->style, &rig->renderer));
}

static crowd_cost draw(rig *rig, int frame) {
  crowd_cost cost;
  assert_true(walk_draw(&rig->renderer, &rig->model, &rig->shot, frame, true, &cost));
  return cost;
}

TEST(probe) {
  rig *rig = *state;
  rig->shot.width = atoi(getenv("W"));
  rig->shot.height = rig->shot.width * 9 / 16;
  open_crowd(rig, atoi(getenv("N")));
  if (getenv("EXACT")) rig_use(rig, GN_TECHNIQUE_EXACT);
  for (int frame = 0; frame < 5; frame++) draw(rig, frame);
  for (int i = 0; i < 17; i += i < 4 ? 1 : 6) {
    mask_error e = rig_error(rig, rig_mask(rig, i), i);
    print_message("light %d technique %d: mean %.3f patches %.3f shaded %.1f blots %.3f\n", i,
                  rig->renderer.masks[i].technique, e.mean, e.patches, e.shaded,
                  rig_blots(rig, rig_mask(rig, i), i));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {RIG_TEST(probe)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
