// Every program keeps within what OpenGL 3.3, ES 3.0 and WebGL 2 guarantee. Each stage is linked
// alone, so that the driver can neither pack nor drop what passes between them.
#include "common/memory.h"
#include "common/messages.h"
#include "support/studio.h"

enum {
  VARYING_VECTORS = 15,
  ATTRIBUTES = 16,
  TEXTURE_UNITS = 16,
  BLOCKS = 12,
  BLOCK_BYTES = 16384
};

static int stages;

static GLint count_of(GLuint program, GLenum interface) {
  GLint count = 0;
  glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
  return count;
}

static GLint property(GLuint program, GLenum interface, GLint index, GLenum name) {
  GLint value = 0;
  glGetProgramResourceiv(program, interface, (GLuint)index, 1, &name, 1, NULL, &value);
  return value;
}

// A matrix is counted as the largest. Built-in variables have no location.
static int count_vectors(GLuint program, GLenum interface) {
  int vectors = 0;
  for (GLint i = 0; i < count_of(program, interface); i++) {
    GLint type = property(program, interface, i, GL_TYPE);
    bool is_matrix = (type >= GL_FLOAT_MAT2 && type <= GL_FLOAT_MAT4) ||
                     (type >= GL_FLOAT_MAT2x3 && type <= GL_FLOAT_MAT4x3);
    if (property(program, interface, i, GL_LOCATION) >= 0)
      vectors += property(program, interface, i, GL_ARRAY_SIZE) * (is_matrix ? 4 : 1);
  }
  return vectors;
}

// The library's only uniforms outside blocks are samplers.
static void check_uniforms(GLuint program) {
  int loose = 0;
  for (GLint i = 0; i < count_of(program, GL_UNIFORM); i++)
    loose += property(program, GL_UNIFORM, i, GL_BLOCK_INDEX) < 0;
  assert_at_most(loose, TEXTURE_UNITS);
  assert_at_most(count_of(program, GL_UNIFORM_BLOCK), BLOCKS);
  for (GLint i = 0; i < count_of(program, GL_UNIFORM_BLOCK); i++)
    assert_at_most(property(program, GL_UNIFORM_BLOCK, i, GL_BUFFER_DATA_SIZE), BLOCK_BYTES);
}

static void set_source(GLuint shader, GLsizei count, const GLchar *const *parts,
                       const GLint *lengths) {
  GLint stage = 0, linked = 0;
  glShaderSource(shader, count, parts, lengths);
  glGetShaderiv(shader, GL_SHADER_TYPE, &stage);
  GLuint program = glCreateShaderProgramv((GLenum)stage, count, parts);
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  assert_true(linked);
  bool is_vertex = stage == GL_VERTEX_SHADER;
  assert_at_most(count_vectors(program, is_vertex ? GL_PROGRAM_OUTPUT : GL_PROGRAM_INPUT),
                 VARYING_VECTORS);
  if (is_vertex) assert_at_most(count_vectors(program, GL_PROGRAM_INPUT), ATTRIBUTES);
  check_uniforms(program);
  glDeleteProgram(program);
  stages++;
}

static gn_proc watchful(const char *name) {
  return !strcmp(name, "glShaderSource") ? (gn_proc)set_source : eglGetProcAddress(name);
}

// A cut-out and a section plane give casters all that they can pass on.
TEST(no_program_needs_more_than_is_guaranteed) {
  studio *s = *state;
  studio_restart(s, watchful);
  gn_mesh_desc cut_out = bare_mesh();
  gn_caster_create(s->gn, &GN_DESC(gn_caster_desc, .mesh = gn_mesh_create(s->gn, &cut_out)));
  gn_caster_create(s->gn, &GN_DESC(gn_caster_desc, .mesh = s->mesh, .transparency = 0.5F));
  for (uint32_t round = 0; round < 3; round++) {
    s->light_desc = scenery_light(round ? GN_LIGHT_POINT : GN_LIGHT_SUN);
    s->light_desc.radius = round == 2 ? 0.2 : 0;
    s->light_desc.filter = round == 2 ? GN_FILTER_AUTO : round ? GN_FILTER_HARD : GN_FILTER_EVSM;
    gn_cut_casters(s->gn, (double[]){0, 1, 0, -9}, round == 1);
    for (const route *r = ROUTES; r < ROUTES + ROUTE_COUNT; r++) {
      if (!studio_take(s, r)) continue;
      studio_draw(s);
      assert_int_equal(studio_cast(s), GN_OK);
    }
  }
  assert_at_least(stages, 40);
}

int main(void) {
  const struct CMUnitTest tests[] = {STUDIO_TEST(no_program_needs_more_than_is_guaranteed)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
