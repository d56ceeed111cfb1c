// What is particular to shadow volumes.
#include "common/messages.h"
#include "support/rig.h"

static gn_light_desc *light_of(rig *rig) {
  rig->shot.lights->desc.technique = GN_TECHNIQUE_VOLUME;
  return &rig->shot.lights->desc;
}

static double error_of(rig *rig) { return rig_error(rig, rig_draw(rig), 0).mean; }

static void add_canopy(rig *rig) {
  rig_add_yard(rig);
  rig_add(rig, shape_box(), VEC3(5, 8, 9), VEC3(3, 0.2, 3));
  rig_sun(rig, VEC3(0, -1, -0.1));
  light_of(rig);
}

TEST(z_pass_fails_inside_a_volume_and_auto_does_not) {
  rig *rig = *state;
  add_canopy(rig);
  light_of(rig)->volume_method = GN_VOLUME_Z_PASS;
  assert_at_least(error_of(rig), 20);
  light_of(rig)->volume_method = GN_VOLUME_Z_FAIL;
  assert_at_most(error_of(rig), 0.05);
  assert_int_equal(rig_stats(rig).z_pass_volumes, 0);
  light_of(rig)->volume_method = GN_VOLUME_AUTO;
  assert_at_most(error_of(rig), 0.05);
  assert_int_equal(rig_stats(rig).z_fail_volumes, 1);
}

TEST(z_fail_is_right_for_an_orthographic_camera_that_looks_along_the_light) {
  rig *rig = *state;
  rig_add_yard(rig);
  rig_look(rig, VEC3(0, 9, 0), VEC3(0, 0, 0));
  rig->shot.camera.ortho = 10;
  for (int lamp = 0; lamp < 2; lamp++) {
    (void)(lamp ? rig_point(rig, VEC3(-2.1, 5, 1.1)) : rig_sun(rig, VEC3(0, -1, 0)));
    light_of(rig)->volume_method = GN_VOLUME_Z_FAIL;
    assert_at_most(error_of(rig), 0.1);
  }
}

TEST(a_walk_through_a_shadow_has_no_wrong_frame) {
  rig *rig = *state;
  add_canopy(rig);
  rig->style.wait_for_gpu = false;
  rig->shot.camera.near = 0.5;
  for (int step = 0; step < 30; step++) {
    rig_look(rig, VEC3(2.5 + step / 6.0, 4, 8.5), VEC3(3 * sin(step), 0, 0));
    assert_at_most(error_of(rig), 0.1);
  }
}

TEST(a_receiver_below_every_caster_is_shaded_from_its_first_frame) {
  rig *rig = *state;
  rig_add(rig, shape_box(), VEC3(0, 1, 0), VEC3(2, 2, 2));
  int floor = rig_add(rig, shape_square(), VEC3(0, 0, 0), VEC3(30, 1, 30));
  rig->style.wait_for_gpu = false;
  light_of(rig);
  rig_draw(rig);
  gn_caster_enable(rig->renderer.shadows.gn, rig->renderer.shadows.casters[floor], false);
  for (int i = 0; i < 3; i++) rig_draw(rig);
  rig->model.instances[floor].pose.origin.at[1] = -3;
  assert_true(renderer_note_move(&rig->renderer, floor));
  assert_at_most(error_of(rig), 0.05);
}

// Few vertices, so that triangles share edges three and more at a time, repeat, and degenerate.
static mesh random_soup(void) {
  mesh soup = {0};
  for (int i = 0; i < 14; i++)
    arrput(soup.vertices,
           ((vertex){VEC3(between(-0.5, 0.5), between(-0.5, 0.5), between(-0.5, 0.5))}));
  for (int i = 0; i < 4; i++) {
    vertex twin = soup.vertices[i];
    arrput(soup.vertices, twin);
  }
  for (int i = 0; i < 3 * 25; i++) arrput(soup.indices, (uint32_t)between(0, 18));
  return soup;
}

TEST(random_soups_match_the_reference) {
  rig *rig = *state;
  for (int seed = 0; seed < 18; seed++) {
    srand48(seed);
    rig_restart(rig);
    model_destroy(&rig->model);
    rig_add_floor(rig, 30);
    for (int i = 0; i < 3; i++)
      rig_add(rig, random_soup(), VEC3(between(-3, 3), 2, between(-3, 3)), VEC3(i ? 4 : -4, 4, 3));
    vec3s lamp = VEC3(between(-4, 4), between(1, 7), between(-4, 4));
    (void)(seed % 2 ? rig_point(rig, lamp) : rig_sun(rig, glms_vec3_negate(lamp)));
    light_of(rig)->volume_method = seed % 3 ? GN_VOLUME_AUTO : GN_VOLUME_Z_FAIL;
    assert_at_most(error_of(rig), 0.15);
  }
}

