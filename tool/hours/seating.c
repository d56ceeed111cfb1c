#include "hours/seating.h"

// As shares of the subject's radius: what a model's own file loses, and the most that rounding may
// be taken for. Whole numbers are more often exact than rounded, so that most is kept small, but
// never under what two decimals lose.
static const double MODEL_ROUNDING = 1e-5, MOST_ROUNDING = 1e-4, TWO_DECIMALS = 0.01;

static void warn_of_strays(const stage *stage, const point_file *file) {
  extent bounds = model_bound(&stage->model, stage->subject.center);
  float bottom = fminf(glms_vec3_dot(bounds.low, stage->up), glms_vec3_dot(bounds.high, stage->up));
  float margin = (float)MOST_ROUNDING * extent_radius(bounds) + (float)TWO_DECIMALS;
  size_t count = 0;
  FOR_EACH (const spot, spot, file->spots) {
    vec3s at = offset_from(stage->subject.center, spot->position);
    count += glms_vec3_dot(at, stage->up) < bottom - margin ||
             glms_vec3_norm(at) > STRAY_RATIO * extent_reach(bounds);
  }
  if (count)
    warning(
        "%zu of the %zu points in %s are under the scene or far from it; check their units and "
        "which axis is up against `gnomon info`",
        count, arrlenu(file->spots), file->path);
}

void seat_spots(const stage *stage, const sun_meter *meter, point_file *file) {
  double radius = extent_radius(stage->subject.bounds);
  double rounding = fmin(pow(10, -file->decimals), fmax(MOST_ROUNDING * radius, TWO_DECIMALS));
  float least = (float)fmin(MODEL_ROUNDING * radius, TWO_DECIMALS), most = (float)rounding + least;
  warn_of_strays(stage, file);
  FOR_EACH (spot, spot, file->spots) {
    vec3s outward = glms_vec3_norm2(spot->normal) > 0 ? spot->normal : stage->up;
    place near = place_plus(spot->position, glms_vec3_scale(outward, least));
    place far = place_plus(spot->position, glms_vec3_scale(outward, most));
    spot->position = sun_meter_is_between(meter, near, far) ? far : near;
  }
}
