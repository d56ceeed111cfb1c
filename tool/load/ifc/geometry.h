// From IFC's entities to points and faces, in the file's own units.
#pragma once

#include "load/ifc/solid.h"
#include "load/ifc/step.h"

typedef struct geometry {
  double metres, radians;  // In the file's units of length and angle.
  bytes unread;            // The first type that could not be read, since this was last cleared.
} geometry;

enum { SIDES_PER_TURN = 32 };  // A circle's sides lie within 0.5% of its radius.

// Exporters round, and an opening as deep as its wall must not leave a skin of it.
static inline double geometry_tolerance(const geometry *g) { return 2e-4 / g->metres; }

// Notes an entity that is of an unknown type, or is not as its type demands.
void cannot_read(geometry *g, step entity);

void read_units(geometry *g, step project);

point read_coordinates(geometry *g, step list);
point read_point(geometry *g, step point);
chain read_point_list(geometry *g, step list);
point read_direction(geometry *g, step direction, point otherwise);

// Each gives the identity for an unset value.
frame read_axes(geometry *g, step placement);
frame read_placement(geometry *g, step object_placement);
frame read_operator(geometry *g, step transformation);

// Each adds to the end of a chain.
void add_curve(geometry *g, step curve, chain *out);
void add_curve_between(geometry *g, step curve, step start, step end, chain *out);
void add_loop(geometry *g, step loop, chain *out);
void add_arc(const frame *ellipse, double start, double end, chain *out);

// Adds the point of a list at an index that counts from 1.
void add_indexed(geometry *g, chain points, step index, chain *out);

// Adds loops in the XY plane: outer ones anticlockwise, and holes clockwise.
void add_profile(geometry *g, step profile, outline *out);
outline circle_outline(double radius);

// Each is false if the item is not of its kinds.
bool add_swept_solid(geometry *g, step item, face **out);
bool add_primitive(geometry *g, step item, face **out);
bool add_boundary(geometry *g, step item, face **out);

// Of any representation item but a mapped one. Curves and points have no faces.
face *read_solid(geometry *g, step item);

// Takes over the outline.
void add_prism(outline base, const frame *where, point way, face **out);
