// One light's mask over a tile.
#pragma once

#include "trace/kernel/glass.h"
#include "trace/kernel/surface.h"

// Between these cosines the light grazes a surface, and its triangle is looked for. A flat one that
// faces away is then dark, and a facet of a smooth shape is traced from that shape. No facet is
// taken to be more than 30 degrees from its shading normals.
static const float GRAZING_COSINE = 0.03F, LEAST_SMOOTH_COSINE = -0.5F;

// Below this cosine a flat triangle's own shadow is wide enough to hold all of its pixels, so only
// those that bend enough to face the light are looked for.
static const float SELF_SHADING_COSINE = -0.1F;

// A facet's smooth surface faces the light only if the facet is turned away by less than so many of
// its bends.
static const float MOST_BENDS = 2;

// A surface that is no caster may be smooth too, so its light fades out down to this cosine, and
// the host's own N.L draws the terminator.
static const float DARK_COSINE = -0.3F;

// Past this, depth cannot tell how a thin thing is turned, and the casters alone decide its shadow.
static const float MOST_DOUBT = 1;

typedef struct lit_block {
  floats facing;  // The most that the cosine may be.
  vectors lifted;
  lanes reached, grazed, traced;
  lanes faded;  // Those that lose some light by how they face it.
} lit_block;

typedef struct lighting {
  tile *tile;
  const light *light;
  const reach *reach;
  vec4 point;
  occlusion *occlusion;
  penumbra *penumbra;
  glass *glass;
  sight *sight;
  lit_block blocks[TILE_BLOCKS];
  beams beams;  // Round the pixels that are traced.
  hull hull;
} lighting;

INLINE vectors rough_unit(vectors a) { return mul3(a, rough_per_length(a)); }

// Returns the blocks that have facets to look for.
static lanes face_light(lighting *l) {
  lanes unsought = 0;
  FOR_EACH_LANE (block, l->tile->seen_blocks) {
    const surface *s = &l->tile->blocks[block];
    lit_block *b = &l->blocks[block];
    vectors way = ways_to(l->point, s->position);
    floats cosine = mul(dot(s->normal, way), rough_per_length(way));
    b->facing = add(cosine, s->doubt);
    b->reached = b->traced = s->seen & within_reach(l->reach, way);
    b->faded = 0;
    b->grazed = b->reached & below(sub(cosine, s->doubt), splat(GRAZING_COSINE));
    if (!b->grazed) continue;
    b->traced &= below(splat(DARK_COSINE), b->facing);
    b->faded = below(b->facing, splat(DARK_COSINE / 3));
    b->grazed &= below(splat(LEAST_SMOOTH_COSINE), b->facing) & below(s->doubt, splat(MOST_DOUBT));
    unsought |= (lanes)((b->grazed & ~s->found) != 0) << block;
  }
  return unsought;
}

INLINE floats weight_of(const lit_block *b) {
  return choose(b->faded, saturate(mul_add(b->facing, splat(-1.5F / DARK_COSINE), splat(1.5F))),
                splat(1));
}

static void add_facet_window(const lighting *l, int block, lanes pixels) {
  tile *t = l->tile;
  surface *s = &t->blocks[block];
  window *win = &l->sight->windows[block];
  int x = t->area.x0 + block_x(block), y = t->area.y0 + block_y(block);
  floats reversed_z = load_block(reversed_z_at(t->job, x, y), t->job->reversed_z_stride);
  win->far = far_points(t->lens, x, y);
  floats margin = mul(mul_add(s->pixel, splat(WINDOW_MARGIN), s->slack),
                      rough_per_length(unproject(t->lens, win->far, reversed_z).nearer));
  win->low = sub(reversed_z, margin);
  win->high = add(reversed_z, margin);
  win->facet = &s->facet;
  add_window(l->sight, block, pixels);
}

static void find_facets(const lighting *l, lanes blocks) {
  tile *t = l->tile;
  floats facing = splat(-1);
  FOR_EACH_LANE (block, blocks)
    facing = choose(l->blocks[block].grazed, most(facing, l->blocks[block].facing), facing);
  float best = highest(ALL_LANES, facing);
  l->sight->walk.least_bend = best < SELF_SHADING_COSINE ? -best / MOST_BENDS : 0;
  if (!scene_has_any(&l->sight->walk)) return;
  FOR_EACH_LANE (block, blocks)
    add_facet_window(l, (int)block, l->blocks[block].grazed & ~t->blocks[block].found);
  look(l->sight, t->distance);
  FOR_EACH_LANE (block, blocks) t->blocks[block].found |= l->sight->windows[block].met;
}

// Pixels whose facets are known are traced only if those face the light. Returns those that start
// from the smooth surface.
static lanes face_facets(const lighting *l, const surface *s, lit_block *b) {
  lanes found = b->grazed & s->found;
  vectors way = rough_unit(ways_to(l->point, s->position));
  floats cosine = dot(s->facet.normal, way);
  lanes faces = positive(cosine) |
                (positive(mul_add(s->facet.bend, splat(MOST_BENDS), cosine)) &
                 positive(dot_add(s->facet.smooth_normal, way, scale(s->facet.bend, 0.5F))));
  b->traced = (b->traced & ~found) | (found & faces);
  b->faded &= ~(found & faces);
  return found & faces & below(cosine, splat(GRAZING_COSINE)) & positive(s->facet.bend);
}

