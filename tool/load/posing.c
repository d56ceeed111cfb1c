#include "load/posing.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "load/deform.h"

// Beside each node, while a model is posed.
typedef struct node_state {
  transform parts;
  bool is_driven, has_moved;
  const track *weights;
} node_state;

double model_clip_seconds(const model *model, int clip) {
  double longest = 0;
  for (int i = 0; i < arrlen(model->animation.clips); i++)
    if (clip == i || clip == ALL_CLIPS) longest = fmax(longest, model->animation.clips[i].seconds);
  return longest;
}

// The very end shows the last keys, though they are floats and the time is not.
static double within(const clip *clip, double seconds) {
  return (float)seconds > (float)clip->seconds && clip->seconds > 0 ? fmod(seconds, clip->seconds)
                                                                    : seconds;
}

static void drive(const track *track, double seconds, node_state *state) {
  transform *parts = &state->parts;
  switch (track->drives) {
    case DRIVES_TRANSLATION: track_sample(track, seconds, 3, parts->translation.raw); break;
    case DRIVES_ROTATION: track_sample(track, seconds, 4, parts->rotation.raw); break;
    case DRIVES_SCALE: track_sample(track, seconds, 3, parts->scale.raw); break;
    case DRIVES_WEIGHTS: state->weights = track; return;
  }
  state->is_driven = true;
}

static bool poses_differ(const pose *a, const pose *b) {
  bool differ = false;
  for (int i = 0; i < 3; i++)
    differ |=
        a->origin.at[i] != b->origin.at[i] || !glms_vec3_eqv(a->linear.col[i], b->linear.col[i]);
  return differ;
}

static void move_nodes(node *nodes, node_state *states) {
  for (ptrdiff_t i = 0; i < arrlen(nodes); i++) {
    node *node = &nodes[i];
    pose local = states[i].is_driven ? pose_of_transform(&states[i].parts) : node->rest;
    pose world =
        node->parent == NO_NODE ? local : pose_multiply(&nodes[node->parent].world, &local);
    states[i].has_moved |= poses_differ(&world, &node->world);
    node->world = world;
  }
}

static void place_item(model *model, const attachment *a, changes *changes) {
  pose pose = pose_multiply(&model->animation.nodes[a->node].world, &a->node_from_item);
  vec3s ahead = glms_vec3_normalize(glms_vec3_negate(pose.linear.col[2]));
  if (a->kind == ATTACHED_INSTANCE) {
    model->instances[a->item].pose = pose;
    arrput(changes->instances, a->item);
  } else if (a->kind == ATTACHED_LIGHT) {
    light_aim(&model->lights[a->item], pose.origin,
              glms_vec3_norm2(ahead) > 0 ? ahead : VEC3(0, -1, 0));
  } else {
    camera *camera = &model->cameras[a->item];
    camera->eye = pose.origin;
    camera->target = place_plus(pose.origin, ahead);
    camera->up = glms_vec3_normalize(pose.linear.col[1]);
  }
}

// True if they changed.
static bool set_weights(deformer *deformer, const track *track, double seconds) {
  size_t count = arrlenu(deformer->weights), size = count * sizeof(float);
  if (!count) return false;
  float *wanted = memcpy(allocate(size, 1), deformer->rest_weights, size);
  if (track) track_sample(track, seconds, count, wanted);
  bool changed = memcmp(wanted, deformer->weights, size) != 0;
  memcpy(deformer->weights, wanted, size);
  free(wanted);
  return changed;
}

static void reshape(model *model, deformer *deformer, const node_state *states, double seconds,
                    changes *changes) {
  const track *track = states[deformer->node].weights;
  bool has_new_weights = set_weights(
      deformer, track, track ? within(&model->animation.clips[track->clip], seconds) : 0);
  bool changed = has_new_weights || states[deformer->node].has_moved;
  FOR_EACH (const joint, joint, deformer->joints) changed |= states[joint->node].has_moved;
  if (!changed) return;
  arrput(changes->instances, deformer->instance);
  if (deform(model, deformer, has_new_weights))
    arrput(changes->meshes, model->instances[deformer->instance].mesh);
}

static changes pose_model(model *model, int clip, double seconds, bool all_have_moved) {
  animation *a = &model->animation;
  node_state *states = allocate(arrlenu(a->nodes), sizeof *states);
  for (ptrdiff_t i = 0; i < arrlen(a->nodes); i++)
    states[i] = (node_state){a->nodes[i].parts, .has_moved = all_have_moved};
  FOR_EACH (const track, track, a->tracks)
    if (clip == track->clip || clip == ALL_CLIPS)
      drive(track, within(&a->clips[track->clip], seconds), &states[track->node]);
  move_nodes(a->nodes, states);
  changes changes = {0};
  FOR_EACH (const attachment, attachment, a->attachments)
    if (states[attachment->node].has_moved) place_item(model, attachment, &changes);
  FOR_EACH (deformer, deformer, a->deformers) reshape(model, deformer, states, seconds, &changes);
  free(states);
  return changes;
}

changes model_pose(model *model, int clip, double seconds) {
  return pose_model(model, clip, seconds, false);
}

void model_settle(model *model) {
  changes all = pose_model(model, REST_POSE, 0, true);
  changes_destroy(&all);
}

void changes_destroy(changes *changes) {
  arrfree(changes->instances);
  arrfree(changes->meshes);
}
