// What must not grow with the scene. These count work; `./dev bench` times it.
#include "common/memory.h"
#include "common/messages.h"
#include "crowd/crowd.h"
#include "support/bare_host.h"

// Enough for the library to have heard back from the GPU, and to have made what movers need.
enum { WARM_UP_FRAMES = 4 };

static gn_technique last_technique(const rig *rig) {
  return rig->headless.gl.cap == GN_GL_BEST ? GN_TECHNIQUE_VIRTUAL : GN_TECHNIQUE_EXACT;
}

static bool keeps_casters(gn_technique t) {
  return t != GN_TECHNIQUE_VOLUME && t != GN_TECHNIQUE_PLANAR;
}

static crowd_cost warm_frame(const rig *rig, crowd_desc desc) {
  desc.width = 160;
  desc.height = 90;
  desc.skips_casters = true;
  crowd crowd;
  crowd_cost cost;
  bool drawn = crowd_open(&rig->headless.gl, desc, &crowd, &cost);
  for (int i = 0; drawn && i <= WARM_UP_FRAMES; i++) drawn = crowd_draw(&crowd, &cost);
  crowd_close(&crowd);
  assert_true(drawn);
  return cost;
}

// The slack is for uploads, which take up to three calls by where in a row they end, and for
// cascades that have no caster in them until there are many.
static void check_calls(const rig *rig, crowd_desc few) {
  few.size = 4;
  crowd_desc many = few;
  many.casters *= 8;
  many.movers *= 8;
  long base = warm_frame(rig, few).gl_calls;
  assert_at_least((double)base, 50);
  assert_at_most((double)warm_frame(rig, many).gl_calls, 1.03 * (double)base);
}

TEST(gl_calls_do_not_grow_with_the_casters) {
  for (gn_technique t = GN_TECHNIQUE_MAP; t <= last_technique(*state); t++) {
    check_calls(*state, (crowd_desc){t, .casters = 1000, .movers = 1000});
    check_calls(*state, (crowd_desc){t, .casters = 1000, .movers = 100});
  }
}

// Their clusters are culled one caster at a time, up to a limit.
TEST(nor_with_casters_of_many_triangles) {
  check_calls(*state, (crowd_desc){GN_TECHNIQUE_MAP, .casters = 1000, .movers = 1000, .sides = 64});
}

// Static casters are drawn from the camera again where a dynamic one has passed over them.
TEST(uploads_follow_what_moves_and_not_what_rests) {
  for (gn_technique t = GN_TECHNIQUE_MAP; t <= last_technique(*state); t++) {
    if (!keeps_casters(t)) continue;
    crowd_cost all = warm_frame(*state, (crowd_desc){t, .casters = 20000, .movers = 20000});
    crowd_cost few =
        warm_frame(*state, (crowd_desc){t, .casters = 20000, .movers = 200, .newcomers = 2});
    assert_at_least((double)few.uploaded_bytes, 200);
    assert_at_most((double)few.uploaded_bytes, (double)all.uploaded_bytes / 4);
  }
}

static image read_mask(const crowd *crowd) {
  gn_mask mask = GN_DESC(gn_mask);
  assert_int_equal(gn_view_mask(crowd->gn, crowd->view, crowd->sun, &mask), GN_OK);
  image read = image_create(crowd->desc.width, crowd->desc.height, 4);
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, mask.texture, 0,
                            (GLint)mask.layer);
  glReadPixels(0, 0, read.width, read.height, GL_RGBA, GL_UNSIGNED_BYTE, read.pixels);
  glDeleteFramebuffers(1, &framebuffer);
  for (size_t i = 0; i < image_area(&read); i++)
    read.pixels[i] = read.pixels[4 * i + (size_t)mask.channel];
  read.channels = 1;
  return read;
}

static GLuint create_sky(int width, int height) {
  float *far = allocate((size_t)width * (size_t)height, sizeof *far);
  for (int i = 0; i < width * height; i++) far[i] = 1;
  GLuint sky = crowd_create_depth(width, height, far);
  free(far);
  return sky;
}

enum { NEVER = -1, SKY_FRAMES = 6 };

