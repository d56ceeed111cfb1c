#include "geometry/receiver_fit.h"

// Texels come in few sizes, and a size is kept while it fits and is within this factor of the
// ideal, so that it seldom changes.
enum { STEPS_PER_OCTAVE = 32 };
static const double TEXEL_HYSTERESIS = 1.3;

// Once a camera has outgrown a plan, the next has this share to spare on each side, to last longer.
// Depth has steps to spare, and so gets more.
static const double SPARE = 0.05, DEPTH_SPARE = 0.25;

// A plan that still holds the receivers is kept until it errs this much more than a new one would.
static const double PLAN_HYSTERESIS = 1.1;

static double choose_texel(double wanted, double finest, double remembered) {
  double ideal = greater(wanted, finest);
  if (remembered >= greater(finest, ideal / TEXEL_HYSTERESIS) &&
      remembered <= ideal * TEXEL_HYSTERESIS)
    return remembered;
  return exp2(ceil(log2(ideal) * STEPS_PER_OCTAVE) / STEPS_PER_OCTAVE);
}

static const struct remembered_cascade *remembered_for(const fit_memory *memory, const group *g) {
  const struct remembered_cascade *was =
      gn_find_remembered(memory, g->run.face, g->run.first_level);
  return was ? was : gn_find_remembered(memory, g->run.face, g->run.last_level);
}

// The least error for a number of texels gives a cascade demand / (scale * claim) of them each way.
static void size_cascade(cascade *c, demand demand, double scale, rect room,
                         const struct remembered_cascade *was) {
  vec3 size = box_size(c->window);
  double per_demand = scale * demand_claim(demand);
  bool same = was && was->cascade.turn == c->turn;
  c->texel[0] =
      choose_texel(size.x * per_demand / demand.u, size.x / (rect_width(room) - MARGIN_TEXELS),
                   same ? was->cascade.texel[0] : 0);
  c->texel[1] =
      choose_texel(size.y * per_demand / demand.v, size.y / (rect_height(room) - MARGIN_TEXELS),
                   same ? was->cascade.texel[1] : 0);
}

static void add_spare(box *window, bool is_sun) {
  vec3 size = box_size(*window);
  *window = box_widened(*window,
                        (vec3){SPARE * size.x, SPARE * size.y, is_sun ? DEPTH_SPARE * size.z : 0});
  if (is_sun) return;
  window->low.z *= 1 + DEPTH_SPARE;
  window->high.z /= 1 + DEPTH_SPARE;
}

// Returns the demand of the widened cascade.
static demand widen(const fit_request *request, const group *g, bool has_spare, cascade *c) {
  vec3 before = box_size(c->window);
  if (has_spare) add_spare(&c->window, request->space->emitter.is_sun);
  gn_cascade_soften(c, request->space, &request->softness,
                    request->screen_height * g->area / g->weight);
  vec3 after = box_size(c->window);
  demand plain = gn_group_demand(g, c->turn);
  return (demand){plain.u * after.x / before.x, plain.v * after.y / before.y};
}

static void plan_cascades(const fit_request *request, const grouping *all, const fit_memory *memory,
                          bool has_spare, cascade_plan *out) {
  demand demands[MAX_CASCADES];
  rect rooms[MAX_CASCADES];
  double claims = 0, area = 0;
  out->count = all->count;
  for (int i = 0; i < all->count; i++) {
    const group *g = &all->groups[i];
    const struct remembered_cascade *was = remembered_for(memory, g);
    int turn = gn_group_best_turn(g, was ? was->cascade.turn : -1);
    out->cascades[i] =
        (cascade){.face = g->run.face, .turn = turn, .window = gn_outline_box(&g->outline, turn)};
    demands[i] = widen(request, g, has_spare, &out->cascades[i]);
    claims += demand_claim(demands[i]);
    area += g->area;
  }
  gn_share_square(demands, all->count, request->region, MARGIN_TEXELS, rooms);
  for (int i = 0; i < all->count; i++) {
    size_cascade(&out->cascades[i], demands[i], request->texel_pixels * area / claims, rooms[i],
                 remembered_for(memory, &all->groups[i]));
    gn_cascade_place(&out->cascades[i], request->space, rooms[i]);
  }
}

