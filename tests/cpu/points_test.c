// Point queries.
#include <stdlib.h>

#include "world.h"

// The normal may be zero.
static double light_at(world *w, point at, point normal) {
  at = plus(at, w->origin, 1);
  float visibility = NAN, normals[3] = {(float)normal.x, (float)normal.y, (float)normal.z};
  CHECK(gn_query_points(
            w->gn, w->light,
            &GN_DESC(gn_points_desc, .positions_f64 = &at, .normals = normals, .count = 1),
            &visibility) == GN_OK);
  return visibility;
}

static double light_in_air(world *w, point at) { return light_at(w, at, (point){0}); }

static void set_light(world *w, gn_light_desc light) {
  w->light_desc = light;
  CHECK(gn_light_update(w->gn, w->light, &light) == GN_OK);
}

static void points_in_the_air_are_right(void) {
  enum { COUNT = 3000 };
  static float padded[COUNT][4], visibility[COUNT];
  world *w = world_open(NULL);
  world_add_yard(w);
  for (int i = 0; i < 4 * COUNT; i++)
    padded[i / 4][i % 4] = (float)(i % 4 == 1 ? between(-0.5, 2) : between(-4, 4));
  for (w->light_desc.type = GN_LIGHT_SUN; w->light_desc.type <= GN_LIGHT_POINT;
       w->light_desc.type++) {
    set_light(w, w->light_desc);
    CHECK(gn_query_points(w->gn, w->light,
                          &GN_DESC(gn_points_desc, .positions = padded,
                                   .position_stride = sizeof *padded, .count = COUNT),
                          visibility) == GN_OK);
    for (int i = 0; i < COUNT; i++)
      CHECK(visibility[i] == truth_is_lit(&w->soup, &w->light_desc,
                                          (point){padded[i][0], padded[i][1], padded[i][2]}));
  }
  world_close(w);
}

static void a_surface_does_not_shade_its_own_points(void) {
  for (int is_far = 0; is_far < 2; is_far++) {
    world *w = world_open(NULL);
    w->origin = (point){is_far * 6.4e6, 0, is_far * -1e7};
    world_add_yard(w);
    world_look(w, YARD_CAMERA);
    for (hit *seen = w->seen; seen < w->seen + PIXELS; seen += 3) {
      double cosine = dot(seen->normal, unit(way_to_light(&w->light_desc, seen->at)));
      if (isinf(seen->distance) || fabs(cosine) < 0.05) continue;
      CHECK(light_at(w, seen->at, seen->normal) == world_is_lit(w, *seen));
      if (cosine > 0) CHECK(light_in_air(w, seen->at) == world_is_lit(w, *seen));
    }
    world_close(w);
  }
}

static void columns_of_doubles_are_read_in_place(void) {
  enum { COUNT = 4 };
  const double table[6][COUNT] = {{0, 3, 3, 3}, {0, 0, 0, 0},           {0, 0, 5, 0},
                                  {0, 0, 0, 0}, {1, 1e100, -1e-100, 0}, {0, 0, 0, 0}};
  world *w = world_open(NULL);
  world_add(w, shape_square(), (pose){{0, 1, 0}, {1, 1, 1}});
  gn_points_desc desc =
      GN_DESC(gn_points_desc, .positions_f64 = table[0], .normals_f64 = table[3], .count = COUNT,
              .position_stride = sizeof(double), .position_axis_stride = sizeof *table,
              .normal_stride = sizeof(double), .normal_axis_stride = sizeof *table);
  float lit[COUNT];
  for (int degrees = 0; degrees <= 4; degrees += 4) {
    set_light(w, GN_DESC(gn_light_desc, .direction = {0, -1, 0}, .angle_degrees = degrees));
    CHECK(gn_query_points(w->gn, w->light, &desc, lit) == GN_OK);
    CHECK(lit[0] == 0 && lit[1] == 1 && lit[2] == 0 && lit[3] == 1);
  }
  desc.normals = table;
  CHECK(gn_query_points(w->gn, w->light, &desc, lit) == GN_ERROR_BAD_VALUE);
  desc.normals = NULL;
  desc.normal_axis_stride = COUNT;
  CHECK(gn_query_points(w->gn, w->light, &desc, lit) == GN_ERROR_BAD_VALUE);
  world_close(w);
}

