#include "scene/cutout.h"

static size_t count_pixels(alpha_picture picture) {
  return (size_t)picture.width * (size_t)picture.height;
}

static bool holds(const cutout *cutout, alpha_picture picture) {
  if (cutout->width != picture.width || cutout->height != picture.height ||
      cutout->wraps[0] != picture.wraps[0] || cutout->wraps[1] != picture.wraps[1])
    return false;
  for (size_t i = 0; i < count_pixels(picture); i++)
    if (cutout->alpha[i] != picture.first[i * picture.stride]) return false;
  return true;
}

static cutout *add(host *host, cutout **list, alpha_picture picture) {
  cutout *added = NEW(host, cutout, 1);
  uint8_t *alpha = added ? NEW(host, uint8_t, count_pixels(picture)) : NULL;
  if (!alpha) {
    gn_free(host, added);
    return NULL;
  }
  for (size_t i = 0; i < count_pixels(picture); i++) alpha[i] = picture.first[i * picture.stride];
  *added = (cutout){.next = *list,
                    .alpha = alpha,
                    .width = picture.width,
                    .height = picture.height,
                    .wraps = {picture.wraps[0], picture.wraps[1]}};
  return *list = added;
}

cutout *gn_cutout_acquire(host *host, cutout **list, alpha_picture picture, uint64_t id) {
  cutout *found = *list;
  while (found && !holds(found, picture)) found = found->next;
  if (!found) found = add(host, list, picture);
  if (found && !found->users++) found->id = id;
  return found;
}

void gn_cutout_release(host *host, cutout **list, cutout *cutout) {
  if (--cutout->users) return;
  while (*list != cutout) list = &(*list)->next;
  *list = cutout->next;
  gn_free(host, cutout->alpha);
  gn_free(host, cutout);
}
