// Culls the casters, down to their clusters, into batches that can be drawn.
#pragma once

#include "scene/caster.h"

// Decides what is worth drawing, from its bounds in a space of the technique's choosing.
typedef struct sieve {
  vec3 eye;
  mat4 space_from_eye;  // Affine or projective.
  bool (*keeps)(const void *user, box bounds);
  const void *user;
  uint32_t light_bit;       // Casters that ignore it are left out.
  const caster *except;     // So is this one, unless it is NULL.
  unsigned skipped_groups;  // So are these, by a bit for each.
  bool keeps_host_drawn;    // Otherwise, so are those that have a draw callback.
} sieve;

// Triangles of one mesh, drawn for each of a run of the list's casters.
typedef struct batch {
  const mesh *mesh;
  size_t first_caster, caster_count;
  uint32_t first_triangle, triangle_count;
  uint32_t culled_face, thin_edges;  // These are for whoever draws it to fill in.
} batch;

// Starts as all zeros, and is kept between frames for its capacity.
typedef struct draw_list {
  ARRAY(const caster *) casters;
  ARRAY(batch) batches;

  // The casters that passed, chained by mesh. Links are an index plus one, or 0.
  ARRAY(struct found_caster {
    const caster *caster;
    size_t next;
  }) found;
  ARRAY(struct bucket {
    const mesh *mesh;
    size_t first;
    size_t count;
  }) buckets;
} draw_list;

// Fills only `found`, with whole casters.
bool gn_draw_list_find(host *host, const caster_set *set, const sieve *sieve, draw_list *list);

bool gn_draw_list_build(host *host, const caster_set *set, const sieve *sieve, draw_list *list);
void gn_draw_list_destroy(host *host, draw_list *list);