enum { RUN = 1000 };

// Returns how many are lit.
static int check_run(world *w, const point *points) {
  static float visibility[RUN];
  int lit = 0;
  CHECK(gn_query_points(w->gn, w->light,
                        &GN_DESC(gn_points_desc, .positions_f64 = points, .count = RUN),
                        visibility) == GN_OK);
  for (int i = 0; i < RUN; i++) {
    CHECK(visibility[i] == truth_is_lit(&w->soup, &w->light_desc, points[i]));
    lit += visibility[i] > 0;
  }
  return lit;
}

static void neighbours_and_points_past_every_caster_are_right(void) {
  static point near[RUN], far[RUN];
  world *w = world_open(NULL);
  world_add_yard(w);
  for (int i = 0; i < RUN; i++) {
    div_t at = div(i, 40);
    near[i] = (point){0.1 * at.rem - 2.013, 0.01, 0.15 * at.quot - 2.007};
    far[i] = (point){-1000, 20.3 * at.quot - 100, 51.1 * at.rem - 1000};
  }
  int lit = check_run(w, near);
  CHECK(lit > 0 && lit < RUN);
  set_light(w, GN_DESC(gn_light_desc, .type = GN_LIGHT_POINT, .position = {3.1, 0.3, 0.2}));
  lit = check_run(w, far);
  CHECK(lit > 0 && lit < RUN);
  for (int i = 7; i < RUN; i += 50) far[i] = near[i];
  check_run(w, far);
  world_close(w);
}

static void a_distant_neighbour_costs_a_point_no_precision(void) {
  world *w = world_open(NULL);
  world_add(w, shape_square(), (pose){{0, 0, 0}, {0.01, 1, 0.01}});
  set_light(w, GN_DESC(gn_light_desc, .direction = {0, -1, 0}));
  point points[] = {{1e7, 3e6, 0}, {0.009, -1e-5, 0}, {0.011, -1e-5, 0}, {0.009, 1e-5, 0}};
  float lit[4];
  CHECK(gn_query_points(w->gn, w->light,
                        &GN_DESC(gn_points_desc, .positions_f64 = points, .count = 4),
                        lit) == GN_OK);
  CHECK(lit[0] == 1 && lit[1] == 0 && lit[2] == 1 && lit[3] == 1);
  world_close(w);
}

// The wall is 100 km wide, and floats place its far corners only to within some millimetres.
static void a_vast_wall_shades_a_point_that_is_close_behind_it(void) {
  static point far[RUN];
  static soup wall = {{{{-5e4, -3e4, -4}, {5e4, -3e4, -4}, {0, 6e4, -4}}}, 1};
  world *w = world_open(NULL);
  world_add(w, &wall, (pose){{0, 0, 0}, {1, 1, 1}});
  for (int i = 0; i < RUN; i++) far[i] = (point){between(-1e5, 1e5), between(-1e5, 1e5), 3e5};
  for (int millimetres = 1; millimetres < 200; millimetres *= 3) {
    point behind = {3, 1, -4 - millimetres * 1e-3};
    set_light(w, GN_DESC(gn_light_desc, .direction = {0.3, -1, -0.5}));
    CHECK(light_in_air(w, behind) == 0 && light_in_air(w, (point){3, 1, -4}) == 1);
    set_light(w, GN_DESC(gn_light_desc, .type = GN_LIGHT_POINT,
                         .position = {behind.x, behind.y, behind.z}));
    CHECK(light_in_air(w, (point){2, 1, 0}) == 0 && check_run(w, far) == 0);
  }
  world_close(w);
}

