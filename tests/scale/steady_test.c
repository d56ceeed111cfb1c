// What a game needs of its frames once they are warm: no compiling, no allocating, and few
// questions.
#include "common/memory.h"
#include "crowd/gl_tap.h"
#include "support/studio.h"

static void tap(studio *s) {
  studio_restart(s, gl_tap_open(s->host.rig->headless.gl.get_proc, false));
}

static void cast(studio *s) {
  studio_draw(s);
  assert_int_equal(studio_cast(s), GN_OK);
  glFinish();
}

static gn_light add_lamp(studio *s, double x, double z, double range) {
  return gn_light_create(s->gn, &GN_DESC(gn_light_desc, .type = GN_LIGHT_POINT,
                                         .position = {x, 1.2, z}, .range = range));
}

static gn_caster add_character(studio *s) {
  static const uint16_t JOINTS[3][4] = {{0}};
  static const float WEIGHTS[3][4] = {{1}, {1}, {1}};
  gn_mesh_desc mesh = bare_mesh();
  mesh.joints = JOINTS;
  mesh.weights = WEIGHTS;
  gn_caster caster =
      gn_caster_create(s->gn, &GN_DESC(gn_caster_desc, .mesh = gn_mesh_create(s->gn, &mesh)));
  assert_int_equal(gn_caster_pose(s->gn, caster, *glms_mat4_identity().raw, 1), GN_OK);
  return caster;
}

static const route AUTOMATIC = {"auto", BY_DARKENING, GN_TECHNIQUE_AUTO, 0.02};

// Each step brings something that the scene has not had.
static void play_game(studio *s, bool is_soft, bool has_glass) {
  for (int step = 0; step < 8; step++) {
    s->light_desc = scenery_light((gn_light_type)(step % 3));
    s->light_desc.filter = GN_FILTER_AUTO;
    s->light_desc.cone_degrees = 70;
    s->light_desc.radius = s->light_desc.angle_degrees = is_soft && step > 3 ? 0.3 : 0;
    s->scenery.world_from_box[FLOATING_BOX].m30 = 0.2F * (float)step;
    gn_caster_move(s->gn, s->casters[FLOATING_BOX], *s->scenery.world_from_box[FLOATING_BOX].raw);
    if (step == 2) add_character(s);
    for (int i = 0; step == 3 && i < 5; i++) add_lamp(s, i - 2, 2, 3);
    if (step == 6 && has_glass) gn_caster_fade(s->gn, s->casters[2], 0.5F);
    cast(s);
  }
}

// The slow tests have soft lights and glass too.
TEST(no_frame_compiles_after_preparing) {
  studio *s = *state;
  tap(s);
  studio_take(s, &AUTOMATIC);
  s->light_desc.filter = GN_FILTER_AUTO;
  gn_light_update(s->gn, s->light, &s->light_desc);
  studio_draw(s);
  gn_light_desc kinds[3];
  for (int i = 0; i < 3; i++)
    kinds[i] = GN_DESC(gn_light_desc, .type = (gn_light_type)i, .direction = {0, -1, 0},
                       .cone_degrees = 40);
  gn_prepare_desc desc = GN_DESC(gn_prepare_desc, .frame = &s->frame, .lights = kinds,
                                 .light_count = is_thorough() ? 0 : 3, .glass = is_thorough());
  assert_int_equal(gn_prepare(s->gn, s->view, &desc), GN_OK);
  int programs = gl_tap_read().programs;
  print_message("%d programs\n", programs);
  play_game(s, is_thorough(), is_thorough());
  assert_int_equal(gl_tap_read().programs, programs);
  assert_int_equal(s->host.warnings, 0);
}

TEST(preparing_leaves_the_scene_and_its_maps_as_they_were) {
  studio *s = *state;
  studio_check(s);
  gn_light_desc kind = s->light_desc;
  assert_int_equal(
      gn_prepare(s->gn, s->view, &GN_DESC(gn_prepare_desc, .lights = &kind, .light_count = 1)),
      GN_OK);
  studio_check(s);
  kind.cone_degrees = -1;
  assert_int_equal(
      gn_prepare(s->gn, s->view, &GN_DESC(gn_prepare_desc, .lights = &kind, .light_count = 1)),
      GN_ERROR_BAD_VALUE);
  assert_int_equal(gn_prepare(s->gn, s->view, &GN_DESC(gn_prepare_desc, .light_count = 1)),
                   GN_ERROR_NULL_ARGUMENT);
}

