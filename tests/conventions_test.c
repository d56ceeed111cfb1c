// Every route gives the shadows of geometry, however the host projects and whatever it draws into.
#include "common/memory.h"
#include "common/messages.h"
#include "support/studio.h"

static const struct convention {
  const char *name;
  optics optics;
  film film;
} CONVENTIONS[] = {
    {"the tutorials'"},
    {"orthographic", {.orthographic = true}},
    {"off-axis, with no far plane", {.off_axis = true, .infinite = true}},
    {"reversed", {.reversed = true}},
    {"zero to one", {.zero_to_one = true}},
    {"reversed, zero to one, with no far plane",
     {.reversed = true, .zero_to_one = true, .infinite = true},
     {GL_DEPTH32F_STENCIL8}},
    {"left-handed", {.left_handed = true}, {.normals = SIGNED_VIEW_NORMALS}},
    {"y-flipped", {.flips_y = true}, {.normals = PLAIN_NORMALS}},
    {"Direct3D's", {.left_handed = true, .zero_to_one = true, .upper_left = true}},
    {"orthographic, reversed and mirrored",
     {.orthographic = true, .reversed = true, .left_handed = true, .flips_y = true}},
    {"jittered", {.jitter = {{0.45F, -0.35F}}}},
    {"16 bits", .film = {GL_DEPTH_COMPONENT16}},
    {"16 bits, orthographic", {.orthographic = true}, {GL_DEPTH_COMPONENT16}},
    {"24 bits", .film = {GL_DEPTH_COMPONENT24}},
    {"32 bits", .film = {GL_DEPTH_COMPONENT32}},
    {"floats", .film = {GL_DEPTH_COMPONENT32F}},
    {"in a viewport", .film = {.x = 37, .y = 21}},
    {"in a viewport, upper left",
     {.upper_left = true},
     {.x = 5, .y = 40, .normals = PLAIN_NORMALS}},
    {"multisampled", .film = {.samples = 4}},
    {"multisampled, in a viewport",
     {.reversed = true},
     {.samples = 4, .x = 9, .y = 3, .normals = SIGNED_VIEW_NORMALS}},
    {"depth from the casters", .film = {.keeps_depth_to_itself = true}},
    {"depth from the casters, in Direct3D's viewport",
     {.left_handed = true, .reversed = true, .zero_to_one = true, .upper_left = true},
     {.x = 30, .y = 11, .keeps_depth_to_itself = true}},
    {"depth from the casters, orthographic",
     {.orthographic = true, .flips_y = true},
     {.keeps_depth_to_itself = true}},
};

TEST(every_convention_serves_every_route) {
  studio *s = *state;
  optics first = s->optics;
  for (const struct convention *c = CONVENTIONS; c < CONVENTIONS + COUNT_OF(CONVENTIONS); c++) {
    s->optics = c->optics;
    s->optics.width = first.width;
    s->optics.height = first.height;
    s->film = c->film;
    if (!studio_load_film(s)) continue;
    print_message("%s\n", c->name);
    int stride = is_thorough() ? 1 : 7;
    for (int i = (int)(c - CONVENTIONS) % stride; i < 3 * ROUTE_COUNT; i += stride) {
      s->light_desc = scenery_light((gn_light_type)(i % 3));
      if (studio_take(s, &ROUTES[i / 3])) studio_check(s);
    }
    assert_int_equal(s->host.warnings, 0);
  }
}

// The view keeps what it read back at other sizes, and at other places in the textures.
TEST(a_running_view_can_be_resized_and_jittered) {
  studio *s = *state;
  const int sizes[][3] = {{160, 112, 0}, {97, 203, 0}, {1, 1, 0}, {257, 130, 13}, {160, 112, 0}};
  s->waits = false;
  for (const route *r = ROUTES; r < ROUTES + ROUTE_COUNT; r++) {
    if (!studio_take(s, r)) continue;
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
      const int *size = sizes[i / 2];
      s->optics = (optics){.jitter = {{sinf((float)i) / 2, cosf((float)i) / 2}},
                           .width = size[0],
                           .height = size[1]};
      s->film.x = size[2];
      s->is_after_a_cut = i % 2 == 0;
      studio_load_film(s);
      if (size[0] > 1) {
        studio_check(s);
      } else {
        studio_draw(s);
        assert_int_equal(studio_cast(s), GN_OK);
      }
    }
  }
  assert_int_equal(s->host.warnings, 0);
}

