// A virtual map's levels, as geometry/page_levels.h has them, and which of them a point wants.
//
// Each face has GN_FACE_TEXELS in the table: its matrix, and then the rest of gn_Face. From texel
// GN_FIRST_LEVEL on come its levels: the anchor's place in the window, and its distance behind the
// front. A slice is one level of one face, and an entry is one page of a slice's window.
#include "shadowmap/light.glsl"

const int GN_PAGE_TEXELS = 128, GN_LEVEL_PAGES = 128, GN_FIRST_LEVEL = 8, GN_FACE_TEXELS = 40;
const float GN_DEPTH_PER_UNIT = 1.0 / 18446744073709551616.0;  // Floats are as fine at any scale.

// A full pool makes every texel coarser, by an LOD bias in steps of a quarter of a level. The last one
// leaves only the coarsest level.
const int GN_STEPS_PER_LEVEL = 4, GN_LAST_BIAS = 28;

// How far a penumbra may read, and so how far from the anchor a point may be for that to be in the
// window.
const float GN_MOST_REACH_TEXELS = 400.0;
const float GN_WINDOW_TEXELS =
    float(GN_PAGE_TEXELS * (GN_LEVEL_PAGES / 2 - 1)) - GN_MOST_REACH_TEXELS;

struct gn_Face {
  int first;      // In the table.
  mat4 from_eye;  // To u, v, distance and w, all but the last from the anchor.
  vec4 casters;   // Their low and high corners in u and v, from the anchor.
  vec4 sizes;     // One over the finest texel, and over the face's scale; the anchor in u and v.
  float nearest_key, front_step;
};

// What a point wants of a face. Marking and sampling must agree on it, to within rounding.
struct gn_PageRequest {
  vec4 in_face;
  vec2 uv;  // From the anchor.
  float level;
  float reach;    // Of its penumbra, in face space.
  float outside;  // How many texels it is from the casters, beyond that reach.
};

gn_Face gn_read_face(int light, int number) {
  int first = int(gn_read(light + GN_AT_PAGES).x) + number * GN_FACE_TEXELS;
  return gn_Face(first, gn_read_matrix(first),
                 gn_read(first + 4), gn_read(first + 5), gn_read(first + 6).x, gn_read(first + 6).y);
}

int gn_count_levels(int light) { return int(gn_read(light + GN_AT_PAGES).y); }
vec3 gn_read_level(gn_Face face, int level) {
  return gn_read(face.first + GN_FIRST_LEVEL + level).xyz;
}
float gn_texels_per_unit(gn_Face face, int level) { return face.sizes.x / float(1u << level); }

uint gn_entry_of(int slice, ivec2 page) {
  return uint((slice * GN_LEVEL_PAGES + page.y) * GN_LEVEL_PAGES + page.x);
}

// A point that is far from the anchor gets a level whose window still holds it.
gn_PageRequest gn_request_page(gn_Light light, gn_Face face, gn_Receiver receiver) {
  vec2 pixels = gn_read(light.first + GN_AT_SIZES).xy;
  vec4 in_face = face.from_eye * vec4(receiver.position, 1.0);
  vec2 uv = in_face.xy / in_face.w;
  float pixel = receiver.pixel / in_face.w;
  float least = 2.0 * max(max(abs(uv.x), abs(uv.y)) / GN_WINDOW_TEXELS,
                          -in_face.z * face.sizes.y / max(face.front_step, 1.0));
  float texel = max(pixel * pixels.x, least), reach = 0.0;
  if (light.edge == GN_SOFT) {
    float key = light.point.w > 0.0 ? -1.0 / in_face.w : in_face.z;
    reach = clamp(light.size * (key - face.nearest_key), 0.0,
                  min(pixels.y * pixel, 0.5 * GN_MOST_REACH_TEXELS * texel));
  }
  vec2 outside = max(face.casters.xy - uv, uv - face.casters.zw);
  return gn_PageRequest(in_face, uv, log2(max(texel * face.sizes.x, 1.0)), reach,
                        (max(outside.x, outside.y) - reach) / texel);
}

// The index of pages is a hash table with linear probing, in rows of 256 texels: a key and then its
// page's place. Its first row has each light's bias, by slot.
const int GN_MOST_PROBES = 32;
const uint GN_NO_PAGE = ~0u, GN_JUST_DRAWN = 1u << 16;

uint gn_page_key(int light, uint entry) {
  return entry | uint(gn_read(light + GN_AT_PAGES).z) << 21 | 1u << 30;
}

ivec2 gn_index_place(uint key, int probe, int rows) {
  int slot = (int(key * 2654435761u >> 12) + probe) & (128 * (rows - 1) - 1);
  return ivec2(2 * (slot & 127), 1 + (slot >> 7));
}
