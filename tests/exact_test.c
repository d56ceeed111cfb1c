// What is particular to exact shadows, and how `auto` chooses them.
#include "common/messages.h"
#include "support/rig.h"

static gn_light_desc *light_with(rig *rig, gn_technique technique) {
  rig->shot.lights->desc.technique = technique;
  return &rig->shot.lights->desc;
}

static gn_context_info info_of(const rig *rig) {
  gn_context_info info = GN_DESC(gn_context_info);
  assert_int_equal(gn_context_query(rig->renderer.shadows.gn, &info), GN_OK);
  return info;
}

TEST(wires_far_thinner_than_a_texel_keep_their_shadows) {
  rig *rig = *state;
  rig_add_floor(rig, 30);
  int kinds[] = {model_add_shape(&rig->model, shape_cylinder(32), glms_vec3_one()),
                 model_add_shape(&rig->model, shape_box(), glms_vec3_one())};
  for (int i = 0; i < 40; i++)
    model_place(&rig->model, kinds[i % 2], VEC3(-4 + 0.2 * i, 2, i % 3), VEC3(0.008, 4, 0.008), 0);
  for (int lamp = 0; lamp < 2; lamp++) {
    if (lamp) rig_point(rig, VEC3(-3, 9, -6));
    light_with(rig, GN_TECHNIQUE_EXACT)->texel_budget = 512 * 512;
    mask_error error = rig_error(rig, rig_draw(rig), 0);
    assert_at_least(error.shaded, 0.3);
    assert_at_most(error.mean, 0.06 * error.shaded);
  }
}

TEST(few_pixels_are_traced_and_the_debug_view_shows_them) {
  if (is_traced_on_cpu()) skip();
  rig *rig = *state;
  rig_add_yard(rig);
  light_with(rig, GN_TECHNIQUE_EXACT);
  rig->shot.debug = GN_DEBUG_RAYS;
  int shown = rig_count_color(rig, 0xFF0099);
  assert_at_least(shown, 500);
  assert_at_most(shown, 0.08 * rig->shot.width * rig->shot.height);
  assert_int_equal(rig_stats(rig).traced_pixels, rig->headless.gl.is_es ? 1 : shown);
  assert_int_equal(rig_stats(rig).abandoned_pixels, 0);
}

TEST(edges_are_anti_aliased) {
  enum { FINER = 4 };
  rig *rig = *state;
  rig_add_floor(rig, 30);
  rig_add(rig, shape_torus(32), VEC3(-7, 9, -3), VEC3(6, 6, 6));
  light_with(rig, GN_TECHNIQUE_EXACT);
  const image *hard = rig_draw(rig);
  light_with(rig, GN_TECHNIQUE_EXACT)->filter = GN_FILTER_AUTO;
  const image *smooth = rig_draw(rig);
  rig->shot.width *= FINER;
  rig->shot.height *= FINER;
  const image *fine = rig_reference(rig, 0);
  image coverage = image_create(hard->width, hard->height, 1);
  for (int i = 0; i < hard->width * hard->height; i++) {
    int sum = 0, x = i % hard->width * FINER, y = i / hard->width * FINER;
    for (int k = 0; k < FINER * FINER; k++)
      sum += fine->pixels[(y + k / FINER) * fine->width + x + k % FINER];
    coverage.pixels[i] = (uint8_t)(sum / (FINER * FINER));
  }
  assert_at_most(mean_difference(smooth, &coverage), 0.4 * mean_difference(hard, &coverage));
  free(coverage.pixels);
}

// A ray that just misses one of them is inside the bounds of all.
TEST(a_pile_of_triangles_takes_the_maps_answer_and_is_counted) {
  if (is_traced_on_cpu()) skip();
  rig *rig = *state;
  rig_add_floor(rig, 30);
  mesh pile = shape_square();
  for (int i = 0; i < 3 * 3000; i++) {
    uint32_t corner = pile.indices[i % 3];
    arrput(pile.indices, corner);
  }
  arrdeln(pile.indices, 0, 6);
  rig_add(rig, pile, VEC3(-7, 9, -3), VEC3(1, 1, 1));
  light_with(rig, GN_TECHNIQUE_EXACT);
  mask_error error = rig_error(rig, rig_draw(rig), 0);
  assert_at_most(error.mean, 0.2 * error.shaded);
  assert_at_least((double)rig_stats(rig).abandoned_pixels, 1);
}