static void read_texel(const studio *s, GLenum attachment, int x, int y, uint8_t texel[4]) {
  glBindFramebuffer(GL_FRAMEBUFFER, s->framebuffer);
  glReadBuffer(attachment);
  glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, texel);
  glReadBuffer(GL_COLOR_ATTACHMENT0);
}

// The second light is under the floor, so its mask is 0 on every surface.
TEST(darkening_takes_the_mean_of_the_lights_from_the_first_colour_alone) {
  studio *s = *state;
  s->film = (film){.x = 8, .y = 8, .keeps_depth_to_itself = true};
  s->scenery.world_from_box[FLOOR_BOX] = glms_scale_make(VEC3(20, 0.01, 20));
  studio_load_film(s);
  studio_restart(s, NULL);
  gn_light_create(s->gn, &GN_DESC(gn_light_desc, .direction = {0, 1, 0}));
  studio_draw(s);
  uint8_t normal[4], texel[4];
  read_texel(s, GL_COLOR_ATTACHMENT1, 8, 8, normal);
  assert_int_equal(studio_cast(s), GN_OK);
  assert_int_equal(gn_darken(s->gn, s->view, &GN_DESC(gn_darken_desc, .removed = {1, 0.5F, 0})),
                   GN_OK);
  read_texel(s, GL_COLOR_ATTACHMENT0, 8, 8, texel);
  for (int i = 0; i < 4; i++) assert_near(texel[i] / 255.0, fmin(0.5 + 0.25 * i, 1), 0.01);
  read_texel(s, GL_COLOR_ATTACHMENT0, 7, 8, texel);
  assert_int_equal(texel[0], 255);
  read_texel(s, GL_COLOR_ATTACHMENT1, 8, 8, texel);
  assert_memory_equal(texel, normal, sizeof normal);
}

// Pixels on the outline of a box against the floor that are far from the truth's mean at the
// samples.
static int count_halos(studio *s, const char *shadow) {
  s->lookup_program = studio_link(s, shadow);
  studio_draw(s);
  assert_int_equal(studio_cast(s), GN_OK);
  image picture = studio_develop(s), truths[4];
  for (GLuint k = 0; k < 4; k++) {
    vec2s sample;
    glBindFramebuffer(GL_FRAMEBUFFER, s->framebuffer);
    glGetMultisamplefv(GL_SAMPLE_POSITION, k, sample.raw);
    truths[k] = scenery_trace(&s->scenery, &s->optics, &s->light_desc, sample);
  }
  int halos = 0;
  for (size_t i = 0; i < image_area(&picture); i++) {
    int sum = 0, kinds = 0;
    for (int k = 0; k < 4; k++)
      sum += truths[k].pixels[2 * i], kinds |= 1 << truths[k].pixels[2 * i + 1];
    bool is_outline = kinds == (1 | 1 << ON_FLOOR);
    halos += is_outline && abs(picture.pixels[i] - sum / 4) > 40;
  }
  for (int k = 0; k < 4; k++) free(truths[k].pixels);
  free(picture.pixels);
  return halos;
}

TEST(a_mask_that_is_read_for_the_fragment_s_own_surface_leaves_no_halos) {
  studio *s = *state;
  s->film.samples = 4;
  s->film.keeps_depth_to_itself = true;
  s->optics.width *= 2;
  s->optics.height *= 2;
  if (!studio_load_film(s)) skip();
  studio_take(s, &ROUTES[LOOKUP_ROUTE]);
  s->view = gn_view_create(
      s->gn, &GN_DESC(gn_view_desc, .output = GN_OUTPUT_MASKS_BY_DEPTH, .wait_for_gpu = true));
  studio_draw(s);
  assert_int_equal(studio_cast(s), GN_ERROR_NO_LOOKUP);
  int plain = count_halos(s, "gn_mask_at(gn_bound_light(0).first, ivec2(gl_FragCoord.xy)).a");
  int matched = count_halos(s, "gn_mask_shadow(0, position - eye.xyz, normal)");
  print_message("%d halos, and %d with no matching\n", matched, plain);
  assert_at_least(plain, 20);
  assert_at_most(matched, plain / 3.0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STUDIO_TEST(a_mask_that_is_read_for_the_fragment_s_own_surface_leaves_no_halos),
      STUDIO_TEST(every_convention_serves_every_route),
      STUDIO_TEST(a_running_view_can_be_resized_and_jittered),
      STUDIO_TEST(darkening_takes_the_mean_of_the_lights_from_the_first_colour_alone),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
