// Casters that let light through.
#include "common/memory.h"
#include "common/messages.h"
#include "load/built_in.h"
#include "support/rig.h"

static const float AMBER[3] = {0.9F, 0.6F, 0.2F}, GREY = 0.7F;
enum { AMBER_PANE = 1, BYTE_ERRORS = 2 };

static material *add_pane(rig *rig, vec3s center, vec3s size) {
  rig_add(rig, shape_square(), center, size);
  return &arrlast(rig->model.materials);
}

// From above: amber over x < 1, grey under it over x > -1, and a shelf between them.
static void add_panes(rig *rig) {
  rig_add_floor(rig, 40);
  *add_pane(rig, VEC3(-2, 3, 0), VEC3(6, 1, 8)) =
      (material){VEC3(AMBER[0], AMBER[1], AMBER[2]), NO_IMAGE, .transmission = 1};
  add_pane(rig, VEC3(2, 1, 0), VEC3(6, 1, 8))->transparency = GREY;
  rig_add(rig, shape_square(), VEC3(0, 2, 2), VEC3(1.6, 1, 1.6));
  rig_look(rig, VEC3(0, 14, 0), VEC3(0, 0, 0));
  rig_sun(rig, VEC3(0, -1, 0));
}

static void assert_share(double value, double wanted) {
  assert_near(value, wanted, BYTE_ERRORS / 255.0);
}

static double color_at(const rig *rig, int light, vec3s point, int channel) {
  const shadows *s = &rig->renderer.shadows;
  image all = image_create(rig->shot.width, rig->shot.height, 3);
  assert_int_equal(
      gn_read_colored_mask(s->gn, s->view, s->lights[light], all.pixels, 3 * image_area(&all)),
      GN_OK);
  vec2s pixel = rig_pixel_of(rig, place_plus((place){{0}}, point));
  double value = all.pixels[3 * ((int)pixel.y * all.width + (int)pixel.x) + channel] / 255.0;
  free(all.pixels);
  return value;
}

TEST(panes_multiply_and_tint_only_what_is_behind_them) {
  rig *rig = *state;
  add_panes(rig);
  double amber = (AMBER[0] + AMBER[1] + AMBER[2]) / 3;
  for (int way = 0; rig_take_way(rig, &way); way++) {
    for (int edge = 0; edge < 3; edge++) {
      rig->shot.lights->desc.filter = edge ? GN_FILTER_AUTO : GN_FILTER_HARD;
      rig->shot.lights->desc.angle_degrees = edge == 2 ? 5 : 0;
      const image *mask = rig_draw(rig);
      assert_share(rig_value_at(rig, mask, VEC3(7, 0, 0)), 1);
      assert_share(rig_value_at(rig, mask, VEC3(3, 0, -1)), GREY);
      assert_share(rig_value_at(rig, mask, VEC3(0, 2, 2)), amber);
      for (int i = -6; i <= 6; i++) {  // Across both panes' diagonals.
        assert_share(rig_value_at(rig, mask, VEC3(-3 + 0.1 * i, 0, 1.3)), amber);
        assert_share(rig_value_at(rig, mask, VEC3(0.1 * i, 0, -2.6)), amber * GREY);
      }
      for (int k = 0; k < 3 && !rig->style.uses_lookup; k++)
        assert_share(color_at(rig, 0, VEC3(0, 0, -2), k), AMBER[k] * GREY);
    }
  }
}

TEST(a_stained_window_and_a_bottle_match_the_reference) {
  rig *rig = *state;
  for (size_t scene = 2; scene < 4; scene++) {
    rig_restart(rig);
    model_destroy(&rig->model);
    BUILT_IN_SCENES[scene].build(&rig->model);
    rig->shot.camera = *rig->model.cameras;
    rig->shot.camera.near = 0.1;
    rig->shot.camera.far = 200;
    *rig->shot.lights = *rig->model.lights;
    for (int way = 0; rig_take_way(rig, &way); way++) {
      const image *mask = rig_draw(rig);
      mask_error error = rig_error(rig, mask, 0);
      assert_at_least(error.shaded, 3);
      assert_at_most(error.mean, way ? 0.8 : 0.25);
    }
  }
}

TEST(a_lamp_shines_out_of_a_tinted_globe_evenly) {
  rig *rig = *state;
  rig_add_floor(rig, 40);
  rig_add(rig, shape_sphere(24), VEC3(0, 3, 0), VEC3(1, 1, 1));
  arrlast(rig->model.materials).transparency = 0.5F;
  for (int way = 0; rig_take_way(rig, &way); way++) {
    for (int is_soft = 0; is_soft < 2; is_soft++) {
      gn_light_desc *lamp = rig_point(rig, VEC3(0, 3, 0));
      lamp->filter = GN_FILTER_AUTO;
      lamp->radius = 0.1 * is_soft;
      const image *mask = rig_draw(rig);
      for (int i = 0; i < 60 * mask->width; i++) assert_near(mask->pixels[i], 127.5, 2);
    }
  }
}

TEST(a_caster_fades_with_no_map_drawn_again) {
  rig *rig = *state;
  rig_add_floor(rig, 40);
  rig_add(rig, shape_square(), VEC3(0, 2, 0), VEC3(3, 1, 3));
  add_pane(rig, VEC3(9, 2, 0), VEC3(1, 1, 1))->transparency = GREY;
  rig_sun(rig, VEC3(0, -1, 0));
  for (int way = 0; rig_take_way(rig, &way); way++) {
    const shadows *s = &rig->renderer.shadows;
    assert_share(rig_value_at(rig, rig_draw(rig), VEC3(0.5, 0, 1)), 0);
    for (int step = 1; step <= 8; step++) {
      float transparency = (float)(4 - abs(step - 4)) / 4;
      assert_int_equal(gn_caster_fade(s->gn, s->casters[1], transparency), GN_OK);
      assert_share(rig_value_at(rig, rig_draw(rig), VEC3(0.5, 0, 1)), transparency);
      if (step > 2 && step < 8) assert_int_equal(rig_stats(rig).triangles, 0);
    }
  }
}

