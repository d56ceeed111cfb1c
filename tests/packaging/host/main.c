// A stranger's program, in C that is also C++20. It goes by every route with every technique, and
// holds each picture against geometry. It says what it checked, and exits with 1 if any was wrong.
#include <gnomon/gnomon.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "stage.h"

enum { FRAMES = 4 };  // Enough for a view that never waits to use what it has read back.
static const double EDGE = 0.25;  // Pixels this near the shadow's edge may have any value.

typedef struct host {
  gn_context *gn;
  gn_mesh square;
  gn_caster floor, roof;
  gn_light light;
  gn_view view;
  gn_frame_desc frame;

  gn_light_desc light_desc;
  double roof_end;  // The roof casts from x = -1 to here.
} host;

typedef void (*route)(host *);

static int failures;

static void expect(bool condition, const char *what) {
  printf("%s: %s\n", condition ? "right" : "WRONG", what);
  failures += !condition;
}

static void complain(void *user, gn_result result, const char *message) {
  (void)user, (void)result;
  expect(false, message);
}

// How far outside the roof the light passes on its way to a pixel; negative inside.
static double clearance(const host *h, int column, int row) {
  const double *lamp = h->light_desc.position, *travel = h->light_desc.direction;
  double x = 0, z = 0;
  stage_floor_at(column, row, &x, &z);
  bool is_sun = h->light_desc.type == GN_LIGHT_SUN;
  x += (double)ROOF_HEIGHT * (is_sun ? travel[0] / travel[1] : (lamp[0] - x) / lamp[1]);
  z += (double)ROOF_HEIGHT * (is_sun ? travel[2] / travel[1] : (lamp[2] - z) / lamp[1]);
  return fmax(fmax(-1 - x, x - h->roof_end), fabs(z) - 1);
}

static bool picture_is_right(const host *h) {
  static uint8_t pixels[SIDE][SIDE][4];
  bool is_right = stage_read(pixels);
  int dark = 0;
  for (int row = 0; row < SIDE; row++) {
    for (int column = 0; column < SIDE; column++) {
      double outside = clearance(h, column, row);
      if (fabs(outside) > EDGE) is_right &= pixels[row][column][0] == (outside > 0 ? 255 : 0);
      dark += outside < -EDGE;
    }
  }
  return is_right && dark > 0;
}

static void by_mask(host *h) {
  gn_mask mask = GN_DESC(gn_mask);
  gn_render(h->gn, h->view, &h->frame);
  gn_view_mask(h->gn, h->view, h->light, &mask);
  stage_shade_by_mask(&mask);
}

static void by_stencil(host *h) {
  gn_draw_volumes(h->gn, h->view, h->light, &h->frame);
  stage_shade_by_stencil();
}

static void check(host *h, route route, const char *what) {
  bool is_right = true;
  gn_light_update(h->gn, h->light, &h->light_desc);
  for (int i = 0; i < FRAMES; i++) {
    stage_begin_frame();
    route(h);
    is_right &= picture_is_right(h);
  }
  expect(is_right, what);
}

static gn_light_desc light_of(gn_light_type type, gn_technique technique) {
  return GN_DESC(gn_light_desc, .type = type, .position = {1, 5, 0.5}, .direction = {-0.1, -1, 0.2},
                 .cone_degrees = 140, .technique = technique, .texel_budget = 1 << 20);
}

static void replace_view(host *h, const gn_view_desc *desc) {
  gn_view_destroy(h->gn, h->view);
  h->view = gn_view_create(h->gn, desc);
}

static void check_techniques(host *h) {
  const gn_technique techniques[] = {GN_TECHNIQUE_MAP, GN_TECHNIQUE_EXACT, GN_TECHNIQUE_VOLUME,
                                     GN_TECHNIQUE_PLANAR};
  const char *names[] = {"map", "exact", "volume", "planar"}, *types[] = {"sun", "spot", "point"};
  for (int i = 0; i < 4 * 3; i++) {
    char what[64];
    snprintf(what, sizeof what, "%s, %s", names[i / 3], types[i % 3]);
    h->light_desc = light_of((gn_light_type)(i % 3), techniques[i / 3]);
    check(h, by_mask, what);
  }
}

