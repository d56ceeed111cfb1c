// A stranger's program, in C that is also C++20. It goes by every route with every technique, and
// holds each picture against geometry. It says what it checked, and exits with 1 if any was wrong.
#include <gnomon/gnomon.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "stage.h"
#include "truth.h"

enum { FRAMES = 4 };  // Enough for a view that never waits to use what it has read back.

typedef struct host {
  gn_context *gn;
  gn_mesh square;
  gn_caster floor, roof;
  gn_light light;
  gn_view view;
  gn_frame_desc frame;

  gn_light_desc light_desc;
  struct truth truth;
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

static void by_lookup(host *h) {
  gn_render(h->gn, h->view, &h->frame);
  gn_bind_lookup(h->gn, h->view,
                 &GN_DESC(gn_lookup_desc, .program = stage_program(SHADE_BY_LOOKUP),
                          .lights = &h->light, .light_count = 1, .texture_unit = 4));
  stage_draw_floor(SHADE_BY_LOOKUP);
}

static void by_darkening(host *h) {
  gn_frame_desc frame = h->frame;
  frame.depth_texture = 0;
  frame.depth_from_casters = true;
  gn_render(h->gn, h->view, &frame);
  gn_darken(h->gn, h->view, &GN_DESC(gn_darken_desc, .removed = {1, 1, 1}));
}

// The debug views are drawn over, so only their errors show.
static void by_mask_after_debugging(host *h) {
  gn_render(h->gn, h->view, &h->frame);
  for (int what = GN_DEBUG_VOLUMES; what <= GN_DEBUG_PAGES; what++)
    gn_draw_debug(h->gn, h->view, h->light, (gn_debug)what, &h->frame);
  by_mask(h);
}

static void check(host *h, route route, const char *what) {
  bool is_right = true;
  gn_light_update(h->gn, h->light, &h->light_desc);
  for (int i = 0; i < FRAMES; i++) {
    stage_begin_frame();
    route(h);
    is_right &= picture_is_right(h->truth, &h->light_desc);
  }
  expect(is_right, what);
}

static gn_light_desc light_of(gn_light_type type, gn_technique technique) {
  return GN_DESC(gn_light_desc, .type = type, .position = {1, 5, 0.5},
                 .direction = {type == GN_LIGHT_SUN ? -1 : -0.1, -1, 0.2}, .cone_degrees = 140,
                 .technique = technique, .texel_budget = 1 << 20);
}

static void replace_view(host *h, const gn_view_desc *desc) {
  gn_view_destroy(h->gn, h->view);
  h->view = gn_view_create(h->gn, desc);
}

static void check_technique(host *h, gn_technique technique, route route, const char *name) {
  const char *types[] = {"sun", "spot", "point"};
  for (int type = GN_LIGHT_SUN; type <= GN_LIGHT_POINT; type++) {
    char what[64];
    snprintf(what, sizeof what, "%s, %s", name, types[type]);
    h->light_desc = light_of((gn_light_type)type, technique);
    check(h, route, what);
  }
}

static void check_techniques(host *h) {
  gn_context_info info = GN_DESC(gn_context_info);
  gn_context_query(h->gn, &info);
  check_technique(h, GN_TECHNIQUE_MAP, by_mask_after_debugging, "map");
  check_technique(h, GN_TECHNIQUE_EXACT, by_mask_after_debugging, "exact");
  check_technique(h, GN_TECHNIQUE_VOLUME, by_mask_after_debugging, "volume");
  check_technique(h, GN_TECHNIQUE_PLANAR, by_mask, "planar");
  if (info.gl_level == GN_GL_43) check_technique(h, GN_TECHNIQUE_VIRTUAL, by_mask, "virtual");
}

static void check_filters(host *h) {
  h->light_desc = light_of(GN_LIGHT_SUN, GN_TECHNIQUE_MAP);
  h->light_desc.angle_degrees = 8;
  check(h, by_mask, "a penumbra");
  h->light_desc.filter = GN_FILTER_PCF;
  check(h, by_mask, "a blurred edge");
  h->light_desc.filter = GN_FILTER_EVSM;
  check(h, by_mask, "a blurred map");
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
  h->truth.roof_end = 0;
  h->light_desc = light_of(GN_LIGHT_SUN, GN_TECHNIQUE_MAP);
  check(h, by_mask, "a cut-out in a map");
  h->light_desc.technique = GN_TECHNIQUE_EXACT;
  check(h, by_mask, "a cut-out under rays");
  gn_caster_destroy(h->gn, half);
  gn_mesh_destroy(h->gn, mesh);
  gn_caster_enable(h->gn, h->roof, true);
  h->truth.roof_end = 1;
}

static void check_section(host *h) {
  const double left_half[4] = {-1, 0, 0, 0};
  gn_cut_casters(h->gn, left_half, 1);
  h->truth.roof_end = 0;
  check_technique(h, GN_TECHNIQUE_MAP, by_mask, "a section in a map");
  check_technique(h, GN_TECHNIQUE_EXACT, by_mask, "a section under rays");
  gn_cut_casters(h->gn, NULL, 0);
  h->truth.roof_end = 1;
}

static void check_callback(host *h) {
  gn_caster drawn = gn_caster_create(
      h->gn, &GN_DESC(gn_caster_desc, .world_from_mesh = WORLD_FROM_ROOF, .draw = stage_cast_square,
                      .bounds = {{-1, 0, -1}, {1, 0, 1}}));
  gn_caster_enable(h->gn, h->roof, false);
  check_technique(h, GN_TECHNIQUE_MAP, by_mask, "a draw callback");
  gn_caster_enable(h->gn, h->roof, true);
  gn_caster_destroy(h->gn, drawn);
}

static void check_routes(host *h) {
  h->light_desc = light_of(GN_LIGHT_POINT, GN_TECHNIQUE_AUTO);
  check(h, by_stencil, "volumes in the host's stencil");
  h->light_desc = light_of(GN_LIGHT_SUN, GN_TECHNIQUE_AUTO);
  h->truth.roof_is_seen = true;
  check(h, by_darkening, "darkening, with depth from the casters");
  h->truth.roof_is_seen = false;
  replace_view(h, &GN_DESC(gn_view_desc, .wait_for_gpu = true, .times_passes = true));
  check(h, by_mask, "a view that waits");
  replace_view(h, &GN_DESC(gn_view_desc, .output = GN_OUTPUT_BOTH, .broad_masks = true));
  check_technique(h, GN_TECHNIQUE_MAP, by_mask, "broad masks");
  check_technique(h, GN_TECHNIQUE_AUTO, by_lookup, "the lookup");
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
  h.truth.roof_end = 1;
  h.truth.roof_is_seen = false;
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
  check_section(&h);
  check_callback(&h);
  check_routes(&h);
  gn_destroy(h.gn);
  printf("%d wrong\n", failures);
  return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
