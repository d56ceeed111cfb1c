#include "render/subject.h"

#include <stdlib.h>

static const float MOST = 0.75F, NEARLY_ALL = 0.97F;
static const float FLAT_RATIO = 1e-3F;

// A part stands apart if its nearest point is this many times as far out as nearly all others
// reach.
static const float APART_RATIO = 1.2F;

// A floor lies between these many radii above and below the subject's base.
static const float MAX_FLOOR_RISE = 0.1F, MAX_FLOOR_DROP = 2;

// For the hull, boxes stand in for parts under this share of the whole, and for all in a vast
// scene.
static const float SMALL_SHARE = 0.05F;
enum { MAX_HULL_TRIANGLES = 5000000 };

typedef struct weighted {
  float value, weight;
} weighted;

static int by_value(const void *a, const void *b) {
  float x = ((const weighted *)a)->value, y = ((const weighted *)b)->value;
  return (x > y) - (x < y);
}

// Frees the list.
static float quantile(weighted *list, float share) {
  double total = 0, passed = 0;
  float value = 0;
  FOR_EACH (const weighted, w, list) total += w->weight;
  if (list) qsort(list, arrlenu(list), sizeof *list, by_value);
  FOR_EACH (const weighted, w, list) {
    if (passed <= share * total && w->weight > 0) value = w->value;
    passed += w->weight;
  }
  arrfree(list);
  return value;
}

static float weight_of(const model *model, const instance *instance) {
  if (instance_is_ground(model, instance)) return 0;
  return sqrtf((float)arrlen(model->meshes[instance->mesh].indices));
}

static place median_place(const model *model, place origin) {
  vec3s median;
  for (int axis = 0; axis < 3; axis++) {
    weighted *list = NULL;
    FOR_EACH (const instance, i, model->instances) {
      float center = extent_center(instance_bound(model, i, origin)).raw[axis];
      arrput(list, ((weighted){center, weight_of(model, i)}));
    }
    median.raw[axis] = quantile(list, 0.5F);
  }
  return place_plus(origin, median);
}

float extent_reach(extent e) {
  return glms_vec3_norm(glms_vec3_maxv(glms_vec3_abs(e.low), glms_vec3_abs(e.high)));
}

static float reach_of_share(const model *model, place middle, float share) {
  weighted *reaches = NULL;
  FOR_EACH (const instance, i, model->instances)
    arrput(reaches,
           ((weighted){extent_reach(instance_bound(model, i, middle)), weight_of(model, i)}));
  return quantile(reaches, share);
}

static float gap_to(extent e) {
  return glms_vec3_norm(
      glms_vec3_maxv(glms_vec3_maxv(e.low, glms_vec3_negate(e.high)), glms_vec3_zero()));
}

static bool is_flat(extent e, vec3s up) {
  return fabsf(glms_vec3_dot(extent_size(e), up)) <= FLAT_RATIO * extent_radius(e);
}

// A list of the instances that belong. Flat ones do only if there are no others.
static int *choose_parts(const model *model, place middle, vec3s up) {
  float max_reach = STRAY_RATIO * reach_of_share(model, middle, MOST);
  float max_gap = APART_RATIO * reach_of_share(model, middle, NEARLY_ALL);
  int *flat = NULL, *standing = NULL;
  for (int i = 0; i < arrlen(model->instances); i++) {
    extent bounds = instance_bound(model, &model->instances[i], middle);
    if (extent_reach(bounds) > max_reach || gap_to(bounds) > max_gap ||
        instance_is_ground(model, &model->instances[i]))
      continue;
    int **list = is_flat(bounds, up) ? &flat : &standing;
    arrput(*list, i);
  }
  if (!standing) return flat;
  arrfree(flat);
  return standing;
}

// The furthest that any point has been along each direction, beside a hull.
typedef struct hull_search {
  vec3s directions[HULL_DIRECTIONS];
  float records[HULL_DIRECTIONS];
  vec3s *hull;
} hull_search;

