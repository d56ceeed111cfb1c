#include "geometry/receiver_groups.h"

// A cascade costs passes and draws, so a split must save this share of all the claims.
static const double SPLIT_GAIN = 0.03;
static const double SPLIT_HYSTERESIS = 2;
static const double TURN_HYSTERESIS = 1.1;

// Light this slanted is too dim to deserve more texels; surfaces that face away deserve few.
static const double MIN_COSINE = 0.2;
static const double UNLIT_WEIGHT = 0.1;

// Things stand on a surface that its tile's normal does not show, and edges run every way over it,
// so only part of a gain follows the surface's slant.
static const double SLANT_SHARE = 0.5;

static double gain_along(const group *g, int direction) {
  vec3 d = gn_direction(direction);
  return sqrt(g->weight * vec3_dot(g->metric, (vec3){d.x * d.x, 2 * d.x * d.y, d.y * d.y}));
}

demand gn_group_demand(const group *group, int turn) {
  vec3 size = box_size(gn_outline_box(&group->outline, turn));
  return (demand){size.x * gain_along(group, turn), size.y * gain_along(group, turn + TURNS)};
}

int gn_group_best_turn(const group *group, int previous) {
  int best = 0;
  double least = INFINITY;
  for (int turn = 0; turn < TURNS; turn++) {
    double claim =
        demand_claim(gn_group_demand(group, turn)) / (turn == previous ? TURN_HYSTERESIS : 1);
    if (claim >= least) continue;
    least = claim;
    best = turn;
  }
  return best;
}

static double claim(const group *g) {
  return demand_claim(gn_group_demand(g, gn_group_best_turn(g, -1)));
}

static void absorb(group *into, const group *other) {
  if (into->area == 0) {
    *into = *other;
    return;
  }
  into->run.first_level = (int)lesser(into->run.first_level, other->run.first_level);
  into->run.last_level = (int)greater(into->run.last_level, other->run.last_level);
  gn_outline_grow(&into->outline, &other->outline);
  into->area += other->area;
  into->weight += other->weight;
  into->metric = vec3_add(into->metric, other->metric);
}

// ---- What each receiver asks for ----------------------------------------------------------------

// On screen, the step along the surface that the light sees as a unit step along `axis`.
static vec3 seen_step(const receiver *r, vec3 axis, vec3 to_light, double cosine) {
  double slide = vec3_dot(r->normal, axis) / copysign(greater(fabs(cosine), MIN_COSINE), cosine);
  return vec3_cross(vec3_sub(axis, vec3_scale(to_light, slide)), r->ray);
}

static group weigh(const light_space *space, int face_index, const receiver *r, box bounds) {
  const face *face = &space->faces[face_index];
  vec3 center = vec3_lerp(r->ends[0], r->ends[1], 0.5);
  vec4 light = light_space_point(space);
  vec3 to_light = vec3_unit(vec3_sub(vec4_xyz(light), vec3_scale(center, light.w)));
  double cosine = vec3_dot(r->normal, to_light);
  double w = mat4_apply_point(&face->face_from_eye, center).w;
  double pixels_per_unit = (space->emitter.is_sun ? 1 : greater(w, r->radius)) / r->pixel;
  double area = r->area * (cosine > 0 ? 1 : UNLIT_WEIGHT), weight = area * pixels_per_unit;
  vec3 u = seen_step(r, face->u_axis, to_light, cosine),
       v = seen_step(r, face->v_axis, to_light, cosine);
  vec3 slanted = {vec3_dot(u, u), vec3_dot(u, v), vec3_dot(v, v)};
  vec3 metric = vec3_lerp((vec3){1, 0, 1}, slanted, SLANT_SHARE);
  int level = -ilogb(pixels_per_unit);
  return (group){{face_index, level, level},
                 gn_outline_of_box(bounds),
                 area,
                 weight,
                 vec3_scale(metric, weight)};
}

