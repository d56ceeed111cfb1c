// What can move in a model: a tree of nodes, what hangs from them, and clips that drive them.
#pragma once

#include "common/label.h"
#include "common/list.h"
#include "common/world.h"

enum { NO_NODE = -1 };

// Parents come first. The first node is the world, which no clip moves.
typedef struct node {
  int parent;
  pose rest;        // In its parent.
  transform parts;  // The same, for a clip that replaces only some of them.
  pose world;       // As it is posed now.
} node;

typedef enum attached { ATTACHED_INSTANCE, ATTACHED_CAMERA, ATTACHED_LIGHT } attached;

// Cameras and lights look along their own -Z, with +Y up.
typedef struct attachment {
  attached kind;
  int item, node;
  pose node_from_item;
} attachment;

typedef struct joint {
  int node;
  pose node_from_mesh;
} joint;

typedef struct influence {
  uint32_t vertex, joint;
  float weight;  // A vertex's add up to 1.
} influence;

typedef struct shape_point {
  vec3s position, normal;
} shape_point;

// Morphs and skins an instance. Every pointer is a list. If it has `rest`, it changes the mesh's
// vertices, and no other instance uses that mesh.
typedef struct deformer {
  int instance, node;
  shape_point *rest;      // Beside the mesh's vertices.
  shape_point *morphs;    // Offsets from those, for one morph target after another.
  float *rest_weights;    // For each morph target.
  float *weights;         // The same, as it is posed now.
  joint *joints;          // None if it is not skinned.
  influence *influences;  // Only if they are too many for the mesh's own skin.
} deformer;

typedef enum driven { DRIVES_TRANSLATION, DRIVES_ROTATION, DRIVES_SCALE, DRIVES_WEIGHTS } driven;

typedef enum interpolation { LINEAR, STEP, CUBIC } interpolation;

typedef struct track {
  int clip, node;
  driven drives;
  interpolation interpolation;
  size_t width;   // Numbers in a value.
  float *times;   // A list of seconds, ascending and not empty.
  float *values;  // A list. A cubic key has three values: its slope in, itself and its slope out.
  bool repeats;   // It starts again after its last key.
} track;

typedef struct clip {
  label name;
  double seconds;
} clip;

// Every pointer is a list.
typedef struct animation {
  node *nodes;
  attachment *attachments;
  deformer *deformers;
  clip *clips;
  track *tracks;
} animation;

// Writes the first `count` numbers of the value at that time. Before the first key, and after the
// last unless it repeats, it holds still.
void track_sample(const track *track, double seconds, size_t count, float *out);

// Adds a node that the clip moves and turns through evenly spaced keys, again and again. It rests
// at the first.
int animation_add_cycle(animation *animation, int parent, int clip, float seconds,
                        const transform *keys, int key_count);

void animation_destroy(animation *animation);
