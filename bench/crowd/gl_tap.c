#include "crowd/gl_tap.h"

#include <string.h>
#include <time.h>

#include "common/messages.h"
#include "crowd/gl_wrappers.h"

enum { MAX_PROGRAMS = 256 };

static struct tap {
  gn_loader real;
  bool skips_casters;
  gl_tally tally;
  GLint used[MAX_PROGRAMS];
} tap;

double gl_tap_now_ms(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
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
  tap.tally.ms -= gl_tap_now_ms();
  tap.tally.calls++;
  tap.tally.programs += wrapper->kind == CALL_LINKS;
  if (wrapper->kind == CALL_RUNS || wrapper->kind == CALL_DRAWS_CASTERS) note_program_in_use();
  return !(tap.skips_casters && wrapper->kind == CALL_DRAWS_CASTERS);
}

void gl_tap_leave(void) { tap.tally.ms += gl_tap_now_ms(); }

static gl_call_kind kind_of(const char *name) {
  const struct {
    const char *part;
    gl_call_kind kind;
  } kinds[] = {{"LinkProgram", CALL_LINKS},
               {"DrawElements", CALL_DRAWS_CASTERS},
               {"DrawArraysIndirect", CALL_DRAWS_CASTERS},
               {"DrawArrays", CALL_RUNS},
               {"DispatchCompute", CALL_RUNS}};
  for (size_t i = 0; i < COUNT_OF(kinds); i++)
    if (strstr(name, kinds[i].part)) return kinds[i].kind;
  return CALL_OTHER;
}

static gn_proc load(const char *name) {
  gn_proc real = tap.real(name);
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
