// A host that calls the library itself, with an allocator and a log that tests can inspect.
#pragma once

#include "support/rig.h"

typedef struct bare_host {
  rig *rig;
  bool skips_state_restore;
  size_t live_bytes;
  long allocations;
  long failing_allocation;  // Counted from 1; 0 for none.
  gn_result last_logged;
  int errors, warnings;
  float view_from_world[16], clip_from_view[16];
} bare_host;

// Draws the rig's scene, whose depth buffer then serves bare_frame.
void bare_open(bare_host *host, rig *rig);

gn_context *bare_context(bare_host *host, gn_loader get_proc);
gn_frame_desc bare_frame(const bare_host *host);

// A triangle above the origin, with a cut-out.
gn_mesh_desc bare_mesh(void);

// A caster and a light of every kind and technique. Returns the first light.
gn_light bare_fill(gn_context *gn);
