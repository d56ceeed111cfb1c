// gn_shadow, and the broad maps that it reads.
#include "common/memory.h"
#include "common/messages.h"
#include "support/rig.h"

static const char *const ONE_PIXEL =
    "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); "
    "}";
static const char *const IN_MID_AIR =
    "uniform vec3 point; out vec4 lit; void main() { lit = vec4(SHADOW); }";

// Asks of points in mid-air, as a host's fog would.
typedef struct asker {
  GLuint program, target, framebuffer, vertex_array;
} asker;

static asker asker_create(const rig *rig, const char *call) {
  char *source = text_of("%s\n#define SHADOW %s\n%s", gn_glsl(GN_GLSL_LOOKUP), call, IN_MID_AIR);
  asker a = {gl_link(&rig->headless.gl, "", ONE_PIXEL, source), gl_create_target(GL_RGBA8, 1, 1)};
  a.framebuffer = gl_create_framebuffer(&a.target, 1, 0);
  glGenVertexArrays(1, &a.vertex_array);
  free(source);
  return a;
}

static double ask(const rig *rig, const asker *a, vec3s point) {
  const shadows *s = &rig->renderer.shadows;
  assert_int_equal(
      gn_bind_lookup(s->gn, s->view,
                     &GN_DESC(gn_lookup_desc, .program = a->program, .lights = s->lights,
                              .light_count = 1, .texture_unit = 8)),
      GN_OK);
  vec3s from_eye = offset_from(rig->shot.camera.eye, place_plus((place){{0}}, point));
  glUniform3fv(glGetUniformLocation(a->program, "point"), 1, from_eye.raw);
  glBindFramebuffer(GL_FRAMEBUFFER, a->framebuffer);
  glBindVertexArray(a->vertex_array);
  glViewport(0, 0, 1, 1);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  uint8_t lit[4];
  glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, lit);
  return lit[0] / 255.0;
}

static gn_light_desc *take_light(rig *rig, gn_light_type type) {
  if (type == GN_LIGHT_SUN) return rig_sun(rig, VEC3(0.6, -0.8, 0.3));
  return type == GN_LIGHT_POINT ? rig_point(rig, VEC3(-1, 4, 0))
                                : rig_spot(rig, VEC3(-4, 6, -2), VEC3(1, -1.5, 0.5), 100);
}

TEST(every_kind_of_light_matches_the_reference_with_no_acne) {
  rig *rig = *state;
  rig_add_yard(rig);
  rig->style.uses_lookup = true;
  for (gn_light_type type = GN_LIGHT_SUN; type <= GN_LIGHT_POINT; type++) {
    gn_light_desc *light = take_light(rig, type);
    mask_error hard = rig_error(rig, rig_draw(rig), 0);
    assert_at_least(hard.shaded, 3);
    assert_at_most(hard.mean, 0.5);
    assert_at_most(hard.patches, 0.02);
    light->filter = GN_FILTER_AUTO;
    light->angle_degrees = 5;
    light->radius = 0.2;
    assert_at_most(rig_error(rig, rig_draw(rig), 0).mean, 0.8);
  }
}

// How far the way to the light passes from the middle of a ball of radius 1, if it passes it.
static float miss_distance(const light *light, vec3s point, vec3s ball) {
  vec3s to_light = light->desc.type == GN_LIGHT_SUN
                       ? glms_vec3_negate(light_direction(light))
                       : glms_vec3_sub(offset_from((place){{0}}, light_position(light)), point);
  vec3s way = glms_vec3_normalize(to_light), to_ball = glms_vec3_sub(ball, point);
  return glms_vec3_norm(glms_vec3_muladds(way, -fmaxf(glms_vec3_dot(way, to_ball), 0), to_ball));
}

// The ball hangs over nothing, so no visible surface says that its shadow is wanted.
TEST(points_in_mid_air_are_in_a_balls_analytic_shadow) {
  rig *rig = *state;
  vec3s ball = VEC3(-0.5, 1.5, 0);
  rig_add(rig, shape_sphere(48), ball, VEC3(2, 2, 2));
  rig->style.view.output = GN_OUTPUT_BOTH;
  asker full = asker_create(rig, "gn_shadow(0, point, vec3(0))"),
        fog = asker_create(rig, "gn_fog_shadow(0, point)");
  srand48(5);
  for (int turn = 0; turn < 9; turn++) {
    gn_light_desc *light = take_light(rig, (gn_light_type)(turn % 3));
    bool is_soft = turn / 3 == 1;
    if (is_soft) light->filter = GN_FILTER_AUTO;
    light->angle_degrees = light->radius = is_soft ? 0.1 : 0;
    if (turn == 6) rig_use(rig, GN_TECHNIQUE_VIRTUAL);
    rig_draw(rig);
    int dark = 0;
    for (int i = 0; i < 200; i++) {
      vec3s point = VEC3(between(-2, 2), between(-1, 2), between(-2, 2));
      float miss = miss_distance(rig->shot.lights, point, ball);
      dark += miss < 1;
      if (fabsf(miss - 1) <= 0.05F) continue;
      assert_true(ask(rig, &fog, point) == (miss > 1));
      if (!is_soft) assert_true(ask(rig, &full, point) == (miss > 1));
    }
    assert_at_least(dark, 20);
  }
}

