#include "geometry/skin.h"

#include "geometry/weld.h"

static weld_key key_of(const influence *i) {
  const float *w = i->weights;
  const uint32_t *j = i->joints;
  return (weld_key){{w[0], w[1], w[2]}, {w[3], (float)j[0], (float)j[1]}, j[2] << 16 | j[3]};
}

uint32_t *gn_skin_group_vertices(host *host, const skin *skin, uint32_t vertex_count) {
  weld_key *keys = NEW(host, weld_key, vertex_count);
  uint32_t *groups = keys ? NEW(host, uint32_t, vertex_count) : NULL, distinct = 0;
  for (size_t v = 0; groups && v < vertex_count; v++) keys[v] = key_of(&skin->influences[v]);
  bool grouped = groups && gn_weld(host, keys, vertex_count, groups, &distinct);
  gn_free(host, keys);
  if (!grouped) gn_free(host, groups);
  return grouped ? groups : NULL;
}

void gn_skin_refit(skin *skin, const shape *shape) {
  for (size_t j = 0; j < skin->joint_count; j++) skin->bounds[j] = compact_box_empty();
  for (size_t v = 0; skin->joint_count && v < shape->vertex_count; v++) {
    const influence *own = skin_influence(skin, shape, v);
    for (int k = 0; k < INFLUENCES; k++)
      if (own->weights[k] > 0)
        compact_box_grow(&skin->bounds[own->joints[k]], shape->positions[v], shape->positions[v]);
  }
}

static bool is_used(const skin *skin, size_t joint) {
  return skin->bounds[joint].low[0] <= skin->bounds[joint].high[0];
}

static mat4 widened(const joint_matrix *joint) {
  mat4 m;
  for (int i = 0; i < 4; i++)
    m.column[i] = (vec4){joint->rows[0][i], joint->rows[1][i], joint->rows[2][i], i == 3};
  return m;
}

box gn_skin_bound(const skin *skin, const joint_matrix *joints) {
  box bounds = box_empty();
  for (size_t j = 0; j < skin->joint_count; j++) {
    if (!is_used(skin, j)) continue;
    mat4 m = widened(&joints[j]);
    bounds = box_union(bounds, gn_box_transform(box_from_compact(&skin->bounds[j]), &m));
  }
  return bounds;
}

double gn_skin_volume_scale(const skin *skin, const joint_matrix *joints) {
  double sum = 0, count = 0;
  for (size_t j = 1; j < skin->joint_count; j++) {
    if (!is_used(skin, j)) continue;
    mat4 m = widened(&joints[j]);
    sum += fabs(mat4_volume_scale(&m));
    count++;
  }
  return count > 0 ? sum / count : 1;
}

void gn_skin_vertices(const skin *skin, const shape *shape, const joint_matrix *joints,
                      float (*out)[3]) {
  for (size_t v = 0; v < shape->vertex_count; v++) {
    const influence *own = skin_influence(skin, shape, v);
    const float *p = shape->positions[v];
    for (int axis = 0; axis < 3; axis++) {
      float sum = 0;
      for (int k = 0; k < INFLUENCES; k++) {
        const float *row = joints[own->joints[k]].rows[axis];
        sum += own->weights[k] * (row[0] * p[0] + row[1] * p[1] + row[2] * p[2] + row[3]);
      }
      out[v][axis] = sum;
    }
  }
}

void gn_skin_destroy(host *host, skin *skin) {
  gn_free(host, skin->influences);
  gn_free(host, skin->bounds);
  *skin = (struct skin){0};
}