static void a_soft_light_and_a_faint_shadow_give_fractions(void) {
  world *w = world_open(NULL);
  world_add(w, shape_square(), (pose){{-10, 1, 0}, {10, 1, 10}});
  set_light(w,
            GN_DESC(gn_light_desc, .type = GN_LIGHT_POINT, .position = {0, 2, 0}, .radius = 0.3));
  CHECK_NEAR(light_in_air(w, (point){0, 0, 0}), 0.5, 0.01);
  CHECK(light_in_air(w, (point){-0.4, 0, 0}) == 0 && light_in_air(w, (point){0.4, 0, 0}) == 1);
  set_light(w, GN_DESC(gn_light_desc, .direction = {0, -1, 0}, .shadow_transparency = 0.25F));
  CHECK(light_in_air(w, (point){-1, 0, 0}) == 0.25);
  world_close(w);
}

static void a_point_sees_the_part_of_a_disc_that_is_above_its_horizon(void) {
  world *w = world_open(NULL);
  world_add(w, shape_square(), (pose){{-10, 1, 0}, {10, 1, 10}});
  set_light(w, GN_DESC(gn_light_desc, .direction = {0, -1, 0}, .angle_degrees = 20));
  for (int i = -9; i <= 9; i++) {
    double x = i / 10.0, beyond = (acos(-x) + x * sqrt(1 - x * x)) / M_PI;
    point at = {x * tan(M_PI / 18), 0, 0};
    CHECK_NEAR(light_in_air(w, at), beyond, 0.015);
    CHECK_NEAR(light_at(w, at, (point){1, 0, 0}), fmin(2 * beyond, 1), 0.03);
  }
  world_close(w);
}

