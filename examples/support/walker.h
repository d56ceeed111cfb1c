// What a game would load from its files: a skinned figure of boxes, and a walk for it.
#pragma once

#include "app.h"

enum { WALKER_JOINTS = 5, WALKER_BOXES = 6 };

typedef struct walker_vertex {
  vec3s position;
  uint8_t joints[4];
  float weights[4];
} walker_vertex;

typedef struct walker_mesh {
  walker_vertex vertices[8 * WALKER_BOXES];
  uint32_t indices[36 * WALKER_BOXES];
} walker_mesh;

typedef struct walker_pose {
  mat4s world_from_mesh, joints[WALKER_JOINTS];
} walker_pose;

walker_mesh walker_build(void);

// Returns a vertex array, with positions, joints and weights as attributes 0 to 2.
GLuint walker_upload(const walker_mesh *mesh);

// They walk in rings about the origin, 16 to each.
walker_pose walker_animate(int number, float seconds);
