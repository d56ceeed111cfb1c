#include "casters/heap.h"

#include <string.h>

static int count_parts(const heap *heap) { return heap->serves_rays ? PART_COUNT : PART_SHAPE + 1; }

static bool is_placed(const heap *heap, const heap_block *block, size_t size) {
  return block->layout == heap->layout && block->size == size;
}

static bool prepare_mesh(host *host, heap *heap, mesh *mesh) {
  if (!RESERVE(host, heap->meshes, (size_t)mesh->slot + 1)) return false;
  while (heap->meshes.count <= mesh->slot)
    heap->meshes.items[heap->meshes.count++] = (placed_mesh){0};
  return gn_mesh_prepare_bulges(host, mesh) &&
         (!heap->serves_rays || gn_prepare_for_rays(host, mesh, &heap->meshes.items[mesh->slot]));
}

// ---- Cut-outs -----------------------------------------------------------------------------------

static size_t alpha_map_texels(const cutout *c) {
  return (cutout_bytes(c) - 1) / sizeof(texel) + 1;
}

static const struct placed_alpha_map *find_alpha_map(const heap *heap, const cutout *cutout) {
  FOR_EACH (const struct placed_alpha_map, alpha_map, heap->alpha_maps)
    if (alpha_map->id == cutout->id) return alpha_map;
  return NULL;
}

static void drop_dead_alpha_maps(heap *heap, const scene *scene) {
  size_t kept = 0;
  FOR_EACH (const struct placed_alpha_map, placed, heap->alpha_maps) {
    const cutout *c = scene->cutouts;
    while (c && c->id != placed->id) c = c->next;
    if (c) heap->alpha_maps.items[kept++] = *placed;
  }
  heap->alpha_maps.count = kept;
}

static bool place_alpha_map(gpu *gpu, heap *heap, const cutout *cutout) {
  size_t count = alpha_map_texels(cutout);
  texel *texels = NEW(gpu->host, texel, count);
  struct placed_alpha_map alpha_map = {cutout->id, (uint32_t)heap->used};
  bool placed = texels && APPEND(gpu->host, heap->alpha_maps, alpha_map);
  if (placed) {
    memcpy(texels, cutout->bytes, cutout_bytes(cutout));
    gn_texture_write(gpu, &heap->texels, heap->used, count, texels);
    heap->used += count;
  }
  gn_free(gpu->host, texels);
  return placed;
}

// ---- Meshes -------------------------------------------------------------------------------------

static size_t count_needed(const heap *heap, const scene *scene) {
  size_t texels = heap->used;
  for (const cutout *c = scene->cutouts; c; c = c->next)
    if (!find_alpha_map(heap, c)) texels += alpha_map_texels(c);
  FOR_EACH_CHANGED (mesh, scene, heap->scene_version) {
    const placed_mesh *placed = heap_find(heap, mesh);
    for (int part = 0; part < count_parts(heap); part++) {
      size_t size = gn_count_texels(mesh, placed, (mesh_part)part);
      if (!is_placed(heap, &placed->blocks[part], size)) texels += size;
    }
  }
  return texels;
}

static bool make_room(gpu *gpu, heap *heap, const scene *scene) {
  if (heap->texels.name && count_needed(heap, scene) <= texture_texels(&heap->texels)) return true;
  gn_heap_forget(heap);
  return gn_array_reserve(gpu, &heap->texels, "meshes", count_needed(heap, scene));
}

// A new block is written at once, so that the frame's stream never grows to the size of the scene.
static bool place_block(gpu *gpu, heap *heap, const mesh *mesh, mesh_part part, size_t size) {
  placed_mesh *placed = &heap->meshes.items[mesh->slot];
  texel *texels = NEW(gpu->host, texel, size + 1);
  if (!texels) return false;
  placed->blocks[part] =
      (heap_block){(uint32_t)heap->used, (uint32_t)size, heap->layout, mesh->version};
  gn_pack_part(mesh, placed, part, texels);
  gn_texture_write(gpu, &heap->texels, heap->used, size, texels);
  heap->used += size;
  gn_free(gpu->host, texels);
  return true;
}

static bool update_block(gpu *gpu, heap *heap, const mesh *mesh, mesh_part part) {
  placed_mesh *placed = &heap->meshes.items[mesh->slot];
  heap_block *block = &placed->blocks[part];
  size_t size = gn_count_texels(mesh, placed, part);
  if (!is_placed(heap, block, size)) return place_block(gpu, heap, mesh, part, size);
  if (block->version == mesh->version || (part == PART_EDGES && block->version)) return true;
  texel *texels = gn_record_upload(gpu, &heap->texels, block->first, size);
  if (texels) gn_pack_part(mesh, placed, part, texels);
  block->version = mesh->version;
  return texels;
}

static bool update_mesh(gpu *gpu, heap *heap, const mesh *mesh) {
  if (mesh->cutout)
    heap->meshes.items[mesh->slot].alpha_map = find_alpha_map(heap, mesh->cutout)->first;
  for (int part = 0; part < count_parts(heap); part++)
    if (!update_block(gpu, heap, mesh, (mesh_part)part)) return false;
  return true;
}

bool gn_heap_update(gpu *gpu, heap *heap, const scene *scene, bool for_rays) {
  if (for_rays && !heap->serves_rays) {
    heap->serves_rays = true;
    heap->scene_version = 0;
    heap->epoch++;
  }
  if (heap->texels.name && heap->scene_version == scene->mesh_version) return true;
  FOR_EACH_CHANGED (mesh, scene, heap->scene_version)
    if (!prepare_mesh(gpu->host, heap, mesh)) return false;
  drop_dead_alpha_maps(heap, scene);
  if (!make_room(gpu, heap, scene)) return false;
  for (const cutout *c = scene->cutouts; c; c = c->next)
    if (!find_alpha_map(heap, c) && !place_alpha_map(gpu, heap, c)) return false;
  FOR_EACH_CHANGED (mesh, scene, heap->scene_version)
    if (!update_mesh(gpu, heap, mesh)) return false;
  heap->scene_version = scene->mesh_version;
  return true;
}

void gn_heap_forget(heap *heap) {
  heap->layout++;
  heap->epoch++;
  heap->used = heap->alpha_maps.count = 0;
  heap->scene_version = 0;
}

void gn_heap_release_mesh(host *host, heap *heap, const mesh *mesh) {
  if (mesh->slot < heap->meshes.count)
    gn_placed_mesh_destroy(host, &heap->meshes.items[mesh->slot]);
}

void gn_heap_destroy(gpu *gpu, heap *heap) {
  gn_texture_destroy(gpu, &heap->texels);
  gn_free(gpu->host, heap->meshes.items);
  gn_free(gpu->host, heap->alpha_maps.items);
}
