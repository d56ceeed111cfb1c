// Samples of the unit disc as bits, for 16 discs at once. They lie in rows, so that a convex shape
// covers one run of bits in each (Hasselgren, Andersson and Akenine-Moller, "Masked Software
// Occlusion Culling", 2016). Every row stands for an equal part of the disc.
#pragma once

#include "trace/kernel/lanes.h"

// A float holds any run of so many bits. Pictures are read once for each cell of a row.
enum { COLUMNS = 24, FULL_ROW = (1 << COLUMNS) - 1, CELL_COLUMNS = 8, CELL_BITS = 0xFF };
enum { MOST_ROWS = 32, FINE_ROWS_PER_ROW = 3, MOST_FINE_ROWS = FINE_ROWS_PER_ROW * MOST_ROWS };

// One row of each disc.
typedef union row_bits {
  floats vector;
  uint32_t of[LANES];
} row_bits;

typedef struct disc {
  int rows;
  struct disc_row {
    float y, columns_per_x;
    float stagger;  // From 0 to 1, so that columns do not line up.
  } row[MOST_FINE_ROWS];
} disc;

// The series inverts the area of a disc's segment.
static void lay_out_disc(disc *d, int rows) {
  for (int i = 0; i < rows && d->rows != rows; i++) {
    double s = PI / 4 * ((2.0 * i + 1) / rows - 1), q = s * s;
    double y = s * (1 + q * (1 / 6.0 + q * (0.108 + q * (0.098 + q * 0.33))));
    d->row[i] = (struct disc_row){(float)y, (float)(COLUMNS / 2.0 / sqrt(1 - y * y)),
                                  (float)fmod(0.5 + 0.618034 * i, 1)};
  }
  d->rows = rows;
}

INLINE float count_samples(const disc *d) { return (float)(COLUMNS * d->rows); }

// A point (x, y) of the disc in each cell, with z = 1.
INLINE vectors cell_point(const disc *d, int row, int first_column) {
  const struct disc_row *r = &d->row[row];
  float column = (float)first_column + CELL_COLUMNS * r->stagger - COLUMNS / 2.0F;
  return (vectors){splat(column / r->columns_per_x), splat(r->y), splat(1)};
}

// A triangle's three edges, a lamp's plane, and section planes.
enum { MOST_SIDES = 4 + MAX_SECTIONS };

// A convex shape, as bounds on x for each y. A side bounds it on the left or on the right.
typedef struct polygon {
  struct polygon_side {
    floats slope, left, right;
  } sides[MOST_SIDES];
  int count;
} polygon;

// Keeps the points whose dot product with the line is not negative. Opposite lines part the samples
// exactly, so a mesh has neither cracks nor overlaps.
INLINE void add_side(polygon *p, vectors line, lanes discs) {
  const float STEEPEST = 1e-12F;
  floats least_x =
      mul_add(add(magnitude(line.y), magnitude(line.z)), splat(STEEPEST), splat(FLT_MIN));
  floats sign = sign_of(choose(below(magnitude(line.x), least_x), line.z, line.x));
  floats per_x = divide(sign, most(magnitude(line.x), least_x));
  floats x = negate(mul(line.z, per_x));
  lanes is_left = positive(sign);
  p->sides[p->count++] = (struct polygon_side){
      choose(discs, negate(mul(line.y, per_x)), zeros()),
      choose(discs, choose(is_left, x, splat(-HUGE_FLOAT)), splat(HUGE_FLOAT)),
      choose(discs & ~is_left, x, splat(HUGE_FLOAT))};
}

// Two to the power of the column that x is in, made by writing that into a float's exponent.
INLINE floats column_power(const struct disc_row *r, floats x) {
  const float EXPONENT_UNIT = 0x1p23F, BIAS = 127;
  floats column = mul_add(x, splat(r->columns_per_x), splat(COLUMNS / 2.0F + r->stagger));
  column = least(most(column, zeros()), splat(COLUMNS));
  floats bits = to_ints(mul_add(column, splat(EXPONENT_UNIT), splat(BIAS * EXPONENT_UNIT)));
  return both_bits(bits, splat(float_from_bits(0x7F800000)));
}

INLINE floats cover_row(const disc *d, const polygon *p, int row) {
  const struct disc_row *r = &d->row[row];
  floats left = splat(-HUGE_FLOAT), right = splat(HUGE_FLOAT);
  for (const struct polygon_side *side = p->sides; side < p->sides + p->count; side++) {
    left = most(left, mul_add(side->slope, splat(r->y), side->left));
    right = least(right, mul_add(side->slope, splat(r->y), side->right));
  }
  return to_ints(most(sub(column_power(r, right), column_power(r, left)), zeros()));
}

// The discs in which every bit is set.
static lanes full_discs(const disc *d, const row_bits *rows) {
  floats all = rows[0].vector;
  for (int i = 1; i < d->rows; i++) all = both_bits(all, rows[i].vector);
  return at_most(splat(FULL_ROW), from_ints(all));
}

// Compilers vectorise these loops over lanes.
INLINE void add_counts(row_bits *counts, floats bits) {
  row_bits row = {bits};
  for (int i = 0; i < LANES; i++) counts->of[i] += count_lanes(row.of[i]);
}

static floats count_bits(const disc *d, const row_bits *rows) {
  row_bits counts = {zeros()};
  for (int i = 0; i < d->rows; i++) add_counts(&counts, rows[i].vector);
  return from_ints(counts.vector);
}
