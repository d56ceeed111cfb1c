// Whatever state the host leaves, the shadows are the same, and the state comes back.
#include "common/messages.h"
#include "support/gl_state.h"
#include "support/studio.h"

static scrambler mixer;

static void assert_state_is(const studio *s, const gl_state *before) {
  static gl_state after;
  read_gl_state(&mixer, s->framebuffer, &after);
  assert_true(gl_states_match(before, &after));
}

static bool draws_to_host(const route *route) {
  return route->way == BY_DARKENING || route->way == BY_STENCIL;
}

// The view is made again, so that nothing is kept from a frame in a kinder state.
static image take_picture(studio *s, bool scrambles) {
  static gl_state before;
  s->lookup_unit = SCRAMBLED_UNITS;
  studio_draw(s);
  if (scrambles) scramble(&mixer, draws_to_host(s->route));
  if (s->route->way == BY_LOOKUP) glUseProgram(s->lookup_program);
  read_gl_state(&mixer, s->framebuffer, &before);
  studio_take(s, s->route);
  assert_int_equal(studio_cast(s), GN_OK);
  assert_state_is(s, &before);
  unscramble(&mixer);
  glBindFramebuffer(GL_FRAMEBUFFER, s->framebuffer);
  glViewport(s->film.x, s->film.y, s->optics.width, s->optics.height);
  if (mixer.gl->clip_control) mixer.gl->clip_control(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
  return studio_develop(s);
}

static void assert_state_is_harmless(studio *s) {
  image scrambled = take_picture(s, true), plain = take_picture(s, false);
  double difference = mean_difference(&scrambled, &plain);
  if (difference != 0) fail_msg("By %s, the pictures differ by %g", s->route->name, difference);
  int dark = 0;
  for (size_t i = 0; i < image_area(&plain); i++) dark += plain.pixels[i] < 128;
  assert_in_range(dark, 500, image_area(&plain) / 2);
  free(scrambled.pixels);
  free(plain.pixels);
}

// Its rows of alpha have an odd length, and it has thin triangles, whose edges are drawn as lines.
static void add_cut_out(const studio *s) {
  gn_mesh_desc mesh = bare_mesh();
  mat4s squeeze = glms_scale(glms_translate_make(VEC3(2, 1, 2)), VEC3(0.005, 1, 1));
  gn_mesh made = gn_mesh_create(s->gn, &mesh);
  gn_caster_create(s->gn, &GN_DESC(gn_caster_desc, .mesh = made));
  gn_caster_create(s->gn, &GN_DESC(gn_caster_desc, .mesh = made, .world_from_mesh = *squeeze.raw));
}

static void try_every_route(studio *s, int seeds) {
  const film films[] = {
      {0}, {.samples = 4, .x = 3, .normals = PLAIN_NORMALS}, {.keeps_depth_to_itself = true}};
  mixer = scrambler_create(&s->host.rig->headless.gl);
  for (int seed = 0; seed < seeds; seed++) {
    srand48(seed);
    s->film = films[seed % 3];
    if (mixer.gl->is_es) s->film.samples = 0;
    studio_load_film(s);
    add_cut_out(s);
    s->light_desc = scenery_light(seed % 2 ? GN_LIGHT_POINT : GN_LIGHT_SUN);
    s->light_desc.shadow_transparency = seed % 4 == 1 ? 0.25F : 0;
    for (const route *r = ROUTES; r < ROUTES + ROUTE_COUNT; r++)
      if (studio_take(s, r)) assert_state_is_harmless(s);
  }
}

TEST(scrambled_state_changes_no_route) { try_every_route(*state, is_thorough() ? 18 : 2); }

TEST(nor_does_the_compatibility_profiles) {
  if (rig_set_up(state)) fail();
  headless *h = &((rig *)*state)->headless;
  const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                               3,
                               EGL_CONTEXT_MINOR_VERSION,
                               3,
                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                               EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                               EGL_NONE};
  EGLContext old =
      h->gl.cap == GN_GL_BEST ? eglCreateContext(h->display, NULL, NULL, attributes) : NULL;
  if (old) {
    eglMakeCurrent(h->display, NULL, NULL, old);
    eglDestroyContext(h->display, h->context);
    h->context = old;
  }
  *state = studio_open(*state);
  if (!old) skip();
  try_every_route(*state, is_thorough() ? 6 : 1);
  assert_true(mixer.is_compatible);
}

