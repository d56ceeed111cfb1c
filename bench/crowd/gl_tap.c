#include "crowd/gl_tap.h"

#include <string.h>
#include <time.h>

#include "common/memory.h"
#include "crowd/gl_wrappers.h"

enum { MAX_PROGRAMS = 256 };

static struct tap {
  gn_loader real;
  bool skips_casters;
  gl_tally tally;
  GLint used[MAX_PROGRAMS];
} tap;

double thread_cpu_ms(void) {
  struct timespec t;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
  return 1e3 * (double)t.tv_sec + 1e-6 * (double)t.tv_nsec;
}

static void note_program_in_use(void) {
  GLint program = 0;
  glGetIntegerv(GL_CURRENT_PROGRAM, &program);
  for (int i = 0; i < tap.tally.programs_used; i++)
    if (tap.used[i] == program) return;
  if (tap.tally.programs_used < MAX_PROGRAMS) tap.used[tap.tally.programs_used++] = program;
}

bool gl_tap_enter(const gl_wrapper *wrapper) {
  tap.tally.cpu_ms -= thread_cpu_ms();
  tap.tally.calls++;
  tap.tally.programs += wrapper->kind == CALL_LINKS;
  tap.tally.textures += wrapper->kind == CALL_MAKES_TEXTURE;
  bool runs = wrapper->kind == CALL_RUNS || wrapper->kind == CALL_DRAWS_CASTERS;
  tap.tally.runs += runs;
  tap.tally.framebuffer_binds += wrapper->kind == CALL_BINDS_FRAMEBUFFER;
  tap.tally.queries += wrapper->kind == CALL_ASKS;
  if (runs) note_program_in_use();
  return !(tap.skips_casters && wrapper->kind == CALL_DRAWS_CASTERS);
}

void gl_tap_leave(void) { tap.tally.cpu_ms += thread_cpu_ms(); }

static gl_call_kind kind_of(const char *name) {
  const struct {
    const char *part;
    gl_call_kind kind;
  } kinds[] = {{"LinkProgram", CALL_LINKS},
               {"BindFramebuffer", CALL_BINDS_FRAMEBUFFER},
               {"glTexImage", CALL_MAKES_TEXTURE},
               {"glGet", CALL_ASKS},
               {"glIs", CALL_ASKS},
               {"glCheck", CALL_ASKS},
               {"DrawArraysInstanced", CALL_DRAWS_CASTERS},
               {"DrawArraysIndirect", CALL_DRAWS_CASTERS},
               {"DispatchComputeIndirect", CALL_DRAWS_CASTERS},
               {"DrawArrays", CALL_RUNS},
               {"DispatchCompute", CALL_RUNS}};
  for (size_t i = 0; i < COUNT_OF(kinds); i++)
    if (strstr(name, kinds[i].part)) return kinds[i].kind;
  return CALL_OTHER;
}

static void APIENTRY fill_buffer(GLenum target, GLsizeiptr bytes, const void *data, GLenum usage) {
  tap.tally.uploaded_bytes += data ? bytes : 0;
  glBufferData(target, bytes, data, usage);
}

static void APIENTRY write_texels(GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                                  GLsizei height, GLenum format, GLenum type, const void *texels) {
  long channels = format == GL_RGBA || format == GL_RGBA_INTEGER ? 4 : 1;
  tap.tally.uploaded_bytes += (type == GL_UNSIGNED_BYTE ? 1 : 4) * channels * width * height;
  glTexSubImage2D(target, level, x, y, width, height, format, type, texels);
}

static gn_proc find_real(const char *name) {
  if (!strcmp(name, "glBufferData")) return (gn_proc)fill_buffer;
  return !strcmp(name, "glTexSubImage2D") ? (gn_proc)write_texels : tap.real(name);
}

static gn_proc load(const char *name) {
  gn_proc real = find_real(name);
  for (gl_wrapper *wrapper = GL_WRAPPERS; real && wrapper->name; wrapper++) {
    if (strcmp(wrapper->name, name) != 0) continue;
    wrapper->real = real;
    wrapper->kind = kind_of(name);
    return wrapper->stand_in;
  }
  return real;
}

gn_loader gl_tap_open(gn_loader real, bool skips_casters) {
  tap = (struct tap){real, skips_casters};
  return load;
}

gl_tally gl_tap_read(void) { return tap.tally; }
