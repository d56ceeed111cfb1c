// What the default filter makes of edges, creases and the terminator.
#include <stdlib.h>
#include <string.h>

#include "world.h"

static void shine(world *w, point direction) {
  w->light_desc = GN_DESC(gn_light_desc, .direction = {direction.x, direction.y, direction.z});
}

static double coverage_of(const world *w, int x, int y) {
  enum { SIDE = 8 };
  int lit = 0;
  for (int row = 0; row < SIDE; row++)
    for (int column = 0; column < SIDE; column++)
      lit += world_is_lit(w, world_see(w, x + (column + 0.5) / SIDE, y + (row + 0.5) / SIDE));
  return (double)lit / (SIDE * SIDE);
}

static void an_edge_has_its_coverage(void) {
  world *w = world_open(NULL);
  world_add(w, shape_square(), (pose){{0, 0, 0}, {50, 1, 50}});
  world_add(w, shape_square(), (pose){{-15, 20, -7.5}, {2, 1, 1.5}, 0.4});
  shine(w, (point){0.6, -0.8, 0.3});
  world_look(w, YARD_CAMERA);
  for (host_kind host = 0; host < HOST_KINDS; host++) {
    CHECK(world_render(w, host) == GN_OK);
    int partial = 0;
    for (int i = 0; i < PIXELS; i++) {
      bool is_partial = w->mask[i] % 255;
      partial += is_partial;
      CHECK_NEAR(w->mask[i] / 255.0,
                 is_partial ? coverage_of(w, i % WIDTH, i / WIDTH) : world_is_lit(w, w->seen[i]),
                 0.2);
    }
    CHECK_AT_MOST(60, partial);
  }
  world_close(w);
}

// Pixels on an outline have no footprint, and take another path than those beside them.
static void a_cut_out_with_no_holes_casts_as_a_plain_mesh_does(void) {
  static const uint8_t SOLID[6] = {255, 255, 255, 255, 255, 255};
  static uint8_t plain[PIXELS];
  for (int is_cut_out = 0; is_cut_out < 2; is_cut_out++) {
    world *w = world_open(NULL);
    double matrix[16];
    world_add_yard(w);
    pose_matrix(w, (pose){{-6, 8, -2}, {3, 1, 4}, 0.3}, matrix);
    gn_mesh roof = world_mesh(w, shape_square(),
                              &GN_DESC(gn_mesh_desc, .vertex_alphas = is_cut_out ? SOLID : NULL));
    gn_caster_create(w->gn, &GN_DESC(gn_caster_desc, .mesh = roof, .world_from_mesh_f64 = matrix));
    shine(w, (point){0.6, -0.8, 0.3});
    world_look(w, YARD_CAMERA);
    CHECK(world_render(w, PLAIN_HOST) == GN_OK);
    for (int i = 0; is_cut_out && i < PIXELS; i++) CHECK_NEAR(w->mask[i], plain[i], 16);
    memcpy(plain, w->mask, PIXELS);
    world_close(w);
  }
}

static void check_all_lit(world *w) {
  for (host_kind host = 0; host < HOST_KINDS; host++) {
    CHECK(world_render(w, host) == GN_OK);
    for (int i = 0; i < PIXELS; i++) CHECK_AT_MOST(230, w->mask[i]);
  }
}

static void a_lit_room_has_no_hairlines_in_its_corners(void) {
  world *w = world_open(NULL);
  world_add(w, shape_box(), (pose){{0, 0, 0}, {4, 1.5, 3}, 0.2});
  w->light_desc = GN_DESC(gn_light_desc, .type = GN_LIGHT_POINT, .position = {1, 0.5, 0.3});
  world_look(w, (camera){{3, 0, 1.5}, {-2, -0.5, -2}, 0.8, 0.05, 50});
  check_all_lit(w);
  world_close(w);
}

// A column of pixels has its centres on the slab's left edge, or just inside. The side below that
// edge is lit, and hidden from the camera.
static void a_pixel_on_an_outline_is_not_shaded_by_the_face_beyond(void) {
  for (int round = 0; round < 16; round++) {
    world *w = world_open(NULL);
    double pixel = 2 * 0.4 * 10 / HEIGHT, inside = round * 1e-4 * pixel;
    world_add(w, shape_box(), (pose){{20 - 20 * pixel - inside, 0, -1}, {20, 20, 1}});
    shine(w, (point){1, 0.1, -0.1});
    w->light_desc.angle_degrees = round % 2;
    world_look(w, (camera){{0, 0, 10}, {0, 0, 0}, 0.4, 0.01, 50});
    check_all_lit(w);
    world_close(w);
  }
}

// A sheet that is a twelfth of a pixel above the floor shades a strip of it beside its edge.
static void close_by_24_bits_keep_the_shadow_of_what_is_thin(void) {
  world *w = world_open(NULL);
  double pixel = 2 * 0.4 * 10 / HEIGHT;
  world_add(w, shape_square(), (pose){{0, 0, 0}, {50, 1, 50}});
  world_add(w, shape_square(), (pose){{0, pixel / 12, 0}, {1.5, 1, 1.5}, 0.4});
  shine(w, (point){1, -0.07, 0});
  w->light_desc.filter = GN_FILTER_HARD;
  world_look(w, (camera){{0, 10, 0.5}, {0, 0, 0}, 0.4, 1, 50});
  CHECK(world_render(w, PLAIN_HOST) == GN_OK);
  int shaded = 0, wrong = 0;
  for (int i = 0; i < PIXELS; i++) {
    shaded += !world_is_lit(w, w->seen[i]);
    wrong += world_is_lit(w, w->seen[i]) != (w->mask[i] > 127);
  }
  CHECK_AT_MOST(30, shaded);
  CHECK_AT_MOST(wrong, 2);
  world_close(w);
}

