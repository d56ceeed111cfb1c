// Lists the clusters of one caster that may fall in one page. The threads walk the mesh's tree
// together, as geometry/cluster_pack.h lays it out, and each takes one of a leaf's clusters.
#include "shadow/virtual/lists.glsl"

layout(local_size_x = 16) in;

uniform usampler2D meshes;

// A pair's number and the first corner of one of its clusters.
layout(rg32ui, binding = 2) writeonly uniform uimage2D cluster_list;

// As pages.vert.glsl reads it.
layout(rgba32f, binding = 1) writeonly uniform image2D pair_list;

// To x and y from -1 to 1 over the page, the distance behind the front, and w. In doubles and through
// the world, so that a page comes out the same wherever the eye is.
mat4 page_from_mesh(uint entry, int caster) {
  int slice = slice_of(entry), face = slice / pass.levels;
  dmat4 rows = transpose(plan.face_from_world[face]);
  double per_half = double(ldexp(2.0 / float(PAGE_TEXELS), -plan.finest[face] - slice % pass.levels));
  dvec2 middle = 2.0 * (plan.slices[slice].first_page + dvec2(page_of(entry))) + 1.0;
  rows[0] = rows[0] * per_half - middle.x * rows[3];
  rows[1] = rows[1] * per_half - middle.y * rows[3];
  rows[2].w += double(casters[caster].cutoff_deviation_rounding.z) - plan.slices[slice].front;
  dmat3x4 mesh = casters[caster].world_from_mesh_rows;
  return transpose(mat4(dmat4(mesh[0], mesh[1], mesh[2], dvec4(0.0, 0.0, 0.0, 1.0)) * rows));
}

uvec4 mesh_texel(int index) { return texelFetch(meshes, place_of(index), 0); }

bool meets_packed(mat4 planes, uvec4 low, uvec4 high) {
  return meets(planes, uintBitsToFloat(low.xyz), uintBitsToFloat(high.xyz));
}

void add_cluster(uint pair, int first_corner, uint page) {
  uint number = atomicAdd(counts.clusters, 1u);
  if (number < uint(POOL_WIDTH * imageSize(cluster_list).y)) {
    imageStore(cluster_list, place_of(int(number)), uvec4(pair, first_corner, 0u, 0u));
    atomicAdd(counts.cluster_draw.x, uint(CLUSTER_CORNERS));
  } else {
    pages[page].owner = 0u;
  }
}

void main() {
  uint pair = gl_WorkGroupID.y * uint(PAIRS_ACROSS) + gl_WorkGroupID.x;
  if (pair >= min(counts.pairs, uint(pairs.length()))) return;
  int caster = int(pairs[pair].y), own = int(gl_LocalInvocationIndex);
  if (casters[caster].material != pass.material) return;
  uvec2 page = dirty[pairs[pair].x];
  mat4 matrix = page_from_mesh(page.y, caster), planes = pyramid_of(matrix, vec4(-1.0, -1.0, 1.0, 1.0));

  int slice = slice_of(page.y);
  vec3 small = casters[caster].cutoff_deviation_rounding;
  float texel = ldexp(1.0, plan.finest[slice / pass.levels] + slice % pass.levels);
  uint place_and_cutoff = page.x | uint(small.x * 65535.0 + 0.5) << 14;
  vec4 rest = vec4(uintBitsToFloat(place_and_cutoff | 1u << 30), small.yz, texel);
  if (own < PAIR_TEXELS)
    imageStore(pair_list, place_of(int(pair) * PAIR_TEXELS + own), own < 4 ? matrix[own & 3] : rest);

  int at = casters[caster].first_texel, end = at + int(mesh_texel(at).w);
  int cluster_texels = CLUSTER_CORNERS * (pass.material > 0u ? 2 : 1);
  while (at < end) {
    uvec4 low = mesh_texel(at), high = mesh_texel(at + 1);
    bool is_met = meets_packed(planes, low, high);
    int clusters = int(high.w), bounds = at + 2 + 2 * own;
    if (is_met && own < clusters && meets_packed(planes, mesh_texel(bounds), mesh_texel(bounds + 1)))
      add_cluster(pair, at + 2 + 2 * clusters + own * cluster_texels, page.x);
    at += is_met && clusters == 0 ? 2 : int(low.w);
  }
}
