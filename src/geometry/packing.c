#include "geometry/packing.h"

typedef struct packer {
  rect placed[MAX_PACKED];
  int count, size;
} packer;

static bool is_free(const packer *p, rect r) {
  if (r.x1 > p->size || r.y1 > p->size) return false;
  for (int i = 0; i < p->count; i++) {
    rect other = p->placed[i];
    if (r.x0 < other.x1 && other.x0 < r.x1 && r.y0 < other.y1 && other.y0 < r.y1) return false;
  }
  return true;
}

// Takes the lowest free place whose corner lines up with the square's edges or placed rectangles'.
static bool place(packer *p, rect *r) {
  rect best = {0, p->size, 0, p->size};
  for (int i = -1; i < p->count; i++) {
    for (int k = -1; k < p->count; k++) {
      int x = i < 0 ? 0 : p->placed[i].x1, y = k < 0 ? 0 : p->placed[k].y1;
      rect candidate = {x, y, x + rect_width(*r), y + rect_height(*r)};
      bool lower = y < best.y0 || (y == best.y0 && x < best.x0);
      if (lower && is_free(p, candidate)) best = candidate;
    }
  }
  *r = p->placed[p->count++] = best;
  return !rect_is_empty(best);
}

bool gn_pack(rect *rects, int count, int size) {
  packer p = {.size = size};
  bool done[MAX_PACKED] = {false};
  for (int round = 0; round < count; round++) {
    int tallest = -1;
    for (int i = 0; i < count; i++)
      if (!done[i] && (tallest < 0 || rect_height(rects[i]) > rect_height(rects[tallest])))
        tallest = i;
    done[tallest] = true;
    if (!place(&p, &rects[tallest])) return false;
  }
  return true;
}
