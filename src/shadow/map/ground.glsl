// 1 if the ground, which is left out of the map, does not shade the surface.
#include "shadow/map/probe.glsl"

float test_ground(Probe probe) {
#if TESTS_GROUND
  vec3 place = vec3(probe.place + 0.5, 1.0), on_square = (cascade.ground_from_map * place).xyw;
  return float(max(abs(on_square.x), abs(on_square.y)) >= on_square.z ||
               dot(ground_depth, place) >= probe.depth - unforgiven(probe));
#else
  return 1.0;
#endif
}
