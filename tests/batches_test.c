// Many small meshes cast as their instances would, in a few draws.
#include "common/memory.h"
#include "support/rig.h"

enum { THINGS = 600, KINDS = 4 };

static mesh shape_of(int kind) {
  return kind == 0 ? shape_box() : kind == 1 ? shape_square() : shape_cylinder(kind == 2 ? 5 : 24);
}

// Some are mirrored, and some are wires. The ball is too large to merge, and is partly out of view.
static void scatter(rig *rig, bool shares_meshes) {
  rig_restart(rig);
  model_destroy(&rig->model);
  rig->model = (model){0};
  rig_add_floor(rig, 30);
  rig_add(rig, shape_sphere(96), VEC3(-9, 2, -3), VEC3(8, 4, 8));
  int meshes[KINDS];
  srand48(9);
  for (int i = 0; i < THINGS; i++) {
    if (i < KINDS || !shares_meshes)
      meshes[i % KINDS] = model_add_shape(&rig->model, shape_of(i % KINDS), glms_vec3_one());
    double width = i % 5 ? 0.25 : 0.01;
    model_place(&rig->model, meshes[i % KINDS], VEC3(between(-6, 6), 0.6, between(-6, 6)),
                VEC3(i % 3 ? width : -width, 0.8, width), (float)i);
  }
}

TEST(their_shadows_are_the_same_and_their_draws_are_few) {
  const gn_technique techniques[] = {GN_TECHNIQUE_MAP, GN_TECHNIQUE_EXACT, GN_TECHNIQUE_PLANAR};
  rig *rig = *state;
  for (size_t i = 0; i < COUNT_OF(techniques); i++) {
    rig_use(rig, techniques[i]);
    scatter(rig, true);
    double error = rig_error(rig, rig_draw(rig), 0).mean;
    double draws = (double)rig_stats(rig).draws;
    scatter(rig, false);
    assert_at_most(rig_error(rig, rig_draw(rig), 0).mean, 1.1 * error + 0.005);
    assert_at_most((double)rig_stats(rig).draws, 4 * draws);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(their_shadows_are_the_same_and_their_draws_are_few),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
