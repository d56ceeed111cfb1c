// How much of a light with a size each point sees. Every triangle in a point's cone sets the bits
// of the samples that it hides, so overlapping casters combine rightly (Sintorn, Eisemann and
// Assarsson, "Sample Based Visibility for Soft Shadows using Alias-free Shadow Maps", 2008).
#pragma once

#include "trace/kernel/lattice.h"

typedef struct penumbra {
  occlusion *occlusion;
  cone_bounds bounds;
  disc disc, fine_disc;
  lanes pixels[TILE_BLOCKS];  // All that are traced.

  // Blocks get their cones, and then their bits, when a triangle first comes near.
  lanes opened, touched;
  cones cones[TILE_BLOCKS];
  row_bits hidden[TILE_BLOCKS][MOST_ROWS];

  // The same for triangles that are far, with finer rows, since bands would show.
  float least_steps;
  bool has_lattice, has_far;
  lattice lattice;
  lanes far_lit;
  row_bits far_hidden[MOST_FINE_ROWS];
  floats far_shares;

  // Where what is near ends for each block, and where what is far begins.
  float near_ends[TILE_BLOCKS], far_start;
  lanes joined;  // The blocks that have traced what is far too.
} penumbra;

static int count_rows(const light *light) {
  static const int ROWS[] = {
      [GN_QUALITY_LOW] = 8, [GN_QUALITY_MEDIUM] = 16, [GN_QUALITY_HIGH] = MOST_ROWS};
  return ROWS[light->quality];
}

// Alpha is read only for cells that would hide something new.
static floats cut_holes(const leaf *l, lanes triangle, const cover *c, const disc *d, int row,
                        floats covered, const row_bits *hidden) {
  const mesh *mesh = l->place.instance->mesh;
  row_bits bits = {covered};
  for (int i = 0; i < LANES; i++) bits.of[i] &= ~hidden->of[i];
  for (int column = 0; column < COLUMNS; column += CELL_COLUMNS) {
    lanes discs = discs_in_cell(bits.vector, column);
    if (!discs) continue;
    vectors places = places_in_cell(l, triangle, c, cell_point(d, row, column));
    FOR_EACH_LANE (i, discs)
      if (!(alpha_at(mesh, &places, i) >= mesh->alpha_cutoff))
        bits.of[i] &= ~((uint32_t)CELL_BITS << column);
  }
  return bits.vector;
}

// Returns the points that are left with no light. `is_touched` tells whether the rows are in use.
static lanes hide_samples(const walk *w, const leaf *l, lanes triangles, const cones *cones,
                          lanes points, const disc *d, row_bits *rows, bool *is_touched) {
  bool is_cut_out = l->place.instance->mesh->cutout, has_changed = false;
  lanes dark = 0;
  FOR_EACH_LANE (triangle, triangles) {
    cover c;
    if (!cover_cones(w, l, triangle, cones, points & ~dark, is_cut_out, &c)) continue;
    dark |= c.wholly;
    if (!c.partly) continue;
    if (!*is_touched) memset(rows, 0, (size_t)d->rows * sizeof *rows);
    *is_touched = has_changed = true;
    FOR_EACH_ROW (i, d, &c) {
      floats covered = cover_row(d, &c.polygon, i);
      if (is_cut_out) covered = cut_holes(l, triangle, &c, d, i, covered, &rows[i]);
      rows[i].vector = either_bits(rows[i].vector, covered);
    }
  }
  return has_changed ? dark | full_discs(d, rows) : dark;
}

static const cones *cones_of(penumbra *p, lanes block) {
  const receiver *r = &p->occlusion->receivers[block];
  if (!(p->opened >> block & 1))
    open_cones(&p->bounds.emitter, *r->position, *r->slack, &p->cones[block]);
  p->opened |= 1U << block;
  return &p->cones[block];
}