static void check_filters(host *h) {
  h->light_desc = light_of(GN_LIGHT_SUN, GN_TECHNIQUE_MAP);
  h->light_desc.angle_degrees = 8;
  check(h, by_mask, "a penumbra");
  h->light_desc.filter = GN_FILTER_PCF;
  check(h, by_mask, "a blurred edge");
}

static void check_cut_out(host *h) {
  float uvs[6][2];
  uint8_t left_half[64] = {0};
  memset(left_half, 255, sizeof left_half / 2);
  for (int i = 0; i < 6; i++) uvs[i][0] = uvs[i][1] = 0.5F + 0.48F * SQUARE[i][0];
  gn_mesh mesh = gn_mesh_create(
      h->gn, &GN_DESC(gn_mesh_desc, .positions = SQUARE, .vertex_count = 6, .alpha = left_half,
                      .alpha_width = sizeof left_half, .alpha_height = 1, .uvs = uvs));
  gn_caster half = gn_caster_create(
      h->gn, &GN_DESC(gn_caster_desc, .mesh = mesh, .world_from_mesh = WORLD_FROM_ROOF));
  gn_caster_enable(h->gn, h->roof, false);
  h->roof_end = 0;
  h->light_desc = light_of(GN_LIGHT_SUN, GN_TECHNIQUE_MAP);
  check(h, by_mask, "a cut-out in a map");
  h->light_desc.technique = GN_TECHNIQUE_EXACT;
  check(h, by_mask, "a cut-out under rays");
  gn_caster_destroy(h->gn, half);
  gn_mesh_destroy(h->gn, mesh);
  gn_caster_enable(h->gn, h->roof, true);
  h->roof_end = 1;
}

static void check_routes(host *h) {
  h->light_desc = light_of(GN_LIGHT_POINT, GN_TECHNIQUE_AUTO);
  check(h, by_stencil, "volumes in the host's stencil");
  replace_view(h, &GN_DESC(gn_view_desc, .wait_for_gpu = true));
  check(h, by_mask, "a view that waits");
}

static host host_create(stage stage) {
  host h;
  h.gn = gn_create(&GN_DESC(gn_context_desc, .get_proc = stage.get_proc, .log = complain));
  if (!h.gn) exit(EXIT_FAILURE);
  h.square = gn_mesh_create(h.gn, &GN_DESC(gn_mesh_desc, .positions = SQUARE, .vertex_count = 6));
  h.floor = gn_caster_create(h.gn, &GN_DESC(gn_caster_desc, .mesh = h.square));
  h.roof = gn_caster_create(h.gn, &GN_DESC(gn_caster_desc, .mesh = h.square));
  gn_caster_move(h.gn, h.floor, WORLD_FROM_FLOOR);
  gn_caster_move(h.gn, h.roof, WORLD_FROM_ROOF);
  h.roof_end = 1;
  h.light_desc = light_of(GN_LIGHT_SUN, GN_TECHNIQUE_AUTO);
  h.light = gn_light_create(h.gn, &h.light_desc);
  h.view = gn_view_create(h.gn, NULL);
  h.frame =
      GN_DESC(gn_frame_desc, .view_from_world = VIEW_FROM_WORLD, .clip_from_view = CLIP_FROM_VIEW,
              .depth_texture = stage.depth_texture, .width = SIDE, .height = SIDE);
  return h;
}

int main(void) {
  stage stage = stage_open();
  expect(stage.get_proc != NULL, "a GL context");
  if (!stage.get_proc) return EXIT_FAILURE;
  host h = host_create(stage);
  check_techniques(&h);
  check_filters(&h);
  check_cut_out(&h);
  check_routes(&h);
  gn_destroy(h.gn);
  printf("%d wrong\n", failures);
  return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
