// The steps from Assimp's scene to a model.
#pragma once

#include <assimp/scene.h>

#include "load/model.h"

enum { LEFT_OUT = -1 };

typedef struct import {
  const char *path;
  const struct aiScene *scene;
  model *model;
  int *material_numbers, *mesh_numbers;  // Lists: the model's number for each of Assimp's.
} import;

void import_materials(import *import);
bool import_meshes(import *import);
bool import_nodes(import *import);

static inline vec3s from_assimp(struct aiVector3D v) { return VEC3(v.x, v.y, v.z); }
