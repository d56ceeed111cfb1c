#include "scene/pose.h"

void gn_pose_refit(pose *pose, const mesh *source) {
  pose->bounds = gn_box_compact(gn_skin_bound(&source->skin, pose->joints.items));
  pose->volume_scale = gn_skin_volume_scale(&source->skin, pose->joints.items);
  pose->is_copied = false;
}

// A surface is taken to stay as smooth as it is at rest.
static void copy_bulges(pose *pose, const mesh *source) {
  for (size_t t = 0; t < source->shape.triangle_count; t++)
    for (int k = 0; k < 3; k++)
      pose->copy.bulges[t].edges[k] =
          pack_edge_volume(pose->volume_scale * bulge_of_edge(source->bulges[t], k));
  pose->copy.has_normals = true;
}

static bool borrow_shape(host *host, pose *pose, const shape *source) {
  shape *own = &pose->copy.shape;
  if (!RESERVE(host, pose->vertices, source->vertex_count) ||
      !RESERVE(host, own->clusters, source->clusters.count))
    return false;
  bvh clusters = own->clusters;
  clusters.count = source->clusters.count;
  memcpy(clusters.items, source->clusters.items, clusters.count * sizeof *clusters.items);
  *own = *source;
  own->positions = &pose->vertices.items->at;
  own->clusters = clusters;
  own->is_solid = false;  // It may pass through itself.
  return true;
}

bool gn_pose_prepare_copy(host *host, pose *pose, mesh *source) {
  mesh *copy = &pose->copy;
  if (pose->is_copied) return true;
  if (!gn_mesh_prepare_bulges(host, source) || !borrow_shape(host, pose, &source->shape) ||
      !gn_mesh_reserve_bulges(host, copy))
    return false;
  gn_skin_vertices(&source->skin, &source->shape, pose->joints.items, copy->shape.positions);
  gn_shape_refit_bvh(&copy->shape, NULL, &copy->shape.clusters);
  copy_bulges(pose, source);
  copy->cutout = source->cutout;
  copy->alpha_cutoff = source->alpha_cutoff;
  copy->deviation = source->deviation;
  copy->version++;
  pose->is_copied = true;
  return true;
}

void gn_pose_release_copy(host *host, pose *pose) {
  pose->copy.shape = (shape){.clusters = pose->copy.shape.clusters};
  gn_mesh_release(host, &pose->copy);
  pose->copy = (mesh){.slot = pose->copy.slot};
  pose->is_copied = false;
}
