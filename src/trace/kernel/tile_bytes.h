// From a tile's blocks to the bytes of the mask texture.
#pragma once

#include "trace/kernel/surface.h"

typedef uint8_t tile_bytes[TILE_SIDE][TILE_SIDE];

INLINE void write_bytes(floats mask, int block, tile_bytes out) {
  float values[LANES];
  uint8_t bytes[LANES];
  store(values, mul_add(saturate(mask), splat(255), splat(0.5F)));
  for (int i = 0; i < LANES; i++) bytes[i] = (uint8_t)(int)values[i];
  for (size_t row = 0; row < BLOCK_SIDE; row++)
    memcpy(&out[(size_t)block_y(block) + row][block_x(block)], bytes + BLOCK_SIDE * row,
           BLOCK_SIDE);
}

INLINE void write_bits(lanes ones, int block, tile_bytes out) {
#define ROW(bits) \
  { (bits) & 1 ? 255 : 0, (bits)&2 ? 255 : 0, (bits)&4 ? 255 : 0, (bits)&8 ? 255 : 0 }
  static const uint8_t ROWS[16][BLOCK_SIDE] = {ROW(0),  ROW(1),  ROW(2),  ROW(3), ROW(4),  ROW(5),
                                               ROW(6),  ROW(7),  ROW(8),  ROW(9), ROW(10), ROW(11),
                                               ROW(12), ROW(13), ROW(14), ROW(15)};
#undef ROW
  for (int row = 0; row < BLOCK_SIDE; row++)
    memcpy(&out[block_y(block) + row][block_x(block)], ROWS[ones >> BLOCK_SIDE * row & 15],
           BLOCK_SIDE);
}

static void mark_sky(const tile *t, tile_bytes out) {
  memset(out, t->seen_blocks ? 0 : 255, sizeof(tile_bytes));
  for (int block = 0; t->seen_blocks && block < TILE_BLOCKS; block++)
    if (t->blocks[block].seen != ALL_LANES) write_bits(~t->blocks[block].seen, block, out);
}

// `channels` is a constant wherever this is inlined, so the compiler can vectorise it.
INLINE void interleave(const tile *t, tile_bytes masks[MASKS_PER_LAYER], size_t channels,
                       size_t layer) {
  const camera *camera = &t->job->frame->camera;
  size_t width = (size_t)camera->width, columns = (size_t)rect_width(t->area);
  uint8_t *first = t->job->masks.bytes +
                   channels * ((layer * (size_t)camera->height + (size_t)t->area.y0) * width +
                               (size_t)t->area.x0);
  for (size_t y = 0; y < (size_t)rect_height(t->area); y++) {
    uint8_t row[TILE_SIDE * MASKS_PER_LAYER];
    for (size_t x = 0; x < TILE_SIDE; x++)
      for (size_t i = 0; i < channels; i++) row[channels * x + i] = masks[i][y][x];
    if (columns == TILE_SIDE)
      memcpy(first + channels * y * width, row, channels * TILE_SIDE);
    else
      memcpy(first + channels * y * width, row, channels * columns);
  }
}