static void glass_tints_points_by_its_picture_and_its_caster(void) {
  static const uint8_t PIXELS_RGBA[] = {255, 188, 0, 255, 0, 0, 0, 51};
  static const float UVS[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
  world *w = world_open(NULL);
  gn_mesh mesh =
      world_mesh(w, shape_square(),
                 &GN_DESC(gn_mesh_desc, .alpha = PIXELS_RGBA + 3, .alpha_stride = 4,
                          .alpha_width = 2, .alpha_height = 1, .uvs = UVS, .wrap_u = GN_WRAP_CLAMP,
                          .blends = true, .tints = PIXELS_RGBA, .tint_stride = 4));
  gn_caster pane = gn_caster_create(w->gn, &GN_DESC(gn_caster_desc, .mesh = mesh));
  float points[2][3] = {{-0.8F, -1, -0.8F}, {0.8F, -1, 0}}, lit[2][3];
  gn_points_desc desc = GN_DESC(gn_points_desc, .positions = points, .count = 2, .colored = true);
  for (int degrees = 0; degrees <= 4; degrees += 4) {
    set_light(w, GN_DESC(gn_light_desc, .direction = {0, -1, 0}, .angle_degrees = degrees));
    CHECK(gn_query_points(w->gn, w->light, &desc, *lit) == GN_OK);
    for (int k = 0; k < 3; k++) {
      CHECK_NEAR(lit[0][k], 1 - k / 2.0, 0.005);
      CHECK_NEAR(lit[1][k], 0.8, 0.005);
    }
  }
  CHECK(gn_caster_tint(w->gn, pane, (float[]){0.4F, 0.4F, 0.4F}) == GN_OK);
  CHECK(gn_caster_fade(w->gn, pane, 0.5F) == GN_OK);
  CHECK(gn_caster_fade(w->gn, pane, NAN) == GN_ERROR_BAD_VALUE);
  CHECK(gn_caster_tint(w->gn, pane, (float[]){0, 2, 0}) == GN_ERROR_BAD_VALUE);
  CHECK_NEAR(light_in_air(w, (point){-0.8, -1, 0}), 0.6, 0.005);
  CHECK(light_in_air(w, (point){-0.8, 1, 0}) == 1);
  world_close(w);
}

// The picture is solid and then clear, and u is x + 1 on a square of side 6.
static void cut_outs_wrap_as_they_are_told(void) {
  static const uint8_t ALPHA[] = {255, 0};
  static const float UVS[6][2] = {{-2, 0}, {-2, 1}, {4, 1}, {-2, 0}, {4, 1}, {4, 0}};
  static const char *const LIT_FROM_MINUS_ONE[] = {
      [GN_WRAP_REPEAT] = "010101", [GN_WRAP_CLAMP] = "000111", [GN_WRAP_MIRROR] = "100110"};
  for (gn_wrap wrap = GN_WRAP_REPEAT; wrap <= GN_WRAP_MIRROR; wrap++) {
    world *w = world_open(NULL);
    double matrix[16];
    pose_matrix(w, (pose){{0, 1, 0}, {3, 1, 3}}, matrix);
    gn_mesh mesh = world_mesh(w, shape_square(),
                              &GN_DESC(gn_mesh_desc, .alpha = ALPHA, .alpha_width = 2,
                                       .alpha_height = 1, .uvs = UVS, .wrap_u = wrap));
    gn_caster_create(w->gn, &GN_DESC(gn_caster_desc, .mesh = mesh, .world_from_mesh_f64 = matrix));
    set_light(w, GN_DESC(gn_light_desc, .direction = {0, -1, 0}));
    for (int i = 0; i < 6; i++)
      CHECK(light_in_air(w, (point){-1.75 + 0.5 * i, 0, 0.3}) == LIT_FROM_MINUS_ONE[wrap][i] - '0');
    world_close(w);
  }
}

static void vertex_alpha_cuts_where_it_passes_the_cutoff(void) {
  static const uint8_t RISING_WITH_X[6] = {0, 0, 255, 0, 255, 255};
  world *w = world_open(NULL);
  gn_mesh mesh =
      world_mesh(w, shape_square(),
                 &GN_DESC(gn_mesh_desc, .vertex_alphas = RISING_WITH_X, .alpha_cutoff = 0.75F));
  gn_caster_create(w->gn, &GN_DESC(gn_caster_desc, .mesh = mesh));
  set_light(w, GN_DESC(gn_light_desc, .direction = {0, -1, 0}));
  CHECK(light_in_air(w, (point){0.49, -1, 0.2}) == 1 &&
        light_in_air(w, (point){0.51, -1, 0.2}) == 0);
  world_close(w);
}

static void bad_points_are_refused_and_nothing_is_written(void) {
  world *w = world_open(NULL);
  float points[2][3] = {{0}, {0, NAN, 0}}, visibility[2] = {-1, -1};
  gn_points_desc desc = GN_DESC(gn_points_desc, .positions = points, .count = 2);
  CHECK(gn_query_points(w->gn, w->light, &desc, visibility) == GN_ERROR_NOT_FINITE);
  desc.count = 1;
  CHECK(gn_query_points(w->gn, w->light, &desc, NULL) == GN_ERROR_NULL_ARGUMENT);
  CHECK(gn_query_points(w->gn, (gn_light){0}, &desc, visibility) == GN_ERROR_STALE_HANDLE);
  desc.position_stride = 3;
  CHECK(gn_query_points(w->gn, w->light, &desc, visibility) == GN_ERROR_BAD_VALUE);
  CHECK(gn_query_points(w->gn, w->light, &GN_DESC(gn_points_desc), NULL) == GN_OK);
  CHECK(visibility[0] == -1 && light_in_air(w, (point){0}) == 1);
  world_close(w);
}

int main(int argc, char **argv) {
  const test tests[] = {
      NAMED(points_in_the_air_are_right),
      NAMED(a_surface_does_not_shade_its_own_points),
      NAMED(columns_of_doubles_are_read_in_place),
      NAMED(neighbours_and_points_past_every_caster_are_right),
      NAMED(a_distant_neighbour_costs_a_point_no_precision),
      NAMED(a_vast_wall_shades_a_point_that_is_close_behind_it),
      NAMED(a_soft_light_and_a_faint_shadow_give_fractions),
      NAMED(a_point_sees_the_part_of_a_disc_that_is_above_its_horizon),
      NAMED(glass_tints_points_by_its_picture_and_its_caster),
      NAMED(cut_outs_wrap_as_they_are_told),
      NAMED(vertex_alpha_cuts_where_it_passes_the_cutoff),
      NAMED(bad_points_are_refused_and_nothing_is_written),
  };
  return run_tests(argc, argv, tests, COUNT_OF(tests));
}
