// The opaque casters, for rays and for cones.
#include "casters/instances.glsl"

layout(std140) uniform Pass {
  vec4 planes[6];  // The section planes. They and the eye are from the instances' origin.
  vec3 eye;
  int plane_count;
  int first_node, end_node;
  uint light_bit;
} scene;

#if CUT_OUTS
const bool GN_READS_PICTURES = true;
#else
const bool GN_READS_PICTURES = false;
#endif

#if SECTIONED
int gn_count_sections() { return scene.plane_count; }
#else
int gn_count_sections() { return 0; }
#endif
vec4 gn_section(int number) { return scene.planes[number]; }

#include "technique/pixel.glsl"

// Clear of its own surface, and camera-relative.
vec3 start_of(Pixel p) {
  Surface s = p.surface;
  float lift = s.is_caster ? 0.0 : gn_grazing(p.receiver.cosine) * GN_LIFT_PIXELS * s.seen.pixel;
  return p.receiver.position + s.normal * (s.error + lift);
}