// The camera and the sun see every tread and riser. A pixel covers several of them.
static void steps_finer_than_a_pixel_are_not_grey(void) {
  static soup stairs;
  const double STEP = 0.02;
  world *w = world_open(NULL);
  for (int i = -50; i < 50; i++) {
    point outline[3] = {{0, STEP * i, -STEP * i},
                        {0, STEP * (i + 1), -STEP * i},
                        {0, STEP * (i + 1), -STEP * (i + 1)}};
    for (int k = 0; k < 2; k++) {
      point left = {-3, 0, 0}, a = outline[k], b = outline[k + 1];
      memcpy(stairs.corners[stairs.count++],
             (point[3]){plus(a, left, 1), minus(a, left), minus(b, left)}, sizeof(point[3]));
      memcpy(stairs.corners[stairs.count++],
             (point[3]){plus(a, left, 1), minus(b, left), plus(b, left, 1)}, sizeof(point[3]));
    }
  }
  world_add(w, &stairs, (pose){{0, 0, 0}, {1, 1, 1}});
  shine(w, (point){0.2, -0.5, -0.8});
  world_look(w, (camera){{1, 6, 5}, {0, 0, 0}, 0.4, 0.1, 50});
  check_all_lit(w);
  world_close(w);
}

// As a host with smooth normals shades it, it is lit wherever those face the light.
static void a_coarse_ball_has_a_clean_terminator(void) {
  world *w = world_open(NULL);
  world_add(w, shape_ball(16), (pose){{0, 0, 0}, {1, 1, 1}, 0.1});
  world_look(w, (camera){{0, 1, 4}, {0, 0, 0}, 0.3, 0.1, 50});
  for (int round = 0; round < 4 * HOST_KINDS; round++) {
    point direction = unit((point){1, between(-1, 1), between(-0.3, 0.3)});
    shine(w, direction);
    CHECK(world_render(w, (host_kind)(round % HOST_KINDS)) == GN_OK);
    int specks = 0;
    for (int i = 0; i < PIXELS; i++) {
      if (isinf(w->seen[i].distance) || dot(w->seen[i].normal, unit(w->camera.eye)) < 0.5) continue;
      double cosine = -dot(unit(w->seen[i].at), direction);
      specks += (cosine > 0.08 && w->mask[i] < 230) || (cosine < -0.35 && w->mask[i] > 0);
    }
    // Depth alone cannot tell how a facet one pixel wide is turned.
    CHECK_AT_MOST(specks, round % HOST_KINDS == FULL_HOST ? 0 : 1);
  }
  world_close(w);
}

// The mean of the mask over the face that looks along z, on its half nearer to the light.
static double light_on_front(world *w, host_kind host) {
  double sum = 0, count = 0;
  CHECK(world_render(w, host) == GN_OK);
  for (int i = 0; i < PIXELS; i++) {
    if (w->seen[i].normal.z < 0.99 || w->seen[i].at.x > -0.2) continue;
    sum += w->mask[i] / 255.0;
    count++;
  }
  return sum / count;
}

static void check_front_of_prism(const gn_mesh_desc *desc, double wanted) {
  world *w = world_open(NULL);
  world_draw(w, shape_prism(6), (pose){{0, 0, 0}, {1, 1, 1}});
  gn_caster_create(w->gn, &GN_DESC(gn_caster_desc, .mesh = world_mesh(w, shape_prism(6), desc)));
  world_look(w, (camera){{0.2, 0.1, 4}, {0, 0, 0}, 0.2, 0.1, 50});
  for (int round = 0; round < 2 * HOST_KINDS; round++) {
    shine(w, (point){1, 0, round < HOST_KINDS ? 0.01 : 0.13});
    CHECK_NEAR(light_on_front(w, (host_kind)(round % HOST_KINDS)), wanted, 0.02);
  }
  world_close(w);
}

static void a_face_that_just_looks_away_is_dark_unless_its_normals_are_smooth(void) {
  static float normals[3 * MOST_TRIANGLES][3];
  const soup *prism = shape_prism(6);
  check_front_of_prism(NULL, 0);
  check_front_of_prism(&GN_DESC(gn_mesh_desc, .normals = normals), 0);
  for (int i = 0; i < 3 * prism->count; i++) {
    normals[i][0] = (float)prism->corners[i / 3][i % 3].x;
    normals[i][2] = (float)prism->corners[i / 3][i % 3].z;
  }
  check_front_of_prism(&GN_DESC(gn_mesh_desc, .normals = normals), 1);
}

int main(int argc, char **argv) {
  const test tests[] = {
      NAMED(an_edge_has_its_coverage),
      NAMED(a_cut_out_with_no_holes_casts_as_a_plain_mesh_does),
      NAMED(a_lit_room_has_no_hairlines_in_its_corners),
      NAMED(a_pixel_on_an_outline_is_not_shaded_by_the_face_beyond),
      NAMED(close_by_24_bits_keep_the_shadow_of_what_is_thin),
      NAMED(steps_finer_than_a_pixel_are_not_grey),
      NAMED(a_coarse_ball_has_a_clean_terminator),
      NAMED(a_face_that_just_looks_away_is_dark_unless_its_normals_are_smooth),
  };
  return run_tests(argc, argv, tests, COUNT_OF(tests));
}