static void hide_from_beam(penumbra *p, const leaf *l, lanes triangles, lanes beam,
                           floats furthest) {
  walk *w = &p->occlusion->walk;
  lanes block = w->beams.block[beam];
  triangles = triangles_in_beam(&p->bounds, w, l, triangles, beam);
  if (!triangles) return;
  bool is_touched = p->touched >> block & 1;
  w->beams.pixels[beam] &=
      (uint16_t)~hide_samples(w, l, triangles, cones_of(p, block), w->beams.pixels[beam], &p->disc,
                              p->hidden[block], &is_touched);
  p->touched |= (lanes)is_touched << block;
  if (is_touched) p->near_ends[block] = fmaxf(p->near_ends[block], highest(triangles, furthest));
  if (!w->beams.pixels[beam]) w->beams.live &= ~(1U << beam);
}

// Returns those of the triangles that were far enough.
static lanes hide_from_lattice(penumbra *p, const leaf *l, lanes triangles, floats nearest) {
  walk *w = &p->occlusion->walk;
  triangles &= below(p->bounds.hull.extent.z, nearest);
  if (!triangles || w->beams.count == 1) return 0;
  if (!p->has_lattice)
    lay_lattice(&p->lattice, &p->bounds, p->occlusion->receivers, p->pixels, p->least_steps);
  p->has_lattice = true;
  triangles &= below(splat(p->lattice.from_z), nearest);
  if (!triangles) return 0;
  p->far_start = fminf(p->far_start, lowest(triangles, nearest));
  p->far_lit &= ~hide_samples(w, l, triangles, &p->lattice.cones, p->far_lit, &p->fine_disc,
                              p->far_hidden, &p->has_far);
  if (!p->far_lit) w->beams.live = 0;
  return triangles;
}

static void hide_by_leaf(walk *w, const leaf_place *place, lanes wanted) {
  penumbra *p = w->user;
  leaf spare;
  const leaf *l = find_leaf(w, place, &spare);
  z_spans z = {zeros(), zeros()};
  lanes triangles = triangles_in_hull(&p->bounds, w, l, &z), live = w->beams.live;
  if (p->joined)
    triangles &= below(splat(p->lattice.from_z), z.nearest);
  else if (triangles)
    triangles &= ~hide_from_lattice(p, l, triangles, z.nearest);
  FOR_EACH_LANE (beam, triangles ? wanted & w->beams.live : 0)
    hide_from_beam(p, l, triangles, beam, z.furthest);
  if (w->beams.live != live) p->occlusion->last_occluder = *place;
}

// A surface that runs on from near to far would leak where the two were traced from different
// points. So the blocks that may have met one trace the far part themselves.
static void join_near_to_far(penumbra *p) {
  beams *b = &p->occlusion->walk.beams;
  lanes others = 0;
  FOR_EACH_LANE (block, p->touched)
    p->joined |= (lanes)(p->near_ends[block] >= p->far_start) << block;
  FOR_EACH_LANE (beam, b->live) others |= (~p->joined >> b->block[beam] & 1) << beam;
  b->live &= ~others;
  walk_scene(&p->occlusion->walk);
  b->live |= others;
}

static void finish_lattice(penumbra *p) {
  if (p->far_lit == ALL_LANES && !p->has_far) return;
  floats dark = choose(p->far_lit, zeros(), splat(float_from_bits(FULL_ROW)));
  for (row_bits *row = p->far_hidden; row < p->far_hidden + p->fine_disc.rows; row++)
    row->vector = p->has_far ? either_bits(row->vector, dark) : dark;
  p->has_far = true;
  p->far_shares =
      divide(count_bits(&p->fine_disc, p->far_hidden), splat(count_samples(&p->fine_disc)));
}