// How far the cascade misplaces the group's edges, summed over its pixels.
static double error_of(const cascade *c, const group *g) {
  vec3 size = box_size(gn_outline_box(&g->outline, c->turn));
  demand demand = gn_group_demand(g, c->turn);
  return c->texel[0] * demand.u / size.x + c->texel[1] * demand.v / size.y;
}

static bool holds(const fit_request *request, const cascade *old, const group *g) {
  cascade least = {
      .face = g->run.face, .turn = old->turn, .window = gn_outline_box(&g->outline, old->turn)};
  widen(request, g, false, &least);
  vec3 more_reach = {old->reach - least.reach, old->reach - least.reach, 0};
  return old->face == least.face && least.reach <= TEXEL_HYSTERESIS * old->reach &&
         box_holds_box(old->window, box_widened(least.window, more_reach));
}

static bool holds_all(const fit_request *request, const grouping *all, const fit_memory *memory) {
  bool held = memory->count == all->count && rects_equal(memory->region, request->region) &&
              memory->light_size == request->softness.size;
  for (int i = 0; held && i < all->count; i++)
    held = holds(request, &memory->cascades[i].cascade, &all->groups[i]);
  return held;
}

static double error_of_all(const grouping *all, const cascade_plan *plan) {
  double sum = 0;
  for (int i = 0; i < all->count; i++) sum += error_of(&plan->cascades[i], &all->groups[i]);
  return sum;
}

static void reuse_plan(const fit_request *request, const fit_memory *memory, cascade_plan *plan) {
  for (int i = 0; i < plan->count; i++) {
    cascade *c = &plan->cascades[i];
    *c = memory->cascades[i].cascade;
    gn_cascade_follow(c, request->space);
  }
}

// Takes the first that is good enough: the old plan, a new one with the old texels, or the best.
static void revise_plan(const fit_request *request, const grouping *all, const fit_memory *memory,
                        cascade_plan *out) {
  static const fit_memory NO_MEMORY;
  plan_cascades(request, all, &NO_MEMORY, true, out);
  double most_error = PLAN_HYSTERESIS * error_of_all(all, out);
  if (holds_all(request, all, memory)) {
    reuse_plan(request, memory, out);
    if (error_of_all(all, out) <= most_error) return;
  }
  plan_cascades(request, all, memory, true, out);
  if (error_of_all(all, out) > most_error) plan_cascades(request, all, &NO_MEMORY, true, out);
}

static void remember(const fit_request *request, const grouping *all, const cascade_plan *plan,
                     fit_memory *memory) {
  memory->count = plan->count;
  memory->region = request->region;
  memory->light_size = request->softness.size;
  for (int i = 0; i < plan->count; i++)
    memory->cascades[i] = (struct remembered_cascade){all->groups[i].run, plan->cascades[i]};
}

static void mark_receivers(const footprint_list *footprints, const fit_memory *memory,
                           cascade_plan *plan) {
  for (int i = 0; i < plan->count; i++) {
    plan->cells[i] = (cell_mask){0};
    plan->cascades[i].least_pixel = INFINITY;
  }
  FOR_EACH (const footprint, f, *footprints) {
    ptrdiff_t i = gn_find_remembered(memory, f->face, f->level) - memory->cascades;
    gn_cascade_mark(&plan->cascades[i], f->bounds, &plan->cells[i]);
    plan->cascades[i].least_pixel = lesser(plan->cascades[i].least_pixel, f->pixel);
  }
}

bool gn_fit_to_receivers(host *host, const fit_request *request, fit_memory *memory,
                         grouping *scratch, cascade_plan *out) {
  if (!gn_group_receivers(host, request->space, request->receivers, memory,
                          most_cascades(rect_width(request->region)), scratch))
    return false;
  if (request->may_keep)
    revise_plan(request, scratch, memory, out);
  else
    plan_cascades(request, scratch, memory, false, out);
  remember(request, scratch, out, memory);
  mark_receivers(&scratch->footprints, memory, out);
  return true;
}
