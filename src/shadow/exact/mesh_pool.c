#include "shadow/exact/mesh_pool.h"

#include "base/diagnostics.h"

// A cut-out's tree comes after one texel that says where its alpha is.
enum { ALPHA_HEADER_TEXELS = 1 };

typedef struct pool_needs {
  size_t texels, pixels;
} pool_needs;

static size_t capacity_of(const texture *texture) {
  return (size_t)texture->shape.height * POOL_WIDTH;
}

bool gn_pool_texture_reserve(device *device, texture *texture, texture_format format,
                             size_t texels) {
  if (texture->name && texels <= capacity_of(texture)) return true;
  size_t rows = texels / POOL_WIDTH + 1;
  if (rows > (size_t)device->max_size || device->max_size < POOL_WIDTH)
    return FAIL(device->host, GN_ERROR_TOO_LARGE, "Exact shadows need a texture of %dx%zu",
                POOL_WIDTH, rows);
  if (texture->name) rows = (size_t)lesser(1.5 * (double)rows, device->max_size);
  return gn_texture_ensure(device, texture, (texture_shape){format, POOL_WIDTH, (int)rows, 0});
}

static size_t texels_of(const mesh *mesh) {
  return ALPHA_HEADER_TEXELS + gn_ray_tree_texels(&mesh->shape, &mesh->rays);
}
static size_t pixels_of(const cutout *cutout) {
  return (size_t)cutout->width * (size_t)cutout->height;
}

static pool_needs sum_unplaced(const mesh_pool *pool, const scene *scene) {
  pool_needs needs = {pool->tree_texels, pool->alpha_pixels};
  FOR_EACH_LIVE (const mesh, mesh, scene->meshes)
    if (mesh->place.layout != pool->layout) needs.texels += texels_of(mesh);
  for (const cutout *c = scene->cutouts; c; c = c->next)
    if (c->place.layout != pool->layout) needs.pixels += pixels_of(c);
  return needs;
}

static bool make_room(device *device, mesh_pool *pool, const scene *scene) {
  pool_needs needs = sum_unplaced(pool, scene);
  if (pool->trees.name && needs.texels <= capacity_of(&pool->trees) &&
      needs.pixels <= capacity_of(&pool->alphas))
    return true;
  pool->layout++;
  pool->tree_texels = pool->alpha_pixels = 0;
  needs = sum_unplaced(pool, scene);
  return gn_pool_texture_reserve(device, &pool->trees, FORMAT_RGBA32UI, needs.texels) &&
         gn_pool_texture_reserve(device, &pool->alphas, FORMAT_R8, needs.pixels);
}

static void place_cutout(const device *device, mesh_pool *pool, cutout *cutout) {
  cutout->place = (pool_place){pool->layout, (uint32_t)pool->alpha_pixels};
  pool->alpha_pixels += pixels_of(cutout);
  gn_texture_write_run(device, &pool->alphas, cutout->place.first, pixels_of(cutout),
                       cutout->alpha);
}

static void write_mesh(const device *device, const mesh_pool *pool, mesh *mesh, texel *texels) {
  const cutout *cutout = mesh->cutout;
  *texels = (texel){0};
  if (cutout)
    *texels = (texel){{{cutout->place.first},
                       {(uint32_t)cutout->width},
                       {(uint32_t)cutout->height},
                       {.number = mesh->alpha_cutoff}}};
  gn_ray_tree_pack(&mesh->shape, &mesh->rays, mesh->place.first + ALPHA_HEADER_TEXELS,
                   texels + ALPHA_HEADER_TEXELS);
  gn_texture_write_run(device, &pool->trees, mesh->place.first, texels_of(mesh), texels);
  mesh->packed_version = mesh->version;
}

// Only a mesh that deforms has its scratch memory kept, so that its next frame allocates nothing.
static bool upload_mesh(device *device, mesh_pool *pool, mesh *mesh) {
  bool is_placed = mesh->place.layout == pool->layout;
  if (is_placed && mesh->packed_version == mesh->version) return true;
  if (is_placed) {
    if (!RESERVE(device->host, pool->scratch, texels_of(mesh))) return false;
    write_mesh(device, pool, mesh, pool->scratch.items);
    return true;
  }
  texel *texels = NEW(device->host, texel, texels_of(mesh));
  if (!texels) return false;
  mesh->place = (pool_place){pool->layout, (uint32_t)pool->tree_texels};
  pool->tree_texels += texels_of(mesh);
  write_mesh(device, pool, mesh, texels);
  gn_free(device->host, texels);
  return true;
}

bool gn_mesh_pool_update(device *device, mesh_pool *pool, const scene *scene) {
  if (pool->trees.name && pool->scene_version == scene->mesh_version) return true;
  FOR_EACH_LIVE (mesh, mesh, scene->meshes)
    if (!gn_mesh_prepare_for_rays(device, mesh)) return false;
  if (!make_room(device, pool, scene)) return false;
  for (cutout *c = scene->cutouts; c; c = c->next)
    if (c->place.layout != pool->layout) place_cutout(device, pool, c);
  FOR_EACH_LIVE (mesh, mesh, scene->meshes)
    if (!upload_mesh(device, pool, mesh)) return false;
  pool->scene_version = scene->mesh_version;
  return true;
}

void gn_mesh_pool_destroy(device *device, mesh_pool *pool) {
  gn_texture_destroy(device, &pool->trees);
  gn_texture_destroy(device, &pool->alphas);
  gn_free(device->host, pool->scratch.items);
}
