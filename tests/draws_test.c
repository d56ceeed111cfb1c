// Every draw keeps two rules that Mesa lets pass and WebGL does not: each uniform block has a
// buffer, and no texture is read while it is attached. It is named for debuggers, too.
#include <string.h>

#include "common/messages.h"
#include "support/studio.h"

enum { MAX_PROGRAMS = 1024 };

static int draws, unbound_blocks, feedback_loops, nameless;

// By program, a bit for each unit that it names. WebGL counts samplers that Mesa's linker drops.
static uint32_t named_units[MAX_PROGRAMS];

static GLint integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

static void check_blocks(GLuint program) {
  GLint count = 0;
  glGetProgramiv(program, GL_ACTIVE_UNIFORM_BLOCKS, &count);
  for (GLint i = 0; i < count; i++) {
    GLint binding = 0, buffer = 0;
    glGetActiveUniformBlockiv(program, (GLuint)i, GL_UNIFORM_BLOCK_BINDING, &binding);
    glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, (GLuint)binding, &buffer);
    unbound_blocks += !buffer;
  }
}

static bool is_attached(GLint texture, GLenum point) {
  GLint type = 0, name = 0;
  glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, point,
                                        GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
  if (type != GL_TEXTURE) return false;
  glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, point,
                                        GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &name);
  return name == texture;
}

static bool has_name(GLenum kind, GLint object) {
  GLsizei length = 0;
  glGetObjectLabel(kind, (GLuint)object, 0, &length, NULL);
  return length;
}

// The studio's own framebuffer and textures have no names.
static void check_names(GLuint program) {
  GLint framebuffer = integer(GL_DRAW_FRAMEBUFFER_BINDING), color = 0;
  nameless += !has_name(GL_PROGRAM, (GLint)program) || integer(GL_DEBUG_GROUP_STACK_DEPTH) < 2;
  if (!has_name(GL_FRAMEBUFFER, framebuffer)) return;
  glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                        GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &color);
  nameless += color && !has_name(GL_TEXTURE, color);
}

static void check_unit(int unit, GLenum binding) {
  GLint active_unit = integer(GL_ACTIVE_TEXTURE);
  glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
  GLint texture = integer(binding);
  feedback_loops +=
      is_attached(texture, GL_COLOR_ATTACHMENT0) || is_attached(texture, GL_DEPTH_ATTACHMENT);
  glActiveTexture((GLenum)active_unit);
}

static void check_samplers(GLuint program) {
  for (int unit = 0; unit < 32; unit++)
    if (named_units[program] >> unit & 1) check_unit(unit, GL_TEXTURE_BINDING_2D);
  GLint count = 0;
  glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
  for (GLint i = 0; i < count; i++) {
    char name[64];
    GLenum type = 0;
    GLint unit = 0;
    glGetActiveUniform(program, (GLuint)i, sizeof name, NULL, &(GLint){0}, &type, name);
    bool is_layered = type == GL_SAMPLER_2D_ARRAY;
    if (type != GL_SAMPLER_2D && type != GL_UNSIGNED_INT_SAMPLER_2D && !is_layered) continue;
    glGetUniformiv(program, glGetUniformLocation(program, name), &unit);
    check_unit(unit, is_layered ? GL_TEXTURE_BINDING_2D_ARRAY : GL_TEXTURE_BINDING_2D);
  }
}

static GLuint create_program(void) {
  GLuint program = glCreateProgram();
  assert_in_range(program, 1, MAX_PROGRAMS - 1);
  named_units[program] = 0;
  return program;
}

static void name_unit(GLint location, GLint unit) {
  named_units[integer(GL_CURRENT_PROGRAM)] |= 1U << unit;
  glUniform1i(location, unit);
}

static void check_draw(void) {
  GLuint program = (GLuint)integer(GL_CURRENT_PROGRAM);
  draws++;
  check_blocks(program);
  check_samplers(program);
  check_names(program);
}

static void draw_arrays(GLenum mode, GLint first, GLsizei count) {
  check_draw();
  glDrawArrays(mode, first, count);
}

static void draw_many_arrays(GLenum mode, GLint first, GLsizei count, GLsizei instances) {
  check_draw();
  glDrawArraysInstanced(mode, first, count, instances);
}

static gn_proc watchful(const char *name) {
  if (!strcmp(name, "glDrawArrays")) return (gn_proc)draw_arrays;
  if (!strcmp(name, "glDrawArraysInstanced")) return (gn_proc)draw_many_arrays;
  if (!strcmp(name, "glCreateProgram")) return (gn_proc)create_program;
  if (!strcmp(name, "glUniform1i")) return (gn_proc)name_unit;
  return eglGetProcAddress(name);
}

// The studio's depth texture stays attached while the debug views are drawn over its picture.
static void draw_route(studio *s) {
  draws = unbound_blocks = feedback_loops = 0;
  studio_draw(s);
  assert_int_equal(studio_cast(s), GN_OK);
  for (gn_debug what = GN_DEBUG_VOLUMES; what <= GN_DEBUG_PAGES; what++)
    assert_int_equal(gn_draw_debug(s->gn, s->view, s->light, what, &s->frame), GN_OK);
  if (!draws || unbound_blocks || feedback_loops)
    fail_msg("%s: %d draws had %d unbound blocks and %d feedback loops", s->route->name, draws,
             unbound_blocks, feedback_loops);
  assert_int_equal(nameless, 0);
}

TEST(no_draw_lacks_a_block_or_reads_its_target) {
  studio *s = *state;
  studio_restart(s, watchful);
  for (int is_soft = 0; is_soft < 2; is_soft++) {
    s->light_desc = scenery_light(is_soft ? GN_LIGHT_POINT : GN_LIGHT_SUN);
    s->light_desc.radius = is_soft ? 0.2 : 0;
    s->light_desc.filter = GN_FILTER_AUTO;
    for (const route *r = ROUTES; r < ROUTES + ROUTE_COUNT; r++)
      if (studio_take(s, r)) draw_route(s);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {STUDIO_TEST(no_draw_lacks_a_block_or_reads_its_target)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
