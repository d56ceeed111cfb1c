// Puts a model in the pose of one moment. The result never depends on the pose that it had.
#pragma once

#include "load/model.h"

enum { REST_POSE = -1, ALL_CLIPS = -2 };  // In place of a clip's number.

// Lists of what is no longer as it was.
typedef struct changes {
  int *instances, *meshes;
} changes;

double model_clip_seconds(const model *model, int clip);

// The clip loops. The changes are to destroy.
changes model_pose(model *model, int clip, double seconds);

// Places everything in a model that has just been read, in its rest pose.
void model_settle(model *model);

void changes_destroy(changes *changes);
