// What is particular to virtual maps: pages that persist, in a pool that may be too small.
#include <string.h>

#include "common/memory.h"
#include "common/messages.h"
#include "support/rig.h"

enum { PAGE = 128 * 128 };

static rig *with_yard(void **state) {
  rig *rig = *state;
  rig_use(rig, GN_TECHNIQUE_VIRTUAL);
  rig_add_yard(rig);
  return rig;
}

static void note_message(void *user, gn_result result, const char *message) {
  *(bool *)user = result == GN_ERROR_NEEDS_GL_43 && strstr(message, "compute");
}

TEST(below_gl_43_it_is_refused_with_what_is_missing) {
  const rig *rig = *state;
  bool was_told = false;
  gn_context *gn =
      gn_create(&GN_DESC(gn_context_desc, .get_proc = rig->headless.gl.get_proc,
                         .log = note_message, .user = &was_told, .max_gl_level = GN_GL_33));
  gn_light sun = gn_light_create(
      gn, &GN_DESC(gn_light_desc, .direction = {0, -1, 0}, .technique = GN_TECHNIQUE_VIRTUAL));
  assert_true(!sun.id && was_told);
  gn_destroy(gn);
}

static gn_technique chosen(rig *rig) {
  rig_draw(rig);
  return rig->renderer.masks->technique;
}

TEST(auto_takes_pages_for_a_vast_scene_until_its_light_moves) {
  rig *rig = with_yard(state);
  rig->style.wait_for_gpu = false;
  rig->shot.lights->desc.technique = GN_TECHNIQUE_AUTO;
  rig_add(rig, shape_sphere(200), VEC3(0, 1, 0), VEC3(1, 1, 1));
  assert_int_equal(chosen(rig), GN_TECHNIQUE_EXACT);
  const shadows *shadows = &rig->renderer.shadows;
  for (int i = 0; i < 300; i++) {
    mat4s place = glms_translate_make(VEC3(500 + i, 0, 0));
    gn_caster_create(shadows->gn, &GN_DESC(gn_caster_desc,
                                           .mesh = shadows->meshes[arrlen(rig->model.meshes) - 1],
                                           .world_from_mesh = *place.raw));
  }
  assert_int_equal(chosen(rig), GN_TECHNIQUE_VIRTUAL);
  rig->shot.lights->desc.direction[0] += 0.01;
  assert_int_equal(chosen(rig), GN_TECHNIQUE_EXACT);
  assert_int_equal(chosen(rig), GN_TECHNIQUE_EXACT);
}

TEST(only_new_and_changed_pages_are_drawn) {
  rig *rig = with_yard(state);
  rig_draw(rig);
  gn_stats first = rig_stats(rig);
  assert_true(first.pages > 40 && first.drawn_pages == first.pages);
  rig_draw(rig);
  assert_true(rig_stats(rig).drawn_pages == 0 && rig_stats(rig).triangles == 0);

  rig_move(rig, 6, VEC3(0.1, 0, 0));
  assert_at_most(rig_error(rig, rig_draw(rig), 0).mean, 0.2);
  assert_in_range(rig_stats(rig).drawn_pages, 1, first.pages / 8);

  rig_look(rig, VEC3(5, 6, 9), VEC3(1.5, 0, 0));
  rig_draw(rig);
  assert_in_range(rig_stats(rig).drawn_pages, 1, first.pages / 3);
  rig_look(rig, VEC3(5, 6, 9), VEC3(0, 0, 0));
  rig_draw(rig);
  assert_int_equal(rig_stats(rig).drawn_pages, 0);
}

static uint32_t pages_drawn_over(rig *rig, double x) {
  rig_look(rig, VEC3(x, 10, 0), VEC3(x, 0, 0));
  rig_draw(rig);
  return rig_stats(rig).drawn_pages;
}

TEST(the_least_recently_used_pages_go_first) {
  rig *rig = *state;
  rig_use(rig, GN_TECHNIQUE_VIRTUAL);
  rig_add_floor(rig, 200);
  uint32_t each = pages_drawn_over(rig, 0);
  rig_restart(rig);
  rig->style.view.page_pool_texels = (uint32_t)(2.7 * each) * PAGE;
  pages_drawn_over(rig, 0);
  pages_drawn_over(rig, 30);
  assert_int_equal(pages_drawn_over(rig, 0), 0);
  pages_drawn_over(rig, -30);
  assert_int_equal(pages_drawn_over(rig, 0), 0);
  assert_true(pages_drawn_over(rig, 30) > 0);
}

