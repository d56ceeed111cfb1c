#include "screen/history.h"

#include "gl/draw.h"
#include "gl/program.h"
#include "shaders.h"

static const program_source AGES = {
    gn_camera_vert, gn_ages_frag, {0}, {FRAME_TEXTURES, [UNIT_HISTORY] = "ages"}};

static bool aim(device *device, history *history, texture *target, texture_shape shape) {
  gn_set_channels(device, ~0U);
  return gn_texture_ensure(device, target, shape) &&
         gn_draw_to(device, &history->framebuffer, (attachments){.color = target});
}

static bool grow_older(device *device, history *history, texture_shape shape) {
  texture older = history->ages;
  history->ages = history->older_ages;
  history->older_ages = older;
  if (!aim(device, history, &history->ages, shape) || !gn_use_program(device, &AGES, 0))
    return false;
  gn_bind_texture(device, UNIT_HISTORY, older.name, SAMPLE_TEXELS);
  gn_draw_cover(device);
  return true;
}

bool gn_history_update(device *device, history *history, const camera *camera) {
  texture_shape shape = {FORMAT_RGBA8, blocks_for(camera->width), blocks_for(camera->height)};
  if (!history->is_current) {
    if (!aim(device, history, &history->ages, shape)) return false;
    device->gl.ClearBufferfv(GL_COLOR, 0, (GLfloat[4]){0});
  }
  history->is_current = grow_older(device, history, shape);
  return history->is_current;
}

uint64_t gn_history_bytes(const history *history) {
  return gn_texture_bytes(&history->ages) + gn_texture_bytes(&history->older_ages);
}

void gn_history_destroy(device *device, history *history) {
  device->gl.DeleteFramebuffers(1, &history->framebuffer);
  gn_texture_destroy(device, &history->ages);
  gn_texture_destroy(device, &history->older_ages);
}
