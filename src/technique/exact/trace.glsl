// Hides the samples of a beam that casters block. Both levels of the BVH are walked by their skip
// links, with no stack (Smits, "Efficiency Issues for Ray Tracing", 1998). Each loop does one kind
// of step, so that pixels which run in lockstep waste little on each other. Their tests are at the
// top because Mesa 22 loses values that leave a loop by a later exit.
#include "casters/instances.glsl"
#include "technique/exact/coverage.glsl"

layout(std140) uniform Pass {
  vec4 planes[6];  // The section planes, camera-relative.
  vec3 eye;        // From the instances' origin.
  float unused;
  int first_node, end_node;
  uint light_bit;
} scene;

float slant = 1.0;  // How far the beam goes to rise a unit from its surface.

// Boxes and triangles that the pixel may still test. Below 0, only what is hidden is known.
int steps_left = 2048;

bool goes_on() { return open != 0u && steps_left >= 0; }

// A beam, ready for boxes. Each is widened by half of the footprint.
struct Slabs {
  vec3 to_low, to_high, per_along;
  float begin, end;
};

Slabs slabs_of(Beam beam) {
#if HARD
  const vec3 half_extent = vec3(0.0);
#else
  vec3 half_extent = 0.5 * (abs(beam.across) + abs(beam.up));
#endif
  vec3 along = mix(beam.along, vec3(1e-20), lessThan(abs(beam.along), vec3(1e-20)));
  return Slabs(-beam.from - half_extent, half_extent - beam.from, 1.0 / along, beam.begin, beam.end);
}

bool meets_box(Slabs slabs, vec3 low, vec3 high) {
  vec3 a = (low + slabs.to_low) * slabs.per_along, b = (high + slabs.to_high) * slabs.per_along;
  vec3 enter = min(a, b), leave = max(a, b);
  return max(max(enter.x, enter.y), max(enter.z, slabs.begin)) <=
         min(min(leave.x, leave.y), min(leave.z, slabs.end));
}

// As geometry/ray_bvh.h lays a leaf out. `cutout` is the first texel of its mesh's header.
void trace_leaf(Beam beam, int at, int end, uvec4 cutout) {
  for (; at < end && open != 0u; at += cutout.y != 0u ? 4 : 3) {
    vec4 a = uintBitsToFloat(heap_texel(at)), b = uintBitsToFloat(heap_texel(at + 1));
    vec4 c = uintBitsToFloat(heap_texel(at + 2));
    Crossing crossing = cross_triangle(beam, a.xyz, b.xyz, c.xyz);
    uint hidden = crossing.is_met ? open & samples_inside(crossing) : 0u;
#if CUT_OUTS
    if (hidden != 0u && cutout.y != 0u) {
      uvec4 rest = heap_texel(at + 3);
      hidden &= solid_samples(crossing, cutout,
                              mat3(vec3(a.w, b.w, c.w), uintBitsToFloat(rest.xyz),
                                   vec3(rest.www >> uvec3(0, 8, 16) & 0xFFu) / 255.0));
    }
#endif
    open &= ~hidden;
    steps_left--;
  }
}

void trace_mesh(Beam beam, int at, int end, uvec4 cutout) {
  Slabs slabs = slabs_of(beam);
  while (at < end && goes_on()) {
    int leaf = at;
    bool met_leaf = false;
    while (!met_leaf && at < end && steps_left >= 0) {
      uvec4 node = heap_texel(at);
      bool is_met = meets_box(slabs, vec3(ivec3(node.xyz & 0xFFFFu)), vec3(ivec3(node.xyz >> 16)));
      met_leaf = is_met && int(node.w) < 0;
      leaf = at;
      at = is_met && !met_leaf ? at + 1 : int(node.w & 0x7FFFFFFFu);
      steps_left--;
    }
    trace_leaf(beam, leaf + 1, met_leaf ? at : 0, cutout);
  }
}

// A hit that is within the caster's rounding and its mesh's deviation of the surface is not
// believed.
void trace_caster(Beam beam, int record, bool exists) {
  uvec4 mesh = exists ? instance_texel(record) : uvec4(0u);
  mat3x4 rows = read_rows(record + 1);
  float near = (uintBitsToFloat(mesh.w) + uintBitsToFloat(heap_texel(int(mesh.z) + 1).x)) * slant;
  Beam in_grid =
      Beam(vec4(beam.from, 1.0) * rows, vec4(beam.along, 0.0) * rows, vec4(beam.across, 0.0) * rows,
           vec4(beam.up, 0.0) * rows, max(near, beam.begin), beam.end);
#if CUT_OUTS
  uvec4 cutout = heap_texel(int(mesh.z));
#else
  const uvec4 cutout = uvec4(0u);
#endif
  trace_mesh(in_grid, int(mesh.x), int(mesh.y), cutout);
}

// The beam is from the instances' origin.
void trace(Beam beam) {
  Slabs slabs = slabs_of(beam);
  int at = scene.first_node;
  while (at < scene.end_node && goes_on()) {
    int record = 0;
    bool met_leaf = false;
    while (!met_leaf && at < scene.end_node && steps_left >= 0) {
      Node node = read_node(at, scene.light_bit);
      bool is_met = !node.is_ignored && meets_box(slabs, node.low, node.high);
      met_leaf = is_met && node.is_leaf;
      record = met_leaf ? node.link : 0;
      at = node_after(node, at, is_met);
      steps_left--;
    }
    trace_caster(beam, record, met_leaf);
  }
}
