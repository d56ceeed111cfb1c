// Samples of the unit disc as bits, as trace/kernel/disc.h has them: GN_ROWS rows of 16, which the
// includer sets to 8, 16 or 32. A word's low half is a row, and its high half the fourth after it.
#include "casters/bits.glsl"

const int GN_WORDS = GN_ROWS / 8;
const float GN_SAMPLES = float(16 * GN_ROWS);

struct gn_Bits {
  uvec4 words[GN_WORDS];
};

// Written out, so that the words stay in registers.
#define GN_AT_WORD(number, statement) if (number < GN_WORDS) { const int i = number % GN_WORDS; statement; }
#define GN_EACH_WORD(s) GN_AT_WORD(0, s) GN_AT_WORD(1, s) GN_AT_WORD(2, s) GN_AT_WORD(3, s)

#if GN_ROWS == 8
const gn_Bits GN_ALL_BITS = gn_Bits(uvec4[](uvec4(~0u)));
#elif GN_ROWS == 16
const gn_Bits GN_ALL_BITS = gn_Bits(uvec4[](uvec4(~0u), uvec4(~0u)));
#else
const gn_Bits GN_ALL_BITS = gn_Bits(uvec4[](uvec4(~0u), uvec4(~0u), uvec4(~0u), uvec4(~0u)));
#endif

gn_Bits gn_both(gn_Bits a, gn_Bits b) {
  GN_EACH_WORD(a.words[i] &= b.words[i]);
  return a;
}

gn_Bits gn_without(gn_Bits a, gn_Bits b) {
  GN_EACH_WORD(a.words[i] &= ~b.words[i]);
  return a;
}

bool gn_has_any(gn_Bits bits) {
  uvec4 any_word = uvec4(0u);
  GN_EACH_WORD(any_word |= bits.words[i]);
  return any_word != uvec4(0u);
}

float gn_count(gn_Bits bits) {
  uvec4 sums = uvec4(0u);
  GN_EACH_WORD(sums += gn_count_by_byte(bits.words[i]));
  return dot(vec4(ivec4(sums * 0x01010101u >> 24)), vec4(1.0));
}

vec4 gn_y_of_rows(vec4 rows) {
  vec4 s = 0.785398 * ((2.0 * rows + 1.0) / float(GN_ROWS) - 1.0), q = s * s;
  return s * (1.0 + q * (1.0 / 6.0 + q * (0.108 + q * (0.098 + q * 0.33))));
}

vec4 gn_stagger_of_rows(vec4 rows) { return fract(0.5 + 0.618034 * rows); }

// Four sides of a convex shape, as bounds on x for each y.
struct gn_Sides {
  vec4 slope, left, right;
};

uvec4 gn_cover_rows(gn_Sides s, int first) {
  vec4 rows = float(first) + vec4(0.0, 1.0, 2.0, 3.0), y = gn_y_of_rows(rows);
  mat4 x = outerProduct(y, s.slope);
  vec4 left = max(max(x[0] + s.left.x, x[1] + s.left.y), max(x[2] + s.left.z, x[3] + s.left.w));
  vec4 right = min(min(x[0] + s.right.x, x[1] + s.right.y), min(x[2] + s.right.z, x[3] + s.right.w));
  vec4 per_x = 8.0 * inversesqrt(1.0 - y * y), middle = 8.0 + gn_stagger_of_rows(rows);
  left = clamp(left * per_x + middle, 0.0, 16.0);
  right = clamp(right * per_x + middle, left, vec4(16.0));
  return (uvec4(1u) << ivec4(right)) - (uvec4(1u) << ivec4(left));
}

// A column is a line, and its rows are the factors of x, y and 1. The samples that are on the
// positive side of all four. Opposite lines part them exactly.
gn_Bits gn_cover(mat4x3 lines) {
  mat3x4 factors = transpose(lines);
  vec4 least = 1e-12 * (abs(factors[1]) + abs(factors[2])) + 1e-37;
  bvec4 is_right = lessThan(mix(factors[0], factors[2], lessThan(abs(factors[0]), least)), vec4(0.0));
  vec4 per_x = mix(vec4(-1.0), vec4(1.0), is_right) / max(abs(factors[0]), least);
  vec4 x = factors[2] * per_x;
  gn_Sides sides = gn_Sides(factors[1] * per_x, mix(x, vec4(-1e30), is_right), mix(vec4(1e30), x, is_right));
  gn_Bits bits;
  GN_EACH_WORD(bits.words[i] = gn_cover_rows(sides, 8 * i) | gn_cover_rows(sides, 8 * i + 4) << 16);
  return bits;
}

// Pictures are read once for each cell, which is a byte of a word.
const int GN_CELLS = 2 * GN_ROWS;

gn_Bits gn_bits_of_cell(int cell) {
  uvec4 word = uvec4(equal(ivec4(cell >> 2 & 3), ivec4(0, 1, 2, 3))) * (0xFFu << 8 * (cell & 3));
  gn_Bits bits;
  GN_EACH_WORD(bits.words[i] = word * uint(cell >> 4 == i));
  return bits;
}

vec3 gn_point_of_cell(int cell) {
  vec4 row = vec4(8 * (cell >> 4) + (cell >> 2 & 3) + 2 * (cell & 2));
  float y = gn_y_of_rows(row).x;
  return vec3((float(cell & 1) + gn_stagger_of_rows(row).x - 1.0) * sqrt(1.0 - y * y), y, 1.0);
}
