#include "casters/layout.h"

enum { HEADER_TEXELS = 2, NODE_TEXELS = 2, INFLUENCE_TEXELS = sizeof(influence) / sizeof(texel) };

// Vertices part only for good, so their count tells whether the triangles have changed.
static bool prepare_edges(host *host, const shape *shape, placed_mesh *placed) {
  if (placed->edge_ends && placed->edge_vertices == shape->vertex_count) return true;
  gn_free(host, placed->edge_ends);
  placed->edge_ends = gn_find_thin_edges(host, shape, &placed->thin_edges);
  placed->edge_vertices = shape->vertex_count;
  placed->blocks[PART_EDGES].version = 0;
  return placed->edge_ends;
}

bool gn_prepare_part(host *host, mesh *mesh, placed_mesh *placed, mesh_part part) {
  if (part == PART_SHAPE) return gn_mesh_prepare_bulges(host, mesh);
  if (part == PART_RAYS)
    return placed->rays.order || gn_ray_bvh_build(host, &mesh->shape, &placed->rays);
  return part != PART_EDGES || prepare_edges(host, &mesh->shape, placed);
}

void gn_placed_mesh_destroy(host *host, placed_mesh *placed) {
  gn_ray_bvh_destroy(host, &placed->rays);
  gn_free(host, placed->edge_ends);
  *placed = (placed_mesh){0};
}

static size_t texels_before_triangles(const shape *shape) {
  return HEADER_TEXELS + NODE_TEXELS * (shape->clusters.count + 1);
}

uint32_t gn_first_triangle(const mesh *mesh, const placed_mesh *placed) {
  return placed->blocks[PART_SHAPE].first + (uint32_t)texels_before_triangles(&mesh->shape);
}

size_t gn_count_texels(const mesh *mesh, const placed_mesh *placed, mesh_part part) {
  const shape *shape = &mesh->shape;
  if (part == PART_HEADER) return HEADER_TEXELS;
  if (part == PART_RAYS) return gn_ray_bvh_texels(shape, &placed->rays);
  if (part == PART_EDGES) return placed->thin_edges.thinner_than[0] / 2 + 1;
  return texels_before_triangles(shape) + shape->triangle_count +
         (size_t)shape->vertex_count *
             ((shape->uvs ? 2U : 1U) + (mesh->skin.joint_count ? INFLUENCE_TEXELS : 0U));
}

static texel texel_of(const float xyz[3], uint32_t w) {
  return (texel){{{.number = xyz[0]}, {.number = xyz[1]}, {.number = xyz[2]}, {w}}};
}

// Three bytes that share the exponent in the fourth. A hollow edge needs no lift, and counts as
// flat.
static uint32_t pack_bulge(bulge bulge) {
  if (!(bulge.edges[0] | bulge.edges[1] | bulge.edges[2])) return 0;
  double most = 0;
  for (int k = 0; k < 3; k++) most = greater(most, bulge_of_edge(bulge, k));
  int exponent = most > 0 ? (int)clamp(ilogb(most), -126, 127) : 0;
  double per_step = ldexp(1, 7 - exponent);
  uint32_t bits = (uint32_t)(exponent + 127) << 24;
  for (int k = 0; k < 3; k++)
    bits |= (uint32_t)clamp(bulge_of_edge(bulge, k) * per_step + 0.5, 0, 255) << 8 * k;
  return bits;
}

static texel *pack_header(const mesh *mesh, const placed_mesh *placed, texel *out) {
  const cutout *c = mesh->cutout;
  out[0] = (texel){0};
  if (c)
    out[0] = (texel){{{placed->alpha_map},
                      {(uint32_t)c->width | (uint32_t)c->wraps[0] << 24},
                      {(uint32_t)c->height | (uint32_t)c->wraps[1] << 24},
                      {.number = mesh->alpha_cutoff}}};
  out[1] = (texel){{{.number = mesh->deviation},
                    {c ? mesh->shape.vertex_count : 0},
                    {gn_first_triangle(mesh, placed)},
                    {mesh_has_tints(mesh)}}};
  return out + HEADER_TEXELS;
}

static texel *pack_clusters(const shape *shape, uint32_t first_node, uint32_t first_triangle,
                            texel *out) {
  FOR_EACH (const bvh_node, node, shape->clusters) {
    *out++ = texel_of(node->bounds.low, first_node + NODE_TEXELS * node->skip);
    *out++ = texel_of(node->bounds.high, first_triangle + node->first);
  }
  *out++ = (texel){0};
  *out++ = texel_of((float[3]){0}, first_triangle + shape->triangle_count);
  return out;
}

static void pack_shape(const mesh *mesh, const placed_mesh *placed, texel *out) {
  const shape *shape = &mesh->shape;
  uint32_t triangles = gn_first_triangle(mesh, placed),
           vertices = triangles + shape->triangle_count;
  out = pack_header(mesh, placed, out);
  out = pack_clusters(shape, placed->blocks[PART_SHAPE].first + HEADER_TEXELS, triangles, out);
  for (uint32_t t = 0; t < shape->triangle_count; t++) {
    const uint32_t *v = shape->triangles[t];
    *out++ = (texel){
        {{vertices + v[0]}, {vertices + v[1]}, {vertices + v[2]}, {pack_bulge(mesh->bulges[t])}}};
  }
  for (uint32_t v = 0; v < shape->vertex_count; v++) *out++ = texel_of(shape->positions[v], 0);
  for (uint32_t v = 0; shape->uvs && v < shape->vertex_count; v++)
    *out++ = texel_of(shape->uvs[v], 0);
  for (size_t v = 0; mesh->skin.joint_count && v < shape->vertex_count; v++)
    memcpy(out + INFLUENCE_TEXELS * v, skin_influence(&mesh->skin, shape, v), sizeof(influence));
}

static void pack_edges(const mesh *mesh, const placed_mesh *placed, texel *out) {
  uint32_t vertices = first_vertex_of(mesh, placed);
  size_t ends = 2 * (size_t)placed->thin_edges.thinner_than[0];
  out[ends / 4] = (texel){0};
  for (size_t i = 0; i < ends; i++) out[i / 4].at[i % 4].bits = vertices + placed->edge_ends[i];
}

void gn_pack_part(const mesh *mesh, placed_mesh *placed, mesh_part part, texel *out) {
  if (part == PART_HEADER) pack_header(mesh, placed, out);
  if (part == PART_SHAPE) pack_shape(mesh, placed, out);
  if (part == PART_RAYS)
    gn_ray_bvh_pack(&mesh->shape, &placed->rays, placed->blocks[PART_RAYS].first, out);
  if (part == PART_EDGES) pack_edges(mesh, placed, out);
}
