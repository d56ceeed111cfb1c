#include "load/gltf_check.h"

#include <cJSON.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/messages.h"

static const struct misread_extension {
  const char *name, *way_round;
} MISREAD[] = {
    {"EXT_meshopt_compression", "unpack it with `gltfpack -noq -i IN -o OUT`"},
    {"KHR_mesh_quantization", "unpack it with `gltfpack -noq -i IN -o OUT`"},
    {"EXT_mesh_gpu_instancing", "export it again without GPU instances"},
};

// A .glb has its JSON after a header of five words, the fourth being its length.
static cJSON *read_json(FILE *file) {
  uint32_t header[5] = {0};
  bool is_binary = fread(header, sizeof header, 1, file) == 1 && !memcmp(header, "glTF", 4);
  fseek(file, 0, SEEK_END);
  size_t size = (size_t)ftell(file);
  if (is_binary && header[3] < size) size = header[3];
  fseek(file, is_binary ? (long)sizeof header : 0, SEEK_SET);
  char *text = allocate(size + 1, 1);
  cJSON *json = cJSON_ParseWithLength(text, fread(text, 1, size, file));
  free(text);
  return json;
}

static bool check_extension(const char *path, const char *name) {
  for (size_t i = 0; name && i < COUNT_OF(MISREAD); i++)
    if (!strcmp(name, MISREAD[i].name))
      return complain("%s uses %s, which gnomon cannot read; %s", path, name, MISREAD[i].way_round);
  return true;
}

bool gltf_check(const char *path) {
  const char *dot = strrchr(path, '.');
  FILE *file =
      dot && (!strcasecmp(dot, ".gltf") || !strcasecmp(dot, ".glb")) ? fopen(path, "rb") : 0;
  if (!file) return true;
  cJSON *json = read_json(file);
  fclose(file);
  bool readable = true;
  const cJSON *name = NULL;
  cJSON_ArrayForEach(name, cJSON_GetObjectItem(json, "extensionsUsed")) {
    readable = readable && check_extension(path, cJSON_GetStringValue(name));
  }
  cJSON_Delete(json);
  return readable;
}
