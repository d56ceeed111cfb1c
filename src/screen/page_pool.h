// The pages that a view's virtual maps share.
#pragma once

#include "gl/texture.h"

// Starts as all zeros.
typedef struct page_pool {
  texture depths;
  buffer pages;   // What each holds.
  texture index;  // Of those in use, for the lookup.
  texture needs;  // Of each block of pixels, for one light at a time.
  GLuint framebuffer, index_framebuffer;
  uint32_t turn, owners;
  uint32_t frame, indexed_frame, indexed_lights;
} page_pool;

// Does nothing the second time.
bool gn_page_pool_create(device *device, page_pool *pool, uint32_t texels);

// Empties the index, unless that has been done in this frame.
bool gn_page_pool_begin_index(device *device, page_pool *pool);

static inline uint64_t page_pool_bytes(const page_pool *pool) {
  return gn_texture_bytes(&pool->depths) + pool->pages.bytes + gn_texture_bytes(&pool->index) +
         gn_texture_bytes(&pool->needs);
}

void gn_page_pool_destroy(device *device, page_pool *pool);
