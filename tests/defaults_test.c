// What a plain host gets with the default filter, in scenes that undo shadows with a bias.
#include "common/memory.h"
#include "common/messages.h"
#include "support/rig.h"

static const gn_technique TECHNIQUES[] = {GN_TECHNIQUE_EXACT, GN_TECHNIQUE_MAP, GN_TECHNIQUE_VOLUME,
                                          GN_TECHNIQUE_VIRTUAL};

// Starts afresh with the next technique that there is. The CPU has only the first.
static bool take_next(rig *rig, size_t *next) {
  if (*next == (is_traced_on_cpu() ? 1 : COUNT_OF(TECHNIQUES)) ||
      !shadows_can_draw(&rig->headless.gl, TECHNIQUES[*next]))
    return false;
  rig_restart(rig);
  rig_use(rig, TECHNIQUES[(*next)++]);
  rig_be_plain(rig);
  return true;
}

// The first frame is fitted to an estimate, and the second to the first.
static void check_blots(rig *rig, double most) {
  for (size_t next = 0; take_next(rig, &next);) {
    for (int frame = 0; frame < 2; frame++) {
      const image *mask = rig_draw(rig);
      double blots = rig_blots(rig, mask, 0);
      if (blots > most)
        fail_msg("Technique %d has %g%% of blots in frame %d", TECHNIQUES[next - 1], blots, frame);
      assert_at_least(rig_error(rig, mask, 0).shaded, 0.5);
    }
  }
}

static void add_yard_on(rig *rig, float floor_side) {
  rig_add_yard(rig);
  rig->model.instances->pose.linear = glms_mat3_scale(glms_mat3_identity(), floor_side);
  rig->shot.camera.far = 5000;
}

TEST(a_vast_floor_does_not_shade_itself_even_through_a_wide_lens) {
  rig *rig = *state;
  add_yard_on(rig, 8000);
  rig_look(rig, VEC3(4, 1.7, 8), VEC3(0, 1, 0));
  rig->shot.camera.fov = 110;
  rig_sun(rig, VEC3(0.6, -0.3, 0.3));
  check_blots(rig, 0.1);
}

TEST(shadows_survive_a_tiny_near_plane_and_a_telephoto_lens) {
  rig *rig = *state;
  add_yard_on(rig, 300);
  rig_look(rig, VEC3(50, 60, 90), VEC3(0, 0, 0));
  rig->shot.camera.fov = 5;
  rig->shot.camera.near = 0.01;
  check_blots(rig, 0.1);
}

TEST(a_lamp_over_a_toy_on_a_vast_floor_leaves_no_seams) {
  rig *rig = *state;
  rig_add_floor(rig, 2000);
  rig_add(rig, shape_torus(24), VEC3(0, 0.03, 0), VEC3(0.06, 0.06, 0.06));
  rig_look(rig, VEC3(0.1, 0.1, -0.1), VEC3(0, 0.02, 0));
  rig->shot.camera.near = 0.01;
  rig_point(rig, VEC3(-0.3, 0.5, 0.25));
  check_blots(rig, 0.05);
}

TEST(a_very_distant_lamp_gives_no_acne) {
  rig *rig = *state;
  rig_add_yard(rig);
  rig_point(rig, VEC3(-6e6, 8e6, -3e6));
  check_blots(rig, 0.1);
}

// Pleats whose sides all face the light, one of each pair only just.
TEST(lit_creases_have_no_hairlines) {
  rig *rig = *state;
  mesh pleats = {0};
  for (uint32_t i = 0; i <= 24; i++) {
    for (int end = -1; end <= 1; end += 2)
      arrput(pleats.vertices, ((vertex){VEC3(0.5 * i - 6, 0.4 * (i % 2), 6 * end)}));
    const uint32_t corners[] = {0, 1, 2, 2, 1, 3};
    for (int k = 0; k < 6 && i < 24; k++) arrput(pleats.indices, 2 * i + corners[k]);
  }
  rig_add(rig, pleats, VEC3(0, 0, 0), VEC3(1, 1, 1));
  rig_add(rig, shape_box(), VEC3(-2, 2, 0), VEC3(1.5, 0.1, 1.5));
  rig_sun(rig, VEC3(0.85, -1, 0.2));
  check_blots(rig, 0.1);
}

TEST(slats_that_the_light_sees_edge_on_cast_next_to_nothing) {
  rig *rig = *state;
  rig_add_yard(rig);
  int slat = model_add_shape(&rig->model, shape_box(), glms_vec3_one());
  for (int i = -12; i <= 12; i++)
    model_place(&rig->model, slat, VEC3(0, 9, 0.3 * i), VEC3(12, 1, 0.0005), 0);
  rig_sun(rig, VEC3(0.5, -1, 0));
  for (size_t next = 0; take_next(rig, &next);)
    assert_at_most(rig_error(rig, rig_draw(rig), 0).mean,
                   TECHNIQUES[next - 1] == GN_TECHNIQUE_EXACT ? 0.8 : 1.5);
}