static uint64_t gpu_bytes(studio *s) {
  gn_stats stats = GN_DESC(gn_stats);
  gn_view_query(s->gn, s->view, (gn_light){0}, &stats);
  return stats.gpu_bytes;
}

// The film keeps its size, and the picture takes a corner of it.
static void change_resolution_and_lamps(studio *s, const gn_light *lamps, int count, optics full) {
  for (int frame = 0; frame < 8; frame++) {
    s->optics.width = full.width * (8 - frame % 4) / 8;
    s->optics.height = full.height * (8 - frame % 4) / 8;
    for (int i = 0; i < count; i++)
      gn_light_update(s->gn, lamps[i],
                      &GN_DESC(gn_light_desc, .type = GN_LIGHT_POINT, .position = {i - 2, 1.2, 2},
                               .range = 3, .disabled = i < frame));
    studio_check(s);
    glFinish();
  }
}

TEST(dynamic_resolution_and_blinking_lamps_allocate_nothing) {
  studio *s = *state;
  s->waits = false;
  s->is_after_a_cut = true;
  tap(s);
  gn_light lamps[6];
  for (size_t i = 0; i < COUNT_OF(lamps); i++) lamps[i] = add_lamp(s, 0, 0, 3);
  optics full = s->optics;
  const int routes[] = {EXACT_ROUTE, LOOKUP_ROUTE};
  for (size_t i = 0; i < COUNT_OF(routes); i++) {
    studio_take(s, &ROUTES[routes[i]]);
    for (int round = 0; round < 2; round++)
      change_resolution_and_lamps(s, lamps, COUNT_OF(lamps), full);
    long allocations = s->host.allocations, textures = gl_tap_read().textures;
    change_resolution_and_lamps(s, lamps, COUNT_OF(lamps), full);
    assert_at_least((double)textures, 4);
    assert_int_equal(gl_tap_read().textures, textures);
    assert_int_equal(s->host.allocations, allocations);
  }
}

// As muzzle flashes do: each shines for one frame.
static void flash_lamps(studio *s, int count) {
  gn_light_desc desc = GN_DESC(gn_light_desc, .type = GN_LIGHT_POINT, .position = {0, 1.2, 2},
                               .range = 6, .technique = GN_TECHNIQUE_MAP);
  for (int i = 0; i < count; i++) {
    desc.disabled = false;
    gn_light lamp = gn_light_create(s->gn, &desc);
    cast(s);
    desc.disabled = true;
    gn_light_update(s->gn, lamp, &desc);
  }
}

TEST(lamps_that_have_gone_out_keep_within_the_pool) {
  studio *s = *state;
  s->view = gn_view_create(s->gn, &GN_DESC(gn_view_desc, .pool_texels = 4 << 20));
  flash_lamps(s, 12);
  double bytes = (double)gpu_bytes(s);
  flash_lamps(s, 24);
  assert_at_most((double)gpu_bytes(s), 1.25 * bytes);
}

static gn_result bind(studio *s) {
  return gn_bind_lookup(s->gn, s->view,
                        &GN_DESC(gn_lookup_desc, .program = s->lookup_program, .lights = &s->light,
                                 .light_count = 1));
}

// ES can only ask which unit is active.
TEST(binding_the_lookup_asks_nothing) {
  studio *s = *state;
  tap(s);
  studio_take(s, &ROUTES[LOOKUP_ROUTE]);
  for (int frame = 0; frame < 3; frame++) {
    s->optics.turn += 0.1F;
    studio_draw(s);
    assert_int_equal(gn_render(s->gn, s->view, &s->frame), GN_OK);
    long queries = gl_tap_read().queries;
    assert_int_equal(bind(s), GN_OK);
    if (frame)
      assert_at_most((double)(gl_tap_read().queries - queries), s->host.rig->headless.gl.is_es);
  }
  glDeleteProgram(s->lookup_program);
  glUseProgram(0);
  assert_int_equal(gn_render(s->gn, s->view, &s->frame), GN_OK);
  assert_int_equal(bind(s), GN_ERROR_BAD_PROGRAM);
}

