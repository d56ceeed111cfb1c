// Masks from a context with no GL, against rays in doubles.
#include <stdlib.h>
#include <string.h>

#include "world.h"

static void check_every_host(world *w) {
  for (host_kind host = 0; host < HOST_KINDS; host++) world_check(w, host);
}

static void every_light_is_right_for_every_host_and_lens(void) {
  world *w = world_open(NULL);
  world_add_yard(w);
  for (int is_flat = 0; is_flat < 2; is_flat++) {
    world_look(w, is_flat ? (camera){{5, 6, 9}, {0, 0, 0}, 4, 0.1, 40, true} : YARD_CAMERA);
    for (gn_light_type type = GN_LIGHT_SUN; type <= GN_LIGHT_POINT; type++) {
      w->light_desc.type = type;
      w->light_desc.range = type == GN_LIGHT_POINT ? 9 : 0;
      check_every_host(w);
    }
  }
  world_close(w);
}

static point any_point(double reach) {
  return (point){between(-reach, reach), between(-reach, reach), between(-reach, reach)};
}

static void random_triangles_are_right(void) {
  static soup heap;
  for (int round = 0; round < 6; round++) {
    world *w = world_open(NULL);
    heap.count = 20 + 50 * round;
    for (int i = 0; i < heap.count; i++) {
      point center = any_point(3);
      double size = exp(between(-2, 0.7));
      for (int k = 0; k < 3; k++) heap.corners[i][k] = plus(center, any_point(size), 1);
    }
    world_add(w, &heap, (pose){{0, 0, 0}, {1, 1, round % 2 ? -1 : 1}, round});
    world_add(w, shape_box(), (pose){{0, 0, 0}, {8, 8, 8}});
    w->light_desc.type = GN_LIGHT_POINT;
    memcpy(w->light_desc.position, (double[3]){between(-4, 4), between(-4, 4), between(-4, 4)},
           sizeof(double[3]));
    world_look(w, (camera){any_point(6), any_point(1), 0.7, 0.01, 50});
    world_check(w, FULL_HOST);
    world_check(w, NO_DEPTH);
    world_close(w);
  }
}

static void a_world_far_from_the_origin_is_right(void) {
  world *w = world_open(NULL);
  w->origin = (point){6.4e6, -3e5, 1e7};
  w->light_desc.type = GN_LIGHT_POINT;
  world_add_yard(w);
  world_look(w, YARD_CAMERA);
  check_every_host(w);
  world_close(w);
}

static void a_vast_floor_is_right_through_any_lens(void) {
  const camera cameras[] = {{{2, 1.7, 4}, {0, 0, 0}, 1.7, 0.1, 5000},
                            {{300, 200, 500}, {0, 0, 0}, 0.008, 0.1, 5000}};
  world *w = world_open(NULL);
  world_add(w, shape_square(), (pose){{0, 0, 0}, {2000, 1, 2000}, 0.2});
  world_add(w, shape_square(), (pose){{0, -5, 0}, {1e30, 1, 1e30}});
  w->soup.count -= 2;  // Doubles cannot trace it, and it can shade nothing.
  world_add(w, shape_box(), (pose){{0, 1, 0}, {1, 1, 1}});
  for (size_t i = 0; i < COUNT_OF(cameras); i++) {
    world_look(w, cameras[i]);
    world_check(w, FULL_HOST);
    world_check(w, PLAIN_HOST);
  }
  world_close(w);
}

static void a_tiny_near_plane_costs_no_more_triangles(void) {
  world *w = world_open(NULL);
  world_add(w, shape_square(), (pose){{0, 0, 0}, {15, 1, 15}});
  world_add(w, shape_ball(30), (pose){{0, 2, 0}, {2, 2, 2}, 0.5});
  world_look(w, YARD_CAMERA);
  double usual = 0;
  for (int i = 0; i < 5; i++) {
    w->camera.near = YARD_CAMERA.near * pow(0.01, i);
    gn_stats stats = GN_DESC(gn_stats);
    world_check(w, NO_DEPTH);
    CHECK(gn_view_query(w->gn, w->view, (gn_light){0}, &stats) == GN_OK);
    if (!i) usual = (double)stats.surface_triangles;
    CHECK_AT_MOST(100, usual);
    CHECK_AT_MOST((double)stats.surface_triangles, 1.1 * usual);
  }
  world_close(w);
}

static void casters_move_deform_and_go(void) {
  world *w = world_open(NULL);
  world_add(w, shape_square(), (pose){{0, 0, 0}, {15, 1, 15}});
  gn_mesh mesh = world_mesh(w, shape_square(), NULL);
  gn_caster casters[40];
  pose poses[COUNT_OF(casters)];
  float sheet[6][3] = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {-1, 0, -1}, {1, 0, 1}, {1, 0, -1}};
  for (size_t frame = 0; frame < 12; frame++) {
    soup *bent = &(soup){.count = 2};
    sheet[5][1] = frame > 8 ? (float)between(0, 1) : 0;
    for (int i = 0; i < 6; i++)
      bent->corners[i / 3][i % 3] = (point){sheet[i][0], sheet[i][1], sheet[i][2]};
    if (frame > 8)
      gn_mesh_update(w->gn, mesh,
                     &GN_DESC(gn_mesh_update_desc, .positions = sheet, .vertex_count = 6));
    w->soup.count = 2;
    for (size_t i = 0; i < COUNT_OF(casters); i++) {
      double matrix[16];
      if (!frame) casters[i] = gn_caster_create(w->gn, &GN_DESC(gn_caster_desc, .mesh = mesh));
      if (!frame || i == frame)
        poses[i] = (pose){plus(any_point(4), (point){0, 5, 0}, 1), {0.6, 1, 0.6}};
      pose_matrix(w, poses[i], matrix);
      gn_caster_move_f64(w->gn, casters[i], matrix);
      gn_caster_enable(w->gn, casters[i], i != 2 * frame + 1);
      if (i != 2 * frame + 1) world_draw(w, bent, poses[i]);
    }
    world_look(w, YARD_CAMERA);
    world_check(w, FULL_HOST);
  }
  world_close(w);
}

