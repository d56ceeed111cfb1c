// Lists each caster that may fall in each dirty page. A thread has one page and one bundle.
#include "shadow/virtual/lists.glsl"

layout(local_size_x = 32) in;

// A page that lacks a caster is given up, to be drawn again once the list has grown.
void add_pair(uint page, int caster) {
  uint number = atomicAdd(counts.pairs, 1u);
  if (number < uint(pairs.length())) {
    pairs[number] = uvec2(page, caster);
    atomicMax(counts.cluster_dispatch.y, number / uint(PAIRS_ACROSS) + 1u);
  } else {
    pages[dirty[page].x].owner = 0u;
  }
}

bool is_wanted(mat4 planes, int number) {
  return (casters[number].ignored_lights & pass.light_bit) == 0u &&
         meets(planes, casters[number].low + pass.casters_from_eye,
               casters[number].high + pass.casters_from_eye);
}

void main() {
  uint page = gl_WorkGroupID.y, entry = dirty[page].y;
  int bundle = min(int(gl_GlobalInvocationID.x), pass.bundle_count - 1);
  mat4 planes = pyramid_of(read_face(slice_of(entry) / pass.levels).from_eye, corners_of(entry));
  bool is_near = int(gl_GlobalInvocationID.x) == bundle && is_wanted(planes, bundle);
  int first = pass.bundle_count + bundle * BUNDLE_CASTERS, end = is_near ? first + BUNDLE_CASTERS : 0;
  for (int i = first; i < end; i++)
    if (is_wanted(planes, i)) add_pair(page, i);
}
