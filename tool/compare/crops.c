#include "compare/crops.h"

#include <stdlib.h>

typedef struct candidate {
  box box;
  double score;
} candidate;

static double error_in(const image *errors, box box) {
  double sum = 0;
  for (int y = box.y; y < box.y + box.height; y++) {
    const uint8_t *row = canvas_pixel(errors, box.x, y);
    for (int i = 0; row && i < 2 * box.width; i++) sum += row[i];
  }
  return sum;
}

// Each entry has one vote, to spread as its error is, so that the worst do not choose for all.
static void add_votes(const entry *entry, candidate *candidates) {
  const image *errors = &entry->errors;
  double total = error_in(errors, (box){0, 0, errors->width, errors->height});
  FOR_EACH (candidate, c, candidates) c->score += error_in(errors, c->box) / fmax(total, 1);
}

static int worst_first(const void *a, const void *b) {
  const candidate *p = a, *q = b;
  if (p->score != q->score) return p->score < q->score ? 1 : -1;
  return p->box.y != q->box.y ? p->box.y - q->box.y : p->box.x - q->box.x;
}

static bool overlaps_any(box b, const box *others) {
  FOR_EACH (const box, o, others)
    if (abs(o->x - b.x) < b.width && abs(o->y - b.y) < b.height) return true;
  return false;
}

box *choose_crops(const comparison *comparison, int width, int height, int count) {
  width = width < comparison->width ? width : comparison->width;
  height = height < comparison->height ? height : comparison->height;
  candidate *candidates = NULL;
  int last_x = comparison->width - width, last_y = comparison->height - height;
  int step_x = (width + 1) / 2, step_y = (height + 1) / 2;
  for (int y = 0; y < last_y + step_y; y += step_y)
    for (int x = 0; x < last_x + step_x; x += step_x)
      arrput(candidates,
             ((candidate){{x < last_x ? x : last_x, y < last_y ? y : last_y, width, height}}));
  FOR_EACH (const entry, entry, comparison->entries) add_votes(entry, candidates);
  if (candidates) qsort(candidates, arrlenu(candidates), sizeof *candidates, worst_first);
  box *crops = NULL;
  FOR_EACH (const candidate, c, candidates)
    if (arrlen(crops) < count && !overlaps_any(c->box, crops)) arrput(crops, c->box);
  arrfree(candidates);
  return crops;
}
