// Linear blend skinning: which joints move each vertex, and where a pose puts it.
#pragma once

#include "geometry/shape.h"

enum { INFLUENCES = 4 };

// Joints count from 1. Joint 0 never moves, and takes the vertices that have no weight.
typedef struct influence {
  uint32_t joints[INFLUENCES];
  float weights[INFLUENCES];  // They add up to 1.
} influence;

// The rows of an affine matrix.
typedef struct joint_matrix {
  float rows[3][4];
} joint_matrix;

// All zeros for a mesh with none.
typedef struct skin {
  influence *influences;  // For each of the soup's vertices.
  compact_box *bounds;    // For each joint: of the vertices that it moves.
  uint32_t joint_count;   // With joint 0.
} skin;

static inline const influence *skin_influence(const skin *skin, const shape *shape, size_t vertex) {
  return &skin->influences[shape->source_vertices[vertex]];
}

// A number for each vertex that only those with the same influence share; to free. NULL on failure.
uint32_t *gn_skin_group_vertices(host *host, const skin *skin, uint32_t vertex_count);

// Follows the shape's present vertices.
void gn_skin_refit(skin *skin, const shape *shape);

// A vertex is a blend of the places that its joints give it, so it is within their boxes' bounds.
box gn_skin_bound(const skin *skin, const joint_matrix *joints);

// The mean factor by which the joints grow volumes.
double gn_skin_volume_scale(const skin *skin, const joint_matrix *joints);

void gn_skin_vertices(const skin *skin, const shape *shape, const joint_matrix *joints,
                      float (*out)[3]);

void gn_skin_destroy(host *host, skin *skin);
