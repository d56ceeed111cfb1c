// Casters that gnomon skins, and that change their meshes.
#include "common/memory.h"
#include "support/studio.h"

// Two boxes in one place, which only their joints tell apart.
enum { OTHER_BOX = 2, JOINTS = 4, VERTICES = 16, INDICES = 72 };

typedef struct twins {
  struct twin_vertex {
    float position[3], weights[4];
    uint8_t joints[4];
  } vertices[VERTICES];
  uint16_t indices[INDICES];
} twins;

// Half of the first box is a blend of joints 1 and 2, with weights that do not add up to 1.
static twins make_twins(void) {
  twins t = {0};
  for (int v = 0; v < VERTICES; v++) {
    t.vertices[v] = v < 8 && v % 2 ? (struct twin_vertex){{0}, {3, 0, 1}, {1, 255, 2}}
                                   : (struct twin_vertex){{0}, {1}, {v < 8 ? 0 : 3}};
    memcpy(t.vertices[v].position, BOX_CORNERS[v % 8], sizeof *BOX_CORNERS);
  }
  for (int i = 0; i < INDICES; i++) t.indices[i] = (uint16_t)(BOX_INDICES[i % 36] + i / 36 * 8);
  return t;
}

static gn_mesh_desc describe(const twins *t) {
  size_t stride = sizeof *t->vertices;
  return GN_DESC(gn_mesh_desc, .positions = t->vertices->position, .position_stride = stride,
                 .vertex_count = VERTICES, .indices = t->indices, .index_count = INDICES,
                 .index_type = GN_INDEX_UINT16, .joints = t->vertices->joints,
                 .joint_stride = stride, .joint_type = GN_JOINT_UINT8,
                 .weights = t->vertices->weights, .weight_stride = stride);
}

static gn_mesh add_twins(studio *s) {
  twins t = make_twins();
  gn_mesh_desc desc = describe(&t);
  return gn_mesh_create(s->gn, &desc);
}

static const vec3s ORIGIN = {{3, -1, 2}};

static gn_caster hand_over_boxes(studio *s) {
  gn_caster_enable(s->gn, s->casters[FLOATING_BOX], false);
  gn_caster_enable(s->gn, s->casters[OTHER_BOX], false);
  mat4s placed = glms_translate_make(ORIGIN);
  return gn_caster_create(
      s->gn, &GN_DESC(gn_caster_desc, .mesh = add_twins(s), .world_from_mesh = *placed.raw));
}

static void put_in_pose(studio *s, gn_caster caster, float x) {
  mat4s back = glms_translate_make(glms_vec3_negate(ORIGIN)), *boxes = s->scenery.world_from_box;
  boxes[FLOATING_BOX].m30 = x;
  mat4s first = glms_mat4_mul(back, boxes[FLOATING_BOX]);
  mat4s joints[JOINTS] = {first, glms_translate(first, VEC3(0, 1, 0)),
                          glms_translate(first, VEC3(0, -3, 0)),
                          glms_mat4_mul(back, boxes[OTHER_BOX])};
  assert_int_equal(gn_caster_pose(s->gn, caster, *joints->raw, JOINTS), GN_OK);
}

// The route's technique for what is rigid, with the error of maps for the rest.
static void check_with_maps(studio *s) {
  const route *own = s->route;
  route mixed = *own;
  mixed.error = fmax(own->error, 2 * ROUTES[MAP_ROUTE].error);
  s->route = &mixed;
  studio_check(s);
  s->route = own;
}

TEST(a_posed_caster_casts_where_its_joints_put_it) {
  studio *s = *state;
  gn_caster caster = hand_over_boxes(s);
  for (const route *r = ROUTES; r < ROUTES + ROUTE_COUNT; r++) {
    for (int i = 0; studio_take(s, r) && i < 2; i++) {
      s->light_desc = scenery_light(i ? GN_LIGHT_POINT : GN_LIGHT_SUN);
      s->film.keeps_depth_to_itself = i;
      for (int frame = 0; frame < 3; frame++) {
        put_in_pose(s, caster, -2.0F + 1.3F * (float)frame);
        check_with_maps(s);
      }
    }
  }
  assert_int_equal(s->host.warnings, 0);
}

static gn_stats stats_of(studio *s) {
  gn_stats stats = GN_DESC(gn_stats);
  gn_view_query(s->gn, s->view, s->light, &stats);
  return stats;
}

static gn_technique technique_of(studio *s) {
  gn_mask mask = GN_DESC(gn_mask);
  gn_view_mask(s->gn, s->view, s->light, &mask);
  return mask.technique;
}

