#include "scene/cutout.h"

#include <string.h>

static void decode_srgb(uint8_t linear[256]) {
  for (int i = 0; i < 256; i++) {
    double value = i / 255.0;
    value = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
    linear[i] = (uint8_t)lround(255 * value);
  }
}

static void read_planes(host_picture picture, uint8_t *out) {
  size_t pixels = (size_t)picture.width * (size_t)picture.height;
  for (size_t i = 0; i < pixels; i++)
    *out++ = picture.alpha ? picture.alpha[i * picture.alpha_stride] : 255;
  if (!picture.tints) return;
  uint8_t linear[256];
  decode_srgb(linear);
  for (size_t channel = 0; channel < 3; channel++)
    for (size_t i = 0; i < pixels; i++)
      *out++ = linear[picture.tints[i * picture.tint_stride + channel]];
}

static bool are_equal(const cutout *a, const cutout *b) {
  return a->width == b->width && a->height == b->height && a->planes == b->planes &&
         a->wraps[0] == b->wraps[0] && a->wraps[1] == b->wraps[1] &&
         !memcmp(a->bytes, b->bytes, cutout_bytes(a));
}

cutout *gn_cutout_acquire(host *host, cutout **list, host_picture picture, uint64_t id) {
  cutout given = {.next = *list,
                  .width = picture.width,
                  .height = picture.height,
                  .planes = picture.tints ? MOST_PLANES : 1,
                  .wraps = {picture.wraps[0], picture.wraps[1]},
                  .users = 1,
                  .id = id};
  given.bytes = NEW(host, uint8_t, cutout_bytes(&given));
  if (!given.bytes) return NULL;
  read_planes(picture, given.bytes);
  cutout *found = *list;
  while (found && !are_equal(found, &given)) found = found->next;
  cutout *added = found ? NULL : NEW(host, cutout, 1);
  if (added) {
    *added = given;
    return *list = added;
  }
  gn_free(host, given.bytes);
  if (found) found->users++;
  return found;
}

void gn_cutout_release(host *host, cutout **list, cutout *cutout) {
  if (--cutout->users) return;
  while (*list != cutout) list = &(*list)->next;
  *list = cutout->next;
  gn_free(host, cutout->bytes);
  gn_free(host, cutout);
}
