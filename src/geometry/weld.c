#include "geometry/weld.h"

#include <string.h>

#include "base/memory.h"

static uint64_t mix(uint64_t hash, float number) {
  float without_negative_zero = number + 0.0F;
  uint32_t bits = 0;
  memcpy(&bits, &without_negative_zero, sizeof bits);
  hash = (hash ^ bits) * 0x9E3779B97F4A7C15U;  // 2^64 over the golden ratio.
  return hash ^ (hash >> 32);
}

static uint64_t hash_key(const weld_key *key) {
  uint64_t hash = mix(mix((uint64_t)key->group << 32, key->uv[0]), key->uv[1]);
  hash = mix(hash, key->uv[2]);
  return mix(mix(mix(hash, key->position[0]), key->position[1]), key->position[2]);
}

static bool keys_equal(const weld_key *a, const weld_key *b) {
  return a->position[0] == b->position[0] && a->position[1] == b->position[1] &&
         a->position[2] == b->position[2] && a->uv[0] == b->uv[0] && a->uv[1] == b->uv[1] &&
         a->uv[2] == b->uv[2] && a->group == b->group;
}

bool gn_weld(host *host, const weld_key *keys, uint32_t count, uint32_t *first_twin,
             uint32_t *distinct) {
  size_t size = 1;
  while (size < 2 * (size_t)count) size *= 2;
  uint32_t *table = NEW(host, uint32_t, size);  // A key's number plus one; 0 is a free slot.
  if (!table) return false;

  *distinct = 0;
  for (uint32_t i = 0; i < count; i++) {
    size_t slot = hash_key(&keys[i]) & (size - 1);
    while (table[slot] && !keys_equal(&keys[table[slot] - 1], &keys[i]))
      slot = (slot + 1) & (size - 1);
    if (!table[slot]) {
      table[slot] = i + 1;
      ++*distinct;
    }
    first_twin[i] = table[slot] - 1;
  }
  gn_free(host, table);
  return true;
}
