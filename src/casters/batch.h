// Culls casters and draws them, for any number of targets in a few instanced draws. The vertices
// are pulled from the heap (Haar and Aaltonen, "GPU-Driven Rendering Pipelines", 2015), so draws
// grow with neither meshes nor maps. batch.glsl is its other half.
#pragma once

#include "casters/skinning.h"
#include "scene/culling.h"

// A caster shader's first options, which the batch sets.
enum {
  OPTION_HAS_MATERIAL = 1,
  OPTION_SECTIONED = 2,
  OPTION_LINES = 4,
  OPTION_POSED = 8,
  FIRST_CASTER_OPTION = 16
};
#define CASTER_OPTIONS "HAS_MATERIAL", "SECTIONED", "LINES", "POSED"
#define CASTER_TEXTURES "heap", "skinned"

// Where casters are drawn: a shadow map, the camera's picture, or a plane.
typedef struct caster_target {
  culling_query query;
  bool (*wants)(const void *user, const caster *caster, box bounds);  // Default: all.
  mat4 target_from_eye;  // For the vertex shader's place_vertex.
  float values[2][4];    // For its target_values.
  double push;           // What to add to z to move a caster one world unit away.

  // Solids need only their near side drawn, unless `viewpoint`, a box in the world, meets them. The
  // orientation is 1 if triangles that face the viewer come out anticlockwise, and -1 if not.
  int orientation;
  box viewpoint;

  // Unless it is 0, the edges of parts that are thinner than this are drawn as lines too, with
  // first values of their own. With a viewpoint, it is at a distance of 1 from that and grows with
  // distance.
  double thickness;
  float edge_values[4];

  gn_stats *stats;
} caster_target;

// Starts as all zeros, and is kept between frames for its capacity.
typedef struct batch {
  ARRAY(struct batch_instance) casters;
  ARRAY(struct batch_run) runs;
  stream_span sections;
  gn_stats *stats;  // Draws count towards the first target that has a part in them.
} batch;

// What culls and draws casters in one frame.
typedef struct caster_drawer {
  gpu *gpu;
  const scene *scene;
  const heap *heap;
  const texture *skinned;
  batch *batch;
} caster_drawer;

// Adds a target's casters to the batch. Under section planes, a batch holds only one target.
void gn_batch_add(const caster_drawer *drawer, const caster_target *target);

// Records the batch's draws in the current pass, and empties it. `style` has the pipeline, the
// viewport and any blocks.
void gn_batch_draw(const caster_drawer *drawer, const draw *style);

// Records only its edges, through a viewport of their own, and leaves the rest.
void gn_batch_draw_edges(const caster_drawer *drawer, const draw *style, rect viewport);

// Records a call for each caster with a draw callback. `target_from_eye` must lead to clip space,
// and `pass` has the light and the map.
void gn_draw_host_casters(const caster_drawer *drawer, const caster_target *target,
                          const draw *style, gn_caster_pass pass);

void gn_batch_destroy(host *host, batch *batch);