static void groups_and_section_planes_leave_casters_out(void) {
  world *w = world_open(NULL);
  world_add(w, shape_square(), (pose){{0, 0, 0}, {15, 1, 15}});
  world_add(w, shape_square(), (pose){{-1, 2, 0}, {2, 1, 2}});
  gn_caster_ignore(w->gn, world_add(w, shape_box(), (pose){{-3, 9, 0}, {1, 1, 9}}), 1U << 5);
  CHECK(gn_cut_casters(w->gn, (double[]){1, 0, 0, -2}, 1) == GN_OK);
  w->light_desc.group = 5;
  w->soup.count = 2;
  world_draw(w, shape_square(), (pose){{-0.5, 2, 0}, {1.5, 1, 2}});
  world_look(w, YARD_CAMERA);
  world_check(w, FULL_HOST);
  world_close(w);
}

static void each_of_many_lights_has_its_own_mask(void) {
  world *w = world_open(NULL);
  world_add_yard(w);
  world_look(w, YARD_CAMERA);
  gn_light lights[6];
  gn_light_desc descs[COUNT_OF(lights)];
  for (size_t count = 1; count <= COUNT_OF(lights); count++) {
    descs[count - 1] = GN_DESC(gn_light_desc, .type = GN_LIGHT_POINT, .filter = GN_FILTER_HARD,
                               .position = {between(-3, 3), 3, between(-3, 3)}, .range = 6);
    lights[count - 1] = gn_light_create(w->gn, &descs[count - 1]);
    CHECK(world_render(w, FULL_HOST) == GN_OK);
  }
  for (size_t i = 0; i < COUNT_OF(lights); i++) {
    CHECK(gn_read_mask(w->gn, w->view, lights[i], w->mask, PIXELS) == GN_OK);
    w->light_desc = descs[i];
    CHECK_AT_MOST(world_judge(w).wrong, 3);
  }
  CHECK(gn_read_mask(w->gn, w->view, *lights, w->mask, PIXELS - 1) == GN_ERROR_BAD_VALUE);
  world_close(w);
}

// Under a straight edge, the share of a disc that shows is a circular segment.
static void a_soft_sun_has_its_penumbra(void) {
  const double HEIGHT_OF_EDGE = 20, DEGREES = 10,
               radius = HEIGHT_OF_EDGE * tan(DEGREES * M_PI / 360);
  world *w = world_open(NULL);
  world_add(w, shape_square(), (pose){{0, 0, 0}, {50, 1, 50}});
  world_add(w, shape_square(), (pose){{-100, HEIGHT_OF_EDGE, 0}, {100, 1, 100}});
  w->light_desc = GN_DESC(gn_light_desc, .direction = {0, -1, 0}, .angle_degrees = DEGREES);
  world_look(w, (camera){{0, 6, 1}, {0, 0, 0}, 0.4, 0.1, 200});
  CHECK(world_render(w, PLAIN_HOST) == GN_OK);
  for (int i = 0; i < PIXELS; i++) {
    double x = fmax(-1, fmin(1, w->seen[i].at.x / radius));
    CHECK_NEAR(w->mask[i] / 255.0, 0.5 + (x * sqrt(1 - x * x) + asin(x)) / M_PI, 0.06);
  }
  world_close(w);
}

static void draw_nothing(void *user, const gn_caster_pass *pass) { (void)user, (void)pass; }

static void what_needs_gl_says_so(void) {
  const gn_light_desc lights[] = {{.technique = GN_TECHNIQUE_MAP},
                                  {.technique = GN_TECHNIQUE_VOLUME},
                                  {.technique = GN_TECHNIQUE_PLANAR},
                                  {.filter = GN_FILTER_PCF},
                                  {.filter = GN_FILTER_EVSM}};
  world *w = world_open(NULL);
  world_add_yard(w);
  world_look(w, YARD_CAMERA);
  gn_light_desc traced = w->light_desc;
  for (size_t i = 0; i < COUNT_OF(lights); i++) {
    w->light_desc.technique = lights[i].technique;
    w->light_desc.filter = lights[i].filter;
    CHECK(world_render(w, FULL_HOST) == GN_ERROR_NEEDS_GL);
  }
  w->light_desc = traced;
  world_check(w, FULL_HOST);
  CHECK(gn_darken(w->gn, w->view, NULL) == GN_ERROR_NEEDS_GL);
  gn_caster_desc drawn = GN_DESC(gn_caster_desc, .draw = draw_nothing, .bounds = {{0}, {1, 1, 1}});
  CHECK(!gn_caster_create(w->gn, &drawn).id && gn_last_error(w->gn) == GN_ERROR_NEEDS_GL);
  world_close(w);
}

int main(int argc, char **argv) {
  const test tests[] = {
      NAMED(every_light_is_right_for_every_host_and_lens),
      NAMED(random_triangles_are_right),
      NAMED(a_world_far_from_the_origin_is_right),
      NAMED(a_vast_floor_is_right_through_any_lens),
      NAMED(a_tiny_near_plane_costs_no_more_triangles),
      NAMED(casters_move_deform_and_go),
      NAMED(groups_and_section_planes_leave_casters_out),
      NAMED(each_of_many_lights_has_its_own_mask),
      NAMED(a_soft_sun_has_its_penumbra),
      NAMED(what_needs_gl_says_so),
  };
  return run_tests(argc, argv, tests, COUNT_OF(tests));
}
