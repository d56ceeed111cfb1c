// The steps from Assimp's scene to a model. Each complains if it fails.
#pragma once

#include <assimp/scene.h>

#include "load/gltf/gltf.h"

enum { LEFT_OUT = -1 };

// How a material's image lies on a mesh. It is applied to the vertices.
typedef struct mapping {
  unsigned channel;
  mat3s image_from_uv;
} mapping;

typedef struct named_number {
  char *key;
  int value;
} named_number;

typedef struct hashed_number {
  size_t key;
  int value;
} hashed_number;

typedef struct import {
  const char *path;
  gltf *gltf;  // NULL for other formats.
  const struct aiScene *scene;
  model *model;
  mapping *mappings;            // A list beside the materials, which are numbered as Assimp's are.
  int *mesh_numbers;            // A list beside Assimp's meshes: the model's, once it is made.
  const struct aiNode **nodes;  // A list beside the model's nodes; NULL for the world.
  named_number *node_numbers, *image_numbers;  // Hash maps.
  hashed_number *skinned_meshes;               // A hash map, by their vertices.
  double stored_triangles, drawn_triangles, texels;
} import;

// NULL after a complaint.
const struct aiScene *import_read(const char *path, bytes file, gltf *gltf);

bool import_materials(import *import);
bool import_nodes(import *import);
bool import_meshes(import *import);
bool import_clips(import *import);
void import_cameras(import *import);
void import_lights(import *import);

// Sets the number of a material's image, or NO_IMAGE. Either name may be empty.
bool import_image(import *import, const char *color_name, const char *opacity_name, int *out);

// Whether its vertex colours make any of it less than opaque.
bool import_has_vertex_alpha(const import *import, const struct aiMesh *mesh);

// Makes clear the materials that are only there to be seen as a cartoon's outline.
void import_hide_outlines(import *import);

// Makes the model's latest instance follow the mesh's morph targets and bones.
bool import_deformer(import *import, const struct aiMesh *from, int node);

int import_find_node(import *import, const char *name);  // Or NO_NODE.
void import_attach(import *import, attached kind, ptrdiff_t item, int node, pose node_from_item);

// The glTF object that one of Assimp's nodes or materials came from, or NULL.
const cJSON *import_gltf_node(const import *import, int node);
const cJSON *import_gltf_part(cJSON **list, const char *name);

static inline vec3s from_assimp(struct aiVector3D v) { return VEC3(v.x, v.y, v.z); }

static inline pose pose_from_assimp(const struct aiMatrix4x4 *m) {
  return (pose){{{{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}}},
                {{m->a4, m->b4, m->c4}}};
}
