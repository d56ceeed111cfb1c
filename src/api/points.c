#include "api/context.h"

// Keeps the number of steps within 32 bits, and is more than memory holds.
static const uint64_t MAX_POINTS = (uint64_t)1 << 36;

static bool check_stride(host *host, const char *field, size_t stride, size_t least) {
  return REQUIRE(stride >= least, host, GN_ERROR_BAD_VALUE, "%s is %zu, and counts bytes", field,
                 stride);
}

static bool check_numbers(host *host, const point_job *job) {
  for (size_t i = 0; i < job->count; i++) {
    vec3 position = point_position(job, i), normal = point_normal(job, i);
    if (!isfinite(vec3_dot(position, position) + vec3_dot(normal, normal)))
      return FAIL(host, GN_ERROR_NOT_FINITE, "Point %zu or its normal is not finite", i);
  }
  return true;
}

static bool read_points(host *host, const gn_points_desc *d, point_job *job) {
  size_t size = d->positions_f64 ? sizeof(double[3]) : sizeof(float[3]);
  job->positions = d->positions_f64 ? d->positions_f64 : d->positions;
  job->has_doubles = d->positions_f64;
  job->position_stride = or_default(d->position_stride, size);
  job->normals = d->normals;
  job->normal_stride = or_default(d->normal_stride, sizeof(float[3]));
  job->count = d->count;
  job->is_colored = d->colored;
  return REQUIRE(!d->positions || !d->positions_f64, host, GN_ERROR_BAD_VALUE,
                 "Both positions and positions_f64 are given") &&
         REQUIRE(!d->count || (job->positions && job->visibility), host, GN_ERROR_NULL_ARGUMENT,
                 "positions or visibility is NULL") &&
         REQUIRE(d->count <= MAX_POINTS, host, GN_ERROR_TOO_LARGE, "There are %zu points",
                 d->count) &&
         check_stride(host, "position_stride", job->position_stride, size) &&
         check_stride(host, "normal_stride", job->normal_stride, sizeof(float[3])) &&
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
