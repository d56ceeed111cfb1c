// What glass lets through to each point.
//
// The triangles of one pane lie side by side, and panes lie behind each other. So a disc's samples
// are sorted by how many panes they have crossed, and each such class keeps the sum of its light.
#pragma once

#include "trace/kernel/penumbra.h"

// The last holds those that have crossed more panes too.
enum { PANE_CLASSES = 4, FOOTPRINT_ROWS = 4 };

typedef struct glazed_block {
  cones cones;
  row_bits beyond[PANE_CLASSES - 1][MOST_ROWS];  // The samples that are in a later class.
  floats counts[PANE_CLASSES];
  vectors light[PANE_CLASSES];
  lanes wholly;  // Those that are behind glass everywhere.
} glazed_block;

typedef struct glass {
  occlusion *occlusion;
  cone_bounds bounds;
  disc disc;
  lanes opened;
  glazed_block blocks[TILE_BLOCKS];
} glass;

INLINE bool scene_has_glass(const traced_scene *scene) {
  return scene->levels[GLASS_GROUP].nodes.count;
}

INLINE vectors tinted(vectors a, vectors b) {
  return (vectors){mul(a.x, b.x), mul(a.y, b.y), mul(a.z, b.z)};
}

// A hard light's edges are anti-aliased by putting the disc on the pixel's footprint instead.
static void fit_to_footprint(const emitter_disc *e, const footprint *f, cones *c) {
  const float RADII_PER_SIDE = 1.73F, LEAST_AREA = 1e-3F;  // The first keeps the variance.
  vectors z = unit(c->axes.z), x = cross(f->along, z), y = cross(z, f->across);
  floats area = dot(f->across, x), per_area = divide(splat(RADII_PER_SIDE), area);
  lanes fits = below(scale(mul(f->pixel, f->pixel), LEAST_AREA), magnitude(area));
  c->axes.x = choose3(fits, mul3(x, per_area), c->axes.x);
  c->axes.y = choose3(fits, mul3(y, magnitude(per_area)), c->axes.y);
  c->w_per_z = choose(fits, splat((float)-e->point.w), c->w_per_z);
  c->first_w = choose(fits, splat(1), c->first_w);
}

static glazed_block *open_block(glass *g, lanes block) {
  glazed_block *b = &g->blocks[block];
  if (g->opened >> block & 1) return b;
  g->opened |= 1U << block;
  const receiver *r = &g->occlusion->receivers[block];
  open_cones(&g->bounds.emitter, *r->position, *r->slack, &b->cones);
  if (r->footprint) fit_to_footprint(&g->bounds.emitter, r->footprint, &b->cones);
  for (int k = 0; k < PANE_CLASSES; k++) {
    if (k) memset(b->beyond[k - 1], 0, (size_t)g->disc.rows * sizeof(row_bits));
    b->counts[k] = splat(k ? 0 : count_samples(&g->disc));
    b->light[k] = all_axes(b->counts[k]);
  }
  b->wholly = 0;
  return b;
}

// What a triangle lets through, summed over samples.
typedef struct passing {
  float light[3][LANES], samples[LANES];
} passing;

static void sample_pane(const caster *caster, const vectors *places, lanes lane, float samples,
                        passing *sum) {
  const mesh *mesh = caster->mesh;
  float alpha = alpha_at(mesh, places, lane);
  float opacity = caster->glazing.opacity *
                  (mesh->alpha_cutoff > 0 ? (float)(alpha >= mesh->alpha_cutoff) : alpha);
  for (int k = 0; k < 3; k++) {
    float tint =
        mesh_has_tints(mesh) ? sample_picture(mesh, FIRST_TINT_PLANE + k, places, lane) : 1;
    sum->light[k][lane] += samples * (1 - opacity * (1 - tint * caster->glazing.tint[k]));
  }
  sum->samples[lane] += samples;
}

// The mean over what it covers.
static vectors passed_by(const caster *caster, const leaf *l, lanes triangle, const cover *c,
                         const disc *d) {
  const glazing *own = &caster->glazing;
  if (!caster->mesh->cutout)
    return mul_add3(splat3(own->tint), splat(own->opacity), all_axes(splat(1 - own->opacity)));
  passing sum = {0};
  FOR_EACH_ROW (row, d, c) {
    row_bits covered = {cover_row(d, &c->polygon, row)};
    for (int column = 0; column < COLUMNS; column += CELL_COLUMNS) {
      vectors places = places_in_cell(l, triangle, c, cell_point(d, row, column));
      FOR_EACH_LANE (i, discs_in_cell(covered.vector, column))
        sample_pane(caster, &places, i, (float)count_lanes(covered.of[i] >> column & CELL_BITS),
                    &sum);
    }
  }
  return mul3((vectors){load(sum.light[0]), load(sum.light[1]), load(sum.light[2])},
              divide(splat(1), most(load(sum.samples), splat(1))));
}

