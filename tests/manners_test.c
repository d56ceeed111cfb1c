// How the library behaves towards its host: no waiting, no allocating, and true figures. It sees
// GL through a loader that watches it, and that plays a GPU which lags.
#include <string.h>

#include "common/memory.h"
#include "common/messages.h"
#include "support/bare_host.h"

enum { GPU_LAG_FRAMES = 2, MAX_OBJECTS = 4096 };

static struct watcher {
  int frame, stalls, reads;
  struct {
    GLsync sync;
    int frame;
  } fences[MAX_OBJECTS];
  int fence_count;
  int written_in[MAX_OBJECTS];  // The frame in which the GPU was last told to fill each buffer.
  int asked_in[MAX_OBJECTS];    // And to answer each query.
  GLenum texture_targets[MAX_OBJECTS];
  bool owns_buffer[MAX_OBJECTS];
} watch;

static GLint integer(GLenum name) {
  GLint values[4] = {0};
  glGetIntegerv(name, values);
  return values[0];
}

static GLsync fence(GLenum condition, GLbitfield flags) {
  watch.fences[watch.fence_count].frame = watch.frame;
  return watch.fences[watch.fence_count++].sync = glFenceSync(condition, flags);
}

static GLenum wait_for(GLsync sync, GLbitfield flags, GLuint64 timeout) {
  (void)flags;
  watch.stalls += timeout > 0;
  int i = watch.fence_count - 1;
  while (watch.fences[i].sync != sync) i--;
  return watch.frame - watch.fences[i].frame < GPU_LAG_FRAMES ? GL_TIMEOUT_EXPIRED
                                                              : GL_ALREADY_SIGNALED;
}

static void read_pixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                        void *to) {
  watch.stalls += !integer(GL_PIXEL_PACK_BUFFER_BINDING);
  watch.written_in[integer(GL_PIXEL_PACK_BUFFER_BINDING)] = watch.frame;
  glReadPixels(x, y, width, height, format, type, to);
}

static void *map(GLenum target, GLintptr offset, GLsizeiptr length, GLbitfield access) {
  watch.reads++;
  watch.stalls +=
      target != GL_PIXEL_PACK_BUFFER ||
      watch.frame - watch.written_in[integer(GL_PIXEL_PACK_BUFFER_BINDING)] < GPU_LAG_FRAMES;
  return glMapBufferRange(target, offset, length, access);
}

static void begin_query(GLenum target, GLuint query) {
  watch.asked_in[query] = watch.frame;
  glBeginQuery(target, query);
}

static void read_query(GLuint query, GLenum what, GLuint *answer) {
  bool has_arrived = watch.frame - watch.asked_in[query] >= GPU_LAG_FRAMES;
  watch.stalls += what == GL_QUERY_RESULT && !has_arrived;
  glGetQueryObjectuiv(query, what, answer);
  if (what == GL_QUERY_RESULT_AVAILABLE) *answer = has_arrived;
}

// A steady frame changes a texture only from the frame's own buffer.
static void write_texels(GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                         GLsizei height, GLenum format, GLenum type, const void *texels) {
  watch.stalls += watch.frame > 0 && !integer(GL_PIXEL_UNPACK_BUFFER_BINDING);
  glTexSubImage2D(target, level, x, y, width, height, format, type, texels);
}

static void stall(void) { watch.stalls++; }

static void make_buffers(GLsizei count, GLuint *names) {
  glGenBuffers(count, names);
  while (count-- > 0) watch.owns_buffer[names[count]] = true;
}

static void set_texture_parameter(GLenum target, GLenum name, GLint value) {
  watch.texture_targets[integer(target == GL_TEXTURE_2D ? GL_TEXTURE_BINDING_2D
                                                        : GL_TEXTURE_BINDING_2D_ARRAY)] = target;
  glTexParameteri(target, name, value);
}

static gn_proc watched(const char *name) {
  const struct {
    const char *prefix;
    gn_proc function;
  } stand_ins[] = {{"glFenceSync", (gn_proc)fence},
                   {"glClientWaitSync", (gn_proc)wait_for},
                   {"glReadPixels", (gn_proc)read_pixels},
                   {"glMapBufferRange", (gn_proc)map},
                   {"glGenBuffers", (gn_proc)make_buffers},
                   {"glTexParameteri", (gn_proc)set_texture_parameter},
                   {"glBeginQuery", (gn_proc)begin_query},
                   {"glGetQueryObjectuiv", (gn_proc)read_query},
                   {"glMapBuffer", stall},
                   {"glTexSubImage2D", (gn_proc)write_texels},
                   {"glBufferSubData", stall},
                   {"glBeginConditionalRender", stall},
                   {"glFinish", stall},
                   {"glGetQueryObject", stall},
                   {"glGetBufferSubData", stall},
                   {"glGetTexImage", stall}};
  for (size_t i = 0; i < COUNT_OF(stand_ins); i++)
    if (strstr(name, stand_ins[i].prefix) == name) return stand_ins[i].function;
  return eglGetProcAddress(name);
}

