// Memory runs out, contexts are lost, threads run side by side, and programs run for a long time.
#include <pthread.h>
#include <string.h>

#include "common/memory.h"
#include "common/messages.h"
#include "support/studio.h"

enum { MAX_NAMES = 1 << 16 };

// What the loader below makes of GL.
static struct driver {
  long requests, failing_request;  // For more memory than the object has had.
  long passes, fatal_pass;
  GLenum error, reset;
  GLsizeiptr largest[MAX_NAMES];
  long objects;
} driver;

static bool refuses_request(void) {
  if (++driver.requests != driver.failing_request) return false;
  driver.error = GL_OUT_OF_MEMORY;
  return true;
}

static void fill_texture(GLenum target, GLint level, GLint format, GLsizei width, GLsizei height,
                         GLint border, GLenum channels, GLenum type, const void *texels) {
  glTexImage2D(target, level, format, refuses_request() ? 0 : width, height, border, channels, type,
               texels);
}

static void fill_layers(GLenum target, GLint level, GLint format, GLsizei width, GLsizei height,
                        GLsizei layers, GLint border, GLenum channels, GLenum type,
                        const void *texels) {
  glTexImage3D(target, level, format, refuses_request() ? 0 : width, height, layers, border,
               channels, type, texels);
}

static GLuint latest_buffer;

static void bind_buffer(GLenum target, GLuint buffer) {
  glBindBuffer(target, latest_buffer = buffer);
}

static void fill_buffer(GLenum target, GLsizeiptr bytes, const void *data, GLenum usage) {
  GLsizeiptr *largest = &driver.largest[latest_buffer % MAX_NAMES];
  if (bytes > *largest) *largest = bytes = refuses_request() ? 0 : bytes;
  glBufferData(target, bytes, data, usage);
}

static GLenum get_error(void) {
  GLenum error = driver.error;
  driver.error = GL_NO_ERROR;
  return error ? error : glGetError();
}

static GLenum get_reset(void) {
  GLenum reset = driver.reset;
  driver.reset = GL_NO_ERROR;
  return reset;
}

// With no context, as with a lost one, every call does nothing and every answer is 0.
static void use_program(GLuint program) {
  if (++driver.passes == driver.fatal_pass)
    eglMakeCurrent(eglGetCurrentDisplay(), NULL, NULL, NULL);
  glUseProgram(program);
}

#define COUNTED(Kind)                                                \
  static void gen_##Kind(GLsizei count, GLuint *names) {             \
    driver.objects += count;                                         \
    glGen##Kind(count, names);                                       \
  }                                                                  \
  static void delete_##Kind(GLsizei count, const GLuint *names) {    \
    for (int i = 0; i < count; i++) driver.objects -= names[i] != 0; \
    glDelete##Kind(count, names);                                    \
  }
COUNTED(Buffers)
COUNTED(Framebuffers)
COUNTED(Queries)
COUNTED(Samplers)
COUNTED(Textures)
COUNTED(VertexArrays)

static void gen_empty_buffers(GLsizei count, GLuint *names) {
  gen_Buffers(count, names);
  for (int i = 0; i < count; i++) driver.largest[names[i] % MAX_NAMES] = 0;
}

static GLuint create_program(void) { return driver.objects++, glCreateProgram(); }
static void delete_program(GLuint name) { driver.objects--, glDeleteProgram(name); }
static GLsync create_fence(GLenum when, GLbitfield flags) {
  return driver.objects++, glFenceSync(when, flags);
}
static void delete_fence(GLsync fence) { driver.objects--, glDeleteSync(fence); }

