#include "casters/heap.h"

#include <string.h>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_EACH_PART(part, heap)                     \
  for (mesh_part part = 0; part < PART_COUNT; part++) \
    if ((heap)->parts >> part & 1)
// NOLINTEND(bugprone-macro-parentheses)

static bool holds_glass(const heap *heap) { return heap->parts >> PART_HEADER & 1; }

static bool is_placed(const heap *heap, const heap_block *block, size_t size) {
  return block->layout == heap->layout && block->size == size;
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

static bool list_picture(host *host, heap *heap, const cutout *picture) {
  if (!picture || find_alpha_map(heap, picture)) return true;
  FOR_EACH (const cutout *, listed, heap->due_pictures)
    if (*listed == picture) return true;
  return APPEND(host, heap->due_pictures, picture);
}

static bool list_mesh(host *host, heap *heap, mesh *mesh) {
  if (!RESERVE(host, heap->meshes, (size_t)mesh->slot + 1)) return false;
  while (heap->meshes.count <= mesh->slot)
    heap->meshes.items[heap->meshes.count++] = (placed_mesh){0};
  placed_mesh *placed = &heap->meshes.items[mesh->slot];
  if (placed->listing == heap->listing) return true;
  placed->listing = heap->listing;
  FOR_EACH_PART (part, heap)
    if (!gn_prepare_part(host, mesh, placed, part)) return false;
  return APPEND(host, heap->due_meshes, mesh) && list_picture(host, heap, mesh->cutout);
}

static bool list_meshes(host *host, heap *heap, const scene *scene) {
  heap->listing++;
  heap->due_meshes.count = heap->due_pictures.count = 0;
  if (!holds_glass(heap)) {
    FOR_EACH_CHANGED (mesh, scene, heap->scene_version)
      if (!list_mesh(host, heap, mesh)) return false;
    return true;
  }
  FOR_EACH (caster *const, caster, scene->caster_set.groups[GLASS_GROUP].members)
    if (!caster_prepare_posed(host, *caster) || !list_mesh(host, heap, caster_posed(*caster)))
      return false;
  return true;
}

static size_t count_needed(const heap *heap) {
  size_t texels = heap->used;
  FOR_EACH (const cutout *const, picture, heap->due_pictures) texels += alpha_map_texels(*picture);
  FOR_EACH (mesh *const, mesh, heap->due_meshes) {
    const placed_mesh *placed = heap_find(heap, *mesh);
    FOR_EACH_PART (part, heap) {
      size_t size = gn_count_texels(*mesh, placed, part);
      if (!is_placed(heap, &placed->blocks[part], size)) texels += size;
    }
  }
  return texels;
}

static bool make_room(gpu *gpu, heap *heap, const scene *scene, const char *label, int bits) {
  if (heap->texels.name && count_needed(heap) <= texture_texels(&heap->texels)) return true;
  gn_heap_forget(heap);
  return list_meshes(gpu->host, heap, scene) &&
         gn_array_reserve(gpu, &heap->texels, label, bits, count_needed(heap));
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
  bool is_unread = part == PART_RAYS && mesh->is_deforming && !holds_glass(heap);
  if (block->version == mesh->version || (part == PART_EDGES && block->version) || is_unread)
    return true;
  texel *texels = gn_record_upload(gpu, &heap->texels, block->first, size);
  if (texels) gn_pack_part(mesh, placed, part, texels);
  block->version = mesh->version;
  return texels;
}

static bool update_mesh(gpu *gpu, heap *heap, const mesh *mesh) {
  if (mesh->cutout)
    heap->meshes.items[mesh->slot].alpha_map = find_alpha_map(heap, mesh->cutout)->first;
  FOR_EACH_PART (part, heap)
    if (!update_block(gpu, heap, mesh, part)) return false;
  return true;
}

static bool update(gpu *gpu, heap *heap, const scene *scene, const char *label, int bits) {
  drop_dead_alpha_maps(heap, scene);
  if (!list_meshes(gpu->host, heap, scene) || !make_room(gpu, heap, scene, label, bits))
    return false;
  FOR_EACH (const cutout *const, picture, heap->due_pictures)
    if (!place_alpha_map(gpu, heap, *picture)) return false;
  FOR_EACH (mesh *const, mesh, heap->due_meshes)
    if (!update_mesh(gpu, heap, *mesh)) return false;
  heap->scene_version = scene->mesh_version;
  return true;
}

bool gn_heap_update(gpu *gpu, heap *heap, const scene *scene, bool for_rays) {
  unsigned parts = 1U << PART_SHAPE | (for_rays ? 1U << PART_RAYS | 1U << PART_EDGES : 0);
  if (parts & ~heap->parts) {
    heap->parts |= parts;
    heap->scene_version = 0;
    heap->epoch++;
  }
  return (heap->texels.name && heap->scene_version == scene->mesh_version) ||
         update(gpu, heap, scene, "meshes", gpu->limits.array_bits);
}

bool gn_heap_update_glass(gpu *gpu, heap *heap, const scene *scene, int bits, size_t reserved) {
  heap->parts = 1U << PART_HEADER | 1U << PART_RAYS;
  if (reserved > heap->reserved) {
    heap->reserved = reserved + reserved / 2;
    gn_heap_forget(heap);
  }
  return update(gpu, heap, scene, "glass and the lookup", bits);
}

void gn_heap_forget(heap *heap) {
  heap->layout++;
  heap->epoch++;
  heap->used = heap->reserved;
  heap->alpha_maps.count = 0;
  heap->scene_version = 0;
}

void gn_heap_release_mesh(host *host, heap *heap, const mesh *mesh) {
  if (mesh->slot < heap->meshes.count)
    gn_placed_mesh_destroy(host, &heap->meshes.items[mesh->slot]);
}

void gn_heap_destroy(gpu *gpu, heap *heap) {
  gn_texture_destroy(gpu, &heap->texels);
  FOR_EACH (placed_mesh, placed, heap->meshes) gn_placed_mesh_destroy(gpu->host, placed);
  gn_free(gpu->host, heap->meshes.items);
  gn_free(gpu->host, (void *)heap->due_meshes.items);
  gn_free(gpu->host, (void *)heap->due_pictures.items);
  gn_free(gpu->host, heap->alpha_maps.items);
}
