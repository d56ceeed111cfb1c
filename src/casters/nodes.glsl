// The nodes of both levels of BVH. Positions are from the top level's origin. Whoever includes this
// defines gn_instance_texel and gn_heap_texel.
//
// A top node is two texels: its low corner and a link, and its high corner and the lights that it
// ignores. An inner node's link is the node to skip to. A leaf's has the top bit set, and leads to
// a record:
//   0    the start and the end of its mesh's BVH for rays, its mesh's header, and its rounding
//   1-3  the rows of the matrix into that BVH's grid
//   4-6  the rows of the matrix from its mesh; or, for glass, its tint and opacity
struct gn_Node {
  vec3 low, high;
  bool is_leaf, is_ignored;
  int link;
};

gn_Node gn_read_node(int at, uint light_bit) {
  uvec4 low = gn_instance_texel(at), high = gn_instance_texel(at + 1);
  return gn_Node(uintBitsToFloat(low.xyz), uintBitsToFloat(high.xyz), int(low.w) < 0,
                 (high.w & light_bit) != 0u, int(low.w & 0x7FFFFFFFu));
}

int gn_node_after(gn_Node node, int at, bool is_met) {
  return is_met || node.is_leaf ? at + 2 : node.link;
}

mat3x4 gn_read_rows(int first) {
  return mat3x4(uintBitsToFloat(gn_instance_texel(first)), uintBitsToFloat(gn_instance_texel(first + 1)),
                uintBitsToFloat(gn_instance_texel(first + 2)));
}

// The caster that a walk is in, and how many more boxes and triangles the walk may test. Below 0, it
// has not seen them all.
struct gn_Caster {
  int record;
  mat3x4 to_grid;
  uvec4 cutout;
  float doubt;  // A triangle that is nearer than this, in the world, may be the surface itself.
  bool has_tints;
};

gn_Caster gn_caster = gn_Caster(0, mat3x4(0.0), uvec4(0u), 0.0, false);
int gn_steps_left = 0;

// A triangle of a leaf, as geometry/ray_bvh.h lays it out: its corners' UVs and alphas.
mat3 gn_read_uvs(int at, mat3x4 corners) {
  uvec4 rest = gn_heap_texel(at + 3);
  return mat3(vec3(corners[0].w, corners[1].w, corners[2].w), uintBitsToFloat(rest.xyz),
              vec3(rest.www >> uvec3(0, 8, 16) & 0xFFu) / 255.0);
}
