#include "truth.h"

// Moller and Trumbore's test.
static double distance_to(const point corners[3], point from, point along) {
  point first = minus(corners[1], corners[0]), second = minus(corners[2], corners[0]);
  point p = cross(along, second), start = minus(from, corners[0]);
  double per_volume = 1 / dot(first, p), u = dot(start, p) * per_volume;
  if (!(u >= 0 && u <= 1)) return INFINITY;
  point q = cross(start, first);
  double v = dot(along, q) * per_volume, distance = dot(second, q) * per_volume;
  return v >= 0 && u + v <= 1 && distance > 0 ? distance : INFINITY;
}

hit truth_hit(const soup *soup, point from, point along) {
  hit nearest = {INFINITY};
  for (int i = 0; i < soup->count; i++) {
    const point *corners = soup->corners[i];
    double distance = distance_to(corners, from, along);
    if (distance >= nearest.distance) continue;
    point normal = unit(cross(minus(corners[1], corners[0]), minus(corners[2], corners[0])));
    nearest = (hit){distance, plus(from, along, distance),
                    scaled(normal, dot(normal, along) > 0 ? -1 : 1)};
  }
  return nearest;
}

static point point_of(const double v[3]) { return (point){v[0], v[1], v[2]}; }

point way_to_light(const gn_light_desc *light, point from) {
  return light->type == GN_LIGHT_SUN ? scaled(point_of(light->direction), -1)
                                     : minus(point_of(light->position), from);
}

bool truth_is_lit(const soup *soup, const gn_light_desc *light, point from) {
  point way = way_to_light(light, from);
  double distance = truth_hit(soup, from, way).distance;
  if (light->type == GN_LIGHT_SUN) return isinf(distance);
  bool is_in_cone =
      light->type == GN_LIGHT_POINT ||
      -dot(unit(way), unit(point_of(light->direction))) >= cos(light->cone_degrees * M_PI / 360);
  return distance >= 1 && is_in_cone && (light->range == 0 || sqrt(dot(way, way)) <= light->range);
}
