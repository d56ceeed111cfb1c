// Bad input gets its named error, and changes nothing.
#include <stdio.h>
#include <string.h>

#include "support/bare_host.h"

static bare_host host;
static gn_context *gn;

static int set_up(void **state) {
  if (rig_set_up(state)) return -1;
  bare_open(&host, *state);
  gn = bare_context(&host, NULL);
  return gn ? 0 : -1;
}

static int tear_down(void **state) {
  gn_destroy(gn);
  return rig_tear_down(state) || host.live_bytes ? -1 : 0;
}

// Changes one field of a good description, and expects the call to be refused.
#define REFUSED(type, good, change, failed, code) \
  do {                                            \
    type desc = good;                             \
    desc.change;                                  \
    host.last_logged = GN_OK;                     \
    assert_true(failed);                          \
    assert_int_equal(gn_last_error(gn), code);    \
    assert_int_equal(host.last_logged, code);     \
  } while (0)

#define BAD_MESH(change, code) \
  REFUSED(gn_mesh_desc, bare_mesh(), change, !gn_mesh_create(gn, &desc).id, code)

TEST(bad_meshes_are_refused) {
  const float with_nan[9] = {0, NAN};
  BAD_MESH(positions = NULL, GN_ERROR_NULL_ARGUMENT);
  BAD_MESH(positions = with_nan, GN_ERROR_NOT_FINITE);
  BAD_MESH(position_stride = 3, GN_ERROR_BAD_VALUE);
  BAD_MESH(vertex_count = 2, GN_ERROR_BAD_INDEX);
  BAD_MESH(vertex_count = (size_t)1 << 30, GN_ERROR_TOO_LARGE);
  BAD_MESH(index_count = 2, GN_ERROR_BAD_INDEX);
  BAD_MESH(index_count = 0, GN_ERROR_EMPTY_MESH);
  BAD_MESH(uvs = NULL, GN_ERROR_NULL_ARGUMENT);
  BAD_MESH(alpha_width = 1 << 24, GN_ERROR_TOO_LARGE);
  BAD_MESH(deviation = -1, GN_ERROR_BAD_VALUE);
  BAD_MESH(struct_size = 0, GN_ERROR_STRUCT_SIZE);
}

#define GOOD_SPOT \
  GN_DESC(gn_light_desc, .type = GN_LIGHT_SPOT, .direction = {0, -1, 0}, .cone_degrees = 40)
#define BAD_LIGHT(change, code) \
  REFUSED(gn_light_desc, GOOD_SPOT, change, !gn_light_create(gn, &desc).id, code)

TEST(bad_lights_are_refused) {
  BAD_LIGHT(direction[1] = 0, GN_ERROR_BAD_VALUE);
  BAD_LIGHT(position[2] = INFINITY, GN_ERROR_NOT_FINITE);
  BAD_LIGHT(cone_degrees = 0, GN_ERROR_BAD_VALUE);
  BAD_LIGHT(cone_degrees = 361, GN_ERROR_BAD_VALUE);
  BAD_LIGHT(plane[3] = 1, GN_ERROR_BAD_VALUE);
  BAD_LIGHT(range = NAN, GN_ERROR_NOT_FINITE);
  BAD_LIGHT(type = (gn_light_type)3, GN_ERROR_BAD_VALUE);
  BAD_LIGHT(technique = (gn_technique)77, GN_ERROR_BAD_VALUE);
  gn_context_info info = GN_DESC(gn_context_info);
  assert_int_equal(gn_context_query(gn, &info), GN_OK);
  for (uint32_t i = 0; i < info.max_lights; i++) assert_true(gn_light_create(gn, &GOOD_SPOT).id);
  BAD_LIGHT(range = 1, GN_ERROR_TOO_LARGE);
}

#define BAD_FRAME(change, code) \
  REFUSED(gn_frame_desc, bare_frame(&host), change, gn_render(gn, view, &desc), code)