TEST(many_layers_do_not_wrap_round_to_lit) {
  rig *rig = *state;
  rig_add_floor(rig, 30);
  int sheet = model_add_shape(&rig->model, shape_square(), glms_vec3_one());
  rig_sun(rig, VEC3(0, -1, 0));
  for (int layers = 1; layers <= 512; layers++) {
    model_place(&rig->model, sheet, VEC3(0, 3 + layers / 512.0, 0), VEC3(2, 1, 2), 0);
    if (layers != 64 && layers != 128 && layers % 256) continue;
    rig_restart(rig);
    for (gn_volume_method method = GN_VOLUME_Z_PASS; method <= GN_VOLUME_Z_FAIL; method++) {
      light_of(rig)->volume_method = method;
      const image *mask = rig_draw(rig);
      assert_true(rig_value_at(rig, mask, VEC3(0, 0, 0)) == 0 &&
                  rig_value_at(rig, mask, VEC3(2, 0, 0)) == 1);
    }
  }
}

TEST(silhouettes_are_found_again_only_after_a_move) {
  rig *rig = *state;
  rig_add_yard(rig);
  light_of(rig);
  rig_draw(rig);
  assert_at_least(rig_stats(rig).silhouettes, 10);
  rig_look(rig, VEC3(4.9, 6, 8.9), VEC3(0, 0, 0));
  rig_draw(rig);
  assert_int_equal(rig_stats(rig).silhouettes, 0);
  rig->model.instances[1].pose.origin.at[0] += 1;
  assert_true(renderer_note_move(&rig->renderer, 1));
  assert_at_most(error_of(rig), 0.05);
  assert_int_equal(rig_stats(rig).silhouettes, 1);
}

// The scene is white, so drawing it again where the stencil is zero gives a mask.
TEST(caps_do_not_fight_the_hosts_depth) {
  rig *rig = *state;
  rig_add_yard(rig);
  rig->style.depth_bits = 24;
  light_of(rig)->volume_method = GN_VOLUME_Z_FAIL;
  rig_draw(rig);
  renderer *r = &rig->renderer;
  GLuint color = gl_create_target(GL_RGBA8, rig->shot.width, rig->shot.height), depth = 0;
  GLuint framebuffer = gl_create_framebuffer(&color, 1, 0);
  lens lens = renderer_lens(r, &rig->shot);
  double view[16];
  lens_view_from_world(&lens, view);
  mat4s projection = lens_clip_from_view(&lens);
  gn_frame_desc frame =
      GN_DESC(gn_frame_desc, .view_from_world_f64 = view, .clip_from_view = *projection.raw,
              .width = (uint32_t)lens.width, .height = (uint32_t)lens.height);
  glGenRenderbuffers(1, &depth);
  glBindRenderbuffer(GL_RENDERBUFFER, depth);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, lens.width, lens.height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, depth);
  assert_true(gpu_model_draw(&r->gpu, &r->gl, &lens, &r->programs[0]));
  assert_int_equal(gn_draw_volumes(r->shadows.gn, r->shadows.view, r->shadows.lights[0], &frame),
                   GN_OK);

  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_EQUAL, 0, 0xFF);
  assert_true(gpu_model_draw(&r->gpu, &r->gl, &lens, &r->programs[0]));
  image lit = image_create(lens.width, lens.height, 4);
  glReadPixels(0, 0, lit.width, lit.height, GL_RGBA, GL_UNSIGNED_BYTE, lit.pixels);
  for (size_t i = 0; i < image_area(&lit); i++) lit.pixels[i] = lit.pixels[4 * i];
  assert_at_most(rig_error(rig, &lit, 0).mean, 0.05);
  free(lit.pixels);
  glDeleteFramebuffers(1, &framebuffer);
}

TEST(the_debug_view_has_red_and_blue_lines) {
  rig *rig = *state;
  rig_add_yard(rig);
  light_of(rig);
  assert_int_equal(rig_count_color(rig, 0xFF0000) + rig_count_color(rig, 0x0033FF), 0);
  rig->shot.debug = GN_DEBUG_VOLUMES;
  assert_at_least(rig_count_color(rig, 0xFF0000), 200);
  assert_at_least(rig_count_color(rig, 0x0033FF), 200);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(z_pass_fails_inside_a_volume_and_auto_does_not),
      RIG_TEST(z_fail_is_right_for_an_orthographic_camera_that_looks_along_the_light),
      RIG_TEST(a_walk_through_a_shadow_has_no_wrong_frame),
      RIG_TEST(a_receiver_below_every_caster_is_shaded_from_its_first_frame),
      RIG_TEST(random_soups_match_the_reference),
      RIG_TEST(many_layers_do_not_wrap_round_to_lit),
      RIG_TEST(silhouettes_are_found_again_only_after_a_move),
      RIG_TEST(caps_do_not_fight_the_hosts_depth),
      RIG_TEST(the_debug_view_has_red_and_blue_lines),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
