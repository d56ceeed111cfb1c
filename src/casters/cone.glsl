// The cone from a point to a light's disc, and what a triangle covers of it, as trace/kernel/cone.h
// has them. Whoever includes this defines gn_count_sections and gn_section, for planes that are
// relative to the top level's origin.
#include "casters/disc.glsl"
#include "casters/nodes.glsl"

struct gn_Cone {
  vec3 from, way;  // The second reaches a lamp.
  mat2x3 rim;      // The disc's two radii.
  mat3 axes;       // An offset times these has z = 1 at a lamp, and lies before xy / w of the disc.
  vec2 w;          // For a unit of z, and at the start.
  float margin;    // Boxes within this distance are met too.
  bool is_lamp;
};

gn_Cone gn_cone = gn_Cone(vec3(0.0), vec3(0.0), mat2x3(0.0), mat3(0.0), vec2(0.0), 0.0, false);

// The cone in the grid of the caster that it is in.
vec3 gn_from_in_grid = vec3(0.0);
mat3 gn_axes_in_grid = mat3(0.0);
float gn_grid_handedness = 0.0;

// An edge that lies along the rows would make bands, so they keep away from the world's axes. A
// light with no size gets one that is too small to show.
gn_Cone gn_cone_to(vec3 from, vec3 way, float size, bool is_lamp) {
  const float LEAST_SPREAD = 1e-5;
  float len = length(way);
  vec3 z = way / len, a = cross(z, vec3(0.36, 0.48, 0.8)), b = cross(z, vec3(0.8, -0.36, 0.48));
  vec3 along = step(0.99, abs(z)), by_a = abs(a) + along, by_b = abs(b) + along;
  vec3 y = normalize(min(by_a.x, min(by_a.y, by_a.z)) > min(by_b.x, min(by_b.y, by_b.z)) ? a : b);
  vec3 x = cross(y, z);
  size = max(size, LEAST_SPREAD * len);
  return gn_Cone(from, way, mat2x3(x, y) * size, mat3(x / size, y / size, z / len), vec2(1.0, 0.0), 0.0, is_lamp);
}

// On each axis the cone lies between two planes. If they move apart, it never leaves a box.
struct gn_Slabs {
  vec3 to_low, to_high, per_low, per_high, opening;
};

gn_Slabs gn_slabs_in(mat3x4 rows) {
  mat3 m = mat3(rows);
  vec3 from = vec4(gn_cone.from, 1.0) * rows, way = gn_cone.way * m;
  vec3 x = gn_cone.rim[0] * m, y = gn_cone.rim[1] * m, spread = sqrt(x * x + y * y) + 1e-20;
  vec3 margin = gn_cone.margin * vec3(length(m[0]), length(m[1]), length(m[2]));
  bvec3 opens = lessThanEqual(abs(way), spread);
  return gn_Slabs(-from - margin, margin - from, 1.0 / mix(way - spread, min(way - spread, -1e-20), opens),
                  1.0 / mix(way + spread, max(way + spread, 1e-20), opens), mix(vec3(-1e38), vec3(1e38), opens));
}

bool gn_meets_box(gn_Slabs slabs, vec3 low, vec3 high) {
  vec3 a = (high + slabs.to_high) * slabs.per_low, b = (low + slabs.to_low) * slabs.per_high;
  vec3 last = max(a, b), enter = max(min(a, b), min(last, slabs.opening)), leave = max(last, slabs.opening);
  return max(max(enter.x, enter.y), max(enter.z, 0.0)) <=
         min(min(leave.x, leave.y), min(leave.z, gn_cone.is_lamp ? 1.0 : 1e30));
}

