// Assimp drops glTF's steps and curves, so those clips are read from the file itself.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/messages.h"
#include "load/import/import.h"

static const double DEFAULT_TICKS_PER_SECOND = 25;

static bool is_sound(const track *track) {
  size_t keys = arrlenu(track->times), values = track->interpolation == CUBIC ? 3 * keys : keys;
  size_t width = track->drives == DRIVES_ROTATION ? 4 : 3;
  bool sound = keys && track->width && arrlenu(track->values) == values * track->width &&
               (track->drives == DRIVES_WEIGHTS || track->width == width);
  FOR_EACH (const float, time, track->times) sound &= isfinite(*time) != 0;
  FOR_EACH (const float, value, track->values) sound &= isfinite(*value) != 0;
  return sound;
}

// To the latest clip.
static bool add_track(import *import, track track) {
  animation *animation = &import->model->animation;
  clip *clip = &arrlast(animation->clips);
  track.clip = (int)arrlen(animation->clips) - 1;
  arrput(animation->tracks, track);
  FOR_EACH (const float, time, track.times) clip->seconds = fmax(clip->seconds, *time);
  return is_sound(&track) || complain("%s has a damaged animation, \"%s\"; export it again",
                                      import->path, clip->name.text);
}

static int find_word(const char *word, const char *const *words, int count) {
  while (count-- && strcmp(word, words[count]) != 0) continue;
  return count;
}

static bool add_gltf_channel(import *import, const cJSON *channel, cJSON **samplers) {
  static const char *const PATHS[] = {"translation", "rotation", "scale", "weights"};
  static const char *const CURVES[] = {"LINEAR", "STEP", "CUBICSPLINE"};
  const gltf *gltf = import->gltf;
  const cJSON *sampler = json_pick(samplers, json_at(channel, "sampler"));
  char name[32];
  snprintf(name, sizeof name, "%.0f", json_number(channel, "target/node", NO_NODE));
  int node = import_find_node(import, name);
  int drives = find_word(json_text(channel, "target/path"), PATHS, COUNT_OF(PATHS));
  int curve = find_word(json_text(sampler, "interpolation"), CURVES, COUNT_OF(CURVES));
  if (node == NO_NODE || drives < 0) return true;
  track t = {0, node, (driven)drives, curve < 0 ? LINEAR : (interpolation)curve};
  t.times =
      gltf_read_accessor(gltf, json_pick(gltf->accessors, json_at(sampler, "input")), &t.width);
  t.values =
      gltf_read_accessor(gltf, json_pick(gltf->accessors, json_at(sampler, "output")), &t.width);
  if (t.drives == DRIVES_WEIGHTS && t.times)
    t.width = arrlenu(t.values) / arrlenu(t.times) / (t.interpolation == CUBIC ? 3 : 1);
  return add_track(import, t);
}

static bool add_gltf_clips(import *import) {
  bool added = true;
  JSON_EACH(from, json_at(import->gltf->json, "animations")) {
    arrput(import->model->animation.clips, ((clip){label_of(json_text(from, "name"))}));
    cJSON **samplers = json_list(json_at(from, "samplers"));
    JSON_EACH(channel, json_at(from, "channels")) {
      added = added && add_gltf_channel(import, channel, samplers);
    }
    arrfree(samplers);
  }
  return added;
}

static void add_key(track *track, double seconds, const float *value) {
  arrput(track->times, (float)seconds);
  for (size_t i = 0; i < track->width; i++) arrput(track->values, value[i]);
}

static bool add_node_channel(import *import, const struct aiNodeAnim *from, double tick) {
  int node = import_find_node(import, from->mNodeName.data);
  if (node == NO_NODE) return true;
  track moves = {0, node, DRIVES_TRANSLATION, .width = 3};
  track turns = {0, node, DRIVES_ROTATION, .width = 4};
  track grows = {0, node, DRIVES_SCALE, .width = 3};
  for (unsigned i = 0; i < from->mNumPositionKeys; i++)
    add_key(&moves, from->mPositionKeys[i].mTime * tick,
            from_assimp(from->mPositionKeys[i].mValue).raw);
  for (unsigned i = 0; i < from->mNumRotationKeys; i++) {
    struct aiQuaternion q = from->mRotationKeys[i].mValue;
    add_key(&turns, from->mRotationKeys[i].mTime * tick, (float[]){q.x, q.y, q.z, q.w});
  }
  for (unsigned i = 0; i < from->mNumScalingKeys; i++)
    add_key(&grows, from->mScalingKeys[i].mTime * tick,
            from_assimp(from->mScalingKeys[i].mValue).raw);
  return (!moves.times || add_track(import, moves)) && (!turns.times || add_track(import, turns)) &&
         (!grows.times || add_track(import, grows));
}

static size_t count_morphs(const import *import, int node) {
  FOR_EACH (const deformer, deformer, import->model->animation.deformers)
    if (deformer->node == node) return arrlenu(deformer->weights);
  return 0;
}

// A key lists only some targets; the others keep their weights. FBX adds "*0" to the node's name.
static bool add_morph_channel(import *import, const struct aiMeshMorphAnim *from, double tick) {
  struct aiString name = from->mName;
  name.data[strcspn(name.data, "*")] = 0;
  int node = import_find_node(import, name.data);
  track track = {0, node, DRIVES_WEIGHTS, .width = count_morphs(import, node)};
  if (!track.width || !from->mNumKeys) return true;
  float *weights = allocate(track.width, sizeof *weights);
  for (const struct aiMeshMorphKey *key = from->mKeys; key < from->mKeys + from->mNumKeys; key++) {
    for (unsigned i = 0; i < key->mNumValuesAndWeights; i++)
      if (key->mValues[i] < track.width) weights[key->mValues[i]] = (float)key->mWeights[i];
    add_key(&track, key->mTime * tick, weights);
  }
  free(weights);
  return add_track(import, track);
}

static bool add_assimp_clip(import *import, const struct aiAnimation *from) {
  double tick = 1 / (from->mTicksPerSecond > 0 ? from->mTicksPerSecond : DEFAULT_TICKS_PER_SECOND);
  arrput(import->model->animation.clips, ((clip){label_of(from->mName.data)}));
  for (unsigned i = 0; i < from->mNumChannels; i++)
    if (!add_node_channel(import, from->mChannels[i], tick)) return false;
  for (unsigned i = 0; i < from->mNumMorphMeshChannels; i++)
    if (!add_morph_channel(import, from->mMorphMeshChannels[i], tick)) return false;
  return true;
}

bool import_clips(import *import) {
  if (import->gltf) return add_gltf_clips(import);
  for (unsigned i = 0; i < import->scene->mNumAnimations; i++)
    if (!add_assimp_clip(import, import->scene->mAnimations[i])) return false;
  return true;
}
