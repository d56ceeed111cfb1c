// Reads the top-level BVH of instances.h. Positions are from its origin.
//
// A node is two texels: its low corner and a link, and its high corner and the lights that it
// ignores. An inner node's link is the node to skip to. A leaf's has the top bit set, and leads to
// a record:
//   0    the start and the end of its mesh's BVH for rays, its mesh's header, and its rounding
//   1-3  the rows of the matrix into that BVH's grid
//   4-6  the rows of the matrix from its mesh
#include "casters/heap.glsl"

uniform highp usampler2D instances;

struct Node {
  vec3 low, high;
  bool is_leaf, is_ignored;
  int link;
};

uvec4 instance_texel(int index) { return array_texel(instances, index); }

Node read_node(int at, uint light_bit) {
  uvec4 low = instance_texel(at), high = instance_texel(at + 1);
  return Node(uintBitsToFloat(low.xyz), uintBitsToFloat(high.xyz), int(low.w) < 0,
              (high.w & light_bit) != 0u, int(low.w & 0x7FFFFFFFu));
}

int node_after(Node node, int at, bool is_met) {
  return is_met || node.is_leaf ? at + 2 : node.link;
}

mat3x4 read_rows(int first) {
  return mat3x4(uintBitsToFloat(instance_texel(first)), uintBitsToFloat(instance_texel(first + 1)),
                uintBitsToFloat(instance_texel(first + 2)));
}
