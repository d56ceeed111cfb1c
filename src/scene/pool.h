// Objects behind handles. An id is a slot and that slot's generation, so a stale one finds nothing.
#pragma once

#include "base/memory.h"

typedef struct pool_slot {
  void *object;  // NULL if the slot is free.
  uint32_t generation;
  uint32_t next_free;  // A slot's number plus one, or 0.
} pool_slot;

// Starts as all zeros.
typedef struct pool {
  ARRAY(pool_slot) slots;
  uint32_t first_free;
  size_t live;
} pool;

// A small number that no other live object of the pool has, for tables beside it.
static inline uint32_t pool_slot_of(uint64_t id) { return (uint32_t)id - 1; }

// A zeroed object that stays at its address, or NULL.
void *gn_pool_add(host *host, pool *pool, size_t size, uint64_t *id);

// NULL if the id is stale.
void *gn_pool_find(const pool *pool, uint64_t id);

void gn_pool_remove(host *host, pool *pool, uint64_t id);

// Also frees the objects that are left.
void gn_pool_destroy(host *host, pool *pool);

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_EACH_LIVE(type, item, pool)                 \
  FOR_EACH (const pool_slot, item##_slot, (pool).slots) \
    for (type *item = item##_slot->object; item; item = NULL)
// NOLINTEND(bugprone-macro-parentheses)