// Some casters near the camera go in one frame, and one with its mesh in another. The camera sees
// only sky until the last, so that maps must answer from their fallback.
static image mask_after_leaving(const rig *rig, gn_technique technique, int frame, int with_mesh) {
  crowd crowd;
  crowd_cost cost;
  crowd_desc desc = {technique, .casters = 625, .width = 160, .height = 90};
  assert_true(crowd_open(&rig->headless.gl, desc, &crowd, &cost));
  gn_mesh_desc triangle = bare_mesh();
  gn_mesh mesh = gn_mesh_create(crowd.gn, &triangle);
  mat4s among_them = glms_translate_make(VEC3(0, 14, 0));
  gn_caster stray = gn_caster_create(
      crowd.gn, &GN_DESC(gn_caster_desc, .mesh = mesh, .world_from_mesh = *among_them.raw));
  GLuint ground = crowd.depth, sky = create_sky(desc.width, desc.height);
  for (int i = 0; i <= SKY_FRAMES; i++) {
    for (int k = 0; i == frame && k < 5; k++) gn_caster_destroy(crowd.gn, crowd.casters[535 + k]);
    if (i == with_mesh) gn_caster_destroy(crowd.gn, stray);
    if (i == with_mesh) gn_mesh_destroy(crowd.gn, mesh);
    crowd.depth = i < SKY_FRAMES ? sky : ground;
    assert_true(crowd_draw(&crowd, &cost));
  }
  image mask = read_mask(&crowd);
  glDeleteTextures(1, &sky);
  crowd_close(&crowd);
  return mask;
}

TEST(casters_that_leave_a_resting_crowd_cast_nothing) {
  for (gn_technique t = GN_TECHNIQUE_MAP; t <= last_technique(*state); t++) {
    if (!keeps_casters(t)) continue;
    image fresh = mask_after_leaving(*state, t, 0, 0),
          patched = mask_after_leaving(*state, t, SKY_FRAMES, 2),
          whole = mask_after_leaving(*state, t, NEVER, 0);
    assert_at_most(mean_difference(&fresh, &patched), 0);
    assert_at_least(mean_difference(&fresh, &whole), 0.01);
    free(fresh.pixels);
    free(patched.pixels);
    free(whole.pixels);
  }
}

static void check_programs(rig *rig, gn_loader real, gn_light_desc *light, gn_technique technique) {
  light->technique = technique;
  rig->headless.gl.get_proc = gl_tap_open(real, false);
  for (int i = 0; i < 3; i++) rig_draw(rig);
  gl_tally tally = gl_tap_read();
  rig_restart(rig);
  assert_at_least(tally.programs, 1);
  assert_int_equal(tally.programs, tally.programs_used);
}

TEST(every_program_that_is_compiled_is_run) {
  rig *rig = *state;
  gn_loader real = rig->headless.gl.get_proc;
  rig->shot.width = 64;
  rig->shot.height = 40;
  rig->style.wait_for_gpu = false;
  rig_add_yard(rig);
  for (gn_technique t = GN_TECHNIQUE_MAP; t <= last_technique(rig); t++) {
    check_programs(rig, real, rig_sun(rig, VEC3(0.6, -0.8, 0.3)), t);
    check_programs(rig, real, rig_point(rig, VEC3(0, 4, 0)), t);
  }
}

TEST(even_where_nothing_is_thin_or_soft) {
  rig *rig = *state;
  for (gn_technique t = GN_TECHNIQUE_MAP; t <= last_technique(rig); t++) {
    warm_frame(rig, (crowd_desc){t, .casters = 4, .movers = 1});
    assert_int_equal(gl_tap_read().programs, gl_tap_read().programs_used);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(gl_calls_do_not_grow_with_the_casters),
      RIG_TEST(nor_with_casters_of_many_triangles),
      RIG_TEST(uploads_follow_what_moves_and_not_what_rests),
      RIG_TEST(casters_that_leave_a_resting_crowd_cast_nothing),
      RIG_TEST(every_program_that_is_compiled_is_run),
      RIG_TEST(even_where_nothing_is_thin_or_soft),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
