#include "geometry/shape.h"

#include <string.h>

#include "geometry/solid.h"
#include "geometry/weld.h"

uint32_t gn_read_unsigned(const char *at, size_t bytes) {
  uint16_t narrow = 0;
  uint32_t wide = 0;
  if (bytes == 1) return (uint8_t)*at;
  if (bytes == sizeof narrow) {
    memcpy(&narrow, at, sizeof narrow);
    return narrow;
  }
  memcpy(&wide, at, sizeof wide);
  return wide;
}

uint32_t gn_soup_index(const soup *soup, size_t corner) {
  return soup->indices
             ? gn_read_unsigned(soup->indices + corner * soup->index_size, soup->index_size)
             : (uint32_t)corner;
}

void gn_soup_position(const soup *soup, size_t vertex, float out[3]) {
  memcpy(out, soup->positions + vertex * soup->position_stride, 3 * sizeof *out);
}

void gn_soup_uv(const soup *soup, size_t vertex, float out[3]) {
  out[0] = out[1] = 0;
  if (soup->uvs) memcpy(out, soup->uvs + vertex * soup->uv_stride, 2 * sizeof *out);
  out[2] = soup->alphas ? (float)(uint8_t)soup->alphas[vertex * soup->alpha_stride] / 255 : 1;
}

void gn_soup_normal(const soup *soup, size_t vertex, float out[3]) {
  memcpy(out, soup->normals + vertex * soup->normal_stride, 3 * sizeof *out);
}

static void bound_triangles(const soup *soup, compact_box *boxes) {
  for (size_t t = 0; t < soup->triangle_count; t++) {
    boxes[t] = compact_box_empty();
    for (size_t k = 0; k < 3; k++) {
      float position[3];
      gn_soup_position(soup, gn_soup_index(soup, 3 * t + k), position);
      compact_box_grow(&boxes[t], position, position);
    }
  }
}

static bool cluster(host *host, const soup *soup, shape *shape) {
  uint32_t count = soup->triangle_count;
  compact_box *boxes = NEW(host, compact_box, count);
  uint32_t *order = boxes ? NEW(host, uint32_t, 2 * (size_t)count) : NULL;
  if (order) bound_triangles(soup, boxes);
  bool built =
      order && gn_bvh_build(host, boxes, count, CLUSTER_TRIANGLES, order, &shape->clusters);
  for (size_t t = 0; built && t < count; t++)
    for (size_t k = 0; k < 3; k++)
      shape->source_triangles[t][k] = gn_soup_index(soup, 3 * (size_t)order[t] + k);
  gn_free(host, order);
  gn_free(host, boxes);
  return built;
}

// Vertices weld if they agree in position and UV and have always been welded.
static void fill_keys(const soup *soup, const shape *shape, weld_key *keys) {
  for (size_t v = 0; v < soup->vertex_count; v++) {
    gn_soup_position(soup, v, keys[v].position);
    gn_soup_uv(soup, v, keys[v].uv);
    if (soup->groups) keys[v].group = soup->groups[v];
  }
  for (size_t t = 0; shape->positions && t < shape->triangle_count; t++) {
    for (size_t k = 0; k < 3; k++) {
      weld_key *key = &keys[shape->source_triangles[t][k]];
      key->group = shape->triangles[t][k];
      if (shape->uvs) memcpy(key->uv, shape->uvs[key->group], sizeof key->uv);
    }
  }
}

// Numbers the welded vertices in the order that triangles use them, which suits vertex caches.
static void gather_vertices(shape *shape, const weld_key *keys, const uint32_t *first_twin,
                            uint32_t *number_plus_one) {
  shape->vertex_count = 0;
  for (size_t t = 0; t < shape->triangle_count; t++) {
    for (size_t k = 0; k < 3; k++) {
      uint32_t source = shape->source_triangles[t][k];
      uint32_t *number = &number_plus_one[first_twin[source]];
      if (!*number) {
        uint32_t v = shape->vertex_count++;
        *number = v + 1;
        shape->source_vertices[v] = source;
        memcpy(shape->positions[v], keys[source].position, sizeof shape->positions[v]);
        if (shape->uvs) memcpy(shape->uvs[v], keys[source].uv, sizeof shape->uvs[v]);
      }
      shape->triangles[t][k] = *number - 1;
    }
  }
}