// The lamp is far off and the floor vast, so broad maps are coarse.
TEST(on_surfaces_that_the_camera_sees_the_lookup_is_as_good_as_a_mask) {
  rig *rig = *state;
  rig_add_yard(rig);
  rig_add_floor(rig, 4000);
  rig_point(rig, VEC3(100, 400, 50));
  double mask = rig_error(rig, rig_draw(rig), 0).mean;
  rig_restart(rig);
  rig->style.uses_lookup = true;
  assert_at_most(rig_error(rig, rig_draw(rig), 0).mean, 1.1 * mask);
  rig_restart(rig);
  rig->style.view.broad_masks = true;
  assert_at_least(rig_error(rig, rig_draw(rig), 0).mean, 3 * mask);
}

TEST(a_second_view_shares_a_lamps_maps) {
  rig *rig = *state;
  rig_add_yard(rig);
  rig_point(rig, VEC3(-1, 4, 0));
  rig->style.uses_lookup = rig->style.view.broad_masks = true;
  rig_draw(rig);
  assert_at_least((double)rig_stats(rig).triangles, 1000);
  double bytes = (double)renderer_shadow_bytes(&rig->renderer);
  shadows *shadows = &rig->renderer.shadows;
  shadows->view = gn_view_create(
      shadows->gn, &GN_DESC(gn_view_desc, .output = GN_OUTPUT_LOOKUP, .broad_masks = true));
  rig_look(rig, VEC3(-7, 5, -6), VEC3(0, 0, 0));
  assert_at_most(rig_error(rig, rig_draw(rig), 0).mean, 0.5);
  assert_int_equal(rig_stats(rig).triangles, 0);
  assert_at_most((double)renderer_shadow_bytes(&rig->renderer), 1.01 * bytes);
}

TEST(eight_cascades_over_800_metres_take_turns_five_a_frame) {
  rig *rig = *state;
  rig_add_floor(rig, 2000);
  for (int z = 4; z < 800; z *= 2) rig_add(rig, shape_box(), VEC3(0, 0, -z), VEC3(1, z / 2.0, 1));
  rig_look(rig, VEC3(3, 2, 0), VEC3(0, 0, -12));
  rig->shot.camera.far = 1500;
  gn_light_desc *sun = &rig->shot.lights->desc;
  sun->cascades = 8;
  sun->shadow_distance = 800;
  rig->style.view.maps_per_frame = 5;
  rig_draw(rig);
  for (int frame = 0; frame < 8; frame++) {
    sun->direction[0] += 1e-4;
    assert_at_most(rig_error(rig, rig_draw(rig), 0).mean, 0.5);
    gn_stats stats = rig_stats(rig);
    assert_int_equal(stats.cascades, 8);
    assert_int_equal(stats.kept_cascades, 3);
    assert_int_equal(stats.late_cascades, 3);
  }
  rig_draw(rig);
  assert_int_equal(rig_stats(rig).kept_cascades, 5);
  assert_int_equal(rig_stats(rig).late_cascades, 0);
}

TEST(small_lamps_take_turns_and_none_waits_for_ever) {
  enum { LAMPS = 6 };
  rig *rig = *state;
  rig_add_yard(rig);
  rig_point(rig, VEC3(0, 3, 0))->range = 20;
  for (int i = 1; i < LAMPS; i++) {
    light lamp = *rig->shot.lights;
    lamp.desc.range = 2;
    light_aim(&lamp, (place){{3 * cos(i), 1.5, 3 * sin(i)}}, VEC3(0, -1, 0));
    arrput(rig->shot.lights, lamp);
  }
  rig->style.view.maps_per_frame = 2;
  rig_draw(rig);
  const shadows *s = &rig->renderer.shadows;
  int turns[LAMPS] = {0}, all = 0;
  for (int frame = 0; frame < 12; frame++) {
    FOR_EACH (light, lamp, rig->shot.lights) lamp->desc.position[1] += 0.01;
    rig_draw(rig);
    for (int i = 0; i < LAMPS; i++) {
      gn_stats stats = GN_DESC(gn_stats);
      gn_view_query(s->gn, s->view, s->lights[i], &stats);
      turns[i] += stats.late_cascades == 0;
      all += stats.late_cascades == 0;
    }
  }
  assert_int_equal(all, 2 * 12);
  for (int i = 1; i < LAMPS; i++) assert_in_range(turns[i], 1, turns[0] - 1);
}

// The lamps move, so that all but one are late in every frame.
TEST(a_caster_that_moves_is_never_late) {
  rig *rig = *state;
  rig_add_floor(rig, 20);
  int box = rig_add(rig, shape_box(), VEC3(-2, 1.5, 0), VEC3(1, 0.2, 1));
  rig_point(rig, VEC3(0, 6, 0));
  for (int i = 1; i < 4; i++) {
    light lamp = *rig->shot.lights;
    arrput(rig->shot.lights, lamp);
  }
  rig->style.view.maps_per_frame = 1;
  rig_draw(rig);
  for (int frame = 0; frame < 4; frame++) {
    FOR_EACH (light, lamp, rig->shot.lights) lamp->desc.position[1] += 1e-4;
    rig_move(rig, box, VEC3(0.8, 0, 0));
    rig_draw(rig);
    assert_at_least(rig_stats(rig).late_cascades, 6);
    for (int i = 0; i < 4; i++) assert_at_most(rig_error(rig, rig_mask(rig, i), i).patches, 0.02);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(every_kind_of_light_matches_the_reference_with_no_acne),
      RIG_TEST(points_in_mid_air_are_in_a_balls_analytic_shadow),
      RIG_TEST(on_surfaces_that_the_camera_sees_the_lookup_is_as_good_as_a_mask),
      RIG_TEST(a_second_view_shares_a_lamps_maps),
      RIG_TEST(eight_cascades_over_800_metres_take_turns_five_a_frame),
      RIG_TEST(a_caster_that_moves_is_never_late),
      RIG_TEST(small_lamps_take_turns_and_none_waits_for_ever),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
