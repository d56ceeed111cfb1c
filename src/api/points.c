#include "api/context.h"

// Keeps the number of steps within 32 bits, and is more than memory holds.
static const uint64_t MAX_POINTS = (uint64_t)1 << 36;

// `name` is "position" or "normal". The array comes with the strides that were given.
static bool read_vectors(host *host, const char *name, const void *floats, const void *doubles,
                         vector_array *array) {
  size_t size = doubles ? sizeof(double) : sizeof(float);
  array->bytes = doubles ? doubles : floats;
  array->has_doubles = doubles;
  array->stride = or_default(array->stride, 3 * size);
  array->axis_stride = or_default(array->axis_stride, size);
  return REQUIRE(!floats || !doubles, host, GN_ERROR_BAD_VALUE, "Both %ss and %ss_f64 are given",
                 name, name) &&
         REQUIRE(array->axis_stride >= size, host, GN_ERROR_BAD_VALUE,
                 "%s_axis_stride is %zu, and counts bytes", name, array->axis_stride) &&
         REQUIRE(array->stride >= (array->axis_stride == size ? 3 * size : size), host,
                 GN_ERROR_BAD_VALUE, "%s_stride is %zu, and counts bytes", name, array->stride);
}

static bool check_numbers(host *host, const point_job *job) {
  for (size_t i = 0; i < job->count; i++) {
    vec3 position = point_position(job, i);
    vec3 normal = job->normals.bytes ? vector_at(&job->normals, i) : (vec3){0};
    if (!isfinite(vec3_dot(position, position) + vec3_dot(normal, normal)))
      return FAIL(host, GN_ERROR_NOT_FINITE, "Point %zu or its normal is not finite", i);
  }
  return true;
}

static bool read_points(host *host, const gn_points_desc *d, point_job *job) {
  job->positions = (vector_array){NULL, d->position_stride, d->position_axis_stride};
  job->normals = (vector_array){NULL, d->normal_stride, d->normal_axis_stride};
  job->count = d->count;
  job->is_colored = d->colored;
  return read_vectors(host, "position", d->positions, d->positions_f64, &job->positions) &&
         read_vectors(host, "normal", d->normals, d->normals_f64, &job->normals) &&
         REQUIRE(!d->count || (job->positions.bytes && job->visibility), host,
                 GN_ERROR_NULL_ARGUMENT, "positions or visibility is NULL") &&
         REQUIRE(d->count <= MAX_POINTS, host, GN_ERROR_TOO_LARGE, "There are %zu points",
                 d->count) &&
         check_numbers(host, job);
}

static void warn_of_callbacks(gn_context *gn) {
  if (!gn->scene.host_drawn_casters || gn->has_warned_of_callbacks) return;
  gn->has_warned_of_callbacks = true;
  gn_report(&gn->host, GN_WARNING_CASTER_IGNORED,
            "Point queries leave out casters that have a draw callback");
}

gn_result gn_query_points(gn_context *gn, gn_light light, const gn_points_desc *desc,
                          float *visibility) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  gn_points_desc d;
  point_job job = {.light = find_light(gn, light)};
  job.visibility = visibility;
  if (!job.light || !READ_STRUCT(&gn->host, gn_points_desc, desc, &d) ||
      !read_points(&gn->host, &d, &job))
    return gn->host.last_error;
  if (!job.count) return GN_OK;
  warn_of_callbacks(gn);
  return outcome(gn, gn_scene_prepare(&gn->host, &gn->scene, point_position(&job, 0)) &&
                         gn_trace_points(&gn->host, &gn->tracer, &gn->scene, job));
}