// The directions are stretched, so that a long thing is sampled as evenly as a round one.
static hull_search start_search(subject *subject) {
  hull_search search = {.hull = subject->hull};
  vec3s size =
      glms_vec3_adds(extent_size(subject->bounds), SMALL_SHARE * extent_radius(subject->bounds));
  for (int i = 0; i < HULL_DIRECTIONS; i++) {
    int cell[3] = {i % HULL_SIDE, i / HULL_SIDE % HULL_SIDE, i / HULL_SIDE / HULL_SIDE};
    vec3s way = glms_vec3_subs(VEC3(cell[0], cell[1], cell[2]), (HULL_SIDE - 1) / 2.0F);
    search.directions[i] = glms_vec3_div(way, size);
    search.records[i] = -INFINITY;
  }
  return search;
}

static void offer(hull_search *search, vec3s point) {
  for (int i = 0; i < HULL_DIRECTIONS; i++) {
    float along = glms_vec3_dot(point, search->directions[i]);
    if (along <= search->records[i]) continue;
    search->records[i] = along;
    search->hull[i] = point;
  }
}

static void find_hull(const model *model, const int *parts, subject *subject) {
  hull_search search = start_search(subject);
  bool is_vast = model_count_triangles(model) > MAX_HULL_TRIANGLES;
  FOR_EACH (const int, part, parts) {
    const instance *instance = &model->instances[*part];
    extent bounds = instance_bound(model, instance, subject->center);
    if (is_vast || extent_radius(bounds) < SMALL_SHARE * extent_radius(subject->bounds)) {
      for (int i = 0; i < 8; i++) offer(&search, extent_corner(bounds, i));
      continue;
    }
    const mesh *mesh = &model->meshes[instance->mesh];
    mat4s from_mesh = pose_relative_to(&instance->pose, subject->center);
    // A vertex that no triangle uses may lie outside.
    for (size_t i = 0; i < arrlenu(mesh->vertices); i++)
      if (extent_holds(mesh->bounds, mesh->vertices[i].position))
        offer(&search, glms_mat4_mulv3(from_mesh, instance_vertex(model, instance, i).position, 1));
  }
}

static float find_floor_height(const model *model, const subject *subject) {
  float radius = extent_radius(subject->bounds), highest = -INFINITY;
  float base = -fabsf(glms_vec3_dot(subject->bounds.high, subject->up));
  FOR_EACH (const instance, i, model->instances) {
    extent bounds = instance_bound(model, i, subject->center);
    float height = glms_vec3_dot(extent_center(bounds), subject->up);
    if (is_flat(bounds, subject->up) && extent_radius(bounds) > radius &&
        !instance_is_ground(model, i) && height < base + MAX_FLOOR_RISE * radius &&
        height > base - MAX_FLOOR_DROP * radius)
      highest = fmaxf(highest, height);
  }
  return highest;
}

static subject about_center(place origin, extent bounds, vec3s up) {
  vec3s half =
      extent_radius(bounds) > 0 ? glms_vec3_scale(extent_size(bounds), 0.5F) : glms_vec3_one();
  return (subject){
      place_plus(origin, extent_center(bounds)), {glms_vec3_negate(half), half}, .up = up};
}

subject find_subject(const model *model, vec3s up) {
  place middle = median_place(model, median_place(model, (place){{0}}));
  int *parts = choose_parts(model, middle, up);
  extent bounds = EMPTY_EXTENT;
  FOR_EACH (const int, part, parts)
    bounds = extent_union(bounds, instance_bound(model, &model->instances[*part], middle));
  subject subject = about_center(middle, bounds, up);
  find_hull(model, parts, &subject);
  subject.floor = find_floor_height(model, &subject);
  arrfree(parts);
  return subject;
}

static void offer_hull(hull_search *search, const subject *from, place center) {
  for (int i = 0; i < HULL_DIRECTIONS; i++)
    offer(search, glms_vec3_add(from->hull[i], offset_from(center, from->center)));
}

void subject_widen(subject *subject, const struct subject *other) {
  struct subject old = *subject;
  pose placed = {glms_mat3_identity(), other->center};
  *subject = about_center(
      old.center, extent_union(old.bounds, pose_bound(&placed, other->bounds, old.center)), old.up);
  subject->floor = old.floor + glms_vec3_dot(offset_from(subject->center, old.center), old.up);
  hull_search search = start_search(subject);
  offer_hull(&search, &old, subject->center);
  offer_hull(&search, other, subject->center);
}
