// Guesses what a camera sees from a few rays against the casters, with no depth buffer.
#pragma once

#include "geometry/receivers.h"
#include "scene/caster.h"

enum { MAX_ESTIMATED_TILES = 600 };

// The casters must be prepared. It takes a few milliseconds at most, and leaves tiles empty after
// that.
tile_grid gn_estimate_tiles(const caster_set *casters, const camera *camera,
                            tile tiles[MAX_ESTIMATED_TILES]);
