// The mistakes that hosts usually make get a diagnostic.
#include "common/memory.h"
#include "common/messages.h"
#include "support/studio.h"

TEST(a_transposed_matrix_is_refused) {
  studio *s = *state;
  const optics cameras[] = {{0},
                            {.orthographic = true},
                            {.off_axis = true, .infinite = true},
                            {.reversed = true},
                            {.left_handed = true, .zero_to_one = true}};
  studio_draw(s);
  for (size_t i = 0; i < COUNT_OF(cameras); i++) {
    optics o = cameras[i];
    o.width = o.height = 1;
    s->clip_from_view = glms_mat4_transpose(optics_clip_from_view(&o));
    assert_int_equal(studio_cast(s), GN_ERROR_BAD_MATRIX);
  }
  studio_draw(s);
  s->view_from_world = glms_mat4_transpose(s->view_from_world);
  assert_int_equal(studio_cast(s), GN_ERROR_BAD_MATRIX);
  mat4s box = glms_mat4_transpose(s->scenery.world_from_box[FLOATING_BOX]);
  assert_int_equal(gn_caster_move(s->gn, s->casters[FLOATING_BOX], *box.raw), GN_ERROR_BAD_MATRIX);
  studio_check(s);
}

TEST(so_are_the_cameras_matrices_the_wrong_way_round) {
  studio *s = *state;
  studio_draw(s);
  s->frame.view_from_world = *s->clip_from_view.raw;
  s->frame.clip_from_view = *s->view_from_world.raw;
  assert_int_equal(studio_cast(s), GN_ERROR_BAD_MATRIX);
}

TEST(numbers_that_are_not_finite_are_refused_and_change_nothing) {
  studio *s = *state;
  for (int i = 0; i < 32; i++) {
    studio_draw(s);
    mat4s box = s->scenery.world_from_box[FLOATING_BOX];
    float *entries[] = {*box.raw, *(i % 2 ? &s->view_from_world : &s->clip_from_view)->raw};
    entries[0][i / 2] = entries[1][i / 2] = i % 3 ? NAN : INFINITY;
    assert_int_equal(studio_cast(s), GN_ERROR_NOT_FINITE);
    assert_int_equal(gn_caster_move(s->gn, s->casters[FLOATING_BOX], *box.raw),
                     GN_ERROR_NOT_FINITE);
  }
  const float corners[8][3] = {{0}, {0, NAN}};
  assert_int_equal(
      gn_mesh_update(s->gn, s->mesh,
                     &GN_DESC(gn_mesh_update_desc, .positions = corners, .vertex_count = 8)),
      GN_ERROR_NOT_FINITE);
  studio_check(s);
}

// A host hides a thing by scaling it to nothing, and a broken simulation throws things far away.
TEST(casters_of_no_size_or_absurdly_far_away_do_no_harm) {
  studio *s = *state;
  const mat4s poses[] = {glms_scale_make(VEC3(0, 0, 0)),
                         glms_scale(glms_translate_make(VEC3(0, 3, 0)), VEC3(0, 1, 0)),
                         glms_translate_make(VEC3(0, -1e9, 0))};
  for (size_t i = 0; i < COUNT_OF(poses); i++)
    assert_true(gn_caster_create(s->gn, &GN_DESC(gn_caster_desc, .mesh = s->mesh,
                                                 .world_from_mesh = *poses[i].raw))
                    .id);
  for (const route *r = ROUTES; r < ROUTES + ROUTE_COUNT; r++)
    if (studio_take(s, r)) studio_check(s);
}

static int count_warnings(studio *s, bool reversed, bool zero_to_one) {
  s->host.warnings = 0;
  studio_take(s, s->route);
  for (int i = 0; i < 6; i++) {
    studio_draw(s);
    s->frame.reversed_depth = reversed;
    s->frame.clip_zero_to_one = zero_to_one;
    assert_int_equal(studio_cast(s), GN_OK);
    glFinish();
  }
  assert_true(!s->host.warnings || s->host.last_logged == GN_WARNING_DEPTH_CONVENTION);
  return s->host.warnings;
}

TEST(a_depth_convention_that_does_not_match_is_told_once) {
  studio *s = *state;
  for (int i = 0; i < 16; i++) {
    optics *o = &s->optics;
    o->reversed = i & 1;
    o->zero_to_one = i & 2;
    o->left_handed = i & 4;
    s->waits = i & 8;
    s->route = &ROUTES[i % 3];
    if (!studio_load_film(s)) continue;
    assert_int_equal(count_warnings(s, o->reversed, o->zero_to_one), 0);
    assert_int_equal(count_warnings(s, !o->reversed, o->zero_to_one), 1);
    assert_int_equal(count_warnings(s, o->reversed, !o->zero_to_one), 1);
  }
}

TEST(no_route_is_harmed_by_one) {
  studio *s = *state;
  for (const route *r = ROUTES; r < ROUTES + ROUTE_COUNT; r++)
    if (r->way != BY_STENCIL && studio_take(s, r))
      assert_int_equal(count_warnings(s, true, true), 1);
}

