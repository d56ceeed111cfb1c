#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/messages.h"
#include "load/gltf/gltf.h"
#include "load/within_limits.h"

enum { TRIANGLES = 4 };  // A primitive's mode; the higher ones are strips and fans.

// The starts of the names of extensions that are read, or that change only how surfaces shine.
static const char *const UNDERSTOOD[] = {"KHR_draco_mesh_compression",
                                         "EXT_meshopt_compression",
                                         "KHR_mesh_quantization",
                                         "EXT_mesh_gpu_instancing",
                                         "KHR_lights_punctual",
                                         "KHR_texture_transform",
                                         "KHR_materials_",
                                         "KHR_technique",
                                         "KHR_xmp",
                                         "EXT_lights_image_based"};

static bool check_required(const gltf *gltf, const char *name) {
  for (size_t i = 0; i < COUNT_OF(UNDERSTOOD); i++)
    if (!strncmp(name, UNDERSTOOD[i], strlen(UNDERSTOOD[i]))) return true;
  if (!strstr(name, "_texture_"))
    return complain("%s needs the extension %s, which gnomon cannot read; export it without that",
                    gltf->path, name);
  warning("%s has %s textures, so those surfaces are plain; export it with PNG or JPEG ones",
          gltf->path, name);
  return true;
}

bool gltf_check_extensions(const gltf *gltf) {
  JSON_EACH(name, json_at(gltf->json, "extensionsRequired")) {
    if (cJSON_IsString(name) && !check_required(gltf, name->valuestring)) return false;
  }
  return true;
}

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