// The library then has to guess which edges are smooth.
static void withhold_normals(rig *rig) {
  const mesh *mesh = rig->model.meshes;
  shadows *shadows = &rig->renderer.shadows;
  gn_mesh bare = gn_mesh_create(
      shadows->gn,
      &GN_DESC(gn_mesh_desc, .positions = mesh->vertices, .position_stride = sizeof(vertex),
               .vertex_count = arrlenu(mesh->vertices), .indices = mesh->indices,
               .index_count = arrlenu(mesh->indices), ));
  gn_caster_destroy(shadows->gn, *shadows->casters);
  *shadows->casters = gn_caster_create(shadows->gn, &GN_DESC(gn_caster_desc, .mesh = bare));
  assert_true(renderer_note_move(&rig->renderer, 0));
}

// The camera looks down the z axis with no perspective, so a point's depth does not matter.
static void look_at_shape(rig *rig, mesh shape) {
  rig_add(rig, shape, VEC3(0, 0, 0), VEC3(2, 2, 2));
  rig_look(rig, VEC3(0, 0, 9), VEC3(0, 0, 0));
  rig->shot.camera.ortho = 2.2;
}

static void check_ball(rig *rig) {
  const image *mask = rig_draw(rig);
  vec3s to_light = glms_vec3_negate(light_direction(rig->shot.lights));
  srand48(2);
  for (int i = 0; i < 4000; i++) {
    vec3s normal = VEC3(between(-0.6, 0.6), between(-0.6, 0.6), 0);
    normal.z = sqrtf(1 - glms_vec3_norm2(normal));
    double cosine = glms_vec3_dot(normal, to_light), value = rig_value_at(rig, mask, normal);
    assert_at_most(cosine * (1 - value), 0.07);
    if (cosine < -0.45) assert_at_most(value, 0);
  }
}

// Shadow shows by the cosine of the shading normal, so little of it may fall where that is
// positive.
TEST(a_ball_of_16_segments_keeps_a_clean_terminator) {
  rig *rig = *state;
  look_at_shape(rig, shape_sphere(16));
  rig_sun(rig, VEC3(1, -0.45, 0.1));
  for (size_t next = 0; take_next(rig, &next);) {
    check_ball(rig);
    withhold_normals(rig);
    check_ball(rig);
  }
}

// Its face in the middle of the picture is turned from the sun by two degrees.
TEST(a_hexagonal_prism_is_dark_on_a_face_that_just_looks_away) {
  const float FACE_ON_DEGREES = 30;
  rig *rig = *state;
  look_at_shape(rig, shape_cylinder(6));
  rig->model.instances->pose.linear =
      glms_mat4_pick3(glms_scale_uni(glms_rotate_make(glm_rad(FACE_ON_DEGREES), VEC3(0, 1, 0)), 2));
  rig_sun(rig, VEC3(1, 0, 0.035));
  for (size_t next = 0; take_next(rig, &next);) {
    rig_draw(rig);
    withhold_normals(rig);
    const image *mask = rig_draw(rig);
    for (int i = -4; i <= 4; i++) assert_at_most(rig_value_at(rig, mask, VEC3(0.1 * i, 0, 0)), 0);
    assert_at_least(rig_value_at(rig, mask, VEC3(-0.75, 0, 0)), 1);
  }
}

TEST(a_vast_caster_spoils_nothing_while_it_lasts_or_afterwards) {
  rig *rig = *state;
  rig_add_yard(rig);
  for (size_t next = 0; take_next(rig, &next);) {
    rig_draw(rig);
    shadows *shadows = &rig->renderer.shadows;
    mat4s under = glms_scale(glms_translate_make(VEC3(0, -5, 0)), VEC3(1e30, 1, 1e30));
    gn_caster slab = gn_caster_create(
        shadows->gn,
        &GN_DESC(gn_caster_desc, .mesh = *shadows->meshes, .world_from_mesh = *under.raw));
    assert_at_most(rig_blots(rig, rig_draw(rig), 0), 0.1);
    assert_int_equal(gn_caster_destroy(shadows->gn, slab), GN_OK);
    assert_at_most(rig_blots(rig, rig_draw(rig), 0), 0.1);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(a_vast_floor_does_not_shade_itself_even_through_a_wide_lens),
      RIG_TEST(shadows_survive_a_tiny_near_plane_and_a_telephoto_lens),
      RIG_TEST(a_lamp_over_a_toy_on_a_vast_floor_leaves_no_seams),
      RIG_TEST(a_very_distant_lamp_gives_no_acne),
      RIG_TEST(lit_creases_have_no_hairlines),
      RIG_TEST(slats_that_the_light_sees_edge_on_cast_next_to_nothing),
      RIG_TEST(a_ball_of_16_segments_keeps_a_clean_terminator),
      RIG_TEST(a_hexagonal_prism_is_dark_on_a_face_that_just_looks_away),
      RIG_TEST(a_vast_caster_spoils_nothing_while_it_lasts_or_afterwards),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
