// Runs each example without a display, and checks its picture where geometry says what is there.
#include <stb_image.h>
#include <stdio.h>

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

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(minimal_shades_the_floor_under_its_box),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
