// An edge is misplaced on screen in proportion to the size that a texel has there. For a cascade of
// W x H in face space with texels of a x b, that sums over its pixels to a Gu + b Gv, where Gu and
// Gv are its `gain`: pixels of screen per unit of u or v, summed over those pixels. Minimising the
// sum over all cascades for a given number of texels gives
//
//   a = scale C / Gu,   b = scale C / Gv,   with the `claim` C = cbrt(Gu Gv W H),
//
// and a cascade then takes C / scale^2 texels. So claims say both how to share the texels and which
// receivers to group: a grouping is better if its claims add up to less.
#include "geometry/receiver_fit.h"

enum {
  LEVELS = 32,  // Octaves of texel size that are told apart.
  MAX_GROUPS = MAX_FACES * LEVELS,
  STEPS_PER_OCTAVE = 4,  // Texels come in few sizes, so that they seldom change.
  MAX_ATTEMPTS = 256,
};

// A cascade costs passes and draws, so a split must save this share of all the claims.
static const double SPLIT_GAIN = 0.03;
static const double SPLIT_LOYALTY = 2;

// A remembered texel size is kept while it is within this factor of the ideal.
static const double TEXEL_LOYALTY = 1.35;

static const double RETRY_GROWTH = 1.04;
static const double MIN_TEXELS = 16;

// Light this slanted is too dim to deserve more texels; surfaces that face away deserve few.
static const double MIN_COSINE = 0.2;
static const double UNLIT_WEIGHT = 0.1;

// However edge-on a surface seems, things that its tile's normal does not show stand on it.
static const double MIN_FORESHORTENING = 0.25;

// The receivers of one face in a run of levels.
typedef struct group {
  int face, first_level, last_level;
  box bounds;
  double gain[2], area;
} group;

typedef struct grouping {
  group groups[MAX_GROUPS];
  int count;
} grouping;

static double claim(const group *g) {
  vec3 size = box_size(g->bounds);
  return cbrt(g->gain[0] * size.x * g->gain[1] * size.y);
}

static group merged(const group *a, const group *b) {
  if (a->area == 0) return *b;
  return (group){a->face,
                 a->first_level < b->first_level ? a->first_level : b->first_level,
                 a->last_level > b->last_level ? a->last_level : b->last_level,
                 box_union(a->bounds, b->bounds),
                 {a->gain[0] + b->gain[0], a->gain[1] + b->gain[1]},
                 a->area + b->area};
}

// ---- What each receiver asks for ----------------------------------------------------------------

// Screen length of the step along the surface that the light sees as a unit step along `axis`.
static double foreshortening(const receiver *r, vec3 axis, vec3 to_light, double cosine) {
  double slide = vec3_dot(r->normal, axis) / copysign(greater(fabs(cosine), MIN_COSINE), cosine);
  vec3 step = vec3_sub(axis, vec3_scale(to_light, slide));
  return greater(vec3_length(vec3_cross(step, r->ray)), MIN_FORESHORTENING);
}

