#include "shadow/exact/mesh_pool.h"

// A cut-out's tree comes after one texel that says where its alpha is.
enum { ALPHA_HEADER_TEXELS = 1 };

static size_t count_texels(const mesh *mesh) {
  return ALPHA_HEADER_TEXELS + gn_ray_tree_texels(&mesh->shape, &mesh->rays);
}

static void pack(mesh *mesh, texel *out) {
  const cutout *cutout = mesh->cutout;
  *out = (texel){0};
  if (cutout)
    *out = (texel){{{cutout->place.first},
                    {(uint32_t)cutout->width | (uint32_t)cutout->wraps[0] << 24},
                    {(uint32_t)cutout->height | (uint32_t)cutout->wraps[1] << 24},
                    {.number = mesh->alpha_cutoff}}};
  gn_ray_tree_pack(&mesh->shape, &mesh->rays, mesh->places[FOR_RAYS].first + ALPHA_HEADER_TEXELS,
                   out + ALPHA_HEADER_TEXELS);
}

static size_t pixels_of(const cutout *cutout) {
  return (size_t)cutout->width * (size_t)cutout->height;
}

static size_t count_needed(const mesh_pool *pool, const scene *scene) {
  size_t pixels = pool->alpha_pixels;
  for (const cutout *c = scene->cutouts; c; c = c->next)
    if (c->place.layout != pool->alpha_layout) pixels += pixels_of(c);
  return pixels;
}

static bool place_alphas(device *device, mesh_pool *pool, const scene *scene) {
  if (!pool->alphas.name || count_needed(pool, scene) > pool_capacity(&pool->alphas)) {
    pool->alpha_layout++;
    pool->alpha_pixels = 0;
    mesh_texture_forget(&pool->trees);
    if (!gn_pool_texture_reserve(device, &pool->alphas, FORMAT_R8, count_needed(pool, scene)))
      return false;
  }
  for (cutout *c = scene->cutouts; c; c = c->next) {
    if (c->place.layout == pool->alpha_layout) continue;
    c->place = (pool_place){pool->alpha_layout, (uint32_t)pool->alpha_pixels};
    pool->alpha_pixels += pixels_of(c);
    gn_texture_write_run(device, &pool->alphas, c->place.first, pixels_of(c), c->alpha);
  }
  return true;
}

bool gn_mesh_pool_update(device *device, mesh_pool *pool, const scene *scene) {
  static const mesh_packer PACKER = {FOR_RAYS, count_texels, pack};
  if (mesh_texture_is_current(&pool->trees, scene)) return true;
  FOR_EACH_CHANGED (mesh, scene, pool->trees.scene_version)
    if (!gn_mesh_prepare_for_rays(device, mesh)) return false;
  return place_alphas(device, pool, scene) &&
         gn_mesh_texture_update(device, &pool->trees, scene, &PACKER);
}

void gn_mesh_pool_destroy(device *device, mesh_pool *pool) {
  gn_mesh_texture_destroy(device, &pool->trees);
  gn_texture_destroy(device, &pool->alphas);
}
