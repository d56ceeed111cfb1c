// A light's levels, as geometry/page_levels.h has them, and which of them a point wants.
//
// Each face has a row of `faces`: its matrix in texels 0 to 3, and then the rest of Face. From texel
// FIRST_LEVEL on come its levels: the anchor's place in the window, and its distance behind the front.
// A slice is one level of one face, and an entry is one page of a slice's window.
#define NEEDS_GL_43
#include "gl/constant.glsl"

layout(std140) uniform Pass {
  float texel_pixels;  // The most that a texel should be on screen.
  float light_size;
  float penumbra_pixels;  // The widest that a penumbra may be each way.
  float filter_pixels;
  uint owner;  // Of the pages that were drawn for the light as it is now.
  uint turn;   // Rises with each light that the pool serves.
  uint frame;
  uint quota;
  int levels;
  int face_count;
  int change_count;
  bool keeps_bias;
  int pool_side;  // In pages.
  uint light_bit;
  uint lookup_slot;  // From 1; or 0 if the view has no lookup.
  uint material;
  vec3 casters_from_eye;
  int bundle_count;
} pass;

uniform sampler2D faces;

const int PAGE_TEXELS = 128, LEVEL_PAGES = 128, FIRST_LEVEL = 8;
const int CLUSTER_CORNERS = 48, PAIR_TEXELS = 5;
const float FRONT_STEP_TEXELS = 32768.0;
const float DEPTH_PER_UNIT = 1.0 / 18446744073709551616.0;  // Floats are as fine at any scale.

// A full pool makes every texel coarser, by a bias in steps of a quarter of a level. The last one
// leaves only the coarsest level.
const int STEPS_PER_LEVEL = 4, LAST_BIAS = 28;

const float GUARD_TEXELS = 12.0;  // How far from its own place a crisp pixel may read.
const float MOST_REACH_TEXELS = 400.0;

// How far from the anchor a pixel may be, for all of its taps to be in the window.
const float WINDOW_TEXELS = float(PAGE_TEXELS * (LEVEL_PAGES / 2 - 1)) - MOST_REACH_TEXELS;

struct Face {
  mat4 from_eye;  // To u, v, distance and w, all but the last from the anchor.
  vec4 casters;   // Their low and high corners in u and v, from the anchor.
  vec4 sizes;     // One over the finest texel, and over the face's scale; the anchor in u and v.
  float nearest_key;
};

Face read_face(int number) {
  vec4 texels[7];
  for (int i = 0; i < 7; i++) texels[i] = texelFetch(faces, ivec2(i, number), 0);
  return Face(mat4(texels[0], texels[1], texels[2], texels[3]), texels[4], texels[5], texels[6].x);
}

vec3 read_level(int face, int level) { return texelFetch(faces, ivec2(FIRST_LEVEL + level, face), 0).xyz; }

uint entry_of(int slice, ivec2 page) { return uint((slice * LEVEL_PAGES + page.y) * LEVEL_PAGES + page.x); }
ivec2 page_of(uint entry) { return ivec2(entry, entry / uint(LEVEL_PAGES)) & (LEVEL_PAGES - 1); }
int slice_of(uint entry) { return int(entry / uint(LEVEL_PAGES * LEVEL_PAGES)); }
