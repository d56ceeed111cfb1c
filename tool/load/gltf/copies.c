#include <string.h>

#include "load/gltf/gltf.h"
#include "load/within_limits.h"

// Reads one part of every copy's transform, which lies at `offset` in the struct.
static bool read_part(const gltf *gltf, const cJSON *number, size_t offset, size_t wanted_width,
                      transform *copies) {
  if (!number) return true;
  size_t width = 0;
  float *numbers = gltf_read_accessor(gltf, json_pick(gltf->accessors, number), &width);
  bool fits = numbers && width == wanted_width && arrlenu(numbers) == width * arrlenu(copies);
  for (size_t i = 0; fits && i < arrlenu(copies); i++)
    memcpy((char *)&copies[i] + offset, numbers + i * width, width * sizeof *numbers);
  arrfree(numbers);
  return fits;
}

bool gltf_read_copies(const gltf *gltf, const cJSON *node, pose **out) {
  const cJSON *parts = json_at(node, "extensions/EXT_mesh_gpu_instancing/attributes");
  if (!json_first(parts)) {
    arrput(*out, pose_identity());
    return true;
  }
  size_t count = json_size(json_pick(gltf->accessors, json_first(parts)), "count");
  if (!within_limit(gltf->path, LIMIT_INSTANCES, (double)count)) return false;
  transform *copies = NULL, unmoved = {.rotation = glms_quat_identity(), .scale = glms_vec3_one()};
  while (count--) arrput(copies, unmoved);
  bool read =
      read_part(gltf, json_at(parts, "TRANSLATION"), offsetof(transform, translation), 3, copies) &&
      read_part(gltf, json_at(parts, "ROTATION"), offsetof(transform, rotation), 4, copies) &&
      read_part(gltf, json_at(parts, "SCALE"), offsetof(transform, scale), 3, copies);
  FOR_EACH (const transform, copy, copies) {
    arrput(*out, pose_of_transform(copy));
    read = read && pose_is_finite(&arrlast(*out));
  }
  arrfree(copies);
  return read || gltf_damaged(gltf, "its EXT_mesh_gpu_instancing data cannot be read");
}
