#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "load/gltf/gltf.h"

static const char BUFFER_PREFIX[] = "gnomon-buffer-";

static void set_numbered_text(cJSON *object, const char *key, const char *prefix, size_t number) {
  char *text = text_of("%s%zu", prefix, number);
  json_set(object, key, cJSON_CreateString(text));
  free(text);
}

// Assimp takes whole numbers for floats.
static bool make_plain(gltf *gltf, cJSON *accessor) {
  if (json_size(accessor, "componentType") == FLOAT && !json_at(accessor, "sparse")) return true;
  size_t width = 0;
  float *numbers = gltf_read_accessor(gltf, accessor, &width);
  if (!numbers) return gltf_damaged(gltf, "some vertices lie outside their buffer");
  bytes data = {(const char *)numbers, arrlenu(numbers) * sizeof *numbers};
  json_set_size(accessor, "bufferView", gltf_add_view(gltf, data));
  json_set_size(accessor, "componentType", FLOAT);
  json_set(accessor, "byteOffset", NULL);
  json_set(accessor, "normalized", NULL);
  json_set(accessor, "sparse", NULL);
  return true;
}

static bool make_attributes_plain(gltf *gltf, const cJSON *attributes) {
  JSON_EACH(number, attributes) {
    cJSON *accessor = json_pick(gltf->accessors, number);
    bool is_whole = number->string && !strncmp(number->string, "JOINTS", strlen("JOINTS"));
    if (accessor && !is_whole && !make_plain(gltf, accessor)) return false;
  }
  return true;
}

// Assimp drops such triangles without a word.
static bool check_indices(const gltf *gltf, const cJSON *primitive, const cJSON *positions) {
  const cJSON *accessor = json_pick(gltf->accessors, json_at(primitive, "indices"));
  if (!accessor || !positions) return true;
  size_t width = 0;
  float *indices = gltf_read_accessor(gltf, accessor, &width);
  float last = (float)(json_number(positions, "count", 0) - 1);
  bool fit = indices || !json_size(accessor, "count");
  FOR_EACH (const float, index, indices) fit &= *index <= last;
  arrfree(indices);
  return fit || gltf_damaged(gltf, "a triangle has a missing vertex");
}

static bool repair_primitive(gltf *gltf, cJSON *primitive) {
  if (!gltf_unpack_draco(gltf, primitive)) return false;
  JSON_EACH(target, json_at(primitive, "targets")) {
    if (!make_attributes_plain(gltf, target)) return false;
  }
  const cJSON *colors = json_pick(gltf->accessors, json_at(primitive, "attributes/COLOR_0"));
  gltf->has_rgb_colors |= !strcmp(json_text(colors, "type"), "VEC3");
  const cJSON *positions = json_pick(gltf->accessors, json_at(primitive, "attributes/POSITION"));
  return check_indices(gltf, primitive, positions) &&
         make_attributes_plain(gltf, json_at(primitive, "attributes"));
}

// Assimp keeps one skin for each mesh, so every later user of a skinned mesh gets a copy.
static void separate_skins(gltf *gltf) {
  bool *is_used = allocate(arrlenu(gltf->meshes), sizeof *is_used);
  for (int skinned = 0; skinned < 2; skinned++) {
    FOR_EACH (cJSON *, node, gltf->nodes) {
      const cJSON *mesh = json_pick(gltf->meshes, json_at(*node, "mesh"));
      if (!mesh || (json_at(*node, "skin") != NULL) != skinned) continue;
      bool *used = &is_used[json_size(*node, "mesh")];
      if (skinned && *used) {
        json_set_size(*node, "mesh", arrlenu(gltf->meshes));
        arrput(gltf->meshes, cJSON_Duplicate(mesh, true));
        cJSON_AddItemToArray(json_at(gltf->json, "meshes"), arrlast(gltf->meshes));
      }
      *used = true;
    }
  }
  free(is_used);
}

// glTF lets a skin leave these out if they change nothing, and Assimp then crashes.
static void add_bind_matrices(gltf *gltf, cJSON *skin) {
  size_t count = (size_t)cJSON_GetArraySize(json_at(skin, "joints"));
  if (json_at(skin, "inverseBindMatrices") || !count) return;
  float *numbers = allocate(count, sizeof(mat4));
  for (size_t i = 0; i < 4 * count; i++) numbers[4 * i + i % 4] = 1;
  bytes data = {(char *)numbers, count * sizeof(mat4)};
  json_set_size(skin, "inverseBindMatrices", gltf_add_accessor(gltf, data, "MAT4", FLOAT, count));
}

static void name_buffers(const gltf *gltf) {
  cJSON *buffers = cJSON_CreateArray();
  for (size_t i = 0; i < arrlenu(gltf->buffers); i++) {
    cJSON *buffer = cJSON_CreateObject();
    set_numbered_text(buffer, "uri", BUFFER_PREFIX, i);
    json_set_size(buffer, "byteLength", gltf->buffers[i].size);
    cJSON_AddItemToArray(buffers, buffer);
  }
  json_set(gltf->json, "buffers", buffers);
}

// Assimp ties things together by their names, which glTF lets be missing or the same.
static void name_by_number(const cJSON *array) {
  size_t number = 0;
  JSON_EACH(item, array) set_numbered_text(item, "name", "", number++);
}

// What is read from the JSON is kept from Assimp, which refuses some of it.
static bytes print_for_assimp(const gltf *gltf) {
  cJSON *copy = cJSON_Duplicate(gltf->json, true);
  name_by_number(json_at(copy, "nodes"));
  name_by_number(json_at(copy, "materials"));
  json_set(copy, "animations", NULL);
  json_set(copy, "extensionsRequired", NULL);
  JSON_EACH(node, json_at(copy, "nodes")) {
    json_set(node, "camera", NULL);
    json_set(node, "extensions", NULL);
    json_set(node, "extras", NULL);
  }
  char *text = cJSON_PrintUnformatted(copy);
  cJSON_Delete(copy);
  return (bytes){text, text ? strlen(text) : 0};
}

bytes gltf_for_assimp(gltf *gltf) {
  FOR_EACH (cJSON *, mesh, gltf->meshes) {
    JSON_EACH(primitive, json_at(*mesh, "primitives")) {
      if (!repair_primitive(gltf, primitive)) return (bytes){0};
    }
  }
  separate_skins(gltf);
  JSON_EACH(skin, json_at(gltf->json, "skins")) add_bind_matrices(gltf, skin);
  name_buffers(gltf);
  return print_for_assimp(gltf);
}

bytes gltf_find_buffer(const gltf *gltf, const char *name) {
  const char *prefix = strstr(name, BUFFER_PREFIX);
  size_t number = prefix ? strtoul(prefix + strlen(BUFFER_PREFIX), NULL, 10) : SIZE_MAX;
  return number < arrlenu(gltf->buffers) ? gltf->buffers[number] : (bytes){0};
}
