#include "load/animation.h"

// The last key at or before the time, or the first.
static size_t find_key(const float *times, float seconds) {
  size_t low = 0, high = arrlenu(times);
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    *(times[middle] <= seconds ? &low : &high) = middle;
  }
  return low;
}

static const float *value_of(const track *track, size_t key) {
  return track->values + track->width * (track->interpolation == CUBIC ? 3 * key + 1 : key);
}

// Hermite's curve. The slopes out of `from` and into `to` lie next to them.
static float on_curve(const float *from, const float *to, size_t width, float span, float t) {
  float u = 1 - t;
  return u * u * ((1 + 2 * t) * *from + t * span * from[width]) +
         t * t * ((1 + 2 * u) * *to - u * span * *(to - width));
}

// By the shorter way, at an even speed.
static void turn_between(const float *from, const float *to, float t, float *out) {
  float dot = 0;
  for (int i = 0; i < 4; i++) dot += from[i] * to[i];
  float angle = acosf(fminf(fabsf(dot), 1));
  float keep = angle > 0 ? sinf((1 - t) * angle) / sinf(angle) : 1 - t;
  float take = copysignf(angle > 0 ? sinf(t * angle) / sinf(angle) : t, dot);
  for (int i = 0; i < 4; i++) out[i] = keep * from[i] + take * to[i];
}

void track_sample(const track *track, double seconds, size_t count, float *out) {
  if (track->repeats) seconds = fmod(seconds, arrlast(track->times));
  size_t key = find_key(track->times, (float)seconds);
  size_t next = key + 1 < arrlenu(track->times) && track->interpolation != STEP ? key + 1 : key;
  float span = track->times[next] - track->times[key];
  float t = span > 0 ? glm_clamp((float)(seconds - track->times[key]) / span, 0, 1) : 0;
  const float *from = value_of(track, key), *to = value_of(track, next);
  for (size_t i = 0; i < count && i < track->width; i++)
    out[i] = track->interpolation == CUBIC ? on_curve(from + i, to + i, track->width, span, t)
                                           : glm_lerp(from[i], to[i], t);
  if (track->drives == DRIVES_ROTATION && track->interpolation == LINEAR)
    turn_between(from, to, t, out);
}

int animation_add_cycle(animation *animation, int parent, int clip, float seconds,
                        const transform *keys, int key_count) {
  int number = (int)arrlen(animation->nodes);
  arrput(animation->nodes, ((node){parent, pose_of_transform(keys), *keys}));
  for (driven drives = DRIVES_TRANSLATION; drives <= DRIVES_ROTATION; drives++) {
    bool turns = drives == DRIVES_ROTATION;
    track track = {clip, number, drives, LINEAR, turns ? 4 : 3, .repeats = true};
    for (int i = 0; i < key_count; i++) {
      arrput(track.times, seconds * (float)i / (float)(key_count - 1));
      for (size_t k = 0; k < track.width; k++)
        arrput(track.values, turns ? keys[i].rotation.raw[k] : keys[i].translation.raw[k]);
    }
    arrput(animation->tracks, track);
  }
  return number;
}

void animation_destroy(animation *animation) {
  FOR_EACH (deformer, deformer, animation->deformers) {
    arrfree(deformer->rest);
    arrfree(deformer->morphs);
    arrfree(deformer->rest_weights);
    arrfree(deformer->weights);
    arrfree(deformer->joints);
    arrfree(deformer->influences);
  }
  FOR_EACH (track, track, animation->tracks) {
    arrfree(track->times);
    arrfree(track->values);
  }
  arrfree(animation->nodes);
  arrfree(animation->attachments);
  arrfree(animation->deformers);
  arrfree(animation->clips);
  arrfree(animation->tracks);
}