gn_Slabs gn_enter_caster() {
  gn_from_in_grid = vec4(gn_cone.from, 1.0) * gn_caster.to_grid;
  vec3 lengths = vec3(length(gn_caster.to_grid[0].xyz), length(gn_caster.to_grid[1].xyz),
                      length(gn_caster.to_grid[2].xyz));
  mat3 turn = mat3(gn_caster.to_grid[0].xyz / lengths.x, gn_caster.to_grid[1].xyz / lengths.y,
                   gn_caster.to_grid[2].xyz / lengths.z);
  gn_axes_in_grid = inverse(turn) * gn_cone.axes;
  gn_grid_handedness = sign(determinant(turn));
  for (int k = 0; k < 3; k++) gn_axes_in_grid[k] /= lengths;
  return gn_slabs_in(gn_caster.to_grid);
}

// A triangle as the cone sees it. Each of the first four has a number for each corner.
struct gn_Triangle {
  vec3 x, y, z, w;
  mat4x3 lines;  // Of its edges, in proportion to barycentric coordinates; and of a lamp's plane.
  bool is_own;   // Its plane holds the point.
  bool is_met, is_whole;
};

bool gn_is_beside(vec3 at, vec3 width) {
  return all(greaterThan(at, width)) || all(lessThan(at, -width));
}

gn_Triangle gn_project(mat3x4 corners) {
  mat3 offsets = mat3(corners[0].xyz - gn_from_in_grid, corners[1].xyz - gn_from_in_grid,
                      corners[2].xyz - gn_from_in_grid);
  vec3 normal = cross(corners[1].xyz - corners[0].xyz, corners[2].xyz - corners[0].xyz);
  float height = dot(normal, offsets[0]);
  vec3 in_world = mat3(gn_caster.to_grid) * normal;
  gn_Triangle t;
  t.x = gn_axes_in_grid[0] * offsets;
  t.y = gn_axes_in_grid[1] * offsets;
  t.z = gn_axes_in_grid[2] * offsets;
  t.w = t.z * gn_cone.w.x + gn_cone.w.y;
  t.is_own = abs(height) <= length(in_world * gn_caster.doubt);
  mat3 edges = transpose(mat3(cross(t.y, t.w), cross(t.w, t.x), cross(t.x, t.y)));
  edges *= sign(height) * gn_grid_handedness;
  t.lines = mat4x3(edges[0], edges[1], edges[2], gn_cone.is_lamp ? edges * (1.0 - t.z) : vec3(0.0, 0.0, 1.0));
  mat3x4 factors = transpose(t.lines);
  vec4 reach = sqrt(factors[0] * factors[0] + factors[1] * factors[1]);
  bool is_ahead = gn_cone.w.y == 0.0 || height * dot(in_world, gn_cone.way) > 0.0;
  t.is_met = !t.is_own && is_ahead && all(greaterThan(factors[2], -reach)) && !gn_is_beside(t.x, t.w) &&
             !gn_is_beside(t.y, t.w);
  t.is_whole = all(greaterThan(factors[2], reach)) && gn_count_sections() == 0;
  return t;
}

// The line along which its height over a section plane is 0.
vec3 gn_section_line(gn_Triangle t, int number) {
  if (number >= gn_count_sections()) return vec3(0.0, 0.0, 1.0);
  vec4 plane = gn_section(number);
  vec3 rise = inverse(gn_cone.axes) * plane.xyz;
  return mat3(t.lines) * (mat3(t.x, t.y, t.z) * rise + dot(plane, vec4(gn_cone.from, 1.0)));
}

// As a loop, so that gn_cover is compiled once.
gn_Bits gn_covered_by(gn_Triangle t) {
  gn_Bits bits = GN_ALL_BITS;
  for (int first = -4; first < gn_count_sections(); first += 4) {
    mat4x3 lines = t.lines;
    if (first >= 0)
      lines = mat4x3(gn_section_line(t, first), gn_section_line(t, first + 1), gn_section_line(t, first + 2),
                     gn_section_line(t, first + 3));
    bits = gn_both(bits, gn_cover(lines));
  }
  return bits;
}

// Where a cell's ray meets the triangle's picture, or comes nearest to that.
vec3 gn_place_in_cell(gn_Triangle t, mat3 uvs, int cell) {
  vec3 weights = max(gn_point_of_cell(cell) * mat3(t.lines), 1e-37);
  return weights / (weights.x + weights.y + weights.z) * uvs;
}
