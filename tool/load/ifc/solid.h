// Solids and surfaces as lists of convex faces, and the ways to make them.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/list.h"
#include "load/ifc/space.h"

typedef struct box {
  point low, high;
} box;

enum { MAX_CORNERS = 4 };

typedef struct face {
  point corners[MAX_CORNERS];
  size_t count;
  box bounds;
} face;

// A list of points. As a loop, its last is joined to its first.
typedef point *chain;

// A flat shape: a list of loops, in which a loop within a loop is a hole.
typedef chain *outline;

// Twice the area, along the normal.
point polygon_area(const point *corners, size_t count);

void chain_reverse(chain points);
void chain_transform(chain points, const frame *change);
outline outline_placed(outline shape, const frame *where);  // A copy.
void outline_destroy(outline shape);

void solid_add_convex(face **solid, const point *corners, size_t count);
void solid_add_outline(face **solid, outline shape);

// Joins each of a list of outlines to the next, and frees them all. They have like loops.
void solid_add_loft(face **solid, outline *sections, bool has_caps);

void solid_add_all(face **solid, face *other);  // Frees the other.
void solid_transform(face *solid, const frame *change);
box solid_bound(const face *solid);
void face_flip(face *face);

// Cuts the closed solid `tool` out of `*solid`. Faces within `tolerance` of each other coincide.
void solid_subtract(face **solid, const face *tool, double tolerance);