TEST(the_rigid_casters_keep_their_rays_and_pages) {
  studio *s = *state;
  gn_caster caster = hand_over_boxes(s);
  for (const route *r = ROUTES; r->way == BY_MASK; r++) {
    if (!studio_take(s, r)) continue;
    for (int frame = 0; frame < 2; frame++) {
      put_in_pose(s, caster, (float)-frame);
      check_with_maps(s);
    }
    assert_int_equal(technique_of(s), r->technique);
    if (r->technique == GN_TECHNIQUE_VIRTUAL) assert_int_equal(stats_of(s).drawn_pages, 0);
  }
}

static double light_under_floating_box(studio *s) {
  vec3s way =
      VEC3(s->light_desc.direction[0], s->light_desc.direction[1], s->light_desc.direction[2]);
  vec3s point = glms_vec3_add(glms_vec3(s->scenery.world_from_box[FLOATING_BOX].col[3]),
                              glms_vec3_scale(way, 0.8F));
  float lit = -1;
  gn_query_points(s->gn, s->light, &GN_DESC(gn_points_desc, .positions = point.raw, .count = 1),
                  &lit);
  return lit;
}

static int count_near(const image *picture, int value) {
  int count = 0;
  for (size_t i = 0; i < image_area(picture); i++) count += abs(picture->pixels[i] - value) <= 2;
  return count;
}

// Two faces of a half let a quarter through.
TEST(a_posed_caster_fades) {
  studio *s = *state;
  gn_caster caster = hand_over_boxes(s);
  gn_caster_fade(s->gn, caster, 0.5F);
  for (int i = 0; i < 2; i++) {
    put_in_pose(s, caster, (float)(-2 * i));
    studio_take(s, &ROUTES[i ? MAP_ROUTE : EXACT_ROUTE]);
    studio_draw(s);
    assert_int_equal(studio_cast(s), GN_OK);
    image picture = studio_develop(s);
    assert_at_least(count_near(&picture, 64), 100);
    assert_near(light_under_floating_box(s), 0.25, 0.01);
    free(picture.pixels);
  }
}

TEST(a_pose_follows_new_vertices_and_another_mesh) {
  studio *s = *state;
  gn_caster caster = hand_over_boxes(s);
  twins t = make_twins();
  for (int v = 0; v < VERTICES; v++) t.vertices[v].position[1] += 40;
  gn_mesh_desc desc = describe(&t);
  gn_mesh lifted = gn_mesh_create(s->gn, &desc);
  put_in_pose(s, caster, -1);
  studio_take(s, &ROUTES[EXACT_ROUTE]);
  check_with_maps(s);
  assert_int_equal(gn_caster_set_mesh(s->gn, caster, lifted), GN_OK);
  assert_near(light_under_floating_box(s), 1, 0);
  t = make_twins();
  gn_mesh_update(s->gn, lifted,
                 &GN_DESC(gn_mesh_update_desc, .positions = t.vertices->position,
                          .position_stride = sizeof *t.vertices, .vertex_count = VERTICES));
  assert_near(light_under_floating_box(s), 0, 0);
  check_with_maps(s);
}

TEST(a_static_caster_changes_its_mesh) {
  studio *s = *state;
  float narrow[8][3];
  memcpy(narrow, BOX_CORNERS, sizeof narrow);
  for (int v = 0; v < 8; v++) narrow[v][0] /= 2;
  mat4s *box = &s->scenery.world_from_box[FLOATING_BOX], whole = *box;
  for (const route *r = ROUTES; r < ROUTES + ROUTE_COUNT; r++) {
    if (!studio_take(s, r)) continue;
    gn_mesh mesh = gn_mesh_create(
        s->gn, &GN_DESC(gn_mesh_desc, .positions = narrow, .vertex_count = 8,
                        .indices = BOX_INDICES, .index_count = 36, .index_type = GN_INDEX_UINT16));
    assert_int_equal(gn_caster_set_mesh(s->gn, s->casters[FLOATING_BOX], mesh), GN_OK);
    assert_int_equal(gn_mesh_destroy(s->gn, mesh), GN_ERROR_MESH_IN_USE);
    *box = glms_scale(whole, VEC3(0.5, 1, 1));
    studio_check(s);
    assert_int_equal(gn_caster_set_mesh(s->gn, s->casters[FLOATING_BOX], s->mesh), GN_OK);
    assert_int_equal(gn_mesh_destroy(s->gn, mesh), GN_OK);
    *box = whole;
    studio_check(s);
  }
}

