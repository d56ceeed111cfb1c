// A sundial, a ball and a turning ring: what the page draws, and what casts.
#pragma once

#include <GLES3/gl3.h>
#include <gnomon/gnomon.h>

typedef struct mesh {
  GLuint vertex_array;
  GLsizei vertex_count;
  gn_mesh casting;
} mesh;

typedef struct object {
  mesh mesh;
  float color[3];
  float world_from_mesh[16];
  gn_caster caster;
} object;

enum { HOURS = 12, OBJECT_COUNT = HOURS + 4 };

void scene_create(gn_context *gn, object objects[OBJECT_COUNT]);
void scene_animate(gn_context *gn, object objects[OBJECT_COUNT], float seconds);
