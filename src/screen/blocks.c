#include "screen/blocks.h"

#include "gl/draw.h"
#include "gl/program.h"
#include "shaders.h"

enum { ONLY_DUE = 1 };

static const program_source SHAPES = {
    gn_camera_vert, gn_block_shapes_frag, {"ONLY_DUE"}, {FRAME_TEXTURES, [UNIT_HISTORY] = "ages"}};

static const GLfloat NO_ANSWER[4] = {0.5F};  // As in blocks.glsl.

// With `ages` of 0, for every block.
static bool find_shapes(device *device, blocks *blocks, const camera *camera, GLuint ages) {
  texture_shape shape = {FORMAT_RGBA32F, blocks_for(camera->width), blocks_for(camera->height)};
  if (!gn_texture_ensure(device, &blocks->shapes, shape) ||
      !gn_draw_to(device, &blocks->shape_framebuffer, (attachments){.color = &blocks->shapes}) ||
      !gn_use_program(device, &SHAPES, ages ? ONLY_DUE : 0))
    return false;
  gn_bind_texture(device, UNIT_HISTORY, ages, SAMPLE_TEXELS);
  gn_set_channels(device, ~0U);
  gn_draw_cover(device);
  return blocks->is_current = true;
}

bool gn_blocks_update(device *device, blocks *blocks, const camera *camera) {
  return blocks->is_current || find_shapes(device, blocks, camera, 0);
}

bool gn_blocks_update_changed(device *device, blocks *blocks, const camera *camera,
                              const texture *ages) {
  return find_shapes(device, blocks, camera, ages->name);
}

bool gn_blocks_begin_answers(device *device, blocks *blocks, rect area) {
  int width = blocks->shapes.shape.width, height = blocks->shapes.shape.height;
  if (!gn_texture_ensure(device, &blocks->answers, (texture_shape){FORMAT_R8, width, height}) ||
      !gn_texture_ensure(device, &blocks->done, (texture_shape){FORMAT_DEPTH16, width, height}) ||
      !gn_draw_to(device, &blocks->answer_framebuffer,
                  (attachments){&blocks->answers, &blocks->done}))
    return false;
  gn_set_channels(device, ~0U);
  gn_set_scissor(device, (rect){area.x0 / BLOCK_PIXELS, area.y0 / BLOCK_PIXELS, blocks_for(area.x1),
                                blocks_for(area.y1)});
  device->gl.ClearBufferfv(GL_COLOR, 0, NO_ANSWER);
  device->gl.ClearBufferfv(GL_DEPTH, 0, &(GLfloat){1});
  gn_bind_texture(device, UNIT_BLOCKS, blocks->shapes.name, SAMPLE_TEXELS);
  return true;
}

uint64_t gn_blocks_bytes(const blocks *blocks) {
  return gn_texture_bytes(&blocks->shapes) + gn_texture_bytes(&blocks->answers) +
         gn_texture_bytes(&blocks->done);
}

void gn_blocks_destroy(device *device, blocks *blocks) {
  device->gl.DeleteFramebuffers(1, &blocks->shape_framebuffer);
  device->gl.DeleteFramebuffers(1, &blocks->answer_framebuffer);
  gn_texture_destroy(device, &blocks->shapes);
  gn_texture_destroy(device, &blocks->answers);
  gn_texture_destroy(device, &blocks->done);
}
