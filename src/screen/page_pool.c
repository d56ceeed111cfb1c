#include "screen/page_pool.h"

#include "geometry/page_levels.h"
#include "gl/buffer.h"
#include "gl/compute.h"
#include "gl/draw.h"

// The least holds the coarsest pages of a cube. The most is the largest texture that GL 4.3
// promises.
enum { LEAST_SIDE = 5, MOST_SIDE = 128, PAGE_RECORD_BYTES = 32 };

// Rows of the index for each page, so that few keys meet.
enum { INDEX_ROOM = 4, MOST_INDEX_ROWS = 16384 };

bool gn_page_pool_create(device *device, page_pool *pool, uint32_t texels) {
  int side = (int)clamp(sqrt(texels) / PAGE_TEXELS, LEAST_SIDE, MOST_SIDE);
  if (!pool->depths.name) gn_buffer_destroy(device, &pool->pages);
  return gn_storage_reserve(device, &pool->pages,
                            (size_t)side * (size_t)side * PAGE_RECORD_BYTES) &&
         gn_texture_ensure(
             device, &pool->depths,
             (texture_shape){FORMAT_DEPTH32F, side * PAGE_TEXELS, side * PAGE_TEXELS});
}

bool gn_page_pool_begin_index(device *device, page_pool *pool) {
  if (pool->index.name && pool->indexed_frame == pool->frame) return true;
  double rows = exp2(ceil(log2(INDEX_ROOM * (double)pool->pages.bytes / PAGE_RECORD_BYTES)));
  if (!gn_texture_ensure(device, &pool->index,
                         (texture_shape){FORMAT_R32F, 2, (int)lesser(rows, MOST_INDEX_ROWS)}) ||
      !gn_draw_to(device, &pool->index_framebuffer, (attachments){.color = &pool->index}))
    return false;
  gn_set_channels(device, ~0U);
  device->gl.ClearBufferfv(GL_COLOR, 0, (GLfloat[4]){0});
  pool->indexed_frame = pool->frame;
  pool->indexed_lights = 0;
  return true;
}

void gn_page_pool_destroy(device *device, page_pool *pool) {
  gn_texture_destroy(device, &pool->depths);
  gn_texture_destroy(device, &pool->index);
  gn_texture_destroy(device, &pool->needs);
  gn_buffer_destroy(device, &pool->pages);
  device->gl.DeleteFramebuffers(1, &pool->framebuffer);
  device->gl.DeleteFramebuffers(1, &pool->index_framebuffer);
}
