// Hides the samples of a beam that casters block.
#include "technique/exact/scene.glsl"
#include "technique/exact/coverage.glsl"

float slant = 1.0;  // How far the beam goes to rise a unit from its surface.
const Beam NO_BEAM = Beam(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), 0.0, 0.0);
Beam in_world = NO_BEAM, in_grid = NO_BEAM;

// A beam, ready for boxes. Each is widened by half of the footprint.
struct gn_Slabs {
  vec3 to_low, to_high, per_along;
  float begin, end;
};

gn_Slabs slabs_of(Beam beam) {
#if HARD || SOFT
  const vec3 half_extent = vec3(0.0);
#else
  vec3 half_extent = 0.5 * (abs(beam.across) + abs(beam.up));
#endif
  vec3 along = mix(beam.along, vec3(1e-20), lessThan(abs(beam.along), vec3(1e-20)));
  return gn_Slabs(-beam.from - half_extent, half_extent - beam.from, 1.0 / along, beam.begin, beam.end);
}

bool gn_meets_box(gn_Slabs slabs, vec3 low, vec3 high) {
  vec3 a = (low + slabs.to_low) * slabs.per_along, b = (high + slabs.to_high) * slabs.per_along;
  vec3 enter = min(a, b), leave = max(a, b);
  return max(max(enter.x, enter.y), max(enter.z, slabs.begin)) <=
         min(min(leave.x, leave.y), min(leave.z, slabs.end));
}

gn_Slabs gn_enter_caster() {
  mat3x4 rows = gn_caster.to_grid;
  Beam b = in_world;
  in_grid = Beam(vec4(b.from, 1.0) * rows, vec4(b.along, 0.0) * rows, vec4(b.across, 0.0) * rows,
                 vec4(b.up, 0.0) * rows, max(gn_caster.doubt * slant, b.begin), b.end);
  return slabs_of(in_grid);
}

void gn_meet_triangle(int at, mat3x4 corners) {
  vec3 corner = corners[0].xyz;
  Crossing crossing = cross_triangle(in_grid, corner, corners[1].xyz - corner, corners[2].xyz - corner);
  uint hidden = crossing.is_met ? open & samples_inside(crossing) : 0u;
  if (hidden != 0u && gn_caster.cutout.y != 0u)
    hidden &= solid_samples(crossing, gn_caster.cutout, gn_read_uvs(at, corners));
  open &= ~hidden;
}

bool gn_is_done() { return open == 0u; }

#include "casters/walk.glsl"

// The beam is from the instances' origin.
void trace(Beam beam, int most_steps) {
  in_world = beam;
  open = ALL_SAMPLES;
  gn_walk(slabs_of(beam), scene.first_node, scene.end_node, scene.light_bit, most_steps);
}
