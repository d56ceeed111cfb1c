#include "geometry/volume_bounds.h"

#include <stddef.h>

// The near rectangle is widened by this share of its size, for rounding.
static const double SLACK = 0.04;

static double highest_over(vec4 plane, box b) {
  double reach = vec3_dot(vec3_abs(vec4_xyz(plane)), box_size(b)) / 2;
  return vec4_dot(plane, vec4_from(box_center(b), 1)) + reach;
}

// A volume stays outside a plane if its caster is outside, and the light is not further out.
bool gn_volume_meets_frustum(const camera *camera, vec4 light, box caster) {
  mat4 rows = gn_mat4_transpose(&camera->screen_from_eye);
  vec4 x = rows.column[0], y = rows.column[1], z = rows.column[2], w = rows.column[3];
  const vec4 planes[] = {x, y, vec4_add_scaled(vec4_scale(x, -1), w, camera->width),
                         vec4_add_scaled(vec4_scale(y, -1), w, camera->height),
                         vec4_add_scaled(w, z, -1)};
  for (size_t i = 0; i < sizeof planes / sizeof *planes; i++) {
    double highest = highest_over(planes[i], caster);
    if (highest < 0 && vec4_dot(planes[i], light) >= highest * light.w) return false;
  }
  return true;
}

// Sweeps the near rectangle's bounds to the light, which covers the pyramid between the two.
bool gn_volume_meets_near_plane(const camera *camera, vec4 light, box caster) {
  box near = gn_camera_near_bounds(camera);
  double spare = SLACK * vec3_length(box_size(near));
  vec3 half = vec3_add(vec3_scale(box_size(near), 0.5), (vec3){spare, spare, spare});
  vec3 from = box_center(near), along = vec3_sub(vec4_xyz(light), vec3_scale(from, light.w));
  vec3 low = vec3_sub(caster.low, half), high = vec3_add(caster.high, half);
  double span[2] = {0, light.w > 0 ? 1 : INFINITY};
  clip_to_slab(from.x, along.x, low.x, high.x, span);
  clip_to_slab(from.y, along.y, low.y, high.y, span);
  clip_to_slab(from.z, along.z, low.z, high.z, span);
  return span[0] <= span[1];
}
