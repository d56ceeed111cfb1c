// Turns a list of volumes into camera-relative triangles or lines, for extrude.glsl to extrude.
#pragma once

#include "technique/volume/silhouettes.h"

typedef struct volume_vertex {
  float position[3];
  float weight;  // Negative for a vertex that is sent away from the light, to infinity.
} volume_vertex;

typedef ARRAY(volume_vertex) vertex_list;

typedef enum volume_part {
  Z_PASS_SIDES,
  Z_FAIL_SIDES,
  Z_PASS_CAPS,
  Z_FAIL_CAPS,
  VOLUME_PARTS
} volume_part;

typedef enum extrusion_style {
  WEIGHTED_SIDES,  // A side is drawn once, and counts for its weight.
  REPEATED_SIDES,  // For the stencil buffer, which counts in ones.
  OUTLINES,  // Lines, with no caps: a weight of 2 for silhouettes, and 1 for their extrusions.
} extrusion_style;

// Starts as all zeros.
typedef struct volume_scratch {
  volume_list list;
  vertex_list vertices;
} volume_scratch;

// Replaces `vertices` with one part of the listed volumes.
bool gn_extrude(const volume_source *source, volume_scratch *scratch, volume_part part,
                extrusion_style style);

void gn_volume_scratch_destroy(host *host, volume_scratch *scratch);
