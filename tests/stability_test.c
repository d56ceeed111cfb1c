// With the scene at rest, edges hold still as the camera moves.
#include "common/messages.h"
#include "support/rig.h"

// An orthographic camera that steps by whole pixels sees the same points each time, so any change
// in the mask is the maps' own.
TEST(edges_hold_still_as_the_camera_pans) {
  enum { STEPS = 20 };
  rig *rig = *state;
  rig_add_yard(rig);
  rig->style.wait_for_gpu = false;
  rig->shot.camera.ortho = 12.5;
  rig->shot.lights->desc.texel_budget = 512 * 512;
  const image *before = NULL;
  int still_frames = 0;
  for (int step = -3; step < STEPS; step++) {
    rig_look(rig, VEC3(step / 16.0, 20, 0), VEC3(step / 16.0, 0, 0));
    const image *now = rig_draw(rig);
    int changed = 0;
    for (int i = 1; before && i < now->width * now->height; i++)
      changed += i % now->width && now->pixels[i - 1] != before->pixels[i];
    still_frames += step >= 0 && changed <= 4;
    before = now;
  }
  assert_at_least(still_frames, STEPS - 3);
}

enum { SIDE = 160, WARM_UP = 3, FRAMES = 12 };
typedef enum motion { WALKING, TURNING, ZOOMING, MOTION_COUNT } motion;

static void move_camera(rig *rig, place origin, motion motion, int frame) {
  double walked = motion == WALKING ? 0.03 * frame : 0;
  double turned = motion == TURNING ? 0.04 * frame : 0;
  rig->shot.camera.eye = place_plus(origin, VEC3(5 - walked, 6, 9 - walked));
  rig->shot.camera.target = place_plus(origin, VEC3(turned - walked, 0, -walked));
  rig->shot.camera.fov = motion == ZOOMING ? 50 - 0.2 * frame : 50;
}

// 1 or -1 if the four pixels about the point are all lit or all dark, and otherwise 0.
static int side_of_edge(const rig *rig, const image *mask, place point) {
  vec2s pixel = glms_vec2_subs(rig_pixel_of(rig, point), 0.5F);
  if (fminf(pixel.x, pixel.y) < 0 || pixel.x >= (float)mask->width - 1 ||
      pixel.y >= (float)mask->height - 1)
    return 0;
  const uint8_t *p = &mask->pixels[(int)pixel.y * mask->width + (int)pixel.x];
  int sum = p[0] + p[1] + p[mask->width] + p[mask->width + 1];
  return (sum == 4 * 255) - (sum == 0);
}

// The share of a grid of points on the ground that has changed sides.
static double update_sides(rig *rig, place origin, int sides[SIDE * SIDE]) {
  const image *mask = rig_draw(rig);
  double seen = 0, changed = 0;
  for (int i = 0; i < SIDE * SIDE; i++) {
    div_t cell = div(i, SIDE);
    vec3s point = VEC3(10.0 * cell.rem / SIDE - 5, 0, 10.0 * cell.quot / SIDE - 5);
    int side = side_of_edge(rig, mask, place_plus(origin, point));
    seen += side != 0;
    changed += side * sides[i] < 0;
    sides[i] = side;
  }
  assert_at_least(seen, SIDE * SIDE / 2.0);
  return changed / seen;
}

// The camera sees none of the casters, so nothing hides the ground.
static void add_canopy(rig *rig, place origin) {
  rig_add_floor(rig, 40);
  int ball = model_add_shape(&rig->model, shape_sphere(8), glms_vec3_one());
  srand48(4);
  for (int i = 0; i < 150; i++)
    model_place(&rig->model, ball, VEC3(between(-14, 0), 10, between(-11, 3)), VEC3(1, 1, 1), 0);
  FOR_EACH (instance, i, rig->model.instances)
    i->pose.origin = place_plus(origin, offset_from((place){{0}}, i->pose.origin));
}

// The budget makes texels several pixels wide, so that a map that slid would be seen.
static void check_every_motion(rig *rig, place origin) {
  add_canopy(rig, origin);
  rig->style.wait_for_gpu = false;
  rig->shot.lights->desc.texel_budget = 256 * 256;
  static int sides[SIDE * SIDE];
  for (int run = 0; run < 2 * MOTION_COUNT; run++) {
    if (run == MOTION_COUNT) rig_restart(rig);
    rig->style.uses_lookup = run >= MOTION_COUNT;
    int still_frames = 0;
    for (int frame = -WARM_UP; frame < FRAMES; frame++) {
      move_camera(rig, origin, (motion)(run % MOTION_COUNT), frame);
      double share = update_sides(rig, origin, sides);
      still_frames += share < 0.001 && frame >= 0;
    }
    assert_at_least(still_frames, 0.75 * FRAMES);
  }
}

TEST(edges_hold_still_as_the_camera_walks_turns_and_zooms) {
  check_every_motion(*state, (place){{0}});
}

TEST(and_do_so_far_from_the_origin) { check_every_motion(*state, (place){{500000, 0, 4000000}}); }

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(edges_hold_still_as_the_camera_pans),
      RIG_TEST(edges_hold_still_as_the_camera_walks_turns_and_zooms),
      RIG_TEST(and_do_so_far_from_the_origin),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