static bare_host host;
static gn_context *gn;

static int set_up(void **state) {
  memset(&watch, 0, sizeof watch);
  if (rig_set_up(state)) return -1;
  bare_open(&host, *state);
  gn = bare_context(&host, watched);
  bare_fill(gn);
  return gn_last_error(gn) ? -1 : 0;
}

static int tear_down(void **state) {
  gn_destroy(gn);
  return rig_tear_down(state);
}

static void render(gn_view view, int frames) {
  gn_frame_desc frame = bare_frame(&host);
  for (; frames > 0; frames--, watch.frame++) assert_int_equal(gn_render(gn, view, &frame), GN_OK);
}

TEST(a_real_time_frame_never_waits_for_the_gpu) {
  if (is_traced_on_cpu()) skip();
  render(gn_view_create(gn, NULL), 12);
  assert_at_least(watch.reads, 8);
  assert_int_equal(watch.stalls, 0);
  render(gn_view_create(gn, &GN_DESC(gn_view_desc, .wait_for_gpu = true)), 1);
  assert_at_least(watch.stalls, 1);
}

TEST(a_warm_frame_allocates_nothing) {
  gn_mesh_desc mesh = bare_mesh();
  gn_caster caster =
      gn_caster_create(gn, &GN_DESC(gn_caster_desc, .mesh = gn_mesh_create(gn, &mesh)));
  gn_view view = gn_view_create(gn, NULL);
  long allocations = 0;
  for (int i = 0; i < 16; i++) {
    if (i == 8) allocations = host.allocations;
    mat4s moved = glms_translate_make(VEC3(0.01 * i, 0, 0));
    assert_int_equal(gn_caster_move(gn, caster, *moved.raw), GN_OK);
    render(view, 1);
  }
  assert_int_equal(host.allocations, allocations);
  if (!is_traced_on_cpu()) assert_int_equal(watch.stalls, 0);
}

static double texture_bytes(GLenum target, GLuint name) {
  const GLenum sizes[] = {GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_DEPTH};
  const GLenum parts[] = {GL_TEXTURE_RED_SIZE,   GL_TEXTURE_GREEN_SIZE, GL_TEXTURE_BLUE_SIZE,
                          GL_TEXTURE_ALPHA_SIZE, GL_TEXTURE_DEPTH_SIZE, GL_TEXTURE_STENCIL_SIZE};
  GLint value = 0, bits = 0;
  glBindTexture(target, name);
  for (size_t i = 0; i < COUNT_OF(parts); i++, bits += value)
    glGetTexLevelParameteriv(target, 0, parts[i], &value);
  double bytes = exp2(ceil(log2(bits))) / 8;
  for (size_t i = 0; i < COUNT_OF(sizes); i++) {
    glGetTexLevelParameteriv(target, 0, sizes[i], &value);
    bytes *= value;
  }
  return bytes;
}

TEST(the_memory_figure_is_what_gl_holds) {
  if (host.rig->headless.gl.is_es) skip();  // ES 3.0 cannot be asked a texture's size.
  render(gn_view_create(gn, NULL), 5);
  double bytes = 0;
  for (GLuint name = 1; name < MAX_OBJECTS; name++) {
    if (watch.texture_targets[name] && glIsTexture(name))
      bytes += texture_bytes(watch.texture_targets[name], name);
    if (!watch.owns_buffer[name] || !glIsBuffer(name)) continue;
    GLint size = 0;
    glBindBuffer(GL_COPY_READ_BUFFER, name);
    glGetBufferParameteriv(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &size);
    bytes += size;
  }
  gn_context_info info = GN_DESC(gn_context_info);
  assert_int_equal(gn_context_query(gn, &info), GN_OK);
  assert_near((double)info.gpu_bytes / bytes, 1, 0.001);
}

int main(void) {
#define EACH(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
  const struct CMUnitTest tests[] = {
      EACH(a_real_time_frame_never_waits_for_the_gpu),
      EACH(a_warm_frame_allocates_nothing),
      EACH(the_memory_figure_is_what_gl_holds),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
