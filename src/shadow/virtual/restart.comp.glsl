// Empties the list of clusters, and of pairs too if asked, and reports how long they have been.
#include "shadow/virtual/lists.glsl"

layout(local_size_x = 1) in;

void main() {
  counts.most_pairs = max(counts.most_pairs, counts.pairs);
  counts.most_clusters = max(counts.most_clusters, counts.clusters);
  counts.all_clusters += counts.clusters;
  imageStore(report, ivec2(1, 0), vec4(counts.most_pairs, counts.most_clusters, counts.all_clusters, 0.0));
  counts.clusters = 0u;
  counts.cluster_draw = uvec4(0u, 1u, 0u, 0u);
#if PAIRS_TOO
  counts.pairs = 0u;
  counts.pair_dispatch.xz = uvec2((pass.bundle_count + 31) / 32, 1u);
  counts.cluster_dispatch = uvec4(PAIRS_ACROSS, 0u, 1u, 0u);
#endif
}
