// A surface's second word: 22 bits of its normal, 4 of its kind and 6 of a length.
//
// The normal is octahedral (Cigolle et al., "A Survey of Efficient Representations for Independent
// Unit Vectors", 2014). A caster's kind is its bend, and its length is its bulge. Any other
// surface's length is how far along its normal it may be off.
const uint GN_MOST_BENT = 13u, GN_NO_CASTER = 14u, GN_NO_NORMAL = 15u;

// No facet is taken to be turned further than this from its shading normals, as a sine.
const float GN_MOST_BEND = 0.25;

vec2 gn_signs_of(vec2 v) { return mix(vec2(1.0), vec2(-1.0), lessThan(v, vec2(0.0))); }

// Bends and lengths round up. A length is in pixels, in quarters of an octave.
uint gn_encode_bend(float bend) {
  return uint(min(ceil(float(GN_MOST_BENT) * sqrt(bend / GN_MOST_BEND)), float(GN_MOST_BENT)));
}

uint gn_encode_surface(vec3 normal, uint kind, float pixels) {
  vec3 n = normal / max(abs(normal.x) + abs(normal.y) + abs(normal.z), 1e-30);
  vec2 folded = n.z >= 0.0 ? n.xy : (1.0 - abs(n.yx)) * gn_signs_of(n.xy);
  uvec2 steps = uvec2(folded * 1023.0 + 1023.5);
  uint len = uint(clamp(ceil(4.0 * log2(max(pixels, 1e-6))) + 32.0, 0.0, 63.0));
  return steps.x | steps.y << 11 | kind << 22 | len << 26;
}

vec3 gn_decode_normal(uint word) {
  vec2 folded = (vec2(ivec2(uvec2(word, word >> 11) & 2047u)) - 1023.0) * (1.0 / 1023.0);
  float z = 1.0 - abs(folded.x) - abs(folded.y);
  return normalize(vec3(folded - max(-z, 0.0) * gn_signs_of(folded), z));
}

uint gn_decode_kind(uint word) { return word >> 22 & 15u; }
float gn_decode_bend(uint kind) {
  return GN_MOST_BEND * float(int(kind * kind)) / float(GN_MOST_BENT * GN_MOST_BENT);
}
float gn_decode_pixels(uint word) { return exp2(0.25 * float(int(word >> 26)) - 8.0); }
