#include "scene/pool.h"

// Pools start at different generations, so that a handle from another context is stale here.
static uint32_t first_generation(const pool *pool) {
  return (uint32_t)((uint64_t)(uintptr_t)pool * 0x9E3779B97F4A7C15U >> 32);
}

void *gn_pool_add(host *host, pool *pool, size_t size, uint64_t *id) {
  if (!pool->first_free) {
    if (!APPEND(host, pool->slots, ((pool_slot){.generation = first_generation(pool)})))
      return NULL;
    pool->first_free = (uint32_t)pool->slots.count;
  }
  pool_slot *slot = &pool->slots.items[pool->first_free - 1];
  slot->object = gn_allocate(host, 1, size);
  if (!slot->object) return NULL;
  *id = (uint64_t)slot->generation << 32 | pool->first_free;
  pool->first_free = slot->next_free;
  pool->live++;
  return slot->object;
}

void *gn_pool_find(const pool *pool, uint64_t id) {
  uint32_t index = (uint32_t)id - 1;
  if (index >= pool->slots.count) return NULL;
  const pool_slot *slot = &pool->slots.items[index];
  return slot->generation == id >> 32 ? slot->object : NULL;
}

void gn_pool_remove(host *host, pool *pool, uint64_t id) {
  pool_slot *slot = &pool->slots.items[(uint32_t)id - 1];
  gn_free(host, slot->object);
  *slot = (pool_slot){NULL, slot->generation + 1, pool->first_free};
  pool->first_free = (uint32_t)id;
  pool->live--;
}

void gn_pool_destroy(host *host, pool *pool) {
  FOR_EACH (pool_slot, slot, pool->slots) gn_free(host, slot->object);
  gn_free(host, pool->slots.items);
}
