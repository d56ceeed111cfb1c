// A host with many casters of one mesh on a field, under a sun. It reaches the library through the
// public header, and lends it GL through the tap.
#pragma once

#include "crowd/cost.h"
#include "crowd/gl_tap.h"

typedef struct crowd_desc {
  gn_technique technique;
  int casters;
  int movers;     // In each frame after the first, spread evenly over the field.
  int newcomers;  // In each frame, this many of the movers stop and a neighbour starts.
  int sides;      // They are spheres of about this squared in triangles, or boxes if it is 0.
  float size;  // Of a caster, on a field of 1000. With 0, they are as large as there is room for.
  int width, height;
  bool has_own_meshes;  // Each caster has a copy of the mesh.
  bool skips_casters;   // As for gl_tap_open.
} crowd_desc;

typedef struct crowd {
  crowd_desc desc;
  gn_context *gn;
  gn_view view;
  gn_light sun;
  gn_caster *casters;
  size_t mesh_triangles;
  GLuint depth;
  int frame;
} crowd;

// The cost is from gn_create to the last caster. It must be closed even if this fails.
bool crowd_open(const gl_context *gl, crowd_desc desc, crowd *out, crowd_cost *cost);

// Moves the movers, and draws a frame.
bool crowd_draw(crowd *crowd, crowd_cost *cost);

void crowd_close(crowd *crowd);

// A texture that can stand in for `depth`.
GLuint crowd_create_depth(int width, int height, const float *depths);