static void free_vertices(host *host, shape *shape) {
  gn_free(host, shape->positions);
  gn_free(host, shape->uvs);
  gn_free(host, shape->source_vertices);
}

static bool replace_vertices(host *host, shape *shape, size_t count, bool with_uvs) {
  struct shape grown = *shape;
  grown.positions = gn_allocate(host, count, sizeof *grown.positions);
  grown.uvs = with_uvs ? gn_allocate(host, count, sizeof *grown.uvs) : NULL;
  grown.source_vertices = NEW(host, uint32_t, count);
  bool allocated = grown.positions && grown.source_vertices && (grown.uvs || !with_uvs);
  free_vertices(host, allocated ? shape : &grown);
  if (allocated) *shape = grown;
  return allocated;
}

static bool weld(host *host, const soup *soup, shape *shape) {
  uint32_t count = soup->vertex_count, distinct = 0;
  weld_key *keys = NEW(host, weld_key, count);
  uint32_t *first_twin = keys ? NEW(host, uint32_t, 2 * (size_t)count) : NULL;
  if (first_twin) fill_keys(soup, shape, keys);
  bool welded = first_twin && gn_weld(host, keys, count, first_twin, &distinct) &&
                replace_vertices(host, shape, distinct, soup->uvs || soup->alphas || shape->uvs);
  if (welded) gather_vertices(shape, keys, first_twin, first_twin + count);
  gn_free(host, first_twin);
  gn_free(host, keys);
  return welded;
}

bool gn_shape_create(host *host, const soup *soup, shape *out) {
  *out = (shape){.triangle_count = soup->triangle_count, .source_vertex_count = soup->vertex_count};
  out->triangles = gn_allocate(host, soup->triangle_count, sizeof *out->triangles);
  out->source_triangles = gn_allocate(host, soup->triangle_count, sizeof *out->source_triangles);
  if (out->triangles && out->source_triangles && cluster(host, soup, out) &&
      weld(host, soup, out) && gn_shape_find_solid(host, out))
    return true;
  gn_shape_destroy(host, out);
  return false;
}

static bool welds_hold(const shape *shape, const soup *soup) {
  for (size_t t = 0; t < shape->triangle_count; t++) {
    for (size_t k = 0; k < 3; k++) {
      uint32_t own = shape->source_triangles[t][k];
      uint32_t twin = shape->source_vertices[shape->triangles[t][k]];
      if (own == twin) continue;
      float a[3], b[3];
      gn_soup_position(soup, own, a);
      gn_soup_position(soup, twin, b);
      if (a[0] != b[0] || a[1] != b[1] || a[2] != b[2]) return false;
    }
  }
  return true;
}

void gn_shape_refit_bvh(const shape *shape, const uint32_t *order, bvh *bvh) {
  for (size_t i = 0; i < bvh->count; i++) {
    if (!bvh_is_leaf(bvh, i)) continue;
    bvh_node *leaf = &bvh->items[i];
    leaf->bounds = compact_box_empty();
    for (size_t t = leaf->first; t < leaf->first + leaf->count; t++)
      shape_grow_by_triangle(shape, order ? order[t] : t, &leaf->bounds);
  }
  gn_bvh_refit(bvh);
}

bool gn_shape_move(host *host, shape *shape, const soup *soup) {
  if (!welds_hold(shape, soup) && !weld(host, soup, shape)) return false;
  shape->is_solid = false;  // It may have opened, or turned inside out.
  for (size_t v = 0; v < shape->vertex_count; v++)
    gn_soup_position(soup, shape->source_vertices[v], shape->positions[v]);
  gn_shape_refit_bvh(shape, NULL, &shape->clusters);
  return true;
}

void gn_shape_destroy(host *host, shape *shape) {
  free_vertices(host, shape);
  gn_free(host, shape->triangles);
  gn_free(host, shape->source_triangles);
  gn_free(host, shape->clusters.items);
  *shape = (struct shape){0};
}
