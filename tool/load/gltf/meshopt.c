#include <meshoptimizer.h>
#include <string.h>

#include "common/limits.h"
#include "common/memory.h"
#include "load/gltf/gltf.h"

enum { MAX_STRIDE = 256 };

// The decoders assert these.
static bool is_valid(const char *mode, const char *filter, size_t count, size_t stride) {
  if (!count || !stride || stride > MAX_STRIDE || count * stride > MAX_FILE_BYTES) return false;
  if (strcmp(mode, "ATTRIBUTES") != 0)
    return (stride == 2 || stride == 4) && (!strcmp(mode, "INDICES") || count % 3 == 0);
  if (!strcmp(filter, "OCTAHEDRAL")) return stride == 4 || stride == 8;
  return strcmp(filter, "QUATERNION") ? stride % 4 == 0 : stride == 8;
}

static bool decode(const cJSON *how, bytes packed, size_t count, size_t stride, void *out) {
  const char *mode = json_text(how, "mode"), *filter = json_text(how, "filter");
  const unsigned char *in = (const unsigned char *)packed.at;
  if (!strcmp(mode, "INDICES"))
    return !meshopt_decodeIndexSequence(out, count, stride, in, packed.size);
  if (strcmp(mode, "ATTRIBUTES") != 0)
    return !meshopt_decodeIndexBuffer(out, count, stride, in, packed.size);
  if (meshopt_decodeVertexBuffer(out, count, stride, in, packed.size)) return false;
  if (!strcmp(filter, "OCTAHEDRAL")) meshopt_decodeFilterOct(out, count, stride);
  if (!strcmp(filter, "QUATERNION")) meshopt_decodeFilterQuat(out, count, stride);
  if (!strcmp(filter, "EXPONENTIAL")) meshopt_decodeFilterExp(out, count, stride);
  return true;
}

static bool decompress_view(gltf *gltf, cJSON *view, const cJSON *how) {
  size_t count = json_size(how, "count"), stride = json_size(how, "byteStride");
  bytes packed = gltf_view(gltf, how);
  if (!packed.at || !is_valid(json_text(how, "mode"), json_text(how, "filter"), count, stride))
    return false;
  char *plain = allocate(count, stride);
  json_set_size(view, "buffer", arrlenu(gltf->buffers));
  json_set(view, "byteOffset", NULL);
  arrput(gltf->buffers, ((bytes){plain, count * stride}));
  return decode(how, packed, count, stride, plain);
}

bool gltf_decompress(gltf *gltf) {
  FOR_EACH (cJSON *, view, gltf->views) {
    const cJSON *how = json_at(*view, "extensions/EXT_meshopt_compression");
    if (how && !decompress_view(gltf, *view, how))
      return gltf_damaged(gltf, "its EXT_meshopt_compression data cannot be unpacked");
  }
  return true;
}
