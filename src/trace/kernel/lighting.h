// One light's mask over a tile.
#pragma once

#include "trace/kernel/emitter.h"
#include "trace/kernel/surface.h"

// Between these cosines the light grazes a surface, and its triangle is looked for. A flat one that
// faces away is then dark, and a facet of a smooth shape is traced from that shape. No facet is
// taken to be more than 30 degrees from its shading normals.
static const float GRAZING_COSINE = 0.03F, LEAST_SMOOTH_COSINE = -0.5F;

// A surface that is no caster may be smooth too, so its light fades out down to this cosine, and
// the host's own N.L draws the terminator.
static const float DARK_COSINE = -0.3F;

// Past this, depth cannot tell how a thin thing is turned, and the casters alone decide its shadow.
static const float MOST_DOUBT = 0.5F;

typedef struct lit_block {
  floats weight;  // What is left of the light by how the surface faces it.
  lanes reached, grazed, traced;
} lit_block;

typedef struct lighting {
  tile *tile;
  const light *light;
  vec4 point;
  occlusion *occlusion;
  sight *sight;
  lit_block blocks[TILE_BLOCKS];
} lighting;

INLINE vectors ways_to(vec4 point, vectors from) {
  return mul_add3(from, splat((float)-point.w), splat_vec3(vec4_xyz(point)));
}

INLINE vectors rough_unit(vectors a) { return mul3(a, rough_per_length(a)); }

// Returns whether any block has facets to look for.
static bool face_light(lighting *l) {
  lanes unsought = 0;
  FOR_EACH_LANE (block, l->tile->seen_blocks) {
    const surface *s = &l->tile->blocks[block];
    lit_block *b = &l->blocks[block];
    vectors way = ways_to(l->point, s->position);
    floats cosine = mul(dot(s->normal, way), rough_per_length(way)), best = add(cosine, s->doubt);
    b->reached = s->seen & within_reach(&l->light->emitter, way);
    b->weight = saturate(mul_add(best, splat(-1.5F / DARK_COSINE), splat(1.5F)));
    b->grazed = b->reached & below(sub(cosine, s->doubt), splat(GRAZING_COSINE)) &
                below(splat(LEAST_SMOOTH_COSINE), best) & below(s->doubt, splat(MOST_DOUBT));
    unsought |= b->grazed & ~s->sought;
  }
  return unsought;
}

static void find_facets(const lighting *l) {
  tile *t = l->tile;
  FOR_EACH_LANE (block, t->seen_blocks) {
    surface *s = &t->blocks[block];
    window *win = &l->sight->windows[block];
    lanes pixels = l->blocks[block].grazed & ~s->sought;
    win->met = 0;
    if (!pixels) continue;
    int x = t->area.x0 + block_x((int)block), y = t->area.y0 + block_y((int)block);
    floats nearness = load_block(nearness_at(t->job, x, y), t->job->nearness_stride);
    win->far = far_points(t->lens, x, y);
    floats margin = mul(mul_add(s->pixel, splat(WINDOW_MARGIN), s->slack),
                        rough_per_length(unproject(t->lens, win->far, nearness).nearer));
    win->low = sub(nearness, margin);
    win->high = add(nearness, margin);
    win->facet = &s->facet;
    if (!s->sought) s->facet = (facet){s->normal, s->normal, s->position, zeros()};
    s->sought |= pixels;
    add_window(l->sight, (int)block, pixels);
  }
  look(l->sight, t->distance);
  FOR_EACH_LANE (block, t->seen_blocks) t->blocks[block].found |= l->sight->windows[block].met;
}

// Settles which pixels are traced, and from where.
static void place_receivers(lighting *l) {
  bool has_footprints = light_is_crisp(l->light) && l->light->filter != GN_FILTER_HARD;
  FOR_EACH_LANE (block, l->tile->seen_blocks) {
    const surface *s = &l->tile->blocks[block];
    lit_block *b = &l->blocks[block];
    receiver *r = &l->occlusion->receivers[block];
    r->position = s->position;
    r->slack = s->slack;
    r->footprint = has_footprints ? &s->footprint : NULL;
    lanes found = b->grazed & s->found;
    if (found) {
      vectors way = rough_unit(ways_to(l->point, s->position));
      floats cosine = dot(s->facet.normal, way);
      lanes faces = positive(cosine) |
                    positive(dot_add(s->facet.smooth_normal, way, scale(s->facet.bend, 0.5F)));
      b->weight = choose(found, choose(faces, splat(1), zeros()), b->weight);
      r->position = choose3(found & below(cosine, splat(GRAZING_COSINE)), s->facet.smooth_position,
                            r->position);
    }
    b->traced = b->reached & positive(b->weight);
  }
}

