// There is a ray for each pair of a spot and a sun, and a query is fast if its rays lie close
// together. So it takes either one sun and many spots, or one spot and all the suns of a long path.
#include "sun/hours.h"

#include <stdlib.h>

#include "common/memory.h"
#include "common/progress.h"
#include "sun/order.h"

// A path is traced from each spot if it fills a packet, unless spots outnumber its samples so many
// times. It is a thin band of sky, so its samples lie closer than as many spots do.
enum { PACKET = 256, SPOTS_PER_SAMPLE = 64 };

// So many spots stay in the cache while the sun goes by, and still keep many cores busy.
enum { BATCH = 1 << 15 };

bool sun_meter_open(const model *model, sun_meter *out) {
  place origin = model->instances->pose.origin;
  extent bounds = model_bound(model, origin);
  *out = (sun_meter){.center = place_plus(origin, extent_center(bounds)),
                     .radius = extent_radius(bounds)};
  if (!shadows_create(&(gl_context){.backend = GN_BACKEND_CPU}, model, NULL, &out->shadows))
    return false;
  out->light = gn_light_create(out->shadows.gn, &GN_DESC(gn_light_desc, .type = GN_LIGHT_POINT));
  return out->light.id;
}

void sun_meter_close(sun_meter *meter) { shadows_destroy(&meter->shadows); }

static bool query(const sun_meter *meter, const gn_light_desc *light, const gn_points_desc *points,
                  float *lit) {
  return !gn_light_update(meter->shadows.gn, meter->light, light) &&
         !gn_query_points(meter->shadows.gn, meter->light, points, lit);
}

static bool query_lamp(const sun_meter *meter, place lamp, const place *places, size_t count,
                       float *lit) {
  return query(meter,
               &GN_DESC(gn_light_desc, .type = GN_LIGHT_POINT,
                        .position = {lamp.at[0], lamp.at[1], lamp.at[2]}),
               &GN_DESC(gn_points_desc, .positions_f64 = places, .count = count), lit);
}

bool sun_meter_is_between(const sun_meter *meter, place from, place to) {
  float lit = 1;
  return query_lamp(meter, to, &from, 1, &lit) && lit < 1;
}

typedef struct batch {
  spot spots[BATCH];
  float lit[BATCH];
  double hours[BATCH];
  size_t count;
} batch;

static bool add_sun(const sun_meter *meter, const sun_sample *sun, batch *b) {
  vec3s way = sun->direction;
  gn_points_desc points =
      GN_DESC(gn_points_desc, .positions_f64 = &b->spots->position, .position_stride = sizeof(spot),
              .normals = &b->spots->normal, .normal_stride = sizeof(spot), .count = b->count);
  if (!query(meter, &GN_DESC(gn_light_desc, .direction = {way.x, way.y, way.z}), &points, b->lit))
    return false;
  for (size_t i = 0; i < b->count; i++) b->hours[i] += sun->hours * b->lit[i];
  return true;
}

static bool sum_by_suns(const sun_meter *meter, const sun_sample *path, const spot *spots,
                        double *hours) {
  size_t count = arrlenu(spots);
  uint32_t *order = order_places(spots, count, sizeof *spots);
  batch *b = allocate(1, sizeof *b);
  bool summed = true;
  for (size_t first = 0; summed && first < count; first += BATCH) {
    b->count = count - first < BATCH ? count - first : BATCH;
    for (size_t i = 0; i < b->count; i++) b->spots[i] = spots[order[first + i]], b->hours[i] = 0;
    FOR_EACH (const sun_sample, sun, path) {
      summed = summed && add_sun(meter, sun, b);
      progress_advance((double)b->count / (double)count / (double)arrlen(path));
    }
    for (size_t i = 0; i < b->count; i++) hours[order[first + i]] = b->hours[i];
  }
  free(b);
  arrfree(order);
  return summed;
}

// A path's suns on a cube about the origin, where neighbours have a flat box round them. The other
// two lists are room for a query.
typedef struct sky {
  struct sky_point {
    place toward;
    double hours;
  } * points;
  place *far;
  float *lit;
} sky;

static sky sky_of(const sun_sample *path) {
  struct sky_point *points = NULL;
  FOR_EACH (const sun_sample, sun, path) {
    vec3s toward = glms_vec3_divs(sun->direction, -glms_vec3_max(glms_vec3_abs(sun->direction)));
    arrput(points, ((struct sky_point){place_plus((place){{0}}, toward), sun->hours}));
  }
  uint32_t *order = order_places(points, arrlenu(points), sizeof *points);
  sky out = {0};
  for (ptrdiff_t i = 0; i < arrlen(points); i++) arrput(out.points, points[order[i]]);
  arrsetlen(out.far, arrlenu(points));
  arrsetlen(out.lit, arrlenu(points));
  arrfree(order);
  arrfree(points);
  return out;
}

// Light goes both ways: the spot sees those suns that a lamp in its place would light.
static bool sum_spot(const sun_meter *meter, const sky *sky, const spot *spot, double *hours) {
  double beyond = 2 * (meter->radius + glms_vec3_norm(offset_from(meter->center, spot->position)));
  size_t count = arrlenu(sky->points);
  place lamp = spot->position;
  for (size_t i = 0; i < count; i++)
    for (int k = 0; k < 3; k++)
      sky->far[i].at[k] = lamp.at[k] + beyond * sky->points[i].toward.at[k];
  if (!query_lamp(meter, lamp, sky->far, count, sky->lit)) return false;
  vec3s n = spot->normal;
  double sum = 0;
  for (size_t i = 0; i < count; i++) {
    const double *toward = sky->points[i].toward.at;
    if (n.x * toward[0] + n.y * toward[1] + n.z * toward[2] >= 0)
      sum += sky->points[i].hours * sky->lit[i];
  }
  *hours = sum;
  return true;
}

static bool sum_by_spots(const sun_meter *meter, const sun_sample *path, const spot *spots,
                         double *hours) {
  sky sky = sky_of(path);
  bool summed = true;
  for (ptrdiff_t i = 0; summed && i < arrlen(spots); i++) {
    summed = sum_spot(meter, &sky, &spots[i], &hours[i]);
    progress_advance(1.0 / (double)arrlen(spots));
  }
  arrfree(sky.points);
  arrfree(sky.far);
  arrfree(sky.lit);
  return summed;
}

bool sun_meter_sum(const sun_meter *meter, const sun_sample *path, const spot *spots,
                   double *hours) {
  progress_begin("studies", 1);
  bool is_long = arrlen(path) >= PACKET && SPOTS_PER_SAMPLE * arrlen(path) >= arrlen(spots);
  bool summed = (is_long ? sum_by_spots : sum_by_suns)(meter, path, spots, hours);
  progress_end();
  return summed;
}
