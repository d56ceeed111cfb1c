// What few casters have: a cut-out, a deviation, or section planes. For both stages.
#include "casters/heap.glsl"

#if HAS_MATERIAL
flat VARYING uvec4 cutout;
flat VARYING float deviation;
VARYING vec3 uv_and_alpha;
#endif

#if SECTIONED
VARYING vec3 section_heights[2];
#endif

#ifdef IS_VERTEX_STAGE
void pass_on_material(int header, uint vertex) {
#if HAS_MATERIAL
  uvec4 rest = gn_heap_texel(header + 1);
  cutout = gn_heap_texel(header);
  deviation = uintBitsToFloat(rest.x);
  uv_and_alpha = heap_vector(vertex + rest.y);
#endif
}
#else
void discard_if_cut() {
#if HAS_MATERIAL
  if (cutout.y != 0u && !gn_is_solid(cutout, uv_and_alpha)) discard;
#endif
#if SECTIONED
  if (any(lessThan(min(section_heights[0], section_heights[1]), vec3(0.0)))) discard;
#endif
}

// How far to move a triangle from the light, so that it goes back along its normal by its mesh's
// deviation. `slope` is its distance from the light per unit across.
float deviation_along_light(vec2 slope) {
#if HAS_MATERIAL
  const float MAX_SLOPE = 10.0;
  return deviation * min(sqrt(1.0 + dot(slope, slope)), MAX_SLOPE);
#else
  return 0.0;
#endif
}
#endif
