#include "shadow/uploads.h"

#include "gl/buffer.h"
#include "gl/draw.h"

static bool fill_attribute(device *device, buffer *buffer, GLuint location, const void *data,
                           size_t count, int components, GLenum usage) {
  size_t bytes = count * (size_t)components * sizeof(float);
  if (!gn_buffer_fill(device, buffer, GL_ARRAY_BUFFER, data, bytes, usage)) return false;
  device->gl.VertexAttribPointer(location, components, GL_FLOAT, GL_FALSE, 0, NULL);
  device->gl.EnableVertexAttribArray(location);
  return true;
}

GLuint gn_create_caster_array(const gl_functions *gl) {
  GLuint array = 0;
  gl->GenVertexArrays(1, &array);
  gl->BindVertexArray(array);
  for (GLuint i = 0; i < INSTANCE_ATTRIBUTES; i++) {
    gl->EnableVertexAttribArray(FIRST_INSTANCE_ATTRIBUTE + i);
    gl->VertexAttribDivisor(FIRST_INSTANCE_ATTRIBUTE + i, 1);
  }
  return array;
}

static bool upload_cutout(device *device, cutout *cutout) {
  if (cutout->texture.name) return true;
  texture_shape shape = {FORMAT_R8, cutout->width, cutout->height, 0};
  if (!gn_texture_ensure(device, &cutout->texture, shape)) return false;
  gn_texture_write(device, &cutout->texture, cutout->height, cutout->alpha);
  return true;
}

// What changes only when welded vertices part, which also changes their count.
static bool upload_topology(device *device, mesh *mesh) {
  const shape *shape = &mesh->shape;
  if (mesh->cutout && !(upload_cutout(device, mesh->cutout) &&
                        fill_attribute(device, &mesh->uvs, ATTRIBUTE_UV, shape->uvs,
                                       shape->vertex_count, 3, GL_STATIC_DRAW)))
    return false;
  return gn_buffer_fill(device, &mesh->indices, GL_ELEMENT_ARRAY_BUFFER, shape->triangles,
                        shape->triangle_count * sizeof *shape->triangles, GL_STATIC_DRAW);
}

static bool upload_mesh(device *device, mesh *mesh) {
  if (mesh->uploaded.version == mesh->version) return true;
  GLenum usage = mesh->vertex_array ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW;
  if (!mesh->vertex_array) mesh->vertex_array = gn_create_caster_array(&device->gl);
  device->gl.BindVertexArray(mesh->vertex_array);
  const shape *shape = &mesh->shape;
  if ((mesh->uploaded.vertex_count != shape->vertex_count && !upload_topology(device, mesh)) ||
      !fill_attribute(device, &mesh->positions, ATTRIBUTE_POSITION, shape->positions,
                      shape->vertex_count, 3, usage))
    return false;
  mesh->uploaded = mesh_as_copied(mesh);
  return true;
}

bool gn_upload_meshes(device *device, scene *scene) {
  FOR_EACH_CHANGED (mesh, scene, scene->uploaded_version)
    if (!upload_mesh(device, mesh)) return false;
  scene->uploaded_version = scene->mesh_version;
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

void gn_bind_cutout(const device *device, int unit, const cutout *cutout) {
  gn_bind_texture(device, unit, cutout->texture.name, sample_wrapped(cutout->wraps));
}

void gn_release_uploads(device *device, mesh *mesh) {
  if (mesh->cutout && mesh->cutout->users == 1) gn_texture_destroy(device, &mesh->cutout->texture);
  device->gl.DeleteVertexArrays(1, &mesh->vertex_array);
  gn_buffer_destroy(device, &mesh->thin_indices);
  gn_buffer_destroy(device, &mesh->positions);
  gn_buffer_destroy(device, &mesh->uvs);
  gn_buffer_destroy(device, &mesh->indices);
}

uint64_t gn_uploaded_bytes(const scene *scene) {
  uint64_t bytes = 0;
  FOR_EACH_LIVE (const mesh, m, scene->meshes)
    bytes += m->positions.bytes + m->uvs.bytes + m->indices.bytes + m->thin_indices.bytes;
  for (const cutout *c = scene->cutouts; c; c = c->next) bytes += gn_texture_bytes(&c->texture);
  return bytes;
}
