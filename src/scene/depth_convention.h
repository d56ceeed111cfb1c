// Warns if the frame's flags do not say how its depth was drawn.
#pragma once

#include "geometry/frame.h"
#include "geometry/receivers.h"
#include "scene/caster.h"

// One view's. Starts as all zeros.
typedef struct convention_check {
  int convention;  // The frame's flags, as bits, and 0 before the first frame.
  bool is_settled;
  unsigned next_reduction, wait;  // When to look again, and after how many more reductions.
} convention_check;

// The latest reduction of a view's depth, by either back end. It has no tiles if there has been
// none.
typedef struct depth_evidence {
  const camera *camera;
  unsigned started, finished;  // Reductions so far.
  int columns, rows, tile_size;
  tile (*tile_at)(const struct depth_evidence *evidence, int column, int row);
  const void *source;
} depth_evidence;

// Whether the frame's depth should be reduced for the check, even if nothing else needs that.
bool gn_convention_is_unverified(const convention_check *check, const frame *frame);

// Call it after a frame.
void gn_check_depth_convention(host *host, const caster_set *casters, const frame *frame,
                               const depth_evidence *evidence, convention_check *check);
