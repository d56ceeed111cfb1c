#include "screen/survey.h"

#include "gl/buffer.h"
#include "gl/draw.h"
#include "gl/program.h"
#include "shaders.h"

enum { MAX_TILES = 4096 };  // Bounds the CPU's work, whatever the frame's size.

static const program_source REDUCE = {
    gn_cover_vert, gn_survey_frag, {0}, {[UNIT_BLOCKS] = "blocks"}};

static int divide_up(int a, int b) { return (a + b - 1) / b; }

static tile_grid grid_for(const camera *camera) {
  double ideal = sqrt((double)camera->width * camera->height / MAX_TILES);
  int size = BLOCK_PIXELS * (int)ceil(ideal / BLOCK_PIXELS);
  return (tile_grid){NULL, divide_up(camera->width, size), divide_up(camera->height, size), size};
}

bool gn_survey_start(device *device, survey *survey, const camera *camera, blocks *blocks) {
  if (survey->started - survey->finished == SURVEYS_IN_FLIGHT) return true;
  if (!gn_blocks_update(device, blocks, camera)) return false;
  tile_grid grid = grid_for(camera);
  int32_t pass[3] = {blocks->shapes.shape.width - 1, blocks->shapes.shape.height - 1,
                     grid.tile_size / BLOCK_PIXELS};
  if (!SET_BLOCK(device, BLOCK_PASS, pass) ||
      !gn_texture_ensure(device, &survey->tiles,
                         (texture_shape){FORMAT_RGBA32F, grid.columns, grid.rows}) ||
      !gn_draw_to(device, &survey->framebuffer, (attachments){.color = &survey->tiles}) ||
      !gn_use_program(device, &REDUCE, 0))
    return false;
  gn_bind_texture(device, UNIT_BLOCKS, blocks->shapes.name, SAMPLE_TEXELS);
  gn_set_channels(device, ~0U);
  gn_draw_cover(device);
  struct survey_request *request = &survey->requests[survey->started % SURVEYS_IN_FLIGHT];
  if (!gn_readback_start(device, &request->readback, grid.columns, grid.rows)) return false;
  request->camera = *camera;
  survey->started++;
  return true;
}

static bool collect(device *device, survey *survey, bool wait) {
  while (survey->finished != survey->started) {
    struct survey_request *request = &survey->requests[survey->finished % SURVEYS_IN_FLIGHT];
    if (!wait && !gn_readback_has_arrived(device, &request->readback)) break;
    if (!RESERVE(device->host, survey->latest_tiles, request->readback.bytes / sizeof(tile)))
      return false;
    survey->finished++;
    if (!gn_readback_finish(device, &request->readback, survey->latest_tiles.items)) return false;
    survey->latest_camera = request->camera;
    survey->knowledge = wait ? KNOWS_THIS_FRAME : KNOWS_EARLIER_FRAME;
  }
  return true;
}

tile_grid gn_survey_latest(const survey *survey) {
  tile_grid grid = grid_for(&survey->latest_camera);
  grid.tiles = survey->latest_tiles.items;
  return grid;
}

static bool predict(host *host, survey *survey, const camera *camera, int previous_axis) {
  const struct camera *then = &survey->latest_camera;
  if (then->width != camera->width || then->height != camera->height)
    survey->knowledge = KNOWS_NOTHING;
  survey->receivers.count = 0;
  if (survey->knowledge != KNOWS_NOTHING) {
    tile_grid grid = gn_survey_latest(survey);
    if (!gn_receivers_predict(host, &grid, then, camera, &survey->receivers)) return false;
  }
  survey->main_axis = gn_receivers_main_axis(&survey->receivers, previous_axis);
  return true;
}

bool gn_survey_update(device *device, survey *survey, const camera *camera, blocks *blocks,
                      bool wait) {
  int previous_axis = survey->knowledge == KNOWS_EARLIER_FRAME ? survey->main_axis : -1;
  return collect(device, survey, wait) &&
         (!wait ||
          (gn_survey_start(device, survey, camera, blocks) && collect(device, survey, true))) &&
         predict(device->host, survey, camera, previous_axis);
}

static tile surveyed_tile(const depth_evidence *evidence, int column, int row) {
  return ((const tile *)evidence->source)[row * evidence->columns + column];
}

depth_evidence gn_survey_evidence(const survey *survey) {
  tile_grid grid = survey->knowledge == KNOWS_NOTHING ? (tile_grid){0} : gn_survey_latest(survey);
  return (depth_evidence){&survey->latest_camera, survey->started, survey->finished,
                          grid.columns,           grid.rows,       grid.tile_size,
                          surveyed_tile,          grid.tiles};
}

void gn_survey_destroy(device *device, survey *survey) {
  for (int i = 0; i < SURVEYS_IN_FLIGHT; i++)
    gn_readback_destroy(device, &survey->requests[i].readback);
  device->gl.DeleteFramebuffers(1, &survey->framebuffer);
  gn_texture_destroy(device, &survey->tiles);
  gn_free(device->host, survey->receivers.items);
  gn_free(device->host, survey->latest_tiles.items);
}
