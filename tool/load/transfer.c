#include "load/transfer.h"

#include <stdlib.h>
#include <string.h>

// One walk over the model serves both ends, so they cannot drift apart.
typedef struct channel {
  FILE *stream;
  bool is_sending, is_broken;
} channel;

// What fails to arrive is zeros.
static void pass(channel *c, void *bytes, size_t size) {
  if (!size) return;
  if (!c->is_broken)
    c->is_broken =
        !(c->is_sending ? fwrite(bytes, size, 1, c->stream) : fread(bytes, size, 1, c->stream));
  if (c->is_broken && !c->is_sending) memset(bytes, 0, size);
}

// A pointer that has just arrived is the sender's, so it is replaced unread.
#define PASS_LIST(c, list)                                 \
  do {                                                     \
    size_t count = (c)->is_sending ? arrlenu(list) : 0;    \
    pass(c, &count, sizeof count);                         \
    if (!(c)->is_sending) (list) = NULL;                   \
    if (!(c)->is_sending && count) arrsetlen(list, count); \
    pass(c, list, count * sizeof *(list));                 \
  } while (0)

static void pass_image(channel *c, image *image) {
  if (!c->is_sending) *image = image_create(image->width, image->height, image->channels);
  pass(c, image->pixels, image_area(image) * (size_t)image->channels);
  if (!c->is_sending) return;
  free(image->pixels);
  image->pixels = NULL;
}

static void pass_mesh(channel *c, mesh *mesh) {
  PASS_LIST(c, mesh->vertices);
  PASS_LIST(c, mesh->indices);
  PASS_LIST(c, mesh->skin);
  PASS_LIST(c, mesh->joint_bounds);
  if (c->is_sending) mesh_destroy(mesh);
}

static void pass_animation(channel *c, animation *animation) {
  PASS_LIST(c, animation->nodes);
  PASS_LIST(c, animation->attachments);
  PASS_LIST(c, animation->clips);
  PASS_LIST(c, animation->tracks);
  FOR_EACH (track, track, animation->tracks) {
    PASS_LIST(c, track->times);
    PASS_LIST(c, track->values);
  }
  PASS_LIST(c, animation->deformers);
  FOR_EACH (deformer, deformer, animation->deformers) {
    PASS_LIST(c, deformer->rest);
    PASS_LIST(c, deformer->morphs);
    PASS_LIST(c, deformer->rest_weights);
    PASS_LIST(c, deformer->weights);
    PASS_LIST(c, deformer->joints);
    PASS_LIST(c, deformer->influences);
  }
}

static bool pass_model(channel *c, model *model) {
  PASS_LIST(c, model->images);
  FOR_EACH (image, image, model->images) pass_image(c, image);
  PASS_LIST(c, model->meshes);
  FOR_EACH (mesh, mesh, model->meshes) pass_mesh(c, mesh);
  PASS_LIST(c, model->materials);
  PASS_LIST(c, model->instances);
  FOR_EACH (instance, instance, model->instances) PASS_LIST(c, instance->joints);
  PASS_LIST(c, model->cameras);
  PASS_LIST(c, model->lights);
  pass_animation(c, &model->animation);
  pass(c, &model->is_upright, sizeof model->is_upright);
  return !c->is_broken;
}

bool model_send(model *model, FILE *stream) { return pass_model(&(channel){stream, true}, model); }

bool model_receive(model *out, FILE *stream) { return pass_model(&(channel){stream, false}, out); }
