#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/messages.h"
#include "common/paths.h"
#include "load/gltf/gltf.h"

enum { GLB_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

bool gltf_damaged(const gltf *gltf, const char *what) {
  return complain("%s is damaged or cut short (%s); export or download it again", gltf->path, what);
}

// Takes one chunk of a .glb off the front of `rest`.
static bytes take_chunk(bytes *rest) {
  uint32_t size = 0;
  if (rest->size < CHUNK_HEADER_BYTES) return (bytes){0};
  memcpy(&size, rest->at, sizeof size);
  if (size > rest->size - CHUNK_HEADER_BYTES) return (bytes){0};
  bytes chunk = {rest->at + CHUNK_HEADER_BYTES, size};
  *rest = (bytes){chunk.at + size, rest->size - CHUNK_HEADER_BYTES - size};
  return chunk;
}

static bytes from_base64(const char *text) {
  static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  char *out = allocate(strlen(text), 1);
  size_t size = 0;
  for (uint32_t bits = 0, count = 0; *text; text++) {
    const char *digit = strchr(DIGITS, *text);
    if (!digit) continue;
    bits = bits << 6 | (uint32_t)(digit - DIGITS);
    if ((count += 6) >= 8) out[size++] = (char)(bits >> (count -= 8));
  }
  return (bytes){out, size};
}

static bytes read_uri(const gltf *gltf, const char *uri) {
  if (!strncmp(uri, "data:", strlen("data:")) && strchr(uri, ','))
    return from_base64(strchr(uri, ',') + 1);
  return file_read_beside(gltf->path, uri);
}

// A buffer that only stands in for compressed data need not exist.
static bool read_buffer(gltf *gltf, const cJSON *buffer, bytes built_in) {
  const char *uri = json_text(buffer, "uri");
  if (cJSON_IsTrue(json_at(buffer, "extensions/EXT_meshopt_compression/fallback"))) {
    arrput(gltf->buffers, ((bytes){0}));
    return true;
  }
  bytes data = *uri ? read_uri(gltf, uri) : built_in;
  if (*uri && !data.at)
    return complain("%s needs the file %s, which cannot be read; keep it beside the model",
                    gltf->path, uri);
  arrput(gltf->buffers, ((bytes){data.at, json_size(buffer, "byteLength")}));
  return data.size >= arrlast(gltf->buffers).size ||
         gltf_damaged(gltf, "a buffer is shorter than it says");
}

static void list_parts(gltf *gltf) {
  gltf->views = json_list(json_at(gltf->json, "bufferViews"));
  gltf->accessors = json_list(json_at(gltf->json, "accessors"));
  gltf->meshes = json_list(json_at(gltf->json, "meshes"));
  gltf->materials = json_list(json_at(gltf->json, "materials"));
  gltf->nodes = json_list(json_at(gltf->json, "nodes"));
  gltf->cameras = json_list(json_at(gltf->json, "cameras"));
  gltf->lights = json_list(json_at(gltf->json, "extensions/KHR_lights_punctual/lights"));
}

bool gltf_open(const char *path, bytes file, gltf *out) {
  *out = (gltf){path};
  bool is_binary = bytes_start_with(file, "glTF\2") && file.size >= GLB_HEADER_BYTES;
  if (bytes_start_with(file, "glTF\1"))
    return complain("%s is binary glTF 1.0, which gnomon cannot read; convert it to glTF 2.0",
                    path);
  if (!is_binary && !path_has_extension(path, ".gltf .glb")) return true;
  bytes rest =
      is_binary ? (bytes){file.at + GLB_HEADER_BYTES, file.size - GLB_HEADER_BYTES} : (bytes){0};
  bytes text = is_binary ? take_chunk(&rest) : file, built_in = take_chunk(&rest);
  cJSON *json = cJSON_ParseWithLength(text.at, text.size);
  if (!json) return gltf_damaged(out, "its JSON cannot be read");
  if (*json_text(json, "asset/version") != '2') return true;
  out->json = json;
  list_parts(out);
  if (!gltf_check_extensions(out) || !gltf_check_size(out)) return false;
  gltf_apply_extensions(out);
  JSON_EACH(buffer, json_at(json, "buffers")) {
    if (!read_buffer(out, buffer, built_in)) return false;
  }
  return gltf_decompress(out);
}
