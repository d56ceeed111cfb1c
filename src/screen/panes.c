#include "screen/panes.h"

#include "geometry/cascade.h"
#include "gl/draw.h"
#include "gl/program.h"
#include "shaders.h"

// As in panes.glsl. A row is one of a cascade's bands, and on a wide screen panes are square.
enum { PANE_COLUMNS = 40, PANE_ROWS = SCREEN_BANDS };

enum { IS_LIT = 1 };

static const program_source FIND_STATES = {
    gn_cover_vert, gn_pane_states_frag, {"IS_LIT"}, {[UNIT_BLOCKS] = "answers"}};

static const program_source FIND_RUNS = {
    gn_cover_vert, gn_pane_runs_frag, {0}, {[UNIT_BLOCKS] = "states"}};

static void bind_runs(const device *device, panes *panes, const texture *runs) {
  gn_bind_texture(device, UNIT_PANES, runs->name, SAMPLE_TEXELS);
  panes->run_count = runs->shape.width * runs->shape.height;
}

static bool make_whole_rows(device *device, texture *runs) {
  uint8_t ends[2 * PANE_ROWS][2];
  for (size_t i = 0; i < COUNT_OF(ends); i++) {
    ends[i][0] = 0;
    ends[i][1] = PANE_COLUMNS;
  }
  if (!gn_texture_ensure(device, runs, (texture_shape){FORMAT_RGBA8, 1, PANE_ROWS})) return false;
  gn_texture_write(device, runs, PANE_ROWS, ends);
  return true;
}

bool gn_panes_open(device *device, panes *panes) {
  if (!panes->whole_rows.name && !make_whole_rows(device, &panes->whole_rows)) return false;
  bind_runs(device, panes, &panes->whole_rows);
  return true;
}

static bool aim(device *device, panes *panes, texture *target, texture_format format, int width) {
  gn_set_channels(device, ~0U);
  return gn_texture_ensure(device, target, (texture_shape){format, width, PANE_ROWS}) &&
         gn_draw_to(device, &panes->framebuffer, (attachments){.color = target});
}

static bool reduce(device *device, const program_source *program, unsigned options,
                   const texture *from) {
  if (!gn_use_program(device, program, options)) return false;
  gn_bind_texture(device, UNIT_BLOCKS, from->name, SAMPLE_TEXELS);
  gn_draw_cover(device);
  return true;
}

bool gn_panes_sum_up(device *device, panes *panes, const blocks *blocks, bool is_lit) {
  if (!aim(device, panes, &panes->states, FORMAT_R8, PANE_COLUMNS) ||
      !reduce(device, &FIND_STATES, is_lit ? IS_LIT : 0, &blocks->answers) ||
      !aim(device, panes, &panes->runs, FORMAT_RGBA8, PANE_COLUMNS / 2) ||
      !reduce(device, &FIND_RUNS, 0, &panes->states))
    return false;
  bind_runs(device, panes, &panes->runs);
  return true;
}

void gn_draw_panes(const device *device, const panes *panes) {
  gn_draw_rectangles(device, panes->run_count);
}

uint64_t gn_panes_bytes(const panes *panes) {
  return gn_texture_bytes(&panes->states) + gn_texture_bytes(&panes->runs) +
         gn_texture_bytes(&panes->whole_rows);
}

void gn_panes_destroy(device *device, panes *panes) {
  device->gl.DeleteFramebuffers(1, &panes->framebuffer);
  gn_texture_destroy(device, &panes->states);
  gn_texture_destroy(device, &panes->runs);
  gn_texture_destroy(device, &panes->whole_rows);
}
