// A glTF 2 file's own JSON and buffers, for all that Assimp drops or misreads.
#pragma once

#include "load/files.h"
#include "load/gltf/component_type.h"
#include "load/gltf/json.h"
#include "load/model.h"

enum { POINTS = 0, TRIANGLES = 4 };  // A primitive's mode; the higher ones are strips and fans.

// The pointers to pointers are lists, by the file's own numbers.
typedef struct gltf {
  const char *path;
  cJSON *json;  // NULL if the file is not glTF 2.
  bytes *buffers;
  cJSON **views, **accessors, **meshes, **materials, **nodes, **cameras, **lights;
  bool has_rgb_colors;  // For some vertices, which Assimp gives an alpha of 0.
} gltf;

// True, with no JSON, for any other kind of file. What it reads lasts as long as the process.
bool gltf_open(const char *path, bytes file, gltf *out);

// Replaces compressed buffer views with plain ones.
bool gltf_decompress(gltf *gltf);

// Gives a primitive plain accessors, if it has Draco's.
bool gltf_unpack_draco(gltf *gltf, cJSON *primitive);

// Refuses an unknown extension that is required, and warns of one that is not.
bool gltf_check_extensions(const gltf *gltf);

// Refuses a scene that is past the limits, or whose nodes are no tree.
bool gltf_check_size(const gltf *gltf);

// Chooses WebP images, and empties hidden nodes. The nodes must be a tree.
void gltf_apply_extensions(const gltf *gltf);

// Rewrites the JSON into what Assimp reads rightly. Nodes and materials are then named by their
// numbers, and buffers as `gltf_find_buffer` takes them. NULL after a complaint.
bytes gltf_for_assimp(gltf *gltf);
bytes gltf_find_buffer(const gltf *gltf, const char *name);

// NULL if the view does not lie in a buffer.
bytes gltf_view(const gltf *gltf, const cJSON *view);

// Each returns the new one's number.
size_t gltf_add_view(gltf *gltf, bytes data);
size_t gltf_add_accessor(gltf *gltf, bytes data, const char *type, int component, size_t count);

// A list of all of an accessor's numbers, `width` to an element. NULL if it is damaged.
float *gltf_read_accessor(const gltf *gltf, const cJSON *accessor, size_t *width);

// Always false.
bool gltf_damaged(const gltf *gltf, const char *what);

// Fills a list with where a node's mesh is drawn in it: once, without EXT_mesh_gpu_instancing.
// The file and the node may be NULL.
bool gltf_read_copies(const gltf *gltf, const cJSON *node, pose **out);