// Leaves in `pixels` those that see any of the point.
static void trace_to(const lighting *l, vec4 point, lanes pixels[TILE_BLOCKS]) {
  beams *beams = &l->occlusion->walk.beams;
  set_apex(&l->occlusion->walk, point);
  clear_beams(beams);
  FOR_EACH_LANE (block, l->tile->seen_blocks) {
    if (pixels[block])
      add_receiver(l->occlusion, (int)block, pixels[block], l->tile->blocks[block].pixel);
    pixels[block] = 0;
  }
  occlude(l->occlusion);
  FOR_EACH_LANE (beam, beams->live) pixels[beams->block[beam]] |= beams->pixels[beam];
}

static void trace_crisp(const lighting *l, floats visible[TILE_BLOCKS]) {
  lanes pixels[TILE_BLOCKS];
  FOR_EACH_LANE (block, l->tile->seen_blocks) pixels[block] = l->blocks[block].traced;
  trace_to(l, l->point, pixels);
  FOR_EACH_LANE (block, l->tile->seen_blocks)
    visible[block] =
        pixels[block] ? lit_share(&l->occlusion->receivers[block], pixels[block]) : zeros();
}

// The share is of the part of the disc that is above the surface's horizon, where that is known.
static void trace_soft(const lighting *l, floats visible[TILE_BLOCKS]) {
  const tile *t = l->tile;
  vec3 middle = vec3_lerp(vec3_from_floats(t->low), vec3_from_floats(t->high), 0.5);
  floats tried[TILE_BLOCKS];
  FOR_EACH_LANE (block, t->seen_blocks) tried[block] = visible[block] = zeros();
  for (int sample = 0; sample < count_disc_samples(l->light); sample++) {
    vec4 point = disc_point(l->light, l->point, middle, sample);
    lanes pixels[TILE_BLOCKS];
    FOR_EACH_LANE (block, t->seen_blocks) {
      const surface *s = &t->blocks[block];
      lanes above = positive(dot_add(s->normal, rough_unit(ways_to(point, s->position)), s->doubt));
      pixels[block] = l->blocks[block].traced & (above | l->blocks[block].grazed);
      tried[block] = choose(pixels[block], add(tried[block], splat(1)), tried[block]);
    }
    l->occlusion->last_occluder.is_one_sided = false;  // This point may be inside it.
    trace_to(l, point, pixels);
    FOR_EACH_LANE (block, t->seen_blocks)
      visible[block] = choose(pixels[block], add(visible[block], splat(1)), visible[block]);
  }
  FOR_EACH_LANE (block, t->seen_blocks)
    visible[block] = divide(visible[block], most(tried[block], splat(1)));
}

// Fills the blocks that are not all sky, and returns how many pixels were traced.
static uint32_t light_tile(lighting *l, floats mask[TILE_BLOCKS]) {
  if (face_light(l)) find_facets(l);
  place_receivers(l);
  (light_is_soft(l->light) ? trace_soft : trace_crisp)(l, mask);
  uint32_t traced = 0;
  FOR_EACH_LANE (block, l->tile->seen_blocks) {
    const lit_block *b = &l->blocks[block];
    floats value = mul(mask[block], b->weight);
    if (l->light->filter == GN_FILTER_HARD)
      value = choose(below(value, splat(0.5F)), zeros(), splat(1));
    value = mul_add(scale(b->weight, (float)l->light->transparency), sub(splat(1), value), value);
    mask[block] = choose(b->traced, value, choose(l->tile->blocks[block].seen, zeros(), splat(1)));
    traced += count_lanes(b->traced);
  }
  return traced;
}