TEST(a_full_pool_gives_coarser_edges_and_no_holes) {
  rig *rig = with_yard(state);
  rig->style.view.page_pool_texels = 25 * PAGE;
  for (int lamp = 0; lamp < 2; lamp++) {
    if (lamp) rig_spot(rig, VEC3(-4, 6, -2), VEC3(1, -1.5, 0.5), 100);
    mask_error error = rig_error(rig, rig_draw(rig), 0);
    assert_at_most(rig_stats(rig).pool_share, 0.5);
    assert_at_most(rig_stats(rig).pages, 25);
    assert_at_most(error.mean, 0.2 * error.shaded);
    assert_at_most(error.patches, 0.05);
  }
}

TEST(a_penumbra_is_as_near_the_reference_as_a_maps) {
  rig *rig = with_yard(state);
  rig_point(rig, VEC3(0, 3.5, 0))->radius = 0.25;
  rig->shot.lights->desc.filter = GN_FILTER_AUTO;
  double paged = rig_error(rig, rig_draw(rig), 0).mean;
  rig_use(rig, GN_TECHNIQUE_MAP);
  assert_at_most(paged, 1.3 * rig_error(rig, rig_draw(rig), 0).mean);
}

// The host draws none of these, so only the library knows of them.
static void change_a_caster(const shadows *s, gn_caster *caster) {
  mat4s place = glms_translate_make(VEC3(between(-5, 5), between(1, 4), between(-5, 5)));
  if (!caster->id) {
    *caster = gn_caster_create(s->gn, &GN_DESC(gn_caster_desc, .mesh = s->meshes[lrand48() % 4 + 1],
                                               .world_from_mesh = *place.raw));
  } else if (drand48() < 0.7) {
    gn_caster_move(s->gn, *caster, *place.raw);
  } else {
    gn_caster_destroy(s->gn, *caster);
    *caster = (gn_caster){0};
  }
}

static const image *draw_in_new_view(rig *rig) {
  shadows *s = &rig->renderer.shadows;
  gn_view kept = s->view;
  s->view = gn_view_create(
      s->gn, &GN_DESC(gn_view_desc, .wait_for_gpu = true, .page_pool_texels = 100 * PAGE));
  const image *fresh = rig_draw(rig);
  gn_view_destroy(s->gn, s->view);
  s->view = kept;
  return fresh;
}

// The wider view of the middle frames wants more pages than there are.
TEST(a_cached_mask_equals_a_fresh_one_through_hundreds_of_changes) {
  enum { FRAMES = 300 };
  rig *rig = with_yard(state);
  rig->style.view.page_pool_texels = 100 * PAGE;
  gn_caster casters[8] = {{0}};
  int full_frames = 0, cached_frames = 0;
  srand48(6);
  for (int frame = 0; frame < FRAMES; frame++) {
    rig->shot.width = frame / 40 % 3 == 1 ? 256 : 96;
    rig->shot.height = 5 * rig->shot.width / 8;
    if (frame == 200) rig_spot(rig, VEC3(-4, 9, -2), VEC3(1, -2, 0.5), 90);
    double angle = 0.02 * frame;
    if (frame % 3 == 0) rig_look(rig, VEC3(9 * cos(angle), 6, 9 * sin(angle)), VEC3(0, 0, 0));
    const image *cached = rig_draw(rig);
    gn_stats stats = rig_stats(rig);
    full_frames += stats.pool_share < 1;
    cached_frames += 2 * stats.drawn_pages < stats.pages;
    // Vertices round a little otherwise at another place in the pool, which can turn a pixel.
    assert_at_most(mean_difference(cached, draw_in_new_view(rig)) * (double)image_area(cached),
                   101);
    change_a_caster(&rig->renderer.shadows, &casters[(size_t)lrand48() % COUNT_OF(casters)]);
  }
  assert_in_range(full_frames, FRAMES / 6, FRAMES / 2);
  assert_at_least(cached_frames, FRAMES / 2.0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(below_gl_43_it_is_refused_with_what_is_missing),
      RIG_TEST(auto_takes_pages_for_a_vast_scene_until_its_light_moves),
      RIG_TEST(only_new_and_changed_pages_are_drawn),
      RIG_TEST(the_least_recently_used_pages_go_first),
      RIG_TEST(a_full_pool_gives_coarser_edges_and_no_holes),
      RIG_TEST(a_penumbra_is_as_near_the_reference_as_a_maps),
      RIG_TEST(a_cached_mask_equals_a_fresh_one_through_hundreds_of_changes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