// Moves the covered samples to their next class, with their share of its light.
static void cross_pane(glazed_block *b, const cover *c, const disc *d, vectors passed) {
  row_bits covered_from[PANE_CLASSES + 1] = {0};  // Those in each class or a later one.
  FOR_EACH_ROW (row, d, c) {
    floats covered = cover_row(d, &c->polygon, row);
    for (int k = PANE_CLASSES - 1; k >= 0; k--) {
      floats own = k ? both_bits(covered, b->beyond[k - 1][row].vector) : covered;
      add_counts(&covered_from[k], own);
      if (k < PANE_CLASSES - 1)
        b->beyond[k][row].vector = either_bits(b->beyond[k][row].vector, own);
    }
  }
  for (int k = PANE_CLASSES - 1; k >= 0; k--) {
    int next = k + (k < PANE_CLASSES - 1);
    floats count = sub(from_ints(covered_from[k].vector), from_ints(covered_from[k + 1].vector));
    vectors light = mul3(b->light[k], divide(count, most(b->counts[k], splat(1))));
    b->light[k] = sub3(b->light[k], light);
    b->counts[k] = sub(b->counts[k], count);
    b->light[next] = add3(b->light[next], tinted(light, passed));
    b->counts[next] = add(b->counts[next], count);
  }
}

static void glaze_beam(glass *g, const leaf *l, lanes triangles, lanes beam) {
  const walk *w = &g->occlusion->walk;
  const caster *caster =
      w->scene->levels[GLASS_GROUP].group->members.items[l->place.instance->slot];
  FOR_EACH_LANE (triangle, triangles_in_beam(&g->bounds, w, l, triangles, beam)) {
    glazed_block *b = open_block(g, w->beams.block[beam]);
    cover c;
    if (!cover_cones(w, l, triangle, &b->cones, w->beams.pixels[beam], caster->mesh->cutout, &c))
      continue;
    vectors passed = passed_by(caster, l, triangle, &c, &g->disc);
    if (c.partly) cross_pane(b, &c, &g->disc, passed);
    for (int k = 0; k < PANE_CLASSES && c.wholly; k++)
      b->light[k] = choose3(c.wholly, tinted(b->light[k], passed), b->light[k]);
    b->wholly |= c.wholly;
  }
}

static void glaze_by_leaf(walk *w, const leaf_place *place, lanes wanted) {
  glass *g = w->user;
  leaf spare;
  const leaf *l = find_leaf(w, place, &spare);
  z_spans z;
  lanes triangles = triangles_in_hull(&g->bounds, w, l, &z);
  FOR_EACH_LANE (beam, triangles ? wanted : 0) glaze_beam(g, l, triangles, beam);
}

// For the pixels that the walk has left live. Afterwards `opened` has the blocks that met any.
static void trace_glass(glass *g, const light *light) {
  walk *w = &g->occlusion->walk;
  g->opened = 0;
  if (!scene_has_glass(w->scene)) return;
  lay_out_disc(&g->disc, light_is_soft(light) ? count_rows(light) : FOOTPRINT_ROWS);
  aim_cones(&g->bounds, w, light);
  w->user = g;
  w->visit = glaze_by_leaf;
  walk_group(w, GLASS_GROUP);
}

// The red, green and blue that arrive where opaque casters leave this share of the light. Those are
// taken to hide the samples that cross no glass first, as a window's frame does.
static vectors through_glass(const glass *g, lanes block, floats visible) {
  if (!(g->opened >> block & 1)) return all_axes(visible);
  const glazed_block *b = &g->blocks[block];
  floats all = splat(count_samples(&g->disc)),
         glazed = choose(b->wholly, all, sub(all, b->counts[0]));
  vectors light = choose3(b->wholly, b->light[0], all_axes(zeros()));
  for (int k = 1; k < PANE_CLASSES; k++) light = add3(light, b->light[k]);
  floats share = least(visible, divide(glazed, all));
  return mul_add3(light, divide(share, most(glazed, splat(1))), all_axes(sub(visible, share)));
}

INLINE floats mean_of(vectors color) {
  return divide(add(add(color.x, color.y), color.z), splat(3));
}

// Once for each job, since a workspace may hold anything.
static void attach_cones(occlusion *o, penumbra *p, glass *g) {
  p->occlusion = g->occlusion = o;
  p->disc.rows = p->fine_disc.rows = g->disc.rows = 0;
}
