#include "render/picture.h"

#include <stdlib.h>

#include "common/messages.h"

enum { SAMPLES = 8 };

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

static bool sum_frames(renderer *renderer, const shot *shot, float **sums) {
  image frame = {0};
  bool drawn = true;
  for (int i = 0; drawn && i < SAMPLES; i++) {
    sample sample = {i, SAMPLES, jitter_of(i)};
    drawn = renderer_draw_masks(renderer, shot, sample) && renderer_shade(renderer, shot, sample);
    if (!drawn) break;
    if (!i) {
      frame = image_create(shot->width, shot->height, 4);
      *sums = allocate(image_area(&frame), sizeof(float[3]));
    }
    glReadPixels(0, 0, frame.width, frame.height, GL_RGBA, GL_UNSIGNED_BYTE, frame.pixels);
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
