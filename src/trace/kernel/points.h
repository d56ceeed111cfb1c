// Point queries. A run of points is traced as one packet, which pays if they are neighbours. A
// packet that meets too much, or is too wide for floats, is traced again in parts, down to single
// points. Each has its own origin, so points can lie anywhere in a large world.
#pragma once

#include <limits.h>

#include "trace/kernel/glass.h"

_Static_assert(POINTS_PER_STEP == TILE_BLOCKS * LANES, "A step is one packet");

// A packet's rounding is about a millionth of its width, and so a thousandth of a triangle that is
// this many times smaller.
static const float MOST_TRIANGLES_ACROSS = 1024;

// A block that is traced by itself meets about four leaves, which a packet of blocks must better.
enum { MOST_LEAVES_PER_PACKET = 4 * TILE_BLOCKS };

typedef struct point_block {
  vectors position, normal;
  floats slack;
  lanes facing;  // Those that face the light, within its reach.
} point_block;

typedef struct point_work {
  occlusion occlusion;
  penumbra penumbra;
  glass glass;
  const point_job *job;
  reach reach;
  double clear_distance;  // From a lamp, past every caster. Infinite for a sun.

  point_block blocks[TILE_BLOCKS];
  int leaves_left;       // The packet is given up below 0,
  float least_triangle;  // or at a caster with none so long.
} point_work;

_Static_assert(sizeof(point_work) <= WORKSPACE_BYTES, "A worker has room");

static double find_clear_distance(const point_job *job) {
  vec4 lamp = emitter_point(&job->light->emitter, (vec3){0, 0, 0});
  double distance = lamp.w > 0 ? 0 : INFINITY;
  for (const top_level *top = job->scene.levels; top < job->scene.levels + MESH_GROUP_COUNT;
       top++) {
    if (!top->nodes.count) continue;
    box bounds = gn_group_bound(top->group, vec4_xyz(lamp));
    distance =
        greater(distance, vec3_length(box_center(bounds)) + vec3_length(box_size(bounds)) / 2);
  }
  return distance;
}

INLINE vectors load_rows(float rows[3][LANES]) {
  return (vectors){load(rows[0]), load(rows[1]), load(rows[2])};
}

INLINE void set_column(float rows[3][LANES], size_t lane, vec3 v) {
  rows[0][lane] = (float)v.x, rows[1][lane] = (float)v.y, rows[2][lane] = (float)v.z;
}

// A normal has any length, and floats must hold its square.
INLINE vec3 fit_for_floats(vec3 normal) {
  double square = vec3_dot(normal, normal);
  return square > TINY_FLOAT && square < HUGE_FLOAT ? normal : vec3_unit(normal);
}

// Up to LANES points, about the walk's origin.
static void load_points(const point_work *work, size_t first, size_t count, point_block *out) {
  const point_job *job = work->job;
  vec3 origin = work->occlusion.walk.origin;
  float positions[3][LANES] = {0}, normals[3][LANES] = {0};
  for (size_t i = 0; i < count; i++)
    set_column(positions, i, vec3_sub(point_position(job, first + i), origin));
  for (size_t i = 0; i < count && job->normals.bytes; i++)
    set_column(normals, i, fit_for_floats(vector_at(&job->normals, first + i)));
  out->position = load_rows(positions);
  out->normal = load_rows(normals);
  double slack = 2 * (job->positions.has_doubles ? DBL_EPSILON : FLT_EPSILON) * vec3_length(origin);
  out->slack = mul_add(largest_axis(out->position), splat(ROUNDING),
                       splat((float)lesser(slack, HUGE_FLOAT)));
  vectors way = ways_to(emitter_point(&job->light->emitter, origin), out->position);
  out->facing =
      ((1U << count) - 1) & within_reach(&work->reach, way) & ~negative(dot(out->normal, way));
}

// Floats are finest at the origin, so it is put among the casters: at the first point, or at a lamp
// if the points lie past them all. False if only some of them do.
static bool load_packet(point_work *work, size_t first, size_t count) {
  walk *w = &work->occlusion.walk;
  vec3 lamp = vec4_xyz(emitter_point(&work->job->light->emitter, (vec3){0, 0, 0}));
  vec3 start = point_position(work->job, first);
  bool is_clear = count > 1 && vec3_length(vec3_sub(start, lamp)) > work->clear_distance;
  w->origin = is_clear ? lamp : start;
  w->query_size = vec3_length(w->origin);
  w->is_in_order = is_clear;  // What is nearest to the lamp hides most.
  floats farthest = zeros();
  for (size_t done = 0; done < count; done += LANES) {
    point_block *b = &work->blocks[done / LANES];
    load_points(work, first + done, count - done < LANES ? count - done : LANES, b);
    farthest = most(farthest, largest_axis(b->position));
    if (is_clear &&
        b->facing & below(root(dot(b->position, b->position)), splat((float)work->clear_distance)))
      return false;
  }
  w->distance = highest(ALL_LANES, farthest);
  work->least_triangle = is_clear ? 0 : w->distance / MOST_TRIANGLES_ACROSS;
  return w->distance < sqrtf(HUGE_FLOAT);
}

// Each point of the one block is a beam.
static void beam_points(const point_block *block, beams *b) {
  for (int axis = 0; axis < 3; axis++) {
    store(b->center[axis], *axis_of(&block->position, axis));
    store(b->extent[axis], block->slack);
  }
  for (int i = 0; i < LANES; i++) b->pixels[i] = (uint16_t)(1U << i), b->block[i] = 0;
  b->live = block->facing;
}

