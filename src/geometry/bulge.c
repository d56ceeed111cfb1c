#include "geometry/bulge.h"

#include <float.h>

#include "base/workers.h"

enum { CHUNK = 4096 };

// A vertex with more triangles, such as a pole, is judged by a sample of them.
enum { MOST_IN_FAN = 32 };

// Of 33 degrees: a ball of 16 segments bends by 32 across a vertex, and a 12-sided prism by 30.
static const float CREASE_COSINE = 0.8387F;

typedef struct bulging {
  const shape *shape;
  const soup *soup;
  const bulge_scratch *scratch;
  bulge *out;
} bulging;

static vec3 corner_of(const shape *shape, size_t triangle, int corner) {
  return vec3_from_floats(shape->positions[shape->triangles[triangle][corner % 3]]);
}

// Twice the area long.
static vec3 face_vector(const shape *shape, size_t triangle) {
  vec3 first = corner_of(shape, triangle, 0);
  return vec3_cross(vec3_sub(corner_of(shape, triangle, 1), first),
                    vec3_sub(corner_of(shape, triangle, 2), first));
}

// Normals may have any length, and point to either side.
static bulge bulge_from(const shape *shape, size_t triangle, vec3 normals[3]) {
  vec3 face = face_vector(shape, triangle);
  double area = vec3_length(face);
  for (int k = 0; k < 3; k++) {
    double side = vec3_dot(normals[k], face);
    normals[k] = vec3_unit(side != 0 ? vec3_scale(normals[k], side < 0 ? -1 : 1) : face);
  }
  bulge out;
  for (int k = 0; k < 3; k++) {
    vec3 edge = vec3_sub(corner_of(shape, triangle, k + 1), corner_of(shape, triangle, k + 2));
    double turn = vec3_dot(edge, vec3_sub(normals[(k + 1) % 3], normals[(k + 2) % 3]));
    out.edges[k] = pack_edge_volume(area * turn);
  }
  return out;
}

float gn_bend_of(bulge bulge, const float *const corners[3]) {
  vec3 sides[3];
  double most = 0;
  for (int k = 0; k < 3; k++) {
    sides[k] =
        vec3_sub(vec3_from_floats(corners[(k + 2) % 3]), vec3_from_floats(corners[(k + 1) % 3]));
    double volume = bulge_of_edge(bulge, k);
    if (volume > 0) most = greater(most, volume * volume / vec3_dot(sides[k], sides[k]));
  }
  vec3 face = vec3_cross(sides[0], sides[1]);
  return most > 0 ? (float)lesser(sqrt(most / vec3_dot(face, face)) / 2, FLT_MAX) : 0;
}

static void bulge_by_normals(void *data, uint32_t chunk) {
  const bulging *b = data;
  for (size_t t = (size_t)chunk * CHUNK; t < chunk_end(b->shape->triangle_count, CHUNK, chunk);
       t++) {
    vec3 normals[3];
    for (int k = 0; k < 3; k++) {
      float normal[3];
      gn_soup_normal(b->soup, b->shape->source_triangles[t][k], normal);
      normals[k] = vec3_from_floats(normal);
    }
    b->out[t] = bulge_from(b->shape, t, normals);
  }
}

void gn_bulges_from_normals(const host *host, const shape *shape, const soup *soup, bulge *out) {
  gn_parallel_for(host, count_chunks(shape->triangle_count, CHUNK), bulge_by_normals,
                  &(bulging){shape, soup, NULL, out});
}

static void find_face_normals(void *data, uint32_t chunk) {
  const bulging *b = data;
  for (size_t t = (size_t)chunk * CHUNK; t < chunk_end(b->shape->triangle_count, CHUNK, chunk); t++)
    vec4_store(vec4_from(vec3_unit(face_vector(b->shape, t)), 0), b->scratch->normals.items[t].at);
}

// The middle of the range of the smooth neighbours' normals, which unlike their mean does not
// depend on how the faces were cut into triangles.
static vec3 corner_normal(const bulge_scratch *s, size_t triangle, uint32_t vertex) {
  struct face_normal own = s->normals.items[triangle], low = own, high = own;
  uint32_t first = s->fans.starts.items[vertex], end = s->fans.starts.items[vertex + 1];
  for (uint32_t i = first, step = (end - first) / MOST_IN_FAN + 1; i < end; i += step) {
    struct face_normal other = s->normals.items[s->fans.corners.items[i] / 3];
    float cosine = own.at[0] * other.at[0] + own.at[1] * other.at[1] + own.at[2] * other.at[2];
    if (cosine < CREASE_COSINE) continue;
    for (int k = 0; k < 4; k++) low.at[k] = low.at[k] < other.at[k] ? low.at[k] : other.at[k];
    for (int k = 0; k < 4; k++) high.at[k] = high.at[k] > other.at[k] ? high.at[k] : other.at[k];
  }
  return vec3_add(vec3_from_floats(low.at), vec3_from_floats(high.at));
}

static void bulge_by_creases(void *data, uint32_t chunk) {
  const bulging *b = data;
  for (size_t t = (size_t)chunk * CHUNK; t < chunk_end(b->shape->triangle_count, CHUNK, chunk);
       t++) {
    vec3 normals[3];
    for (int k = 0; k < 3; k++)
      normals[k] = corner_normal(b->scratch, t, b->shape->triangles[t][k]);
    b->out[t] = bulge_from(b->shape, t, normals);
  }
}

bool gn_bulges_from_creases(host *host, const shape *shape, bulge_scratch *scratch, bulge *out) {
  size_t count = shape->triangle_count;
  if (!gn_fans_list(host, shape, &scratch->fans) || !RESERVE(host, scratch->normals, count))
    return false;
  bulging b = {shape, NULL, scratch, out};
  gn_parallel_for(host, count_chunks(count, CHUNK), find_face_normals, &b);
  gn_parallel_for(host, count_chunks(count, CHUNK), bulge_by_creases, &b);
  return true;
}

void gn_bulge_scratch_destroy(host *host, bulge_scratch *scratch) {
  gn_fans_destroy(host, &scratch->fans);
  gn_free(host, scratch->normals.items);
  *scratch = (bulge_scratch){0};
}
