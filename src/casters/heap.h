// The GPU's copy of every mesh and cut-out, in one array that shaders pull from. So one draw serves
// any number of meshes, and rays and pages read the same memory. layout.h says what a mesh's blocks
// hold, and heap.glsl reads them.
#pragma once

#include "casters/layout.h"
#include "gpu/commands.h"

// Blocks are added at the end. When there is no room, those that are still in use are laid out
// again. Starts as all zeros.
typedef struct heap {
  texture texels;
  size_t used;
  uint64_t layout;  // Rises whenever blocks change places.
  uint64_t epoch;   // Rises then too, and when blocks for rays appear.
  uint64_t scene_version;
  unsigned parts;    // A bit for each that its meshes have. None is ever dropped.
  size_t reserved;   // Its first texels, which are its owner's.
  uint64_t listing;  // Counts the lists of what may need uploading, which are the next two.
  ARRAY(mesh *) due_meshes;
  ARRAY(const cutout *) due_pictures;
  ARRAY(placed_mesh) meshes;  // By slot.
  ARRAY(struct placed_alpha_map {
    uint64_t id;
    uint32_t first;
  }) alpha_maps;
} heap;

// Uploads whatever is new or has moved.
bool gn_heap_update(gpu *gpu, heap *heap, const scene *scene, bool for_rays);

// The same for a heap that holds only what rays need of glass, with 2^bits texels to a row.
bool gn_heap_update_glass(gpu *gpu, heap *heap, const scene *scene, int bits, size_t reserved);

// Makes the next update lay everything out again.
void gn_heap_forget(heap *heap);

void gn_heap_release_mesh(host *host, heap *heap, const mesh *mesh);
void gn_heap_destroy(gpu *gpu, heap *heap);

static inline const placed_mesh *heap_find(const heap *heap, const mesh *mesh) {
  return &heap->meshes.items[mesh->slot];
}