// As `occlude`, for the light's whole disc. The walk's beams and hull must be set.
static void occlude_disc(penumbra *p, const light *light) {
  static const float LEAST_STEPS[] = {
      [GN_QUALITY_LOW] = 2, [GN_QUALITY_MEDIUM] = 4, [GN_QUALITY_HIGH] = 8};
  walk *w = &p->occlusion->walk;
  lay_out_disc(&p->disc, count_rows(light));
  lay_out_disc(&p->fine_disc, FINE_ROWS_PER_ROW * p->disc.rows);
  aim_cones(&p->bounds, w, light);
  list_pixels(&w->beams, p->pixels);
  p->least_steps = LEAST_STEPS[light->quality];
  p->opened = p->touched = p->joined = 0;
  p->far_start = HUGE_FLOAT;
  store(p->near_ends, splat(-HUGE_FLOAT));
  p->has_lattice = p->has_far = false;
  p->far_lit = ALL_LANES;
  w->user = p;
  walk_occluders(p->occlusion, hide_by_leaf);
  finish_lattice(p);
  if (p->has_far) join_near_to_far(p);
}

// Hides the samples that are below the points' horizons, which never rise past the disc's centre.
// Returns their share.
static floats hide_below_horizon(penumbra *p, lanes block, vectors normal, lanes known) {
  const axes *a = &cones_of(p, block)->axes;
  floats square = splat(p->bounds.emitter.size * p->bounds.emitter.size);
  vectors line = on_axes(a, mul3(normal, splat(-1)));
  line = (vectors){mul(line.x, square), mul(line.y, square),
                   least(divide(line.z, dot(a->z, a->z)), zeros())};
  known &= below(negate(line.z), length_of_normal(line));
  if (!known) return zeros();
  polygon below_horizon;
  below_horizon.count = 0;
  add_side(&below_horizon, line, known);
  row_bits counts = {zeros()}, *rows = p->hidden[block];
  for (int i = 0; i < p->disc.rows; i++) {
    floats covered = cover_row(&p->disc, &below_horizon, i);
    add_counts(&counts, covered);
    rows[i].vector = p->touched >> block & 1 ? either_bits(rows[i].vector, covered) : covered;
  }
  p->touched |= 1U << block;
  return divide(from_ints(counts.vector), splat(count_samples(&p->disc)));
}

// The share that is hidden from a block by what is near, and from a point of the lattice by what is
// far.
static floats hidden_by_both(const penumbra *p, lanes block, lanes point) {
  if (!(p->touched >> block & 1) || !(p->far_lit >> point & 1))
    return splat_lane(&p->far_shares, point);
  row_bits counts = {zeros()};
  for (int i = 0; i < p->fine_disc.rows; i++)
    add_counts(&counts, either_bits(p->hidden[block][i / FINE_ROWS_PER_ROW].vector,
                                    splat_lane(&p->far_hidden[i].vector, point)));
  return divide(from_ints(counts.vector), splat(count_samples(&p->fine_disc)));
}

static floats hidden_share(const penumbra *p, lanes block, lanes lit) {
  if (!p->has_far || p->joined >> block & 1)
    return divide(count_bits(&p->disc, p->hidden[block]), splat(count_samples(&p->disc)));
  floats weights[2][LATTICE_SIDE], sum = zeros();
  weigh_lattice(&p->lattice, *p->occlusion->receivers[block].position, weights);
  for (lanes i = 0; i < LANES; i++) {
    floats weight = mul(weights[0][i % LATTICE_SIDE], weights[1][i / LATTICE_SIDE]);
    if (positive(weight) & lit) sum = mul_add(weight, hidden_by_both(p, block, i), sum);
  }
  return sum;
}

// For the pixels that occlude_disc has left lit. The share is of the part of the disc that is above
// the horizon, where that is `known`.
static floats visible_share(penumbra *p, lanes block, lanes lit, vectors normal, lanes known) {
  if (!lit || (!(p->touched >> block & 1) && !p->has_far)) return choose(lit, splat(1), zeros());
  floats above = sub(splat(1), hide_below_horizon(p, block, normal, known & lit));
  return choose(lit, saturate(divide(sub(splat(1), hidden_share(p, block, lit)), above)), zeros());
}