static box bound_capsule(const light_space *space, const face *face, const receiver *r) {
  box a = gn_face_bound_sphere(space, face, r->ends[0], r->radius);
  box b = gn_face_bound_sphere(space, face, r->ends[1], r->radius);
  if (box_is_empty(a) == box_is_empty(b)) return gn_face_crop(face, box_union(a, b));
  // It crosses the lamp's plane, where the ends' bounds say nothing of its middle.
  double radius = r->radius + vec3_length(vec3_sub(r->ends[1], r->ends[0])) / 2;
  vec3 center = vec3_lerp(r->ends[0], r->ends[1], 0.5);
  return gn_face_crop(face, gn_face_bound_sphere(space, face, center, radius));
}

// Levels share slots modulo LEVELS, which only ever puts absurdly unlike receivers together.
static bool collect(host *host, const light_space *space, const receiver *r, grouping *slots) {
  if (!receiver_is_reached(r, space)) return true;
  for (int f = 0; f < space->face_count; f++) {
    box bounds = bound_capsule(space, &space->faces[f], r);
    if (box_is_empty(bounds)) continue;
    group own = weigh(space, f, r, bounds);
    int level = own.run.first_level;
    absorb(&slots->groups[f * LEVELS + (int)((unsigned)level % LEVELS)], &own);
    if (!APPEND(host, slots->footprints, ((footprint){bounds, r->pixel, f, level}))) return false;
  }
  return true;
}

// ---- Merging ------------------------------------------------------------------------------------

static bool comes_after(level_run a, level_run b) {
  return a.face == b.face && a.first_level > b.first_level;
}

// Drops the empty slots, and orders the rest.
static void sort_groups(grouping *all) {
  all->count = 0;
  for (int i = 0; i < MAX_GROUPS; i++) {
    if (all->groups[i].area == 0) continue;
    group g = all->groups[i];
    int at = all->count++;
    for (; at > 0 && comes_after(all->groups[at - 1].run, g.run); at--)
      all->groups[at] = all->groups[at - 1];
    all->groups[at] = g;
  }
}

const struct remembered_cascade *gn_find_remembered(const fit_memory *memory, int face, int level) {
  for (int i = 0; i < memory->count; i++) {
    level_run run = memory->cascades[i].run;
    if (run.face == face && run.first_level <= level && level <= run.last_level)
      return &memory->cascades[i];
  }
  return NULL;
}

static double merge_loss(const group *a, const group *b, const fit_memory *memory) {
  if (a->run.face != b->run.face) return INFINITY;
  if (a->run.last_level >= b->run.first_level) return -INFINITY;
  group both = *a;
  absorb(&both, b);
  double loss = claim(&both) - claim(a) - claim(b);
  const struct remembered_cascade *was_a =
      gn_find_remembered(memory, a->run.face, a->run.last_level);
  const struct remembered_cascade *was_b =
      gn_find_remembered(memory, b->run.face, b->run.first_level);
  if (!was_a || !was_b) return loss;
  return was_a == was_b ? loss / SPLIT_HYSTERESIS : loss * SPLIT_HYSTERESIS;
}

// Merges the cheapest pair of neighbours, if it loses less than `limit`.
static bool merge_one(grouping *all, const fit_memory *memory, double limit) {
  int best = -1;
  for (int i = 0; i + 1 < all->count; i++) {
    double loss = merge_loss(&all->groups[i], &all->groups[i + 1], memory);
    if (!(loss < limit)) continue;
    limit = loss;
    best = i;
  }
  if (best < 0) return false;
  absorb(&all->groups[best], &all->groups[best + 1]);
  all->count--;
  for (int i = best + 1; i < all->count; i++) all->groups[i] = all->groups[i + 1];
  return true;
}

bool gn_group_receivers(host *host, const light_space *space, const receiver_list *receivers,
                        const fit_memory *memory, int most, grouping *out) {
  out->footprints.count = 0;
  for (int i = 0; i < MAX_GROUPS; i++) out->groups[i].area = 0;
  FOR_EACH (const receiver, r, *receivers)
    if (!collect(host, space, r, out)) return false;
  sort_groups(out);
  double total = 0;
  for (int i = 0; i < out->count; i++) total += claim(&out->groups[i]);
  while (merge_one(out, memory, out->count > most ? INFINITY : SPLIT_GAIN * total)) continue;
  return true;
}
