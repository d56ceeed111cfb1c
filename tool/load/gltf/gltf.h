// A glTF 2 file's own JSON and buffers, for all that Assimp drops or misreads.
#pragma once

#include "load/files.h"
#include "load/gltf/json.h"
#include "load/model.h"

// An accessor's componentType.
enum { INT8 = 5120, UINT8, INT16, UINT16, UINT32 = 5125, FLOAT };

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

// Refuses unknown extensions that are required, and scenes past the limits.
bool gltf_check_extensions(const gltf *gltf);
bool gltf_check_size(const gltf *gltf);

// Rewrites the JSON into what Assimp reads rightly. Nodes and materials are then named by their
// numbers, and buffers as `gltf_find_buffer` takes them. NULL after a complaint.
bytes gltf_for_assimp(gltf *gltf);
bytes gltf_find_buffer(const gltf *gltf, const char *name);

// NULL if the view does not lie in a buffer.
bytes gltf_view(const gltf *gltf, const cJSON *view);

// A list of all of an accessor's numbers, `width` to an element. NULL if it is damaged.
float *gltf_read_accessor(const gltf *gltf, const cJSON *accessor, size_t *width);

// Always false.
bool gltf_damaged(const gltf *gltf, const char *what);

// Fills a list with where a node's mesh is drawn in it: once, without EXT_mesh_gpu_instancing.
// The file and the node may be NULL.
bool gltf_read_copies(const gltf *gltf, const cJSON *node, pose **out);
