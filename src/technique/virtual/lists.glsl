// What the GPU keeps and passes from step to step. paging.c has the bindings and the sizes.
#include "gpu/array.glsl"
#include "technique/virtual/block.glsl"

struct Page {
  uvec2 place;  // On its level's endless grid, modulo 2^32.
  uvec2 front;  // The bits of its level's.
  uint owner;   // 0 if it is free.
  uint face_and_exponent;
  uint lru_stamp, drawn_in_frame;
};

struct Slice {
  uvec2 first_place, front;
};

const uint MAX_REQUESTS = 65536u;

layout(std430, binding = 0) coherent buffer Pool { Page pages[]; };

// The vectors are the sizes of indirect calls. The last two are of a second round, if there must be
// one.
layout(std430, binding = 1) coherent buffer Counts {
  uvec4 empty_draw, caster_draw, cull_dispatch, mark_again, allocate_again;
  uint requests, groups;
  int least_bias;
} counts;

// For each entry, bit b + 3 is set if it is wanted under bias b.
layout(std430, binding = 2) coherent buffer Marks { uint marks[]; };

// The marked entries, and after MAX_REQUESTS of those, scratch.
layout(std430, binding = 3) coherent buffer Requests { uint requests[]; };
layout(std430, binding = 4) coherent buffer Dirty { uvec2 dirty[]; };  // A page and its entry.

layout(std430, binding = 5) readonly buffer Plan {
  int finest[8];
  Slice slices[96];
  vec4 changes[];  // For each face, each change's corners in u and v, from the anchor.
} plan;

layout(rgba32ui, binding = 0) uniform uimage2D report;  // A page_report of pages.h.
layout(rgba32ui, binding = 1) writeonly uniform uimage2D list;
layout(r32ui, binding = 2) coherent uniform uimage2D page_index;  // As levels.glsl has it.

int levels() { return gn_count_levels(0); }
uint bit_of(int lod_bias) { return 8u << lod_bias; }
ivec2 page_of(uint entry) {
  return ivec2(entry, entry / uint(GN_LEVEL_PAGES)) & (GN_LEVEL_PAGES - 1);
}
int slice_of(uint entry) { return int(entry / uint(GN_LEVEL_PAGES * GN_LEVEL_PAGES)); }

// The first and the last page of an area. Its corners are in u and v from the anchor, and the guard
// is in texels.
ivec4 pages_under(gn_Face face, int level, vec4 corners, float guard) {
  vec4 texels = corners * gn_texels_per_unit(face, level) + gn_read_level(face, level).xyxy +
                vec2(-guard, guard).xxyy;
  ivec4 range = ivec4(floor(clamp(texels / float(GN_PAGE_TEXELS), -1.0, float(GN_LEVEL_PAGES))));
  return ivec4(max(range.xy, 0), min(range.zw, GN_LEVEL_PAGES - 1));
}

// Those whose marks are new are listed while there is room.
void mark_pages(int slice, ivec4 range, uint bits) {
  for (int y = range.y; y <= range.w; y++) {
    for (int x = range.x; x <= range.z; x++) {
      uint entry = gn_entry_of(slice, ivec2(x, y));
      if ((marks[entry] & bits) == bits || atomicOr(marks[entry], bits) != 0u) continue;
      uint number = atomicAdd(counts.requests, 1u);
      if (number < MAX_REQUESTS) requests[number] = entry;
    }
  }
}

// An entry's corners, in u and v from the anchor.
vec4 corners_of(uint entry) {
  gn_Face face = gn_read_face(0, slice_of(entry) / levels());
  int level = slice_of(entry) % levels();
  vec2 low = vec2(page_of(entry) * GN_PAGE_TEXELS) - gn_read_level(face, level).xy;
  return vec4(low, low + float(GN_PAGE_TEXELS)) / gn_texels_per_unit(face, level);
}
