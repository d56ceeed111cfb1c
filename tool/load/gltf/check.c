#include <stdlib.h>

#include "common/memory.h"
#include "load/gltf/gltf.h"
#include "load/within_limits.h"

static double count_triangles(const gltf *gltf, const cJSON *mesh) {
  double count = 0;
  JSON_EACH(primitive, json_at(mesh, "primitives")) {
    const cJSON *indices = json_at(primitive, "indices");
    const cJSON *corners =
        json_pick(gltf->accessors, indices ? indices : json_at(primitive, "attributes/POSITION"));
    double mode = json_number(primitive, "mode", TRIANGLES);
    if (mode >= TRIANGLES) count += json_number(corners, "count", 0) / (mode == TRIANGLES ? 3 : 1);
  }
  return count;
}

// A node with two parents could stand for any number of copies, and glTF forbids it.
static bool find_parents(const gltf *gltf, ptrdiff_t *parents) {
  for (ptrdiff_t i = 0; i < arrlen(gltf->nodes); i++) parents[i] = NO_NODE;
  for (ptrdiff_t i = 0; i < arrlen(gltf->nodes); i++) {
    JSON_EACH(child, json_at(gltf->nodes[i], "children")) {
      if (!json_pick(gltf->nodes, child)) return gltf_damaged(gltf, "a node is missing");
      if (parents[child->valueint] != NO_NODE) return gltf_damaged(gltf, "a node has two parents");
      parents[child->valueint] = i;
    }
  }
  return true;
}

static bool check_depth(const gltf *gltf, const ptrdiff_t *parents, ptrdiff_t node) {
  size_t depth = 1;
  for (ptrdiff_t above = parents[node]; above != NO_NODE; above = parents[above]) {
    if (above == node) return gltf_damaged(gltf, "a node is its own ancestor");
    if (!within_limit(gltf->path, LIMIT_NODE_DEPTH, (double)++depth)) return false;
  }
  return true;
}

bool gltf_check_size(const gltf *gltf) {
  double triangles = 0;
  FOR_EACH (cJSON *, mesh, gltf->meshes) triangles += count_triangles(gltf, *mesh);
  ptrdiff_t *parents = allocate(arrlenu(gltf->nodes), sizeof *parents);
  bool fits =
      within_limit(gltf->path, LIMIT_STORED_TRIANGLES, triangles) && find_parents(gltf, parents);
  for (ptrdiff_t i = 0; fits && i < arrlen(gltf->nodes); i++) fits = check_depth(gltf, parents, i);
  free(parents);
  return fits;
}
