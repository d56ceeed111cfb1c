// Puts neighbours together, so that point queries trace them as packets.
#pragma once

#include "common/list.h"
#include "common/world.h"

// A list of the items' numbers, in the order of a k-d tree whose cells hold powers of two. Each
// item starts with its place, and `stride` bytes lie between them.
uint32_t *order_places(const void *items, size_t count, size_t stride);
