// Turns a list of volumes into triangles or lines in eye space, for volume.vert.glsl to extrude.
#pragma once

#include "shadow/volume/silhouettes.h"

typedef struct volume_vertex {
  float position[3];
  float weight;  // Negative for a vertex that is sent away from the light, to infinity.
} volume_vertex;

typedef ARRAY(volume_vertex) vertex_list;

// Runs of the vertices. The sides of each volume_kind come first, under the same numbers.
enum { Z_FAIL_CAPS = VOLUME_KINDS, Z_PASS_CAPS, PART_COUNT };

typedef enum extrusion_style {
  WEIGHTED_SIDES,  // A side is drawn once, and counts for its weight.
  REPEATED_SIDES,  // For the stencil buffer, which counts in ones.
  OUTLINES,  // Lines, with no caps: a weight of 2 for silhouettes, and 1 for their extrusions.
} extrusion_style;

// Starts as all zeros.
typedef struct extrusion {
  vertex_list vertices;
  vertex_list hidden;  // Scratch.
  size_t starts[PART_COUNT + 1];
  buffer stream;
  GLuint vertex_array;
} extrusion;

bool gn_extrude(const job *job, const volume_list *list, extrusion_style style, extrusion *out);

// Draws the parts from `first` to `last` with the current program.
void gn_extrusion_draw(const device *device, const extrusion *extrusion, GLenum primitive,
                       int first, int last);

void gn_extrusion_destroy(device *device, extrusion *extrusion);
