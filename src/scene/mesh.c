#include "scene/mesh.h"

bool gn_mesh_prepare_adjacency(host *host, mesh *mesh) {
  if (mesh->adjacency_version == mesh->version) return true;
  if (mesh->adjacency_vertices == mesh->shape.vertex_count)
    gn_adjacency_refit(&mesh->shape, &mesh->adjacency);
  else if (!gn_adjacency_build(host, &mesh->shape, &mesh->adjacency))
    return false;
  mesh->adjacency_version = mesh->version;
  mesh->adjacency_vertices = mesh->shape.vertex_count;
  return true;
}

bool gn_mesh_reserve_bulges(host *host, mesh *mesh) {
  if (!mesh->bulges) mesh->bulges = NEW(host, bulge, mesh->shape.triangle_count);
  return mesh->bulges;
}

void gn_mesh_take_normals(const host *host, mesh *mesh, const soup *soup) {
  gn_bulges_from_normals(host, &mesh->shape, soup, mesh->bulges);
  mesh->has_normals = true;
}

// Only a mesh that deforms keeps its scratch memory, so that its next frame allocates nothing.
bool gn_mesh_prepare_bulges(host *host, mesh *mesh) {
  if (mesh->has_normals || mesh->bulge_version == mesh->version) return true;
  bool found = gn_mesh_reserve_bulges(host, mesh) &&
               gn_bulges_from_creases(host, &mesh->shape, &mesh->bulge_scratch, mesh->bulges);
  if (mesh->version == 1) gn_bulge_scratch_destroy(host, &mesh->bulge_scratch);
  if (found) mesh->bulge_version = mesh->version;
  return found;
}

bool gn_mesh_prepare_for_tracing(host *host, mesh *mesh) {
  if (mesh->bvh_version == mesh->version) return true;
  if (!gn_mesh_prepare_bulges(host, mesh)) return false;
  if (mesh->bvh_version)
    gn_mesh_bvh_refit(host, &mesh->shape, mesh->bulges, &mesh->bvh);
  else if (!gn_mesh_bvh_build(host, &mesh->shape, mesh->bulges, &mesh->bvh))
    return false;
  mesh->bvh_version = mesh->version;
  return true;
}

void gn_mesh_release(host *host, mesh *mesh) {
  gn_mesh_bvh_destroy(host, &mesh->bvh);
  gn_free(host, mesh->bulges);
  gn_bulge_scratch_destroy(host, &mesh->bulge_scratch);
  gn_adjacency_destroy(host, &mesh->adjacency);
  gn_skin_destroy(host, &mesh->skin);
  gn_shape_destroy(host, &mesh->shape);
}
