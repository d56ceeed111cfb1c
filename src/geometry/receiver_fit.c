#include "geometry/receiver_fit.h"

// Texels come in few sizes, and a size is kept while it fits and is within this factor of the
// ideal, so that it seldom changes.
enum { STEPS_PER_OCTAVE = 32 };
static const double TEXEL_LOYALTY = 1.3;

// The widest that a penumbra may be each way, as a share of the screen's height.
static const double MAX_PENUMBRA = 0.14;

static double choose_texel(double wanted, double finest, double remembered) {
  double ideal = greater(wanted, finest);
  if (remembered >= greater(finest, ideal / TEXEL_LOYALTY) && remembered <= ideal * TEXEL_LOYALTY)
    return remembered;
  return exp2(ceil(log2(ideal) * STEPS_PER_OCTAVE) / STEPS_PER_OCTAVE);
}

static const struct remembered_cascade *recall_group(const fit_memory *memory, const group *g) {
  const struct remembered_cascade *was = gn_recall(memory, g->run.face, g->run.first_level);
  return was ? was : gn_recall(memory, g->run.face, g->run.last_level);
}

// The least error for a number of texels gives a cascade demand / (scale * claim) of them each way.
static void size_cascade(cascade *c, demand demand, double scale, rect room,
                         const struct remembered_cascade *was) {
  vec3 size = box_size(c->window);
  double per_demand = scale * demand_claim(demand);
  bool same = was && was->turn == c->turn;
  c->texel[0] = choose_texel(size.x * per_demand / demand.u,
                             size.x / (rect_width(room) - MARGIN_TEXELS), same ? was->texel[0] : 0);
  c->texel[1] =
      choose_texel(size.y * per_demand / demand.v, size.y / (rect_height(room) - MARGIN_TEXELS),
                   same ? was->texel[1] : 0);
}

// Returns the demand of the widened cascade.
static demand soften(const fit_request *request, const group *g, cascade *c) {
  vec3 before = box_size(c->window);
  gn_cascade_soften(c, request->space, &request->softness,
                    MAX_PENUMBRA * request->screen_height * g->area / g->weight);
  vec3 after = box_size(c->window);
  demand plain = gn_group_demand(g, c->turn);
  return (demand){plain.u * after.x / before.x, plain.v * after.y / before.y};
}

static void plan_cascades(const fit_request *request, const grouping *all, const fit_memory *memory,
                          cascade_plan *out) {
  demand demands[MAX_CASCADES];
  rect rooms[MAX_CASCADES];
  double claims = 0, area = 0;
  out->count = all->count;
  for (int i = 0; i < all->count; i++) {
    const group *g = &all->groups[i];
    const struct remembered_cascade *was = recall_group(memory, g);
    int turn = gn_group_best_turn(g, was ? was->turn : -1);
    out->cascades[i] =
        (cascade){.face = g->run.face, .turn = turn, .window = gn_outline_box(&g->outline, turn)};
    demands[i] = soften(request, g, &out->cascades[i]);
    claims += demand_claim(demands[i]);
    area += g->area;
  }
  gn_share_square(demands, all->count, request->atlas_size, MARGIN_TEXELS, rooms);
  for (int i = 0; i < all->count; i++) {
    size_cascade(&out->cascades[i], demands[i], request->texel_pixels * area / claims, rooms[i],
                 recall_group(memory, &all->groups[i]));
    gn_cascade_place(&out->cascades[i], request->space, rooms[i]);
  }
}

static void remember(const grouping *all, const cascade_plan *plan, fit_memory *memory) {
  memory->count = plan->count;
  for (int i = 0; i < plan->count; i++) {
    const cascade *c = &plan->cascades[i];
    memory->cascades[i] =
        (struct remembered_cascade){all->groups[i].run, c->turn, {c->texel[0], c->texel[1]}};
  }
}

static void mark_receivers(const footprint_list *footprints, const fit_memory *memory,
                           int screen_height, cascade_plan *plan) {
  for (int i = 0; i < plan->count; i++) gn_cells_fill(plan->cells[i], -1);
  FOR_EACH (const footprint, f, *footprints) {
    ptrdiff_t i = gn_recall(memory, f->face, f->level) - memory->cascades;
    gn_cells_mark(plan->cells[i], &plan->cascades[i], f->bounds);
    gn_bands_mark(&plan->cascades[i], f->screen, screen_height);
  }
}

bool gn_fit_to_receivers(host *host, const fit_request *request, fit_memory *memory,
                         grouping *scratch, cascade_plan *out) {
  if (!gn_group_receivers(host, request->space, request->receivers, memory,
                          most_cascades(request->atlas_size), scratch))
    return false;
  plan_cascades(request, scratch, memory, out);
  remember(scratch, out, memory);
  mark_receivers(&scratch->footprints, memory, request->screen_height, out);
  return true;
}
