#include "shadow/common/mesh_texture.h"

#include "base/diagnostics.h"

bool gn_pool_texture_reserve(device *device, texture *texture, texture_format format,
                             size_t texels) {
  if (texture->name && texels <= pool_capacity(texture)) return true;
  size_t rows = texels / POOL_WIDTH + 1;
  if (rows > (size_t)device->max_size || device->max_size < POOL_WIDTH)
    return FAIL(device->host, GN_ERROR_TOO_LARGE, "The light's technique needs a texture of %dx%zu",
                POOL_WIDTH, rows);
  if (texture->name) rows = (size_t)lesser(1.5 * (double)rows, device->max_size);
  return gn_texture_ensure(device, texture, (texture_shape){format, POOL_WIDTH, (int)rows, 0});
}

static size_t count_needed(const mesh_texture *meshes, const scene *scene,
                           const mesh_packer *packer) {
  size_t texels = meshes->used;
  FOR_EACH_CHANGED (mesh, scene, meshes->scene_version)
    if (mesh->places[packer->packing].layout != meshes->layout)
      texels += packer->count_texels(mesh);
  return texels;
}

static bool make_room(device *device, mesh_texture *meshes, const scene *scene,
                      const mesh_packer *packer) {
  if (meshes->texture.name &&
      count_needed(meshes, scene, packer) <= pool_capacity(&meshes->texture))
    return true;
  mesh_texture_forget(meshes);
  return gn_pool_texture_reserve(device, &meshes->texture, FORMAT_RGBA32UI,
                                 count_needed(meshes, scene, packer));
}

// Only a mesh that deforms has its scratch memory kept, so that its next frame allocates nothing.
static bool upload(device *device, mesh_texture *meshes, mesh *mesh, const mesh_packer *packer) {
  pool_place *place = &mesh->places[packer->packing];
  bool is_placed = place->layout == meshes->layout;
  if (is_placed && place->version == mesh->version) return true;
  size_t count = packer->count_texels(mesh);
  if (is_placed && !RESERVE(device->host, meshes->scratch, count)) return false;
  texel *texels = is_placed ? meshes->scratch.items : NEW(device->host, texel, count);
  if (!texels) return false;
  *place = (pool_place){meshes->layout, is_placed ? place->first : (uint32_t)meshes->used,
                        mesh->version};
  packer->pack(mesh, texels);
  gn_texture_write_run(device, &meshes->texture, place->first, count, texels);
  if (is_placed) return true;
  meshes->used += count;
  gn_free(device->host, texels);
  return true;
}

bool gn_mesh_texture_update(device *device, mesh_texture *meshes, const scene *scene,
                            const mesh_packer *packer) {
  if (mesh_texture_is_current(meshes, scene)) return true;
  if (!make_room(device, meshes, scene, packer)) return false;
  FOR_EACH_CHANGED (mesh, scene, meshes->scene_version)
    if (!upload(device, meshes, mesh, packer)) return false;
  meshes->scene_version = scene->mesh_version;
  return true;
}

void gn_mesh_texture_destroy(device *device, mesh_texture *meshes) {
  gn_texture_destroy(device, &meshes->texture);
  gn_free(device->host, meshes->scratch.items);
}
