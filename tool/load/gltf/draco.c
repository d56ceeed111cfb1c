// Assimp loses Draco's 32-bit indices, and takes its whole numbers for floats.
#include "load/gltf/draco_decoder.h"
#include "load/gltf/gltf.h"

// The primitive gets an accessor of its own, since others may share the one that it had.
static void replace(gltf *gltf, cJSON *owner, const char *key, struct draco_array array) {
  static const char *const TYPES[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
  const cJSON *old = json_pick(gltf->accessors, json_at(owner, key));
  size_t number = gltf_add_accessor(gltf, (bytes){array.data, array.size}, TYPES[array.width - 1],
                                    array.component_type, array.count);
  if (cJSON_IsTrue(json_at(old, "normalized")))
    cJSON_AddTrueToObject(gltf->accessors[number], "normalized");
  json_set_size(owner, key, number);
}

static bool unpack(gltf *gltf, cJSON *primitive, const cJSON *how,
                   const struct draco_geometry *geometry) {
  JSON_EACH(id, json_at(how, "attributes")) {
    if (!id->string) return false;
    if (*id->string == '_') continue;  // The application's own, of any type.
    struct draco_array array = draco_attribute(geometry, id->valueint);
    if (!array.data || array.width < 1 || array.width > 4) return false;
    replace(gltf, json_at(primitive, "attributes"), id->string, array);
  }
  struct draco_array indices = draco_indices(geometry);
  if (indices.data) replace(gltf, primitive, "indices", indices);
  if (!indices.data) json_set(primitive, "indices", NULL);
  json_set_size(primitive, "mode", indices.data ? TRIANGLES : POINTS);
  return true;
}

bool gltf_unpack_draco(gltf *gltf, cJSON *primitive) {
  const cJSON *how = json_at(primitive, "extensions/KHR_draco_mesh_compression");
  if (!how) return true;
  bytes packed = gltf_view(gltf, json_pick(gltf->views, json_at(how, "bufferView")));
  struct draco_geometry *geometry = packed.at ? draco_decode(packed.at, packed.size) : NULL;
  bool unpacked =
      geometry && json_at(primitive, "attributes") && unpack(gltf, primitive, how, geometry);
  draco_destroy(geometry);
  json_set(primitive, "extensions", NULL);
  return unpacked || gltf_damaged(gltf, "its KHR_draco_mesh_compression data cannot be unpacked");
}