static gn_proc fallible(const char *name) {
#define BOTH(Kind) \
  {"glGen" #Kind, (gn_proc)gen_##Kind}, { "glDelete" #Kind, (gn_proc)delete_##Kind }
  const struct {
    const char *prefix;
    gn_proc function;
  } stand_ins[] = {{"glTexImage2D", (gn_proc)fill_texture},
                   {"glTexImage3D", (gn_proc)fill_layers},
                   {"glBindBuffer", (gn_proc)bind_buffer},
                   {"glBufferData", (gn_proc)fill_buffer},
                   {"glGenBuffers", (gn_proc)gen_empty_buffers},
                   {"glGetError", (gn_proc)get_error},
                   {"glGetGraphicsResetStatus", (gn_proc)get_reset},
                   {"glUseProgram", (gn_proc)use_program},
                   {"glCreateProgram", (gn_proc)create_program},
                   {"glDeleteProgram", (gn_proc)delete_program},
                   {"glFenceSync", (gn_proc)create_fence},
                   {"glDeleteSync", (gn_proc)delete_fence},
                   BOTH(Buffers),
                   BOTH(Framebuffers),
                   BOTH(Queries),
                   BOTH(Samplers),
                   BOTH(Textures),
                   BOTH(VertexArrays)};
  for (size_t i = 0; i < COUNT_OF(stand_ins); i++)
    if (!strcmp(name, stand_ins[i].prefix)) return stand_ins[i].function;
  return eglGetProcAddress(name);
}

static int set_up(void **state) {
  memset(&driver, 0, sizeof driver);
  if (studio_set_up(state)) return -1;
  studio_restart(*state, fallible);
  return 0;
}

static void assert_nothing_is_left(studio *s) {
  gn_destroy(s->gn);
  s->gn = NULL;
  assert_int_equal(s->host.live_bytes, 0);
  assert_int_equal(driver.objects, 0);
}

// Under the floor, where it changes no shadow.
static void add_cut_out(const studio *s) {
  gn_mesh_desc mesh = bare_mesh();
  mat4s below = glms_translate_make(VEC3(0, -3, 0));
  gn_caster_create(s->gn, &GN_DESC(gn_caster_desc, .mesh = gn_mesh_create(s->gn, &mesh),
                                   .world_from_mesh = *below.raw));
}

// Makes one allocation of a first frame fail. False if the frame had fewer.
static bool fail_in_frame(studio *s, const long *count, long *failing, long which) {
  studio_restart(s, fallible);
  add_cut_out(s);
  studio_draw(s);
  *failing = *count + which;
  gn_result result = studio_cast(s);
  bool has_failed = *count >= *failing;
  *failing = 0;
  assert_int_equal(result, has_failed ? GN_ERROR_OUT_OF_MEMORY : GN_OK);
  studio_check(s);
  assert_nothing_is_left(s);
  return has_failed;
}

static void fail_in_every_route(studio *s, const long *count, long *failing) {
  const long stride = is_thorough() ? 1 : 17;
  s->film.keeps_depth_to_itself = true;
  for (const route *r = ROUTES; r < ROUTES + ROUTE_COUNT; r++) {
    studio_restart(s, fallible);
    if (!studio_take(s, r)) continue;
    long which = 1 + (r - ROUTES) % stride;
    while (fail_in_frame(s, count, failing, which)) which += stride;
    assert_at_least(
        (double)which,
        r->way == BY_STENCIL || (is_traced_on_cpu() && r == &ROUTES[EXACT_ROUTE]) ? 2 : 5);
  }
}

TEST(a_frame_that_lacks_memory_says_so_and_the_next_is_right) {
  studio *s = *state;
  fail_in_every_route(s, &s->host.allocations, &s->host.failing_allocation);
}

TEST(so_does_one_that_lacks_gpu_memory) {
  fail_in_every_route(*state, &driver.requests, &driver.failing_request);
}

TEST(any_allocation_can_fail_while_a_scene_is_made) {
  studio *s = *state;
  const float pulled[8][3] = {{0, 5, 0}};
  for (long which = 1; s->host.allocations >= s->host.failing_allocation; which++) {
    s->host.failing_allocation = s->host.allocations + which;
    s->host.errors = 0;
    studio_restart(s, fallible);
    add_cut_out(s);
    gn_caster_create(s->gn,
                     &GN_DESC(gn_caster_desc, .draw = studio_cast_box, .bounds = {{0}, {1, 1, 1}}));
    gn_mesh_update(s->gn, s->mesh,
                   &GN_DESC(gn_mesh_update_desc, .positions = pulled, .vertex_count = 8));
    assert_int_equal(s->host.errors > 0, s->host.allocations >= s->host.failing_allocation);
    assert_nothing_is_left(s);
  }
}

TEST(a_reset_is_remembered_though_gl_tells_of_it_once) {
  studio *s = *state;
  if (s->host.rig->headless.gl.cap != GN_GL_BEST) skip();
  studio_check(s);
  driver.reset = GL_GUILTY_CONTEXT_RESET;
  for (int i = 0; i < 2; i++) assert_int_equal(studio_cast(s), GN_ERROR_CONTEXT_LOST);
  assert_int_equal(gn_darken(s->gn, s->view, NULL), GN_ERROR_CONTEXT_LOST);
  assert_int_equal(gn_draw_volumes(s->gn, s->view, s->light, &s->frame), GN_ERROR_CONTEXT_LOST);
  assert_nothing_is_left(s);
  studio_restart(s, fallible);
  studio_check(s);
}

// False if two frames had fewer passes.
static bool lose_context(const route *route, long pass) {
  void *state = NULL;
  assert_int_equal(set_up(&state), 0);
  studio *s = state;
  driver.fatal_pass = studio_take(s, route) ? pass : 0;
  studio_draw(s);
  for (int i = 0; i < 2; i++) {
    gn_caster_enable(s->gn, s->casters[FLOATING_BOX], i);
    gn_result result = studio_cast(s);
    assert_true(result == GN_OK || result == GN_ERROR_CONTEXT_LOST);
  }
  bool is_lost = !eglGetCurrentContext();
  driver.fatal_pass = 0;
  assert_int_equal(studio_cast(s), is_lost ? GN_ERROR_CONTEXT_LOST : GN_OK);
  assert_int_equal(studio_tear_down(&state), 0);
  return is_lost;
}

TEST(a_context_can_be_lost_at_any_point) {
  const long stride = is_thorough() ? 1 : 19;
  int losses = 0;
  for (const route *r = ROUTES; r < ROUTES + ROUTE_COUNT; r++)
    for (long pass = 1 + (r - ROUTES) % stride; lose_context(r, pass); pass += stride) losses++;
  assert_at_least(losses, 5);
}

typedef struct worker {
  pthread_t thread;
  pthread_barrier_t *start;
  gn_light_type type;
  int right, wrong;
} worker;

static void *work(void *user) {
  worker *w = user;
  void *state = NULL;
  w->wrong = studio_set_up(&state) != 0;
  pthread_barrier_wait(w->start);
  if (w->wrong) return NULL;
  studio *s = state;
  s->light_desc = scenery_light(w->type);
  for (int i = 0; i < 3 * ROUTE_COUNT; i++) {
    if (i % 3 == 0 && !studio_take(s, &ROUTES[i / 3])) continue;
    s->optics.turn = 0.1F * (float)(i % 3 + (int)w->type);
    studio_draw(s);
    w->wrong += studio_cast(s) != GN_OK;
    image picture = studio_develop(s);
    ++*(studio_is_right(s, &picture) ? &w->right : &w->wrong);
    free(picture.pixels);
  }
  w->wrong += studio_tear_down(&state) != 0;
  eglReleaseThread();
  return NULL;
}

TEST(two_contexts_work_on_two_threads) {
  pthread_barrier_t start;
  pthread_barrier_init(&start, NULL, 2);
  worker workers[2] = {{.start = &start, .type = GN_LIGHT_SUN},
                       {.start = &start, .type = GN_LIGHT_POINT}};
  for (int i = 0; i < 2; i++)
    assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
  for (int i = 0; i < 2; i++) pthread_join(workers[i].thread, NULL);
  pthread_barrier_destroy(&start);
  for (int i = 0; i < 2; i++) {
    assert_int_equal(workers[i].wrong, 0);
    assert_at_least(workers[i].right, 2 * ROUTE_COUNT);
  }
}

// A mesh, a caster and a light last for a frame, and a view for a few.
static void churn(studio *s, int frame) {
  if (frame % 5 == 0) studio_take(s, &ROUTES[frame / 5 % ROUTE_COUNT]);
  gn_mesh_desc desc = bare_mesh();
  if (frame % 2) desc.alpha = NULL;
  gn_mesh mesh = gn_mesh_create(s->gn, &desc);
  gn_caster caster = gn_caster_create(s->gn, &GN_DESC(gn_caster_desc, .mesh = mesh));
  s->light_desc.type = frame % 5 == 4 ? GN_LIGHT_SPOT : GN_LIGHT_SUN;
  if (frame % 5 > 2) {
    gn_light_destroy(s->gn, s->light);
    s->light = gn_light_create(s->gn, &s->light_desc);
  }
  assert_int_equal(studio_cast(s), GN_OK);
  assert_true(!gn_caster_destroy(s->gn, caster) && !gn_mesh_destroy(s->gn, mesh));
}

static double gpu_bytes(const studio *s) {
  gn_context_info info = GN_DESC(gn_context_info);
  gn_context_query(s->gn, &info);
  return (double)info.gpu_bytes;
}

TEST(frames_of_creating_and_destroying_leave_memory_flat) {
  enum { WARM_FRAMES = 10 * ROUTE_COUNT };
  studio *s = *state;
  s->optics.width = s->optics.height = 16;
  s->light_desc.texel_budget = 128 * 128;
  s->light_desc.cone_degrees = 60;
  studio_load_film(s);
  studio_draw(s);
  int frame = 0;
  while (frame < WARM_FRAMES) churn(s, frame++);
  double bytes = (double)s->host.live_bytes, on_gpu = gpu_bytes(s);
  long objects = driver.objects;
  while (frame < WARM_FRAMES + (is_thorough() ? 10000 : WARM_FRAMES)) churn(s, frame++);
  assert_at_most((double)s->host.live_bytes, bytes + 1024);  // malloc rounds as it likes.
  assert_at_most(gpu_bytes(s), on_gpu);
  assert_int_equal(driver.objects, objects);
  assert_nothing_is_left(s);
}

int main(void) {
#define EACH(name) cmocka_unit_test_setup_teardown(name, set_up, studio_tear_down)
  const struct CMUnitTest tests[] = {
      EACH(a_frame_that_lacks_memory_says_so_and_the_next_is_right),
      EACH(so_does_one_that_lacks_gpu_memory),
      EACH(any_allocation_can_fail_while_a_scene_is_made),
      EACH(a_reset_is_remembered_though_gl_tells_of_it_once),
      cmocka_unit_test(a_context_can_be_lost_at_any_point),
      cmocka_unit_test(two_contexts_work_on_two_threads),
      EACH(frames_of_creating_and_destroying_leave_memory_flat),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