TEST(glass_follows_moves_groups_and_section_planes) {
  rig *rig = *state;
  add_panes(rig);
  rig->shot.lights->desc.shadow_transparency = 0.5F;
  for (int way = 0; rig_take_way(rig, &way); way++) {
    const shadows *s = &rig->renderer.shadows;
    rig_draw(rig);
    gn_caster_ignore(s->gn, s->casters[AMBER_PANE], 1);
    gn_cut_casters(s->gn, (double[]){-1, 0, 0, -3}, 1);
    const image *mask = rig_draw(rig);
    assert_share(rig_value_at(rig, mask, VEC3(-3, 0, -1)), 1);
    assert_share(rig_value_at(rig, mask, VEC3(2.8, 0, -1)), (1 + GREY) / 2);
    assert_share(rig_value_at(rig, mask, VEC3(3.2, 0, -1)), 1);
    rig_move(rig, 2, VEC3(-3, 0, 0));
    assert_share(rig_value_at(rig, rig_draw(rig), VEC3(-3, 0, -1)), (1 + GREY) / 2);
    rig_move(rig, 2, VEC3(3, 0, 0));
  }
}

TEST(coloured_and_plain_lights_share_a_view_and_darken_in_colour) {
  rig *rig = *state;
  add_panes(rig);
  for (int i = 0; i < 4; i++) arrput(rig->shot.lights, *rig->shot.lights);
  for (int i = 0; i < 5; i++)
    rig->shot.lights[i].desc.technique = i < 3 ? GN_TECHNIQUE_EXACT : GN_TECHNIQUE_MAP;
  rig_draw(rig);
  shadows *s = &rig->renderer.shadows;
  s->are_colored = false;
  rig->shot.lights[1].desc.colored = rig->shot.lights[3].desc.colored = true;
  rig_picture(rig);
  vec3s point = VEC3(-3, 0, 0);
  double mean = (AMBER[0] + AMBER[1] + AMBER[2]) / 3;
  for (int i = 0; i < 5; i++) assert_share(rig_value_at(rig, rig_mask(rig, i), point), mean);
  for (int i = 1; i < 5; i += 2) assert_share(color_at(rig, i, point, 2), AMBER[2]);
  assert_int_equal(gn_read_colored_mask(s->gn, s->view, s->lights[0], &(uint8_t){0}, 1),
                   GN_ERROR_NO_MASK);

  glBindFramebuffer(GL_FRAMEBUFFER, rig->renderer.targets.picture);
  glClearBufferfv(GL_COLOR, 0, (GLfloat[]){1, 1, 1, 1});
  assert_int_equal(gn_darken(s->gn, s->view, &GN_DESC(gn_darken_desc, .removed = {1, 1, 1})),
                   GN_OK);
  vec2s pixel = rig_pixel_of(rig, place_plus((place){{0}}, point));
  uint8_t darkened[4];
  glReadPixels((int)pixel.x, (int)pixel.y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, darkened);
  for (int k = 0; k < 3; k++) assert_share(darkened[k] / 255.0, (3 * mean + 2 * AMBER[k]) / 5);
}

TEST(the_lookup_has_colours_in_mid_air) {
  rig *rig = *state;
  add_panes(rig);
  rig->style.uses_lookup = true;
  rig_draw(rig);
  const shadows *s = &rig->renderer.shadows;
  char *source = text_of(
      "%s\nout vec4 lit; void main() { lit = vec4(gn_colored_shadow(1, vec3(0, -12, -2), vec3(0)), "
      "1); }",
      gn_glsl(GN_GLSL_LOOKUP));
  GLuint program = gl_link(&rig->headless.gl, "",
                           "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, "
                           "gl_VertexID == 2 ? 3 : -1, 0, 1); }",
                           source);
  free(source);
  gn_light twice[] = {*s->lights, *s->lights};
  assert_int_equal(gn_bind_lookup(s->gn, s->view,
                                  &GN_DESC(gn_lookup_desc, .program = program, .lights = twice,
                                           .light_count = 2)),
                   GN_OK);
  glBindFramebuffer(GL_FRAMEBUFFER, rig->renderer.targets.picture);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  uint8_t lit[4];
  glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, lit);
  for (int k = 0; k < 3; k++) assert_share(lit[k] / 255.0, AMBER[k]);
  glDeleteProgram(program);
}

TEST(volumes_and_planar_shadows_leave_glass_out) {
  rig *rig = *state;
  add_panes(rig);
  for (gn_technique technique = GN_TECHNIQUE_VOLUME; technique <= GN_TECHNIQUE_PLANAR;
       technique++) {
    rig_use(rig, technique);
    assert_share(rig_value_at(rig, rig_draw(rig), VEC3(0, 0, -2)), 1);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(panes_multiply_and_tint_only_what_is_behind_them),
      RIG_TEST(a_stained_window_and_a_bottle_match_the_reference),
      RIG_TEST(a_lamp_shines_out_of_a_tinted_globe_evenly),
      RIG_TEST(a_caster_fades_with_no_map_drawn_again),
      RIG_TEST(glass_follows_moves_groups_and_section_planes),
      RIG_TEST(coloured_and_plain_lights_share_a_view_and_darken_in_colour),
      RIG_TEST(the_lookup_has_colours_in_mid_air),
      RIG_TEST(volumes_and_planar_shadows_leave_glass_out),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