static gl_tally cost_of_frame(studio *s) {
  for (int frame = 0; frame < 4; frame++) cast(s);
  gl_tally before = gl_tap_read();
  cast(s);
  gl_tally after = gl_tap_read();
  return (gl_tally){after.calls - before.calls, after.runs - before.runs};
}

TEST(lamps_that_are_off_screen_cost_next_to_nothing) {
  studio *s = *state;
  s->waits = false;
  tap(s);
  gl_tally alone = cost_of_frame(s);
  double bytes = (double)gpu_bytes(s);
  gn_light last = {0};
  for (int i = 1; i < 256; i++) last = add_lamp(s, 30 + i % 16, 40 + i / 16.0, 2);
  assert_true(last.id);
  assert_at_most((double)cost_of_frame(s).runs, (double)alone.runs + 1);
  assert_at_most((double)gpu_bytes(s), 1.05 * bytes);
  gn_mask mask = GN_DESC(gn_mask);
  assert_int_equal(gn_view_mask(s->gn, s->view, last, &mask), GN_OK);
  studio_check(s);
}

static gn_stats stats_of(studio *s, gn_light light) {
  gn_stats stats = GN_DESC(gn_stats);
  gn_view_query(s->gn, s->view, light, &stats);
  return stats;
}

// It is under the floor, on the line of sight.
TEST(a_hidden_lamp_has_only_a_small_fallback) {
  studio *s = *state;
  s->waits = false;
  studio_take(s, s->route);
  gn_light lamp = gn_light_create(
      s->gn, &GN_DESC(gn_light_desc, .type = GN_LIGHT_POINT, .position = {-3, -4, -5}, .range = 2.5,
                      .technique = GN_TECHNIQUE_MAP));
  mat4s place = glms_scale_uni(glms_translate_make(VEC3(-3, -5, -5)), 0.3F);
  gn_caster_create(s->gn, &GN_DESC(gn_caster_desc, .mesh = s->mesh, .world_from_mesh = *place.raw));
  for (int frame = 0; frame < 5; frame++) cast(s);
  assert_in_range(stats_of(s, lamp).texels, 1, 6 * 128 * 128);
  assert_int_equal(stats_of(s, lamp).triangles, 0);
}

// The large frame has no light, so its room is all that it leaves.
TEST(a_view_outlives_a_large_frame_and_gives_its_room_back) {
  studio *s = *state;
  s->waits = false;
  s->film.keeps_depth_to_itself = true;
  studio_take(s, &ROUTES[EXACT_ROUTE]);
  studio_check(s);
  double bytes = (double)gpu_bytes(s);
  gn_frame_desc large = s->frame;
  large.width *= 3;
  large.height *= 3;
  gn_light_update(s->gn, s->light,
                  &GN_DESC(gn_light_desc, .direction = {0, -1, 0}, .disabled = true));
  assert_int_equal(gn_render(s->gn, s->view, &large), GN_OK);
  studio_check(s);
  assert_at_least((double)gpu_bytes(s), 1.2 * bytes);
  for (int frame = 0; frame < 64; frame++) cast(s);
  assert_at_most((double)gpu_bytes(s), bytes);
  studio_check(s);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STUDIO_TEST(no_frame_compiles_after_preparing),
      STUDIO_TEST(preparing_leaves_the_scene_and_its_maps_as_they_were),
      STUDIO_TEST(dynamic_resolution_and_blinking_lamps_allocate_nothing),
      STUDIO_TEST(lamps_that_have_gone_out_keep_within_the_pool),
      STUDIO_TEST(binding_the_lookup_asks_nothing),
      STUDIO_TEST(lamps_that_are_off_screen_cost_next_to_nothing),
      STUDIO_TEST(a_hidden_lamp_has_only_a_small_fallback),
      STUDIO_TEST(a_view_outlives_a_large_frame_and_gives_its_room_back),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
