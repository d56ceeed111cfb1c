// How much of a light with a size a pixel sees, as trace/kernel/penumbra.h has it. Whoever includes
// this defines GN_ROWS, and is_too_near for a triangle that ends the walk.
#include "technique/exact/scene.glsl"
#include "casters/cone.glsl"

// Sparse cones are this many pixels apart. technique.h has it too.
const int SPARSE_STRIDE = 4;

gn_Bits open = GN_ALL_BITS;
bool is_dark = false, has_given_up = false;

bool is_too_near(gn_Triangle t);

gn_Bits cut_holes(gn_Triangle t, gn_Bits covered, mat3 uvs) {
  for (int cell = 0; cell < GN_CELLS; cell++) {
    gn_Bits bits = gn_bits_of_cell(cell);
    if (gn_has_any(gn_both(covered, bits)) && !gn_is_solid(gn_caster.cutout, gn_place_in_cell(t, uvs, cell)))
      covered = gn_without(covered, bits);
  }
  gn_steps_left -= GN_CELLS / 4;
  return covered;
}

void gn_meet_triangle(int at, mat3x4 corners) {
  gn_Triangle t = gn_project(corners);
  bool is_cut_out = gn_caster.cutout.y != 0u;
  has_given_up = is_too_near(t);
  is_dark = t.is_met && t.is_whole && !is_cut_out;
  if (t.is_met && !is_dark && !has_given_up) {
    gn_Bits covered = gn_both(gn_covered_by(t), open);
    if (is_cut_out) covered = cut_holes(t, covered, gn_read_uvs(at, corners));
    open = gn_without(open, covered);
    is_dark = !gn_has_any(open);
  }
}

bool gn_is_done() { return is_dark || has_given_up; }

#include "casters/walk.glsl"

void aim_cone(Pixel p) {
  vec3 from = start_of(p);
  gn_cone = gn_cone_to(from + scene.eye, gn_to_light(p.light, from), p.light.size, p.light.point.w > 0.0);
}

// The share is of the part of the disc that is above the horizon, which never rises past its centre.
// It is below 0 if the walk was cut short.
float trace_cone(Pixel p, int most_steps) {
  const vec3 ALL = vec3(0.0, 0.0, 1.0);
  vec3 normal = p.receiver.normal;
  open = gn_cover(mat4x3(vec3(normal * gn_cone.rim, max(dot(normal, gn_cone.way), 0.0)), ALL, ALL, ALL));
  float above = gn_count(open);
  gn_walk(gn_slabs_in(mat3x4(1.0)), scene.first_node, scene.end_node, scene.light_bit, most_steps);
  if (has_given_up || (gn_steps_left < 0 && !is_dark)) return -1.0;
  return is_dark ? 0.0 : gn_count(open) / max(above, 1.0);
}
