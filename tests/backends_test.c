// Which back end a context and a light get, and that the two agree.
#include "common/memory.h"
#include "common/messages.h"
#include "support/bare_host.h"

// 0 if there is no such context.
static gn_backend backend_for(const rig *rig, gn_backend asked, gn_gl_level cap,
                              const char *environment) {
  setenv("GNOMON_BACKEND", environment, 1);
  gn_context *gn = gn_create(&GN_DESC(gn_context_desc, .get_proc = rig->headless.gl.get_proc,
                                      .max_gl_level = cap, .backend = asked));
  unsetenv("GNOMON_BACKEND");
  gn_context_info info = GN_DESC(gn_context_info);
  gn_context_query(gn, &info);
  gn_destroy(gn);
  return info.backend;
}

TEST(auto_traces_on_the_cpu_only_under_uncapped_software_gl) {
  const rig *rig = *state;
  bool is_software = strstr((const char *)glGetString(GL_RENDERER), "pipe");
  gn_backend usual = is_software ? GN_BACKEND_CPU : GN_BACKEND_GL;
  assert_int_equal(backend_for(rig, GN_BACKEND_AUTO, GN_GL_BEST, ""), usual);
  assert_int_equal(backend_for(rig, GN_BACKEND_AUTO, GN_GL_33, ""), GN_BACKEND_GL);
  assert_int_equal(backend_for(rig, GN_BACKEND_AUTO, GN_GL_BEST, " GL\r"), GN_BACKEND_GL);
  assert_int_equal(backend_for(rig, GN_BACKEND_AUTO, GN_GL_33, "cpu"), GN_BACKEND_CPU);
  assert_int_equal(backend_for(rig, GN_BACKEND_GL, GN_GL_BEST, "cpu"), GN_BACKEND_GL);
  assert_int_equal(backend_for(rig, GN_BACKEND_AUTO, GN_GL_BEST, "vulkan"), 0);
}

// Lights that are traced and lights that are drawn take turns, over two layers.
static void draw_mixed_lights(rig *rig, gn_backend backend) {
  rig_restart(rig);
  rig->headless.gl.backend = backend;
  arrsetlen(rig->shot.lights, 1);
  for (int i = 0; i < 6; i++) {
    light light = *rig->shot.lights;
    light.desc.technique = i % 3 ? GN_TECHNIQUE_EXACT : GN_TECHNIQUE_VOLUME;
    light_aim(&light, (place){{0}}, VEC3(cos(i), -1, sin(i)));
    arrput(rig->shot.lights, light);
  }
  rig_draw(rig);
}

TEST(both_give_the_same_masks_in_the_texture_and_in_memory) {
  rig *rig = *state;
  rig_add_yard(rig);
  image read = image_create(rig->shot.width, rig->shot.height, 1);
  for (gn_backend backend = GN_BACKEND_GL; backend <= GN_BACKEND_CPU; backend++) {
    draw_mixed_lights(rig, backend);
    const shadows *shadows = &rig->renderer.shadows;
    for (int i = 1; i < arrlen(rig->shot.lights); i++) {
      bool is_exact = rig->shot.lights[i].desc.technique == GN_TECHNIQUE_EXACT;
      assert_int_equal(rig->renderer.masks[i].backend, is_exact ? backend : GN_BACKEND_GL);
      assert_int_equal(gn_read_mask(shadows->gn, shadows->view, shadows->lights[i], read.pixels,
                                    image_area(&read)),
                       GN_OK);
      assert_memory_equal(read.pixels, rig_mask(rig, i)->pixels, image_area(&read));
      assert_at_most(rig_error(rig, &read, i).mean, 0.05);
    }
    assert_int_equal(rig_stats(rig).cpu_trace_ms > 0, backend == GN_BACKEND_CPU);
  }
  free(read.pixels);
}

TEST(points_can_be_queried_under_gl) {
  rig *rig = *state;
  rig->headless.gl.backend = GN_BACKEND_GL;
  rig_add(rig, shape_box(), VEC3(0, 2, 0), VEC3(1, 1, 1));
  rig_sun(rig, VEC3(0, -1, 0));
  rig_draw(rig);
  float points[2][3] = {{0.49F, 0, 0}, {0.51F, 0, 0}}, lit[2];
  const shadows *shadows = &rig->renderer.shadows;
  assert_int_equal(gn_query_points(shadows->gn, *shadows->lights,
                                   &GN_DESC(gn_points_desc, .positions = points, .count = 2), lit),
                   GN_OK);
  assert_true(lit[0] == 0 && lit[1] == 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(auto_traces_on_the_cpu_only_under_uncapped_software_gl),
      RIG_TEST(both_give_the_same_masks_in_the_texture_and_in_memory),
      RIG_TEST(points_can_be_queried_under_gl),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
