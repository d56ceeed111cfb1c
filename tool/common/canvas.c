#include "common/canvas.h"

#include <math.h>

uint8_t *canvas_pixel(const image *canvas, int x, int y) {
  if (x < 0 || y < 0 || x >= canvas->width || y >= canvas->height) return NULL;
  size_t row = (size_t)(canvas->height - 1 - y);
  return canvas->pixels + (row * (size_t)canvas->width + (size_t)x) * (size_t)canvas->channels;
}

void canvas_blend(image *canvas, int x, int y, rgba color, float share) {
  uint8_t *pixel = canvas_pixel(canvas, x, y);
  float alpha = share * (float)(color & 0xFF) / 255;
  for (int k = 0; pixel && k < canvas->channels; k++) {
    float over = (float)((color | 0xFF) >> (24 - 8 * k) & 0xFF);
    pixel[k] = (uint8_t)(alpha * over + (1 - alpha) * (float)pixel[k] + 0.499F);
  }
}

void canvas_fill(image *canvas, box box, rgba color) {
  for (int y = box.y; y < box.y + box.height; y++)
    for (int x = box.x; x < box.x + box.width; x++) canvas_blend(canvas, x, y, color, 1);
}

void canvas_outline(image *canvas, box b, int thickness, rgba color) {
  canvas_fill(canvas, (box){b.x, b.y, b.width, thickness}, color);
  canvas_fill(canvas, (box){b.x, b.y + b.height - thickness, b.width, thickness}, color);
  canvas_fill(canvas, (box){b.x, b.y, thickness, b.height}, color);
  canvas_fill(canvas, (box){b.x + b.width - thickness, b.y, thickness, b.height}, color);
}

static rgba average(const image *source, box area) {
  double sums[3] = {0}, count = 0;
  for (int i = 0; i < area.width * area.height; i++) {
    const uint8_t *pixel = canvas_pixel(source, area.x + i % area.width, area.y + i / area.width);
    for (int k = 0; pixel && k < 3; k++) sums[k] += pixel[k];
    count += pixel != NULL;
  }
  rgba color = 0xFF;
  for (int k = 0; k < 3; k++) color |= (rgba)lround(sums[k] / fmax(count, 1)) << (24 - 8 * k);
  return color;
}

void canvas_copy(image *canvas, box to, const image *source, box from) {
  for (int y = 0; y < to.height; y++) {
    int top = y * from.height / to.height, bottom = (y + 1) * from.height / to.height;
    for (int x = 0; x < to.width; x++) {
      int left = x * from.width / to.width, right = (x + 1) * from.width / to.width;
      box area = {from.x + left, from.y + top, right > left ? right - left : 1,
                  bottom > top ? bottom - top : 1};
      canvas_blend(canvas, to.x + x, to.y + y, average(source, area), 1);
    }
  }
}