TEST(nor_any_filter_or_kind_of_caster) {
  studio *s = *state;
  mixer = scrambler_create(&s->host.rig->headless.gl);
  srand48(100);
  gn_caster_create(s->gn, &GN_DESC(gn_caster_desc, .draw = studio_cast_box, .user = s,
                                   .bounds = {{-1, -1, -1}, {1, 1, 1}}));
  s->light_desc.angle_degrees = 3;
  for (gn_filter filter = GN_FILTER_PCF; filter <= GN_FILTER_EVSM; filter++) {
    s->light_desc.filter = filter;
    assert_state_is_harmless(s);
    gn_cut_casters(s->gn, (double[]){1, 0, 0, -2}, 1);
  }
}

static void draw_debug_views(const studio *s) {
  for (gn_debug what = GN_DEBUG_VOLUMES; what <= GN_DEBUG_PAGES; what++)
    assert_int_equal(gn_draw_debug(s->gn, s->view, s->light, what, &s->frame), GN_OK);
}

TEST(every_other_call_leaves_the_state_too) {
  static gl_state before;
  studio *s = *state;
  mixer = scrambler_create(&s->host.rig->headless.gl);
  srand48(101);
  studio_draw(s);
  scramble(&mixer, true);
  read_gl_state(&mixer, s->framebuffer, &before);
  studio_restart(s, NULL);
  gn_view_destroy(s->gn, s->view);
  s->view = gn_view_create(s->gn, &GN_DESC(gn_view_desc, .times_passes = true));
  for (s->route = ROUTES; s->route->way == BY_MASK; s->route++) {
    for (int i = 0; i < 3 && studio_cast(s) == GN_OK; i++) draw_debug_views(s);
    assert_int_equal(gn_view_query(s->gn, s->view, s->light, &GN_DESC(gn_stats)), GN_OK);
    assert_state_is(s, &before);
  }
  s->frame.depth_texture = 4321;
  assert_int_equal(gn_render(s->gn, s->view, &s->frame), GN_ERROR_BAD_TEXTURE);
  gn_destroy(s->gn);
  s->gn = NULL;
  assert_state_is(s, &before);
}

// The lookup's textures are gnomon's own, and another kind of light makes it replace them.
TEST(a_bound_texture_that_a_frame_deletes_is_not_bound_again) {
  studio *s = *state;
  for (const route *r = &ROUTES[LOOKUP_ROUTE]; r->way == BY_LOOKUP && studio_take(s, r); r++) {
    for (int i = 0; i < 4; i++) {
      s->light_desc = scenery_light((gn_light_type)(i % 3));
      studio_check(s);
    }
  }
}

TEST(a_host_that_opts_out_gets_the_same_shadows) {
  studio *s = *state;
  mixer = scrambler_create(&s->host.rig->headless.gl);
  srand48(102);
  s->host.skips_state_restore = true;
  studio_restart(s, NULL);
  for (const route *r = ROUTES; r->way == BY_MASK && studio_take(s, r); r++) {
    studio_draw(s);
    scramble(&mixer, false);
    assert_int_equal(studio_cast(s), GN_OK);
    unscramble(&mixer);
    image picture = studio_develop(s);
    assert_true(studio_is_right(s, &picture));
    free(picture.pixels);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STUDIO_TEST(scrambled_state_changes_no_route),
      cmocka_unit_test_teardown(nor_does_the_compatibility_profiles, studio_tear_down),
      STUDIO_TEST(nor_any_filter_or_kind_of_caster),
      STUDIO_TEST(every_other_call_leaves_the_state_too),
      STUDIO_TEST(a_bound_texture_that_a_frame_deletes_is_not_bound_again),
      STUDIO_TEST(a_host_that_opts_out_gets_the_same_shadows),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
