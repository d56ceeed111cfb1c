// Runs each example without a display, and checks its picture where geometry says what is there.
#include <stb_image.h>
#include <stdio.h>

#include "common/memory.h"
#include "common/messages.h"
#include "support/rig.h"

static const float TURN = 0.5F;  // Radians; the examples' fixed moment.

// Returns one colour channel of the example's picture.
static image run_example(const char *name, int channel) {
  char *path = text_of("%s.png", name), *command = text_of("'%s/%s' %s", EXAMPLES, name, path);
  assert_int_equal(system(command), 0);  // NOLINT(cert-env33-c): the build's own paths.
  image picture = {.channels = 1};
  stbi_set_flip_vertically_on_load(1);
  picture.pixels = stbi_load(path, &picture.width, &picture.height, NULL, 3);
  assert_non_null(picture.pixels);
  for (size_t i = 0; i < image_area(&picture); i++)
    picture.pixels[i] = picture.pixels[3 * i + (size_t)channel];
  free(command);
  free(path);
  return picture;
}

static rig camera_of_example(vec3s target) {
  rig rig = {.shot = {.width = 960, .height = 540, .camera = {.fov = 30, .near = 1, .far = 100}}};
  rig_look(&rig, VEC3(4, 5, 6), target);
  return rig;
}

// Where a point of the turning cube, at this height, falls on the plane y = 0.
static vec3s shadow_of(vec3s in_cube, float height, vec4s light) {
  vec3s point = glms_vec3_add(glms_vec3_rotate(in_cube, TURN, VEC3(0, 1, 0)), VEC3(0, height, 0));
  vec3s away = glms_vec3_sub(glms_vec3_scale(point, light.w), glms_vec3(light));
  return glms_vec3_muladds(away, -point.y / away.y, point);
}

TEST(minimal_shades_the_floor_under_its_box) {
  image picture = run_example("minimal", 2);
  rig rig = camera_of_example(VEC3(0, 0.5, 0));
  vec4s sun = {{-1, 2, -1, 0}};
  assert_near(rig_value_at(&rig, &picture, shadow_of(VEC3(0.45, 0.45, 0.45), 1.2F, sun)), 0.3,
              0.02);
  assert_near(rig_value_at(&rig, &picture, shadow_of(VEC3(0.55, 0.55, 0.55), 1.2F, sun)), 0.82,
              0.02);
  free(picture.pixels);
}

// The orange sun gives no blue, and the blue one no red.
TEST(forward_shades_the_floor_and_the_glass_from_each_sun) {
  image red = run_example("forward", 0), blue = run_example("forward", 2);
  rig rig = camera_of_example(VEC3(0, 0.8, 0));
  vec3s no_blue = shadow_of(VEC3(0, 0, 0), 1.7F, (vec4s){{2, 3, -1, 0}});
  assert_near(rig_value_at(&rig, &blue, no_blue), 0.25, 0.01);
  assert_near(rig_value_at(&rig, &red, no_blue), 0.25 + 0.8 * 2 / 3, 0.01);

  // The floor that is seen through the pane is lit at both of these.
  vec3s lit_glass = VEC3(1.7, 0.71, 0.4), shaded_glass = VEC3(0.4, 0.71, 0.45);
  assert_near(rig_value_at(&rig, &red, lit_glass) - rig_value_at(&rig, &red, shaded_glass),
              0.5 * 0.6 * 0.8 * 2 / 3, 0.01);
  free(red.pixels);
  free(blue.pixels);
}

// Where the sun puts the middle of the blade at the grass's far right corner.
static vec3s shadow_of_blade(float lean) {
  return glms_vec3_muladds(VEC3(1.6, -2, -1.2), 0.25F, VEC3(1.2 + 0.5 * lean, 0.5, -1.2));
}

TEST(grass_casts_its_blades_as_they_lean) {
  image picture = run_example("grass", 0);
  rig rig = camera_of_example(VEC3(0, 0.3, 0));
  assert_near(rig_value_at(&rig, &picture, shadow_of_blade(0.4F * sinf(2 * TURN))), 0.3, 0.02);
  assert_near(rig_value_at(&rig, &picture, shadow_of_blade(0.6F)), 0.75, 0.02);
  free(picture.pixels);
}

static const vec3s GAME_EYE = {{-1, 6, 17}}, GAME_TO_SUN = {{-0.6F, 0.42F, -1}};

// The sun comes between piers that are 3 wide, 7 high and 5 apart, from z = -10 to -9.
static bool is_in_sunbeam(vec3s point) {
  vec3s near = glms_vec3_muladds(GAME_TO_SUN, point.z + 9, point),
        far = glms_vec3_add(near, GAME_TO_SUN);
  float gap = 5 * floorf((near.x + 22.5F) / 5) - 22.5F;
  return far.y < 7 && far.x > gap && near.x < gap + 2;
}

// The linear light that reaches the eye from a point of this brightness.
static double through_fog(vec3s point, double light, double sky, double sun) {
  enum { STEPS = 1000 };
  double sunlit = 0, kept = exp(-0.015 * glms_vec3_distance(point, GAME_EYE));
  for (int i = 0; i < STEPS; i++)
    sunlit += is_in_sunbeam(glms_vec3_lerp(GAME_EYE, point, (float)i / STEPS));
  return kept * light + (1 - kept) * (sky + sun / 2 * sunlit / STEPS);
}

// The mean of a few pixels, for the fog is dithered.
static double light_at(const rig *rig, const image *picture, vec3s point, int radius) {
  vec2s pixel = rig_pixel_of(rig, place_plus((place){{0}}, point));
  double sum = 0;
  for (int y = -radius; y <= radius; y++)
    for (int x = -radius; x <= radius; x++)
      sum +=
          pow(picture->pixels[((int)pixel.y + y) * picture->width + (int)pixel.x + x] / 255.0, 2);
  return sum / pow(2 * radius + 1, 2);
}

