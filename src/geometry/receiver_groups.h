// Sorts the receivers into groups that are each worth a cascade.
//
// An edge is misplaced on screen in proportion to the size that a texel has there. For a cascade of
// W x H in face space with texels of a x b, that sums over its pixels to a Gu + b Gv, where Gu and
// Gv are its `gain`: pixels of screen per unit of u or v, summed over those pixels. So its demand,
// as geometry/packing.h has it, is (W Gu, H Gv), and a grouping is better if its claims add up to
// less.
#pragma once

#include "geometry/cascade.h"
#include "geometry/outline.h"
#include "geometry/packing.h"
#include "geometry/receivers.h"

enum { LEVELS = 32, MAX_GROUPS = MAX_FACES * LEVELS };

// What a receiver asks of one face. Its level is the octave of the texel size that suits it.
typedef struct footprint {
  box bounds;
  double pixel;
  int face, level;
} footprint;

typedef ARRAY(footprint) footprint_list;

typedef struct level_run {
  int face, first_level, last_level;
} level_run;

// The previous frame's choices, which are kept while they are nearly as good as new ones, so that
// edges hold still. All zeros for none.
typedef struct fit_memory {
  struct remembered_cascade {
    level_run run;
    cascade cascade;
  } cascades[MAX_CASCADES];
  int count;
  rect region;
  double light_size;
} fit_memory;

typedef struct group {
  level_run run;
  outline outline;
  double area;    // In pixels.
  double weight;  // The sum of the pixels' gains.
  vec3 metric;    // The sum of their squared gains in (uu, uv, vv), each divided by its own gain.
} group;

typedef struct grouping {
  group groups[MAX_GROUPS];  // By face, and then from fine to coarse.
  int count;
  footprint_list footprints;
} grouping;

// Makes at most `most` groups, unless there are more faces than that.
bool gn_group_receivers(host *host, const light_space *space, const receiver_list *receivers,
                        const fit_memory *memory, int most, grouping *out);

// The remembered cascade that held a level, or NULL.
const struct remembered_cascade *gn_find_remembered(const fit_memory *memory, int face, int level);

demand gn_group_demand(const group *group, int turn);

// The turn with the least claim, or `previous` if it is nearly as good. That may be -1.
int gn_group_best_turn(const group *group, int previous);