TEST(bvhs_are_shared_small_and_built_only_when_needed) {
  if (is_traced_on_cpu()) skip();
  rig *rig = *state;
  int ball = model_add_shape(&rig->model, shape_sphere(256), glms_vec3_one());
  double triangles = (double)arrlen(rig->model.meshes[ball].indices) / 3;
  for (int i = 0; i < 4; i++) model_place(&rig->model, ball, VEC3(2 * i, 0, 0), VEC3(1, 1, 1), 0);
  rig_draw(rig);
  assert_at_most((double)info_of(rig).mesh_gpu_bytes / triangles, 30);
  light_with(rig, GN_TECHNIQUE_EXACT);
  rig_draw(rig);
  assert_at_least((double)info_of(rig).mesh_gpu_bytes / triangles, 60);
  assert_at_most((double)info_of(rig).mesh_gpu_bytes / triangles, 100);
}

// Meshes come, deform and go while their casters move, so the pools fill and are laid out again.
TEST(a_changing_scene_matches_volumes_in_every_frame) {
  rig *rig = *state;
  rig_add_floor(rig, 30);
  light_with(rig, GN_TECHNIQUE_EXACT);
  light other = *rig->shot.lights;
  other.desc.technique = GN_TECHNIQUE_VOLUME;
  arrput(rig->shot.lights, other);
  rig_draw(rig);
  gn_context *gn = rig->renderer.shadows.gn;
  mesh torus = shape_torus(24);
  gn_mesh meshes[6] = {0};
  gn_caster casters[6] = {0};
  gn_mesh_desc desc =
      GN_DESC(gn_mesh_desc, .positions = torus.vertices, .position_stride = sizeof(vertex),
              .vertex_count = arrlenu(torus.vertices), .indices = torus.indices,
              .index_count = arrlenu(torus.indices));
  srand48(8);
  for (int frame = 0; frame < 70; frame++) {
    int i = (int)between(0, frame < 25 ? 6 : 2), action = meshes[i].id ? frame % 3 : 0;
    FOR_EACH (vertex, v, torus.vertices)
      v->position.y += 0.05F * sinf(7 * v->position.x + (float)frame);
    if (action == 0) {
      gn_caster_destroy(gn, casters[i]);
      gn_mesh_destroy(gn, meshes[i]);
      meshes[i] = gn_mesh_create(gn, &desc);
      casters[i] = gn_caster_create(gn, &GN_DESC(gn_caster_desc, .mesh = meshes[i]));
    }
    mat4s place = glms_scale_uni(glms_translate_make(VEC3(between(-5, 1), 3, between(-4, 2))), 3);
    if (action < 2) gn_caster_move(gn, casters[i], *place.raw);
    if (action == 2)
      gn_mesh_update(
          gn, meshes[i],
          &GN_DESC(gn_mesh_update_desc, .positions = torus.vertices,
                   .position_stride = sizeof(vertex), .vertex_count = desc.vertex_count));
    const image *exact = rig_draw(rig);
    assert_at_most(mean_difference(exact, rig_mask(rig, 1)), 0.02);
  }
  assert_int_equal(gn_last_error(gn), GN_OK);
  arrfree(torus.vertices);
  arrfree(torus.indices);
}

static gn_technique choice_with_lights(rig *rig, int count) {
  light first = *rig->shot.lights;
  arrsetlen(rig->shot.lights, 1);
  for (int i = 1; i < count; i++) arrput(rig->shot.lights, first);
  rig_draw(rig);
  return rig->renderer.masks->technique;
}

TEST(auto_is_exact_for_the_first_lights_whatever_follows_them) {
  if (is_traced_on_cpu()) skip();
  rig *rig = *state;
  rig_add_yard(rig);
  light_with(rig, GN_TECHNIQUE_AUTO);
  for (int count = 1; count <= 6; count++)
    assert_int_equal(choice_with_lights(rig, count), GN_TECHNIQUE_EXACT);
  assert_int_equal(rig->renderer.masks[3].technique, GN_TECHNIQUE_EXACT);
  assert_int_equal(rig->renderer.masks[4].technique, GN_TECHNIQUE_MAP);
  light_with(rig, GN_TECHNIQUE_EXACT)->filter = GN_FILTER_PCF;
  assert_int_equal(choice_with_lights(rig, 1), GN_TECHNIQUE_MAP);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(wires_far_thinner_than_a_texel_keep_their_shadows),
      RIG_TEST(few_pixels_are_traced_and_the_debug_view_shows_them),
      RIG_TEST(edges_are_anti_aliased),
      RIG_TEST(a_pile_of_triangles_takes_the_maps_answer_and_is_counted),
      RIG_TEST(bvhs_are_shared_small_and_built_only_when_needed),
      RIG_TEST(a_changing_scene_matches_volumes_in_every_frame),
      RIG_TEST(auto_is_exact_for_the_first_lights_whatever_follows_them),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