TEST(a_bad_frame_is_refused_and_leaves_the_last_mask) {
  gn_light light = bare_fill(gn);
  gn_view view = gn_view_create(gn, NULL);
  gn_mask mask = GN_DESC(gn_mask);
  assert_int_equal(gn_view_mask(gn, view, light, &mask), GN_ERROR_NO_MASK);
  gn_frame_desc good = bare_frame(&host);
  assert_int_equal(gn_render(gn, view, &good), GN_OK);
  assert_int_equal(host.last_logged, GN_WARNING_CUT_OUT_IGNORED);

  const float zeros[16] = {0}, transposed[16] = {1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  BAD_FRAME(width = 0, GN_ERROR_BAD_VALUE);
  BAD_FRAME(height = 1 << 24, GN_ERROR_TOO_LARGE);
  BAD_FRAME(clip_from_view = NULL, GN_ERROR_NULL_ARGUMENT);
  BAD_FRAME(clip_from_view = zeros, GN_ERROR_BAD_MATRIX);
  BAD_FRAME(view_from_world = transposed, GN_ERROR_BAD_MATRIX);
  BAD_FRAME(depth_texture = 9999, GN_ERROR_BAD_TEXTURE);
  BAD_FRAME(depth_texture = host.rig->renderer.targets.textures[TARGET_COLORS],
            GN_ERROR_BAD_TEXTURE);
  assert_int_equal(gn_view_mask(gn, view, light, &mask), GN_OK);
  assert_int_equal(gn_draw_volumes(gn, view, light, &good), GN_ERROR_NO_STENCIL);
}

TEST(stale_and_foreign_handles_are_errors) {
  gn_mesh_desc desc = bare_mesh();
  gn_mesh mesh = gn_mesh_create(gn, &desc);
  gn_caster caster = gn_caster_create(gn, &GN_DESC(gn_caster_desc, .mesh = mesh));
  assert_int_equal(gn_mesh_destroy(gn, mesh), GN_ERROR_MESH_IN_USE);
  assert_int_equal(gn_caster_destroy(gn, caster), GN_OK);
  gn_caster successor = gn_caster_create(gn, &GN_DESC(gn_caster_desc, .mesh = mesh));
  assert_int_equal(gn_caster_enable(gn, caster, false), GN_ERROR_STALE_HANDLE);
  assert_int_equal(gn_caster_destroy(gn, successor), GN_OK);
  assert_int_equal(gn_mesh_destroy(host.rig->renderer.shadows.gn, mesh), GN_ERROR_STALE_HANDLE);
  assert_int_equal(gn_mesh_destroy(gn, mesh), GN_OK);
  assert_int_equal(gn_mesh_destroy(gn, mesh), GN_ERROR_STALE_HANDLE);
  assert_int_equal(gn_view_destroy(gn, (gn_view){0}), GN_OK);
  assert_int_equal(gn_render(NULL, (gn_view){0}, NULL), GN_ERROR_NULL_ARGUMENT);
}

TEST(views_are_apart_and_lights_can_come_and_go) {
  gn_view left = gn_view_create(gn, NULL), right = gn_view_create(gn, NULL);
  gn_frame_desc frame = bare_frame(&host);
  assert_int_equal(gn_render(gn, left, &frame), GN_OK);
  gn_light first = bare_fill(gn), last = gn_light_create(gn, &GOOD_SPOT);
  gn_mask a = GN_DESC(gn_mask), b = a;
  assert_int_equal(gn_render(gn, left, &frame), GN_OK);
  assert_int_equal(gn_view_mask(gn, right, first, &a), GN_ERROR_NO_MASK);
  assert_int_equal(gn_light_destroy(gn, first), GN_OK);
  assert_int_equal(gn_render(gn, right, &frame), GN_OK);
  assert_true(!gn_view_mask(gn, left, last, &a) && !gn_view_mask(gn, right, last, &b));
  assert_true(a.texture != b.texture &&
              (a.backend == GN_BACKEND_CPU || (a.channel == 1 && b.channel == 0)));

  gn_light_desc off = GOOD_SPOT;
  off.disabled = true;
  assert_true(!gn_light_update(gn, last, &off) && !gn_render(gn, left, &frame));
  assert_int_equal(gn_view_mask(gn, left, last, &a), GN_ERROR_NO_MASK);
  assert_int_equal(gn_view_destroy(gn, left), GN_OK);
  assert_int_equal(gn_render(gn, left, &frame), GN_ERROR_STALE_HANDLE);
}

TEST(structs_of_other_releases_are_understood) {
  gn_mesh_desc older = bare_mesh();
  older.struct_size = offsetof(gn_mesh_desc, indices);
  older.index_count = 1000;
  assert_true(gn_mesh_create(gn, &older).id);

  struct {
    gn_mesh_desc known;
    uint64_t added;
  } newer = {bare_mesh(), 0};
  newer.known.struct_size = sizeof newer;
  assert_true(gn_mesh_create(gn, &newer.known).id);
  newer.added = 1;
  assert_false(gn_mesh_create(gn, &newer.known).id);

  gn_context_info info = {.struct_size = offsetof(gn_context_info, max_lights), .max_lights = 7};
  assert_int_equal(gn_context_query(gn, &info), GN_OK);
  assert_true(info.max_size >= 2048 && info.max_lights == 7);
}

static void write_diagnostics_page(FILE *page) {
  fputs(
      "# Diagnostics\n\n"
      "Every complaint goes to the log callback, as its cause followed by the advice below. "
      "Errors\n"
      "are also returned; a call that logs a warning succeeds. This page is made from the table "
      "in\n"
      "`src/base/diagnostics.c`, by `./dev docs`.\n\n"
      "| Code | Name | Advice |\n| --- | --- | --- |\n",
      page);
  for (gn_result code = 1; code < 1000; code++)
    if (gn_result_name(code))
      fprintf(page, "| %d | `%s` | %s |\n", code, gn_result_name(code), gn_result_advice(code));
}

TEST(the_diagnostics_page_is_current) {
  static char wanted[16384], found[16384];
  FILE *memory = fmemopen(wanted, sizeof wanted, "w"), *file = fopen(DOCS "/diagnostics.md", "r");
  write_diagnostics_page(memory);
  fclose(memory);
  assert_true(file && fread(found, 1, sizeof found - 1, file));
  fclose(file);
  assert_string_equal(found, wanted);
}

int main(int argc, char **argv) {
  if (argc > 1 && !strcmp(argv[1], "--diagnostics-page")) {
    write_diagnostics_page(stdout);
    return 0;
  }
#define EACH(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
  const struct CMUnitTest tests[] = {
      EACH(bad_meshes_are_refused),
      EACH(bad_lights_are_refused),
      EACH(a_bad_frame_is_refused_and_leaves_the_last_mask),
      EACH(stale_and_foreign_handles_are_errors),
      EACH(views_are_apart_and_lights_can_come_and_go),
      EACH(structs_of_other_releases_are_understood),
      cmocka_unit_test(the_diagnostics_page_is_current),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