static void beam_blocks(const point_block *blocks, uint32_t count, beams *b) {
  b->live = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (!blocks[i].facing) continue;
    vectors extent = all_axes(blocks[i].slack);
    b->pixels[i] = (uint16_t)blocks[i].facing;
    b->block[i] = (uint8_t)i;
    b->live |= 1U << i;
    fit_beam(b, (int)i,
             &(cloud){sub3(blocks[i].position, extent), add3(blocks[i].position, extent)});
  }
}

static void count_leaf(walk *w, const leaf_place *place, lanes wanted) {
  point_work *work = (point_work *)w;
  const instance *instance = place->instance;
  (void)wanted;
  work->leaves_left--;
  if (instance->stretch * wide_longest(instance->mesh->bvh.nodes.items) < work->least_triangle)
    work->leaves_left = -1;
  if (work->leaves_left < 0) w->beams.live = 0;
}

// Any spread is for the walk alone.
static void count_and_occlude(walk *w, const leaf_place *place, lanes wanted) {
  count_leaf(w, place, wanted);
  float spread = w->spread;
  w->spread = 0;
  if (w->beams.live) occlude_by_leaf(w, place, wanted);
  w->spread = spread;
}

// With the viewer at the light, no triangle within a point's slack hides it. Glass is only counted
// here, since its walk cannot be given up. False if the packet is.
static bool occlude_packet(point_work *work, size_t count) {
  const light *light = work->job->light;
  occlusion *o = &work->occlusion;
  walk *w = &o->walk;
  if (count > LANES)
    beam_blocks(work->blocks, count_chunks(count, LANES), &w->beams);
  else
    beam_points(work->blocks, &w->beams);
  if (!w->beams.live) return true;
  w->hull = hull_of(&w->beams, w->beams.live);
  set_apex(w, emitter_point(&light->emitter, w->origin), 0);
  memcpy(w->viewer, w->apex, sizeof w->viewer);
  o->last_occluder.is_one_sided = false;  // These points may be inside it.
  work->leaves_left = count > LANES ? MOST_LEAVES_PER_PACKET : INT_MAX;
  if (light_is_soft(light)) return occlude_disc(&work->penumbra, light), true;
  // Slabs round by the beams' length, which near the lamp is more than their width.
  if (w->is_in_order) w->spread = ROUNDING * w->distance;
  walk_occluders(o, count_and_occlude);
  w->spread = 0;
  w->visit = count_leaf;
  if (count > 1) walk_group(w, GLASS_GROUP);
  return count == 1 || work->leaves_left >= 0;
}

static vectors find_colors(point_work *work, lanes block, lanes lit) {
  const light *light = work->job->light;
  const point_block *b = &work->blocks[block];
  floats visible = choose(lit, splat(1), zeros());
  if (lit && light_is_soft(light))
    visible = visible_share(&work->penumbra, block, lit, unit(b->normal),
                            positive(largest_axis(b->normal)));
  vectors color = lit ? through_glass(&work->glass, block, visible) : all_axes(visible);
  floats kept = choose(b->facing, splat((float)light->transparency), zeros());
  return mul_add3(sub3(all_axes(splat(1)), color), kept, color);
}

static void store_colors(const point_job *job, size_t first, size_t count, vectors color) {
  floats mean = mean_of(color);
  if (!job->is_colored) memcpy(job->visibility + first, &mean, count * sizeof(float));
  for (size_t i = 0; job->is_colored && i < 3 * count; i++)
    job->visibility[3 * first + i] = lane_of(axis_of(&color, (int)(i % 3)), (lanes)(i / 3));
}

static bool query_packet(point_work *work, size_t first, size_t count) {
  if (!load_packet(work, first, count) || !occlude_packet(work, count)) return false;
  const beams *beams = &work->occlusion.walk.beams;
  lanes lit[TILE_BLOCKS];
  list_pixels(beams, lit);
  if (beams->live) trace_glass(&work->glass, work->job->light);
  for (size_t done = 0; done < count; done += LANES)
    store_colors(work->job, first + done, count - done < LANES ? count - done : LANES,
                 find_colors(work, (lanes)(done / LANES), lit[done / LANES]));
  return true;
}

// In packets of this size.
static void query_run(point_work *work, size_t first, size_t end, size_t size) {
  for (; first < end; first += size) {
    size_t count = end - first < size ? end - first : size;
    if (!query_packet(work, first, count))
      query_run(work, first, first + count, count > LANES ? LANES : 1);
  }
}

// A soft light's packets take their shortcuts from a tile's pixels, so its points go alone.
static void query_points(void *data, uint32_t worker) {
  point_job *job = data;
  point_work *work = workspace_of(&job->scene, worker);
  work->job = job;
  work->reach = reach_of(&job->light->emitter);
  work->clear_distance = find_clear_distance(job);
  occlusion *o = &work->occlusion;
  o->walk =
      (walk){.beams.count = TILE_BLOCKS, .scene = &job->scene, .light_bit = job->light->group_bit};
  for (int i = 0; i < TILE_BLOCKS; i++)
    o->receivers[i] = (receiver){&work->blocks[i].position, &work->blocks[i].slack};
  attach_cones(o, &work->penumbra, &work->glass);
  uint32_t steps = count_chunks(job->count, POINTS_PER_STEP);
  for (uint32_t step; (step = gn_atomic_add(&job->next_step, 1)) < steps;) {
    o->last_occluder = (leaf_place){0};
    query_run(work, (size_t)step * POINTS_PER_STEP, chunk_end(job->count, POINTS_PER_STEP, step),
              light_is_soft(job->light) ? 1 : POINTS_PER_STEP);
  }
}
