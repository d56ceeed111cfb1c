// Cascades cover what they must, for seeded random cameras, lights and depths. No GL.
#include "geometry/receiver_fit.h"
#include "geometry/regions.h"
#include "geometry/stable_fit.h"
#include "support/check.h"

enum { TILE = 16, COLUMNS = 20, ROWS = 12, ROUNDS = 60, POINTS = 400 };

static host heap = {gn_default_reallocate};
static cascade_plan plan;

static vec3 any_vector(double reach) {
  return (vec3){between(-reach, reach), between(-reach, reach), between(-reach, reach)};
}

static camera any_camera(bool orthographic) {
  vec3 z = vec3_unit(any_vector(1)), x = vec3_unit(vec3_cross(any_vector(1), z));
  mat4 world_from_view = {{vec4_from(x, 0), vec4_from(vec3_cross(z, x), 0), vec4_from(z, 0),
                           vec4_from(any_vector(1e6), 1)}};
  mat4 perspective = {{{1, 0, 0, 0}, {0, 1.6, 0, 0}, {0.1, 0, 0, -1}, {0, 0, 0.1, 0}}};
  mat4 parallel = mat4_scale_offset((vec3){0.1, 0.16, 0.01}, (vec3){0, 0, 1});
  camera_desc desc = {gn_mat4_inverse(&world_from_view),
                      orthographic ? parallel : perspective,
                      TILE * COLUMNS,
                      TILE * ROWS,
                      true,
                      true};
  camera camera;
  assert_true(gn_camera_init(&camera, &desc));
  return camera;
}

static light_space any_light(const camera *camera, int kind) {
  emitter light = {.is_sun = kind == 0,
                   .direction = vec3_unit(any_vector(1)),
                   .half_cone = PI,
                   .range = INFINITY};
  if (kind) light.position = vec3_add(camera->eye, any_vector(15));
  if (kind == 2) light.half_cone = between(0.3, 2.5);
  return gn_light_space(&light, camera->eye, 1);
}

// As shadowmap/fitted.glsl decides it.
static bool is_covered(vec3 point) {
  for (int i = 0; i < plan.count; i++) {
    const cascade *c = &plan.cascades[i];
    vec4 seen = mat4_apply_point(&c->map_from_eye, point);
    vec3 p = vec4_project(seen);
    double width = rect_width(c->atlas), height = rect_height(c->atlas);
    box inside = {{GUARD_TEXELS, GUARD_TEXELS, 0},
                  {width - GUARD_TEXELS, height - GUARD_TEXELS, 1}};
    if (seen.w <= 0 || !box_holds(inside, p)) continue;
    if (plan.cells[i].rows[(int)(p.y / height * CELLS)] >> (int)(p.x / width * CELLS) & 1)
      return true;
  }
  return false;
}

static void fill_tiles(tile *tiles) {
  for (int i = 0; i < COLUMNS * ROWS; i++) {
    float far = (float)exp(between(-7, -2)), near = far * (float)between(1.2, 4);
    tiles[i] = (tile){far, far * 1.1F, near, near * 1.1F};
  }
}

static void fit(const light_space *space, const camera *camera, const tile *tiles,
                fit_memory *memory) {
  static grouping scratch;
  receiver_list receivers = {0};
  assert_true(gn_receivers_add(&heap, &(tile_grid){tiles, COLUMNS, ROWS, TILE}, camera, camera,
                               &receivers));
  int side = (int)between(MIN_ATLAS_SIZE, 4096);
  fit_request request = {space, &receivers, 0.5, {7, 9, 7 + side, 9 + side}, camera->height};
  assert_true(gn_fit_to_receivers(&heap, &request, memory, &scratch, &plan));
  gn_free(&heap, receivers.items);
}

