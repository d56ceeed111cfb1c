#include "compare/truth.h"

#include <stdlib.h>

#include "render/reference.h"

truth truth_take(const renderer *renderer, const shot *shot) {
  truth truth = {0};
  lens lens = renderer_lens(renderer, shot);
  for (ptrdiff_t i = 0; i < arrlen(shot->lights); i++) {
    arrput(truth.masks, shadows_read_mask(&renderer->masks[i], shot->width, shot->height));
    arrput(truth.judged, reference_judged(renderer->tracer, &lens, &shot->lights[i], true));
  }
  return truth;
}

double truth_judge(const truth *truth, const renderer *renderer, image *errors) {
  *errors = image_create(renderer->targets.width, renderer->targets.height, 2);
  double sum = 0, count = 0;
  for (ptrdiff_t light = 0; light < arrlen(truth->masks); light++) {
    image mask = shadows_read_mask(&renderer->masks[light], errors->width, errors->height);
    for (size_t i = 0; i < image_area(&mask); i++) {
      if (!truth->judged[light].pixels[i]) continue;
      int excess = mask.pixels[i] - truth->masks[light].pixels[i];
      uint8_t *worst = &errors->pixels[2 * i + (excess > 0)];
      if (abs(excess) > *worst) *worst = (uint8_t)abs(excess);
      sum += abs(excess) / 255.0;
      count++;
    }
    free(mask.pixels);
  }
  return count > 0 ? 100 * sum / count : 0;
}

void truth_destroy(truth *truth) {
  FOR_EACH (image, mask, truth->masks) free(mask->pixels);
  FOR_EACH (image, judged, truth->judged) free(judged->pixels);
  arrfree(truth->masks);
  arrfree(truth->judged);
}
