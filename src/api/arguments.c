#include <string.h>

#include "api/context.h"

// No struct will ever be this large, so a larger size is memory that nobody filled.
enum { MAX_STRUCT_SIZE = 4096 };

bool gn_check_outside_callback(host *host) {
  return REQUIRE(!host->is_in_callback, host, GN_ERROR_IN_CALLBACK, "A frame is being drawn");
}

static bool read_size(host *host, const char *type, const void *given, size_t *size) {
  if (!gn_check_outside_callback(host)) return false;
  if (!given) return FAIL(host, GN_ERROR_NULL_ARGUMENT, "The %s is NULL", type);
  *size = *(const uint32_t *)given;
  return REQUIRE(*size >= sizeof(uint32_t) && *size <= MAX_STRUCT_SIZE, host, GN_ERROR_STRUCT_SIZE,
                 "The %s has a struct_size of %zu", type, *size);
}

bool gn_read_struct(host *host, const char *type, const void *given, void *out, size_t size) {
  size_t given_size = 0;
  if (!read_size(host, type, given, &given_size)) return false;
  for (size_t i = size; i < given_size; i++)
    if (((const char *)given)[i])
      return FAIL(host, GN_ERROR_STRUCT_SIZE, "The %s sets a field from a later release", type);
  memset(out, 0, size);
  memcpy(out, given, given_size < size ? given_size : size);
  return true;
}

bool gn_write_struct(host *host, const char *type, void *given, const void *value, size_t size) {
  size_t given_size = 0, skip = sizeof(uint32_t);
  if (!read_size(host, type, given, &given_size)) return false;
  memset((char *)given + skip, 0, given_size - skip);
  memcpy((char *)given + skip, (const char *)value + skip,
         (given_size < size ? given_size : size) - skip);
  return true;
}

void *gn_look_up(host *host, const pool *pool, const char *kind, uint64_t id) {
  if (!gn_check_outside_callback(host)) return NULL;
  void *object = gn_pool_find(pool, id);
  if (!object)
    gn_report(host, GN_ERROR_STALE_HANDLE, "The %s handle is %s", kind, id ? "stale" : "null");
  return object;
}

bool gn_read_plane(host *host, const char *name, const double given[4], vec4 *out) {
  vec4 plane = vec4_from(vec3_from_doubles(given), -given[3]);
  double length = vec3_length(vec4_xyz(plane));
  *out = vec4_scale(plane, 1 / length);
  return REQUIRE(isfinite(length + plane.w), host, GN_ERROR_NOT_FINITE, "%s is not finite", name) &&
         REQUIRE(length > 0, host, GN_ERROR_BAD_VALUE, "%s has a normal of zero", name);
}

bool gn_read_affine(host *host, const char *field, const float *floats, const double *doubles,
                    mat4 *out) {
  if (floats && doubles)
    return FAIL(host, GN_ERROR_BAD_VALUE, "Both %s and %s_f64 are given", field, field);
  *out = floats ? gn_mat4_from_floats(floats) : mat4_identity();
  if (doubles) *out = gn_mat4_from_doubles(doubles);
  if (!gn_mat4_is_finite(out)) return FAIL(host, GN_ERROR_NOT_FINITE, "%s is not finite", field);
  if (!gn_mat4_is_affine(out))
    return FAIL(host, GN_ERROR_BAD_MATRIX, "The last row of %s is not 0, 0, 0, 1, as if transposed",
                field);
  for (int i = 0; i < 4; i++) out->column[i].w = i == 3;
  return true;
}