TEST(fitted_cascades_hold_every_pixel_that_the_light_reaches) {
  srand48(5);
  int reached = 0;
  for (int round = 0; round < ROUNDS; round++) {
    camera camera = any_camera(round % 4 == 3);
    light_space space = any_light(&camera, round % 3);
    tile tiles[COLUMNS * ROWS];
    fill_tiles(tiles);
    fit(&space, &camera, tiles, &(fit_memory){0});
    for (int i = 0; i < POINTS; i++) {
      int pixel[2] = {(int)between(0, camera.width), (int)between(0, camera.height)};
      tile t = tiles[pixel[1] / TILE * COLUMNS + pixel[0] / TILE];
      double reversed_z = i % 2 ? between(t.far_low, t.far_high) : between(t.near_low, t.near_high);
      vec3 point =
          vec4_project(camera_unproject(&camera, pixel[0] + 0.5, pixel[1] + 0.5, reversed_z));
      if (!gn_light_space_reaches(&space, point, 0)) continue;
      assert_true(is_covered(point));
      reached++;
    }
  }
  assert_at_least(reached, ROUNDS * POINTS / 2.0);
}

// As shadowmap/stable.glsl chooses. A point nearer a lamp than its window is lit, and needs only a
// place.
static bool is_in_a_window(const light_space *space, const stable_window *windows, int count,
                           vec3 point) {
  for (const stable_window *w = windows; w < windows + count; w++) {
    vec4 seen = mat4_apply_point(&space->faces[w->face].face_from_eye, point);
    vec3 place = vec4_project(seen);
    if (!space->emitter.is_sun) place.z = greater(place.z, w->window.low.z);
    bool holds = seen.w > 0 && box_holds(w->window, place);
    if (space->emitter.is_sun ? vec3_length(vec3_sub(point, w->served.center)) < w->served.radius
                              : holds)
      return holds;
  }
  return false;
}

TEST(stable_cascades_hold_every_point_of_the_frustum_among_the_casters) {
  srand48(6);
  int tried = 0;
  for (int round = 0; round < ROUNDS; round++) {
    camera camera = any_camera(round % 4 == 3);
    light_space space = any_light(&camera, round % 3);
    box casters = {{-60, -50, -70}, {between(1, 90), between(1, 90), between(1, 90)}};
    stable_window windows[MAX_STABLE_MAPS];
    int count = gn_fit_stably(&(stable_request){&space, &camera, casters, 0, INFINITY}, windows);
    for (int i = 0; i < POINTS; i++) {
      int pixel[2] = {(int)between(0, camera.width), (int)between(0, camera.height)};
      vec3 point = vec4_project(
          camera_unproject(&camera, pixel[0] + 0.5, pixel[1] + 0.5, exp(between(-7, 0))));
      if (!box_holds(casters, point) || !gn_light_space_reaches(&space, point, 0)) continue;
      assert_true(is_in_a_window(&space, windows, count, point));
      tried++;
    }
  }
  assert_at_least(tried, ROUNDS * POINTS / 4.0);
}

TEST(regions_never_overlap_and_waste_little) {
  enum { COUNT = 40, MOST = 16384 };
  rect regions[COUNT] = {0}, extent = {0};
  srand48(7);
  for (int turn = 0; turn < 10 * COUNT; turn++) {
    rect *own = &regions[turn < COUNT ? turn : (int)between(0, COUNT)];
    int side = (int)between(300, 1500);
    *own = (rect){0};
    *own = gn_find_region(regions, COUNT, extent, side, side, MOST);
    assert_int_equal(rect_width(*own), side);
    for (const rect *other = regions; other < regions + COUNT; other++)
      assert_true(other == own || rect_is_empty(rect_intersection(*own, *other)));
    extent = rect_union(extent, *own);
  }
  double used = 0;
  for (int i = 0; i < COUNT; i++) used += rect_area(regions[i]);
  assert_at_least(used / rect_area(extent), 0.45);
  assert_true(rect_is_empty(gn_find_region(regions, COUNT, extent, MOST, MOST, MOST)));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(fitted_cascades_hold_every_pixel_that_the_light_reaches),
      cmocka_unit_test(stable_cascades_hold_every_point_of_the_frustum_among_the_casters),
      cmocka_unit_test(regions_never_overlap_and_waste_little),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
