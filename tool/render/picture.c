#include "render/picture.h"

#include <stdlib.h>

#include "common/memory.h"
#include "common/progress.h"

enum { SAMPLES = 8, METER_PIXELS = 192 };

static const double MIDDLE_GREY = 0.15, MAX_EXTRA_STOPS = 1.5;

// A lattice: one sample in each row and each column of an 8 x 8 grid, spread evenly.
static vec2s jitter_of(int sample) {
  return (vec2s){{((float)sample + 0.5F) / SAMPLES - 0.5F,
                  ((float)(sample * 3 % SAMPLES) + 0.5F) / SAMPLES - 0.5F}};
}

// Squares are near enough to linear light for averaging, and give back an even colour exactly.
static void add_frame(const image *frame, vec4s *sums) {
  for (size_t i = 0; i < image_area(frame); i++) {
    const uint8_t *p = frame->pixels + 4 * i;
    vec4s squares = {{(float)(p[0] * p[0]), (float)(p[1] * p[1]), (float)(p[2] * p[2]), 1}};
    sums[i] = glms_vec4_muladds(squares, (float)p[3] / 255, sums[i]);
  }
}

static void store_average(const vec4s *sums, image *out) {
  for (size_t i = 0; i < image_area(out); i++) {
    uint8_t *p = out->pixels + i * (size_t)out->channels;
    for (int k = 0; k < 3 && sums[i].w > 0; k++)
      p[k] = (uint8_t)lroundf(sqrtf(sums[i].raw[k] / sums[i].w));
    if (out->channels == 4) p[3] = (uint8_t)lroundf(255 * sums[i].w / SAMPLES);
  }
}

image picture_read(const shot *shot) {
  image frame = image_create(shot->width, shot->height, 4);
  glReadPixels(0, 0, frame.width, frame.height, GL_RGBA, GL_UNSIGNED_BYTE, frame.pixels);
  return frame;
}

// It has no pixels if that fails.
static image draw_frame(renderer *renderer, const shot *shot, int number) {
  sample sample = {number, SAMPLES, jitter_of(number)};
  bool drawn =
      renderer_draw_masks(renderer, shot, sample) && renderer_shade(renderer, shot, sample);
  return drawn ? picture_read(shot) : (image){0};
}

bool picture_meter(renderer *renderer, shot *shot) {
  struct shot plain = shot_shrunk(shot, METER_PIXELS);
  image frame = draw_frame(renderer, &plain, 0);
  if (!frame.pixels) return false;
  double sum = 0;
  for (size_t i = 0; i < image_area(&frame); i++) sum += frame.pixels[4 * i + 1] / 255.0;
  double mean = pow(sum / (double)image_area(&frame), 2.2);
  shot->extra_stops = (float)fmin(fmax(log2(MIDDLE_GREY / mean), 0), MAX_EXTRA_STOPS);
  free(frame.pixels);
  return true;
}

bool picture_draw(renderer *renderer, const shot *shot, image *out) {
  *out = (image){0};
  vec4s *sums = allocate((size_t)shot->width * (size_t)shot->height, sizeof *sums);
  bool drawn = true;
  for (int i = 0; drawn && i < SAMPLES; i++) {
    image frame = draw_frame(renderer, shot, i);
    drawn = frame.pixels;
    if (drawn) add_frame(&frame, sums);
    free(frame.pixels);
    progress_advance(1.0 / SAMPLES);
  }
  if (drawn) *out = image_create(shot->width, shot->height, shot->transparent ? 4 : 3);
  if (drawn) store_average(sums, out);
  free(sums);
  return drawn && gl_check("drawing");
}