static group weigh(const light_space *space, int face_index, const receiver *r, box bounds) {
  const face *face = &space->faces[face_index];
  vec3 center = vec3_lerp(r->ends[0], r->ends[1], 0.5);
  vec4 light = light_space_point(space);
  vec3 to_light = vec3_unit(vec3_sub(vec4_xyz(light), vec3_scale(center, light.w)));
  double cosine = vec3_dot(r->normal, to_light);
  double w = mat4_apply_point(&face->face_from_eye, center).w;
  double pixels_per_unit = (space->emitter.is_sun ? 1 : greater(w, r->radius)) / r->pixel;
  double area = r->area * (cosine > 0 ? 1 : UNLIT_WEIGHT);
  int level = -ilogb(pixels_per_unit);
  return (group){face_index,
                 level,
                 level,
                 bounds,
                 {area * pixels_per_unit * foreshortening(r, face->u_axis, to_light, cosine),
                  area * pixels_per_unit * foreshortening(r, face->v_axis, to_light, cosine)},
                 area};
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
static group *slot_for(grouping *slots, int face, int level) {
  return &slots->groups[face * LEVELS + (int)((unsigned)level % LEVELS)];
}

static bool collect(host *host, const fit_request *request, footprint_list *footprints,
                    grouping *slots) {
  const light_space *space = request->space;
  footprints->count = 0;
  FOR_EACH (const receiver, r, *request->receivers) {
    double reach = r->radius + vec3_length(vec3_sub(r->ends[1], r->ends[0])) / 2;
    if (!gn_light_space_reaches(space, vec3_lerp(r->ends[0], r->ends[1], 0.5), reach)) continue;
    for (int f = 0; f < space->face_count; f++) {
      box bounds = bound_capsule(space, &space->faces[f], r);
      if (box_is_empty(bounds)) continue;
      group own = weigh(space, f, r, bounds);
      group *slot = slot_for(slots, f, own.first_level);
      *slot = merged(slot, &own);
      if (!APPEND(host, *footprints, ((footprint){bounds, r->screen, f, own.first_level}))) return false;
    }
  }
  return true;
}

// ---- Grouping -----------------------------------------------------------------------------------

// Drops the empty slots, and orders the rest by face and then from fine to coarse.
static void sort_groups(grouping *all) {
  all->count = 0;
  for (int i = 0; i < MAX_GROUPS; i++) {
    group g = all->groups[i];
    if (g.area == 0) continue;
    int at = all->count++;
    for (; at > 0 && all->groups[at - 1].face == g.face &&
           all->groups[at - 1].first_level > g.first_level;
         at--)
      all->groups[at] = all->groups[at - 1];
    all->groups[at] = g;
  }
}

static double total_claim(const grouping *all) {
  double total = 0;
  for (int i = 0; i < all->count; i++) total += claim(&all->groups[i]);
  return total;
}

// The remembered cascade that held a level, or NULL.
static const struct remembered_cascade *recall(const fit_memory *memory, int face, int level) {
  for (int i = 0; i < memory->count; i++) {
    const struct remembered_cascade *c = &memory->cascades[i];
    if (c->face == face && c->first_level <= level && level <= c->last_level) return c;
  }
  return NULL;
}

static double merge_loss(const group *a, const group *b, const fit_memory *memory) {
  bool overlap = a->last_level >= b->first_level;
  if (a->face != b->face || overlap) return a->face != b->face ? INFINITY : -INFINITY;
  group both = merged(a, b);
  double loss = claim(&both) - claim(a) - claim(b);
  const struct remembered_cascade *was_a = recall(memory, a->face, a->last_level);
  const struct remembered_cascade *was_b = recall(memory, b->face, b->first_level);
  if (!was_a || !was_b) return loss;
  return was_a == was_b ? loss / SPLIT_LOYALTY : loss * SPLIT_LOYALTY;
}

static void merge_groups(grouping *all, const fit_memory *memory, int most) {
  double worth_a_split = SPLIT_GAIN * total_claim(all);
  for (;;) {
    int best = -1;
    double least = all->count > most ? INFINITY : worth_a_split;
    for (int i = 0; i + 1 < all->count; i++) {
      double loss = merge_loss(&all->groups[i], &all->groups[i + 1], memory);
      if (loss < least) {
        least = loss;
        best = i;
      }
    }
    if (best < 0) return;
    all->groups[best] = merged(&all->groups[best], &all->groups[best + 1]);
    all->count--;
    for (int i = best + 1; i < all->count; i++) all->groups[i] = all->groups[i + 1];
  }
}

// ---- Sizing -------------------------------------------------------------------------------------

static double choose_texel(double ideal, double remembered, double extent, int atlas_size) {
  double finest = extent / (atlas_size - 2 * GUARD_TEXELS - 2);
  ideal = clamp(ideal, finest, greater(finest, extent / MIN_TEXELS));
  if (remembered >= greater(finest, ideal / TEXEL_LOYALTY) && remembered <= ideal * TEXEL_LOYALTY)
    return remembered;
  double step = greater(round(log2(ideal) * STEPS_PER_OCTAVE), ceil(log2(finest) * STEPS_PER_OCTAVE));
  return exp2(step / STEPS_PER_OCTAVE);
}

static cascade size_cascade(const group *g, double scale, const fit_memory *memory, int atlas_size) {
  const struct remembered_cascade *was = recall(memory, g->face, g->first_level);
  if (!was) was = recall(memory, g->face, g->last_level);
  vec3 size = box_size(g->bounds);
  cascade c = {.face = g->face, .window = g->bounds};
  for (int axis = 0; axis < 2; axis++)
    c.texel[axis] = choose_texel(scale * claim(g) / g->gain[axis], was ? was->texel[axis] : 0,
                                 axis ? size.y : size.x, atlas_size);
  return c;
}

static bool size_cascades(const fit_request *request, const grouping *all, const fit_memory *memory,
                          cascade_plan *out) {
  double claims = total_claim(all), area = 0;
  for (int i = 0; i < all->count; i++) area += all->groups[i].area;
  double scale = greater(request->texel_pixels * area / claims, sqrt(claims) / request->atlas_size);
  out->count = all->count;
  for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    for (int i = 0; i < all->count; i++)
      out->cascades[i] = size_cascade(&all->groups[i], scale, memory, request->atlas_size);
    if (gn_cascades_place(out, request->space, request->atlas_size)) return true;
    scale *= RETRY_GROWTH;
  }
  return false;
}

static void remember(const grouping *all, const cascade_plan *plan, fit_memory *memory) {
  memory->count = plan->count;
  for (int i = 0; i < plan->count; i++) {
    const group *g = &all->groups[i];
    const double *texel = plan->cascades[i].texel;
    memory->cascades[i] =
        (struct remembered_cascade){g->face, g->first_level, g->last_level, {texel[0], texel[1]}};
  }
}

static void mark_cells(const footprint_list *footprints, const fit_memory *memory, int screen_height,
                       cascade_plan *plan) {
  for (int i = 0; i < plan->count; i++) gn_cells_fill(plan->cells[i], -1);
  FOR_EACH (const footprint, f, *footprints) {
    const struct remembered_cascade *home = recall(memory, f->face, f->level);
    if (!home) continue;
    ptrdiff_t i = home - memory->cascades;
    gn_cells_mark(plan->cells[i], &plan->cascades[i], f->bounds);
    gn_bands_mark(&plan->cascades[i], f->screen, screen_height);
  }
}

bool gn_fit_to_receivers(host *host, const fit_request *request, fit_memory *memory,
                         footprint_list *scratch, cascade_plan *out) {
  grouping all = {0};
  if (!collect(host, request, scratch, &all)) return false;
  sort_groups(&all);
  merge_groups(&all, memory, MAX_CASCADES);
  if (all.count > MAX_CASCADES || !size_cascades(request, &all, memory, out)) out->count = 0;
  remember(&all, out, memory);
  mark_cells(scratch, memory, request->screen_height, out);
  return true;
}
