// What the GPU keeps and passes from step to step. work.h has the bindings and the sizes.
#include "shadow/common/pooled.glsl"
#include "shadow/virtual/levels.glsl"

struct Page {
  double front;
  uvec2 place;  // On its level's endless grid, modulo 2^32.
  uint owner;   // 0 if it is free.
  uint face_and_exponent;
  uint used_in_turn, drawn_in_frame;
};

struct Slice {
  dvec2 first_page;
  double front;
  uvec2 first_place;
};

struct Caster {
  dmat3x4 world_from_mesh_rows;
  vec3 low;  // From the casters' origin.
  uint ignored_lights;
  vec3 high;
  uint material;
  vec3 cutoff_deviation_rounding;
  int first_texel;
};

layout(std430, binding = 0) coherent buffer Pool { Page pages[]; };

// The first four are the sizes of indirect calls.
layout(std430, binding = 1) coherent buffer Counts {
  uvec4 clear_draw, cluster_draw, pair_dispatch, cluster_dispatch;
  uint requests, pairs, clusters;
  uint most_pairs, most_clusters, all_clusters;
} counts;

// For each entry, bit b + 3 is set if it is wanted under bias b.
layout(std430, binding = 2) coherent buffer Marks { uint marks[]; };
layout(std430, binding = 3) coherent buffer Requests { uint requests[]; };  // The marked entries.
layout(std430, binding = 4) coherent buffer Dirty { uvec2 dirty[]; };       // A page and its entry.
layout(std430, binding = 5) buffer Pairs { uvec2 pairs[]; };  // A dirty page's number, and a caster.

// A bundle's bounds come first, as a caster's, and then BUNDLE_CASTERS casters for each.
layout(std430, binding = 6) readonly buffer Casters { Caster casters[]; };

layout(std430, binding = 7) readonly buffer Plan {
  dmat4 face_from_world[6];
  int finest[8];
  Slice slices[96];
  vec4 changes[];  // For each face, each change's corners in u and v, from the anchor.
} plan;

// The bias, and the pages in use, drawn and wanted; then the most pairs, most clusters, all clusters.
layout(rgba32f, binding = 0) uniform image2D report;

const int BUNDLE_CASTERS = 32, PAIRS_ACROSS = 64;

uint bit_of(int bias) { return 8u << bias; }

// Pages from one corner to the other. Those whose marks are new are listed while there is room.
void mark_pages(int slice, ivec2 low, ivec2 high, uint bits) {
  low = max(low, 0);
  high = min(high, LEVEL_PAGES - 1);
  for (ivec2 page = low; page.y <= high.y && low.x <= high.x;) {
    uint entry = entry_of(slice, page);
    if ((marks[entry] & bits) != bits && atomicOr(marks[entry], bits) == 0u) {
      uint number = atomicAdd(counts.requests, 1u);
      if (number < uint(requests.length())) requests[number] = entry;
    }
    page = page.x < high.x ? page + ivec2(1, 0) : ivec2(low.x, page.y + 1);
  }
}

// The corners are in u and v from the anchor, and the guard is in texels.
void mark_area(int face, int level, float per_finest, vec4 corners, float guard, uint bits) {
  vec4 texels = corners * ldexp(per_finest, -level) + read_level(face, level).xyxy;
  ivec4 range = ivec4(floor(clamp((texels + vec2(-guard, guard).xxyy) / float(PAGE_TEXELS), -1.0,
                                  float(LEVEL_PAGES))));
  mark_pages(face * pass.levels + level, range.xy, range.zw, bits);
}

// An entry's corners, in u and v from the anchor.
vec4 corners_of(uint entry) {
  int face = slice_of(entry) / pass.levels, level = slice_of(entry) % pass.levels;
  vec2 low = vec2(page_of(entry) * PAGE_TEXELS) - read_level(face, level).xy;
  return vec4(low, low + float(PAGE_TEXELS)) * ldexp(1.0, plan.finest[face] + level);
}

// Whether a box may meet a pyramid, whose planes face inwards. It allows for its own rounding.
bool meets(mat4 planes, vec3 low, vec3 high) {
  vec3 center = 0.5 * (low + high), reach = 0.5 * (high - low) + 2e-6 * max(abs(low), abs(high));
  mat4 sizes = mat4(abs(planes[0]), abs(planes[1]), abs(planes[2]), abs(planes[3]));
  return all(greaterThanEqual(vec4(center, 1.0) * planes + vec4(reach, 2e-6) * sizes, vec4(0.0)));
}

// The pyramid in which x / w and y / w lie between the corners.
mat4 pyramid_of(mat4 projection, vec4 corners) {
  mat4 rows = transpose(projection);
  return mat4(rows[0] - corners.x * rows[3], rows[1] - corners.y * rows[3],
              corners.z * rows[3] - rows[0], corners.w * rows[3] - rows[1]);
}
