// The reference's masks, and how far others are from them.
#pragma once

#include "render/renderer.h"

// Lists, beside the lights.
typedef struct truth {
  image *masks;
  image *judged;  // Not 0 where a surface clearly faces the light, or away.
} truth;

// From the renderer's latest frame, which must be the reference's.
truth truth_take(const renderer *renderer, const shot *shot);

// The mean difference of the latest frame's masks over the judged pixels, in percent. `errors` is
// to free, and has false shadow and false light as its channels.
double truth_judge(const truth *truth, const renderer *renderer, image *errors);

void truth_destroy(truth *truth);