static void lift_receiver(lighting *l, lanes block, lanes pixels) {
  const surface *s = &l->tile->blocks[block];
  lit_block *b = &l->blocks[block];
  b->lifted = choose3(pixels, s->facet.smooth_position, s->position);
  l->occlusion->receivers[block].position = &b->lifted;
  vectors extent = extent_of(l->tile, s);
  cloud cloud = {sub3(b->lifted, extent), add3(b->lifted, extent)};
  FOR_EACH_LANE (beam, l->beams.live)
    if (l->beams.block[beam] == block) fit_beam(&l->beams, (int)beam, &cloud);
}

// Returns the beams that have any of the pixels left.
INLINE lanes keep_pixels(beams *b, const lanes pixels[TILE_BLOCKS]) {
  lanes kept = 0;
  FOR_EACH_LANE (beam, b->live) {
    b->pixels[beam] &= (uint16_t)pixels[b->block[beam]];
    kept |= (lanes)(b->pixels[beam] != 0) << beam;
  }
  return kept;
}

// Settles which pixels are traced, and from where.
static void place_receivers(lighting *l) {
  const tile *t = l->tile;
  bool has_footprints = light_has_hard_edges(l->light) && l->light->filter != GN_FILTER_HARD;
  lanes traced[TILE_BLOCKS], any_lifted = 0;
  l->beams = t->beams;
  FOR_EACH_LANE (block, t->seen_blocks) {
    const surface *s = &t->blocks[block];
    lit_block *b = &l->blocks[block];
    receiver *r = &l->occlusion->receivers[block];
    r->position = &s->position;
    r->slack = &s->slack;
    r->footprint = has_footprints ? &s->footprint : NULL;
    r->partly_hidden = 0;
    lanes lifted = b->grazed & s->found ? face_facets(l, s, b) : 0;
    if (lifted) lift_receiver(l, block, lifted);
    any_lifted |= lifted;
    traced[block] = b->traced;
  }
  l->beams.live = keep_pixels(&l->beams, traced);
  bool is_changed = any_lifted || l->beams.live != t->beams.live;
  l->hull = is_changed && l->beams.live ? hull_of(&l->beams, l->beams.live) : t->hull;
}

// One block of a mask: a bit for each pixel if `is_binary`, and otherwise a colour.
typedef struct mask_block {
  vectors color;
  lanes ones;
  bool is_binary;
} mask_block;

INLINE floats mask_values(const lighting *l, lanes block, floats arriving) {
  const lit_block *b = &l->blocks[block];
  floats kept = scale(weight_of(b), (float)l->light->transparency);
  return choose(b->reached, mul_add(kept, sub(splat(1), arriving), arriving),
                choose(l->tile->blocks[block].seen, zeros(), splat(1)));
}

static void finish_block(const lighting *l, lanes block, floats visible, mask_block *out) {
  visible = mul(visible, weight_of(&l->blocks[block]));
  if (l->light->filter == GN_FILTER_HARD)
    visible = choose(below(visible, splat(0.5F)), zeros(), splat(1));
  if (l->glass->opened >> block & 1) {
    vectors color = through_glass(l->glass, block, visible);
    out->color = (vectors){mask_values(l, block, color.x), mask_values(l, block, color.y),
                           mask_values(l, block, color.z)};
  } else {
    out->color = all_axes(mask_values(l, block, visible));
  }
  out->is_binary = false;
}

static void light_block(const lighting *l, lanes block, lanes lit, mask_block *out) {
  const surface *s = &l->tile->blocks[block];
  const receiver *r = &l->occlusion->receivers[block];
  const penumbra *p = l->penumbra;
  bool is_soft = light_is_soft(l->light) && (p->has_far || p->touched >> block & 1);
  lanes mixed = is_soft || l->glass->opened >> block & 1
                    ? ALL_LANES
                    : r->partly_hidden | l->blocks[block].faded;
  out->ones = lit | ~s->seen;
  out->is_binary = true;
  if (!(lit & mixed) && l->light->transparency == 0) return;
  finish_block(l, block,
               is_soft ? visible_share(l->penumbra, block, lit, s->normal,
                                       below(s->doubt, splat(MOST_DOUBT)))
                       : lit_share(r, lit),
               out);
}

// Fills the blocks that are not all sky, and returns how many pixels were traced.
static uint32_t light_tile(lighting *l, mask_block mask[TILE_BLOCKS]) {
  lanes unsought = face_light(l), lit[TILE_BLOCKS];
  if (unsought) find_facets(l, unsought);
  place_receivers(l);
  walk *w = &l->occlusion->walk;
  w->beams = l->beams;
  w->hull = l->hull;
  set_apex(w, l->point, 0);
  if (light_is_soft(l->light))
    occlude_disc(l->penumbra, l->light);
  else
    occlude(l->occlusion);
  list_pixels(&w->beams, lit);
  trace_glass(l->glass, l->light);
  uint32_t traced = 0;
  FOR_EACH_LANE (block, l->tile->seen_blocks) {
    light_block(l, block, lit[block], &mask[block]);
    traced += count_lanes(l->blocks[block].traced);
  }
  return traced;
}
