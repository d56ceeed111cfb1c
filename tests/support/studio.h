// A host that draws the scenery with its own GL calls, by any convention, and takes any route to
// its shadows. Unlike the rig it asserts nothing but in studio_check, so tests can make it fail.
#pragma once

#include "support/bare_host.h"
#include "support/scenery.h"

typedef enum way { BY_MASK, BY_BROAD_MASK, BY_DARKENING, BY_LOOKUP, BY_STENCIL } way;

typedef struct route {
  const char *name;
  way way;
  gn_technique technique;
  double error;  // The most wrong pixels, as a share of the shaded ones.
} route;

enum { MAP_ROUTE, EXACT_ROUTE, VOLUME_ROUTE, PLANAR_ROUTE, LOOKUP_ROUTE = 7, ROUTE_COUNT = 10 };
extern const route ROUTES[ROUTE_COUNT];

typedef enum normal_style { NO_NORMALS, PLAIN_NORMALS, SIGNED_VIEW_NORMALS } normal_style;

// What the host draws into.
typedef struct film {
  GLenum depth_format;  // Default: 24 bits, with stencil.
  int samples;
  int x, y;  // The viewport's corner. The textures go on for as much again beyond it.
  normal_style normals;
  bool keeps_depth_to_itself;
} film;

typedef struct studio {
  bare_host host;
  scenery scenery;
  optics optics;
  film film;
  gn_light_desc light_desc;
  const route *route;
  bool waits;
  bool is_after_a_cut;  // Maps are not yet fitted, so their edges may be coarser.
  uint32_t lookup_unit;

  gn_context *gn;
  gn_mesh mesh;
  gn_caster casters[BOX_COUNT];
  gn_light light;
  gn_view view;
  mat4s view_from_world, clip_from_view;
  gn_frame_desc frame;

  GLuint plain_program, lookup_program, caster_program, vertex_array;
  GLuint framebuffer, color, normals, depth;
  int gl_messages;  // From GL's debug output.
} studio;

// Takes over the rig, whose GL context is current. Tearing down fails if gnomon left any memory, or
// if GL had anything to say.
studio *studio_open(rig *rig);
int studio_set_up(void **state);
int studio_tear_down(void **state);
#define STUDIO_TEST(name) cmocka_unit_test_setup_teardown(name, studio_set_up, studio_tear_down)

// A program for `lookup_program`, which draws an expression of `position`, `eye` and `normal`.
GLuint studio_link(const studio *studio, const char *shadow);

// Makes the gn_context again. `get_proc` may be NULL.
void studio_restart(studio *studio, gn_loader get_proc);

// False if this context or this film cannot take the route. Otherwise the view is a new one.
bool studio_take(studio *studio, const route *route);

// Makes the textures again for `optics` and `film`. False if this context has no such thing.
bool studio_load_film(studio *studio);

// The steps of a frame, of which the second is gnomon's. The picture is to free.
void studio_draw(studio *studio);
gn_result studio_cast(studio *studio);
image studio_develop(studio *studio);

// Each holds a picture against geometry; the second draws it first.
bool studio_is_right(const studio *studio, const image *picture);
void studio_check(studio *studio);

// A gn_draw_callback for a box, whose `user` is the studio.
void studio_cast_box(void *user, const gn_caster_pass *pass);
