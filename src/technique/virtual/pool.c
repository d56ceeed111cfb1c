#include "technique/virtual/pages.h"

// The least holds the coarsest pages of a cube. The most is the largest texture that GL 4.3
// promises.
enum { LEAST_SIDE = 5, MOST_SIDE = 128, PAGE_RECORD_BYTES = 32 };

// The index has this many slots for each page, so that few keys meet. A slot is two texels.
enum { INDEX_ROOM = 8, INDEX_WIDTH = 256 };

bool gn_begin_pages(gpu *gpu, page_pool *pool, uint32_t texels) {
  int side = (int)clamp(sqrt(texels) / PAGE_TEXELS, LEAST_SIDE, MOST_SIDE);
  int rows = 1 + (int)exp2(ceil(log2(2.0 * INDEX_ROOM * side * side / INDEX_WIDTH)));
  if (!pool->depths.name) gn_buffer_destroy(gpu, &pool->pages);
  if (!gn_buffer_reserve(gpu, &pool->pages, "pages' records",
                         (size_t)side * (size_t)side * PAGE_RECORD_BYTES) ||
      !gn_texture_ensure(
          gpu, &pool->depths, "pages",
          (texture_shape){FORMAT_DEPTH32F, side * PAGE_TEXELS, side * PAGE_TEXELS}) ||
      !gn_texture_ensure(gpu, &pool->index, "index of pages",
                         (texture_shape){FORMAT_R32UI, INDEX_WIDTH, rows}))
    return false;
  gn_record_pass(gpu, (pass){"empty index of pages", &pool->index, .clears_color = true});
  pool->frame++;
  pool->lights = 0;
  return true;
}

uint64_t gn_page_pool_bytes(const page_pool *pool) {
  return gn_texture_bytes(&pool->depths) + pool->pages.bytes + gn_texture_bytes(&pool->index);
}

void gn_page_pool_destroy(gpu *gpu, page_pool *pool) {
  gn_texture_destroy(gpu, &pool->depths);
  gn_texture_destroy(gpu, &pool->index);
  gn_buffer_destroy(gpu, &pool->pages);
}

void gn_page_scratch_destroy(gpu *gpu, page_scratch *scratch) {
  buffer *buffers[] = {&scratch->counts, &scratch->marks, &scratch->requests, &scratch->dirty};
  for (size_t i = 0; i < COUNT_OF(buffers); i++) gn_buffer_destroy(gpu, buffers[i]);
  gn_texture_destroy(gpu, &scratch->list);
}

void gn_paged_light_destroy(gpu *gpu, paged_light **light) {
  if (!*light) return;
  gn_texture_destroy(gpu, &(*light)->report);
  gn_readback_destroy(gpu, &(*light)->readback);
  gn_free(gpu->host, *light);
  *light = NULL;
}
