// Lists the groups of triangles that may fall in one new page. Each thread walks one run of the
// casters' BVH. For each caster that any finds, they all share out eight runs of clusters, and the
// eight groups of each cluster.
#include "casters/instances.glsl"
#include "technique/virtual/lists.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

const int THREADS = 64;

shared int found[THREADS], found_count;

// The lowest that a box's far and near sides can be over a pyramid's planes, which face inwards. It
// allows for its own rounding. The box meets the pyramid unless x is below 0, and is inside it if y
// is not.
vec2 heights_over(mat4 planes, vec3 low, vec3 high) {
  vec3 reach = 0.5 * (high - low) + 2e-6 * max(abs(low), abs(high));
  vec4 middle = vec4(0.5 * (low + high), 1.0) * planes;
  vec4 spread =
      vec4(reach, 2e-6) * mat4(abs(planes[0]), abs(planes[1]), abs(planes[2]), abs(planes[3]));
  vec4 far = middle + spread, near = middle - spread;
  return vec2(min(min(far.x, far.y), min(far.z, far.w)),
              min(min(near.x, near.y), min(near.z, near.w)));
}

// The pyramid round the page, and a little more, in the instances' space.
mat4 planes_of_page() {
  uint entry = dirty[gl_WorkGroupID.y].y;
  vec4 corners = corners_of(entry);
  corners += (corners.z - corners.x) / 64.0 * vec4(-1.0, -1.0, 1.0, 1.0);
  mat4 matrix = gn_read_face(0, slice_of(entry) / levels()).from_eye;
  matrix[3] -= matrix * vec4(pass.eye, 0.0);
  mat4 rows = transpose(matrix);
  return mat4(rows[0] - corners.x * rows[3], rows[1] - corners.y * rows[3],
              corners.z * rows[3] - rows[0], corners.w * rows[3] - rows[1]);
}

bool has_triangle_in(mat4 planes, int first, int end) {
  bool has = false;
  for (int at = first; at < end && !has; at++) {
    uvec4 triangle = gn_heap_texel(at);
    vec3 a = heap_vector(triangle.x), b = heap_vector(triangle.y), c = heap_vector(triangle.z);
    has = heights_over(planes, min(a, min(b, c)), max(a, max(b, c))).x >= 0.0;
  }
  return has;
}

// A page that lacks a group is given up, to be drawn again once the list has grown.
void list_group(int record, int first, int end) {
  uint number = atomicAdd(counts.groups, 1u);
  if (number < pass.list_room)
    imageStore(list, array_place(first_listed_group() + int(number)),
               uvec4(gl_WorkGroupID.y, record, first, end - first));
  else
    pages[dirty[gl_WorkGroupID.y].x].owner = 0u;
}

// One of so many runs of nodes. Every node has bounds of its own, so a walk can start at any.
ivec2 run_of(int first, int end, int number, int runs) {
  int nodes = ((end - first) / 2 + runs - 1) / runs;
  return min(first + 2 * nodes * ivec2(number, number + 1), end);
}

// As casters/layout.h has its clusters.
void cull_caster(mat4 planes, int record) {
  mat3x4 rows = gn_read_rows(record + 4);
  planes = mat4(rows[0], rows[1], rows[2], vec4(0.0, 0.0, 0.0, 1.0)) * planes;
  int header = int(gn_instance_texel(record).z), triangles = int(gn_heap_texel(header + 1).z);
  ivec2 run = run_of(header + 2, triangles - 2, int(gl_LocalInvocationID.y), 8);
  for (int at = run.x; at < run.y;) {
    uvec4 low = gn_heap_texel(at), high = gn_heap_texel(at + 1);
    vec2 heights = heights_over(planes, uintBitsToFloat(low.xyz), uintBitsToFloat(high.xyz));
    if (heights.x >= 0.0 && int(low.w) == at + 2) {
      int first = int(high.w) + GROUP_TRIANGLES * int(gl_LocalInvocationID.x);
      int end = min(first + GROUP_TRIANGLES, int(gn_heap_texel(at + 3).w));
      if (first < end && (heights.y >= 0.0 || has_triangle_in(planes, first, end)))
        list_group(record, first, end);
    }
    at = heights.x >= 0.0 ? at + 2 : int(low.w);
  }
}

// Walks on to the next caster that meets the pyramid, and returns its record, or -1.
int find_caster(mat4 planes, inout int at, int end) {
  int record = -1;
  while (at < end && record < 0) {
    gn_Node node = gn_read_node(at, pass.light_bit);
    bool is_met = !node.is_ignored && heights_over(planes, node.low, node.high).x >= 0.0;
    if (is_met && node.is_leaf) record = node.link;
    at = gn_node_after(node, at, is_met);
  }
  return record;
}

void main() {
  mat4 planes = planes_of_page();
  int number = THREADS * int(gl_WorkGroupID.x) + int(gl_LocalInvocationIndex);
  ivec2 run = run_of(pass.first_node, pass.end_node, number, THREADS * pass.cull_groups);
  int count = 1;
  for (int turn = 0; turn < pass.end_node && count > 0; turn++) {
    if (gl_LocalInvocationIndex == 0u) found_count = 0;
    barrier();
    int record = find_caster(planes, run.x, run.y);
    if (record >= 0) found[atomicAdd(found_count, 1)] = record;
    barrier();
    count = found_count;
    for (int i = 0; i < count; i++) cull_caster(planes, found[i]);
    barrier();
  }
}
