#include <stdlib.h>
#include <string.h>

#include "common/limits.h"
#include "load/gltf/gltf.h"

// Where some elements lie, and what they are.
typedef struct elements {
  const char *at;  // NULL if they do not all lie in their view.
  size_t stride, type;
} elements;

bytes gltf_view(const gltf *gltf, const cJSON *view) {
  size_t buffer = json_size(view, "buffer"), offset = json_size(view, "byteOffset"),
         size = json_size(view, "byteLength");
  bytes all = view && buffer < arrlenu(gltf->buffers) ? gltf->buffers[buffer] : (bytes){0};
  return all.at && offset + size <= all.size ? (bytes){all.at + offset, size} : (bytes){0};
}

static size_t append(gltf *gltf, const char *key, cJSON ***list, cJSON *item) {
  cJSON_AddItemToArray(json_at(gltf->json, key), item);
  arrput(*list, item);
  return arrlenu(*list) - 1;
}

size_t gltf_add_view(gltf *gltf, bytes data) {
  cJSON *view = cJSON_CreateObject();
  json_set_size(view, "buffer", arrlenu(gltf->buffers));
  json_set_size(view, "byteLength", data.size);
  arrput(gltf->buffers, data);
  return append(gltf, "bufferViews", &gltf->views, view);
}

size_t gltf_add_accessor(gltf *gltf, bytes data, const char *type, int component, size_t count) {
  cJSON *accessor = cJSON_CreateObject();
  json_set_size(accessor, "bufferView", gltf_add_view(gltf, data));
  json_set_size(accessor, "componentType", (size_t)component);
  json_set_size(accessor, "count", count);
  json_set(accessor, "type", cJSON_CreateString(type));
  return append(gltf, "accessors", &gltf->accessors, accessor);
}

static size_t size_of_type(size_t type) {
  if (type == INT8 || type == UINT8) return 1;
  return type == INT16 || type == UINT16 ? 2 : 4;
}

static elements locate(const gltf *gltf, const cJSON *owner, size_t type, size_t width,
                       size_t count) {
  const cJSON *view = json_pick(gltf->views, json_at(owner, "bufferView"));
  bytes data = gltf_view(gltf, view);
  size_t size = width * size_of_type(type), offset = json_size(owner, "byteOffset");
  size_t stride = json_size(view, "byteStride") ? json_size(view, "byteStride") : size;
  bool fits = data.at && (double)offset + (double)(count - 1) * (double)stride + (double)size <=
                             (double)data.size;
  return (elements){fits ? data.at + offset : NULL, stride, type};
}

static double read_number(const elements *from, size_t element, size_t component) {
  union {
    int8_t i8;
    uint8_t u8;
    int16_t i16;
    uint16_t u16;
    uint32_t u32;
    float f32;
  } n = {0};
  size_t size = size_of_type(from->type);
  memcpy(&n, from->at + element * from->stride + component * size, size);
  switch (from->type) {
    case INT8: return n.i8;
    case UINT8: return n.u8;
    case INT16: return n.i16;
    case UINT16: return n.u16;
    case UINT32: return n.u32;
    default: return n.f32;
  }
}

static bool read_dense(const gltf *gltf, const cJSON *accessor, size_t width, float *out) {
  size_t count = arrlenu(out) / width;
  elements from = locate(gltf, accessor, json_size(accessor, "componentType"), width, count);
  for (size_t i = 0; i < count * width; i++)
    out[i] = from.at ? (float)read_number(&from, i / width, i % width) : 0;
  return from.at || !json_at(accessor, "bufferView");
}

static bool read_sparse(const gltf *gltf, const cJSON *accessor, size_t width, float *out) {
  size_t count = json_size(accessor, "sparse/count");
  const cJSON *indices = json_at(accessor, "sparse/indices");
  elements places = locate(gltf, indices, json_size(indices, "componentType"), 1, count);
  elements values = locate(gltf, json_at(accessor, "sparse/values"),
                           json_size(accessor, "componentType"), width, count);
  if (!places.at || !values.at || !out) return !count;
  for (size_t i = 0; i < count; i++) {
    double place = read_number(&places, i, 0);
    if (!(place >= 0 && (place + 1) * (double)width <= (double)arrlen(out))) return false;
    for (size_t k = 0; k < width; k++)
      out[(size_t)place * width + k] = (float)read_number(&values, i, k);
  }
  return true;
}

static void normalize(size_t type, float *numbers) {
  float most = exp2f(8.0F * (float)size_of_type(type) - (float)(type == INT8 || type == INT16)) - 1;
  FOR_EACH (float, number, numbers) *number = type == FLOAT ? *number : fmaxf(*number / most, -1);
}

float *gltf_read_accessor(const gltf *gltf, const cJSON *accessor, size_t *width) {
  const char *type = json_text(accessor, "type");
  size_t count = json_size(accessor, "count");
  *width = strncmp(type, "VEC", 3) ? 1 : strtoul(type + 3, NULL, 10);
  if (!count || count > 3 * (size_t)MAX_STORED_TRIANGLES || *width < 1 || *width > 4) return NULL;
  float *numbers = NULL;
  arrsetlen(numbers, count * *width);
  if (!read_dense(gltf, accessor, *width, numbers) || !read_sparse(gltf, accessor, *width, numbers))
    arrfree(numbers);
  if (cJSON_IsTrue(json_at(accessor, "normalized")))
    normalize(json_size(accessor, "componentType"), numbers);
  return numbers;
}