// The floating box, with many more triangles that have no area.
TEST(a_large_mesh_that_deforms_leaves_rays_to_the_rest) {
  enum { COUNT = 36 * 9000 };
  studio *s = *state;
  uint16_t *indices = allocate(COUNT, sizeof *indices);
  for (size_t i = 0; i < COUNT; i++) indices[i] = i < 36 ? BOX_INDICES[i] : 0;
  gn_mesh mesh = gn_mesh_create(
      s->gn, &GN_DESC(gn_mesh_desc, .positions = BOX_CORNERS, .vertex_count = 8, .indices = indices,
                      .index_count = COUNT, .index_type = GN_INDEX_UINT16));
  free(indices);
  gn_caster_set_mesh(s->gn, s->casters[FLOATING_BOX], mesh);
  gn_caster_move(s->gn, s->casters[FLOATING_BOX], *glms_mat4_identity().raw);
  static const route AUTOMATIC = {"auto", BY_MASK, GN_TECHNIQUE_AUTO, 0.02};
  studio_take(s, &AUTOMATIC);
  gn_light_update(s->gn, s->light, &s->light_desc);
  for (int frame = 0; frame < 2; frame++) {
    vec3s corners[8];
    s->scenery.world_from_box[FLOATING_BOX].m30 = (float)-frame;
    for (int v = 0; v < 8; v++)
      corners[v] =
          glms_mat4_mulv3(s->scenery.world_from_box[FLOATING_BOX],
                          VEC3(BOX_CORNERS[v][0], BOX_CORNERS[v][1], BOX_CORNERS[v][2]), 1);
    gn_mesh_update(s->gn, mesh,
                   &GN_DESC(gn_mesh_update_desc, .positions = corners, .vertex_count = 8));
    check_with_maps(s);
    assert_int_equal(technique_of(s), GN_TECHNIQUE_EXACT);
  }
  uint32_t with_overlay = stats_of(s).cascades;
  for (int frame = 0; frame < 40; frame++) light_under_floating_box(s);
  studio_check(s);
  if (!is_traced_on_cpu()) assert_at_most(stats_of(s).cascades + 1, with_overlay);
}

static void expect_refusal(studio *s, gn_mesh_desc desc, gn_result error) {
  assert_false(gn_mesh_create(s->gn, &desc).id);
  assert_int_equal(gn_last_error(s->gn), error);
}

TEST(bad_skins_are_refused) {
  studio *s = *state;
  twins t = make_twins();
  gn_mesh_desc good = describe(&t), bad = good;
  bad.weights = NULL;
  expect_refusal(s, bad, GN_ERROR_NULL_ARGUMENT);
  bad = good, bad.joint_stride = 3;
  expect_refusal(s, bad, GN_ERROR_BAD_VALUE);
  bad = good, bad.joint_type = GN_JOINT_UINT16, bad.vertex_count = 8, bad.index_count = 36;
  expect_refusal(s, bad, GN_ERROR_TOO_LARGE);
  t.vertices[5].weights[1] = -1;
  expect_refusal(s, good, GN_ERROR_BAD_VALUE);
  t.vertices[5].weights[1] = NAN;
  expect_refusal(s, good, GN_ERROR_NOT_FINITE);
}

TEST(bad_poses_are_refused_and_change_nothing) {
  studio *s = *state;
  gn_caster caster = hand_over_boxes(s);
  put_in_pose(s, caster, -1);
  mat4s joints[JOINTS];
  for (int j = 0; j < JOINTS; j++) joints[j] = glms_mat4_identity();
  assert_int_equal(gn_caster_pose(s->gn, s->casters[0], *joints->raw, JOINTS), GN_ERROR_BAD_VALUE);
  assert_int_equal(gn_caster_pose(s->gn, caster, *joints->raw, JOINTS - 1), GN_ERROR_BAD_VALUE);
  assert_int_equal(gn_caster_pose(s->gn, caster, NULL, JOINTS), GN_ERROR_NULL_ARGUMENT);
  joints[3].m03 = 2;
  assert_int_equal(gn_caster_pose(s->gn, caster, *joints->raw, JOINTS), GN_ERROR_BAD_MATRIX);
  joints[3].m03 = INFINITY;
  assert_int_equal(gn_caster_pose(s->gn, caster, *joints->raw, JOINTS), GN_ERROR_NOT_FINITE);
  check_with_maps(s);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STUDIO_TEST(a_posed_caster_casts_where_its_joints_put_it),
      STUDIO_TEST(the_rigid_casters_keep_their_rays_and_pages),
      STUDIO_TEST(a_posed_caster_fades),
      STUDIO_TEST(a_pose_follows_new_vertices_and_another_mesh),
      STUDIO_TEST(a_static_caster_changes_its_mesh),
      STUDIO_TEST(a_large_mesh_that_deforms_leaves_rays_to_the_rest),
      STUDIO_TEST(bad_skins_are_refused),
      STUDIO_TEST(bad_poses_are_refused_and_change_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
