#include "render/picture.h"

#include <stdlib.h>

#include "common/messages.h"

enum { SAMPLES = 8 };

static const double MIDDLE_GREY = 0.15, MAX_EXTRA_STOPS = 1.5;

// A lattice: one sample in each row and each column of an 8 x 8 grid, spread evenly.
static vec2s jitter_of(int sample) {
  return (vec2s){{((float)sample + 0.5F) / SAMPLES - 0.5F,
                  ((float)(sample * 3 % SAMPLES) + 0.5F) / SAMPLES - 0.5F}};
}

// Squares are near enough to linear light for averaging, and give back an even colour exactly.
static void add_frame(const image *frame, float *sums) {
  for (size_t i = 0; i < image_area(frame); i++)
    for (size_t k = 0; k < 3; k++)
      sums[3 * i + k] += (float)(frame->pixels[4 * i + k] * frame->pixels[4 * i + k]);
}

// Brightens a dim picture, such as an interior, as an eye would.
static float choose_extra_stops(const image *frame) {
  double sum = 0;
  for (size_t i = 0; i < image_area(frame); i++) sum += frame->pixels[4 * i + 1] / 255.0;
  double mean = pow(sum / (double)image_area(frame), 2.2);
  return (float)fmin(fmax(log2(MIDDLE_GREY / mean), 0), MAX_EXTRA_STOPS);
}

static bool shade_into(renderer *renderer, const shot *shot, sample sample, image *frame) {
  if (!renderer_shade(renderer, shot, sample)) return false;
  glReadPixels(0, 0, frame->width, frame->height, GL_RGBA, GL_UNSIGNED_BYTE, frame->pixels);
  return true;
}

static bool sum_frames(renderer *renderer, const shot *shot, float **sums) {
  sample sample = {0, SAMPLES, jitter_of(0)};
  if (!renderer_draw_masks(renderer, shot, sample)) return false;
  image frame = image_create(shot->width, shot->height, 4);
  *sums = allocate(image_area(&frame), sizeof(float[3]));
  bool drawn = shade_into(renderer, shot, sample, &frame);
  sample.extra_stops = choose_extra_stops(&frame);
  for (; drawn && sample.number < SAMPLES; sample.number++) {
    sample.jitter = jitter_of(sample.number);
    drawn = (!sample.number || renderer_draw_masks(renderer, shot, sample)) &&
            shade_into(renderer, shot, sample, &frame);
    add_frame(&frame, *sums);
  }
  free(frame.pixels);
  return drawn && gl_check("drawing");
}

bool picture_draw(renderer *renderer, const shot *shot, image *out) {
  float *sums = NULL;
  bool drawn = sum_frames(renderer, shot, &sums);
  *out = drawn ? image_create(shot->width, shot->height, 3) : (image){0};
  for (size_t i = 0; sums && i < 3 * image_area(out); i++)
    out->pixels[i] = (uint8_t)lroundf(sqrtf(sums[i] / SAMPLES));
  free(sums);
  return drawn;
}
