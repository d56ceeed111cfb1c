// The shadow matrix, which flattens things onto a plane.
#pragma once

#include "geometry/matrix.h"

// A plane is the points p where dot(plane, p) is 0, and a light is a homogeneous point, so that
// suns and lamps are one case. The result, dot(plane, light) I - light plane^T, gives w > 0 for
// points that are on the plane's side of the light, if the light is on the plane's positive side.
static inline mat4 mat4_flatten(vec4 plane, vec4 light) {
  double height = vec4_dot(plane, light);
  return (mat4){{vec4_add_scaled((vec4){height, 0, 0, 0}, light, -plane.x),
                 vec4_add_scaled((vec4){0, height, 0, 0}, light, -plane.y),
                 vec4_add_scaled((vec4){0, 0, height, 0}, light, -plane.z),
                 vec4_add_scaled((vec4){0, 0, 0, height}, light, -plane.w)}};
}