TEST(casters_that_the_host_does_not_draw_are_not_taken_for_one) {
  studio *s = *state;
  srand48(1);
  for (int i = 0; i < 12; i++) {
    for (int k = 0; k < BOX_COUNT; k++) {
      mat4s elsewhere = glms_translate_make(VEC3(between(-3, 3), between(-4, 4), between(-3, 3)));
      elsewhere = glms_mat4_mul(elsewhere, s->scenery.world_from_box[k]);
      gn_caster_move(s->gn, s->casters[k], *elsewhere.raw);
    }
    assert_int_equal(count_warnings(s, false, false), 0);
  }
}

static void assert_bad_texture(studio *s, uint32_t *field, GLuint texture) {
  studio_draw(s);
  *field = texture;
  glDisable(GL_DEBUG_OUTPUT);  // GL may complain of the host's texture too.
  assert_int_equal(studio_cast(s), GN_ERROR_BAD_TEXTURE);
  assert_int_equal(glGetError(), GL_NO_ERROR);
}

static GLuint empty_texture(GLenum target) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(target, texture);
  return texture;
}

TEST(a_texture_that_cannot_be_read_is_refused) {
  studio *s = *state;
  uint32_t *depth = &s->frame.depth_texture, *normals = &s->frame.normal_texture;
  assert_bad_texture(s, depth, 0);
  assert_bad_texture(s, depth, empty_texture(GL_TEXTURE_2D));
  assert_bad_texture(s, depth, s->color);
  assert_bad_texture(s, normals, 4321);
  GLuint incomplete = gl_create_target(GL_DEPTH_COMPONENT24, s->optics.width, s->optics.height);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
  assert_bad_texture(s, depth, incomplete);
  if (!s->host.rig->headless.gl.is_es) {  // ES 3.0 cannot be asked a texture's size.
    assert_bad_texture(s, depth, gl_create_target(GL_DEPTH_COMPONENT24, s->optics.width, 5));
    assert_bad_texture(s, normals, empty_texture(GL_TEXTURE_2D));
  }
  if (s->host.rig->headless.gl.cap == GN_GL_BEST) {
    glBindTexture(GL_TEXTURE_2D, s->depth);
    glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_STENCIL_TEXTURE_MODE, GL_STENCIL_INDEX);
    assert_bad_texture(s, depth, s->depth);
    studio_load_film(s);
  }
  studio_check(s);
}

TEST(so_is_one_of_another_kind) {
  studio *s = *state;
  assert_bad_texture(s, &s->frame.depth_texture, empty_texture(GL_TEXTURE_CUBE_MAP));
  assert_bad_texture(s, &s->frame.normal_texture, empty_texture(GL_TEXTURE_CUBE_MAP));
  studio_draw(s);
  s->frame.multisampled = true;
  bool is_es = s->host.rig->headless.gl.is_es;
  assert_int_equal(studio_cast(s), is_es ? GN_ERROR_BAD_VALUE : GN_ERROR_BAD_TEXTURE);
  if (is_es) return;
  s->film.samples = 4;
  studio_load_film(s);
  studio_draw(s);
  s->frame.multisampled = false;
  assert_int_equal(studio_cast(s), GN_ERROR_BAD_TEXTURE);
}

// A depth texture is born incomplete, since its filter asks for mipmaps.
TEST(a_texture_that_only_lacks_mipmaps_is_read_all_the_same) {
  studio *s = *state;
  s->depth = gl_create_target(GL_DEPTH_COMPONENT24, s->optics.width, s->optics.height);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  s->framebuffer = gl_create_framebuffer(&s->color, 1, s->depth);
  for (const route *r = ROUTES; r->way == BY_MASK && studio_take(s, r); r++) studio_check(s);
}

TEST(a_call_that_comes_too_soon_or_to_the_wrong_view_is_refused) {
  studio *s = *state;
  gn_lookup_desc lookup =
      GN_DESC(gn_lookup_desc, .program = s->lookup_program, .lights = &s->light, .light_count = 1);
  assert_int_equal(gn_darken(s->gn, s->view, NULL), GN_ERROR_NO_MASK);
  studio_check(s);
  assert_int_equal(gn_bind_lookup(s->gn, s->view, &lookup), GN_ERROR_NO_LOOKUP);
  studio_take(s, &ROUTES[LOOKUP_ROUTE]);
  studio_check(s);
  assert_int_equal(gn_darken(s->gn, s->view, NULL), GN_ERROR_NO_MASK);
  lookup.program = s->plain_program;
  assert_int_equal(gn_bind_lookup(s->gn, s->view, &lookup), GN_ERROR_BAD_PROGRAM);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STUDIO_TEST(a_transposed_matrix_is_refused),
      STUDIO_TEST(so_are_the_cameras_matrices_the_wrong_way_round),
      STUDIO_TEST(numbers_that_are_not_finite_are_refused_and_change_nothing),
      STUDIO_TEST(casters_of_no_size_or_absurdly_far_away_do_no_harm),
      STUDIO_TEST(a_depth_convention_that_does_not_match_is_told_once),
      STUDIO_TEST(no_route_is_harmed_by_one),
      STUDIO_TEST(casters_that_the_host_does_not_draw_are_not_taken_for_one),
      STUDIO_TEST(a_texture_that_cannot_be_read_is_refused),
      STUDIO_TEST(so_is_one_of_another_kind),
      STUDIO_TEST(a_texture_that_only_lacks_mipmaps_is_read_all_the_same),
      STUDIO_TEST(a_call_that_comes_too_soon_or_to_the_wrong_view_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