// Where the nearest lamp puts the left shin of a walker in the outer ring.
static vec3s shadow_of_shin(int walker, float swing) {
  const vec3s LAMP = VEC3(-6, 3, 4);
  vec3s shin = glms_vec3_rotate(VEC3(0.11, -0.7, 0), swing, VEC3(1, 0, 0));
  float turn = 2 * GLM_PIf * (float)walker / 16 + 1.3F * TURN / 7;
  shin = glms_vec3_rotate(glms_vec3_add(shin, VEC3(-7, 0.85, 0)), turn, VEC3(0, 1, 0));
  vec3s away = glms_vec3_sub(shin, LAMP);
  return glms_vec3_muladds(away, -LAMP.y / away.y, LAMP);
}

TEST(the_game_has_sunbeams_in_its_fog_and_shadows_that_follow_the_joints) {
  image red = run_example("game", 0);
  rig rig = {.shot = {.width = 960, .height = 540, .camera = {.fov = 40, .near = 1, .far = 100}}};
  rig_look(&rig, GAME_EYE, VEC3(0, 1.5, 0));
  const double SKY = 0.06, SUN = 2, ALBEDO = 0.8;
  for (int i = 0; i < 12; i++) {
    vec3s on_pier = VEC3(5 * (i % 4) - 9, 3 + 1.5 * floor(i / 4.0), -9);
    assert_near(light_at(&rig, &red, on_pier, 3), through_fog(on_pier, ALBEDO * SKY, SKY, SUN),
                0.005);
  }
  enum { WALKER = 2 };  // No sunbeam falls near its feet.
  vec3s posed = shadow_of_shin(WALKER, 0.5F * sinf(5 * TURN + WALKER));
  assert_near(light_at(&rig, &red, posed, 1), through_fog(posed, ALBEDO * SKY, SKY, SUN), 0.005);
  assert_at_least(light_at(&rig, &red, shadow_of_shin(WALKER, 0), 1), 2 * SKY);
  free(red.pixels);
}

TEST(stencil_passes_leaves_out_each_light_in_its_own_shadow) {
  image red = run_example("stencil_passes", 0), blue = run_example("stencil_passes", 2);
  rig rig = camera_of_example(VEC3(0, 0.5, 0));
  vec3s no_white = shadow_of(VEC3(0.3, 0.4, 0), 1.2F, (vec4s){{-4, 7, -2, 1}});
  vec3s no_yellow = shadow_of(VEC3(-0.4, 0.4, 0.3), 1.2F, (vec4s){{5, 6, -4, 1}});
  assert_near(rig_value_at(&rig, &blue, no_white), 0.225, 0.01);
  assert_at_least(rig_value_at(&rig, &red, no_white), 0.4);
  assert_at_least(rig_value_at(&rig, &blue, no_yellow), 0.6);
  assert_near(rig_value_at(&rig, &red, no_yellow), rig_value_at(&rig, &blue, no_yellow) - 0.045,
              0.01);
  free(red.pixels);
  free(blue.pixels);
}

// How far outside the hull of the corners' shadows a point is; negative inside.
static float distance_outside(vec3s point, const vec3s corners[8]) {
  float distance = -INFINITY;
  for (int i = 0; i < 64; i++) {
    vec3s outward = glms_vec3_crossn(glms_vec3_sub(corners[i / 8], corners[i % 8]), VEC3(0, 1, 0));
    float reach = -INFINITY;
    for (int k = 0; k < 8; k++) reach = fmaxf(reach, glms_vec3_dot(outward, corners[k]));
    if (i / 8 != i % 8) distance = fmaxf(distance, glms_vec3_dot(outward, point) - reach);
  }
  return distance;
}

TEST(the_geometry_shaders_shadow_has_the_analytic_outline) {
  image picture = run_example("planar_geometry_shader", 0);
  rig rig = camera_of_example(VEC3(-1, 1, 0));
  vec3s corners[8];
  for (int i = 0; i < 8; i++)
    corners[i] = shadow_of(extent_corner((extent){VEC3(-0.5, -0.5, -0.5), VEC3(0.5, 0.5, 0.5)}, i),
                           2, (vec4s){{10, 10, 0, 1}});
  int dark = 0;
  for (int x = -225; x <= -25; x++) {
    for (int z = -60; z <= 60; z++) {
      vec3s point = VEC3(0.02 * x, 0, 0.02 * z);
      float outside = distance_outside(point, corners);
      if (fabsf(outside) < 0.02F || outside > 0.2F) continue;
      assert_near(rig_value_at(&rig, &picture, point), outside < 0 ? 0.25 : 0.8, 0.01);
      dark += outside < 0;
    }
  }
  assert_at_least(dark, 5000);
  assert_at_least(rig_value_at(&rig, &picture, VEC3(0, 2.5, 0)), 0.3);
  assert_at_most(rig_value_at(&rig, &picture, VEC3(0, 2.5, 0)), 0.77);
  free(picture.pixels);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(minimal_shades_the_floor_under_its_box),
      cmocka_unit_test(forward_shades_the_floor_and_the_glass_from_each_sun),
      cmocka_unit_test(grass_casts_its_blades_as_they_lean),
      cmocka_unit_test(the_game_has_sunbeams_in_its_fog_and_shadows_that_follow_the_joints),
      cmocka_unit_test(stencil_passes_leaves_out_each_light_in_its_own_shadow),
      cmocka_unit_test(the_geometry_shaders_shadow_has_the_analytic_outline),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
