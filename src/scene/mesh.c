#include "scene/mesh.h"

#include "gl/buffer.h"

static bool fill_attribute(device *device, buffer *buffer, GLuint location, const void *data,
                           size_t count, int components, GLenum usage) {
  size_t bytes = count * (size_t)components * sizeof(float);
  if (!gn_buffer_fill(device, buffer, GL_ARRAY_BUFFER, data, bytes, usage)) return false;
  device->gl.VertexAttribPointer(location, components, GL_FLOAT, GL_FALSE, 0, NULL);
  device->gl.EnableVertexAttribArray(location);
  return true;
}

static void create_vertex_array(const gl_functions *gl, mesh *mesh) {
  gl->GenVertexArrays(1, &mesh->vertex_array);
  gl->BindVertexArray(mesh->vertex_array);
  for (GLuint i = 0; i < INSTANCE_ATTRIBUTES; i++) {
    gl->EnableVertexAttribArray(FIRST_INSTANCE_ATTRIBUTE + i);
    gl->VertexAttribDivisor(FIRST_INSTANCE_ATTRIBUTE + i, 1);
  }
}

// What changes only when welded vertices part, which also changes their count.
static bool upload_topology(device *device, mesh *mesh) {
  const shape *shape = &mesh->shape;
  if (mesh->cutout && !(gn_cutout_upload(device, mesh->cutout) &&
                        fill_attribute(device, &mesh->uvs, ATTRIBUTE_UV, shape->uvs,
                                       shape->vertex_count, 2, GL_STATIC_DRAW)))
    return false;
  return gn_buffer_fill(device, &mesh->indices, GL_ELEMENT_ARRAY_BUFFER, shape->triangles,
                        shape->triangle_count * sizeof *shape->triangles, GL_STATIC_DRAW);
}

bool gn_mesh_upload(device *device, mesh *mesh) {
  if (mesh->uploaded.version == mesh->version) return true;
  GLenum usage = mesh->vertex_array ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW;
  if (!mesh->vertex_array) create_vertex_array(&device->gl, mesh);
  device->gl.BindVertexArray(mesh->vertex_array);
  const shape *shape = &mesh->shape;
  if ((mesh->uploaded.vertex_count != shape->vertex_count && !upload_topology(device, mesh)) ||
      !fill_attribute(device, &mesh->positions, ATTRIBUTE_POSITION, shape->positions,
                      shape->vertex_count, 3, usage))
    return false;
  mesh->uploaded = mesh_as_copied(mesh);
  return true;
}

bool gn_mesh_prepare_adjacency(host *host, mesh *mesh) {
  if (mesh->in_adjacency.version == mesh->version) return true;
  if (mesh->in_adjacency.vertex_count == mesh->shape.vertex_count)
    gn_adjacency_refit(&mesh->shape, &mesh->adjacency);
  else if (!gn_adjacency_build(host, &mesh->shape, &mesh->adjacency))
    return false;
  mesh->in_adjacency = mesh_as_copied(mesh);
  return true;
}

bool gn_mesh_prepare_for_rays(device *device, mesh *mesh) {
  if (!mesh->rays.order && !gn_ray_tree_build(device->host, &mesh->shape, &mesh->rays))
    return false;
  if (mesh->thin_vertex_count == mesh->shape.vertex_count) return true;
  uint32_t *ends = gn_find_thin_edges(device->host, &mesh->shape, &mesh->thin_edges);
  device->gl.BindVertexArray(mesh->vertex_array);
  bool uploaded = ends && gn_buffer_fill(device, &mesh->thin_indices, GL_ELEMENT_ARRAY_BUFFER, ends,
                                         mesh->thin_edges.thinner_than[0] * sizeof(uint32_t[2]),
                                         GL_STATIC_DRAW);
  device->gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices.name);
  gn_free(device->host, ends);
  if (uploaded) mesh->thin_vertex_count = mesh->shape.vertex_count;
  return uploaded;
}

void gn_mesh_release(device *device, mesh *mesh) {
  gn_buffer_destroy(device, &mesh->thin_indices);
  gn_ray_tree_destroy(device->host, &mesh->rays);
  device->gl.DeleteVertexArrays(1, &mesh->vertex_array);
  gn_buffer_destroy(device, &mesh->positions);
  gn_buffer_destroy(device, &mesh->uvs);
  gn_buffer_destroy(device, &mesh->indices);
  gn_adjacency_destroy(device->host, &mesh->adjacency);
  gn_shape_destroy(device->host, &mesh->shape);
}
