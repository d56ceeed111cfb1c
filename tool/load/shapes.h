// Simple solids, for the built-in scenes and the tests. Each fills the cube from -0.5 to 0.5.
#pragma once

#include "load/model.h"

mesh shape_square(void);  // In the plane y = 0.
mesh shape_box(void);
mesh shape_sphere(int sides);
mesh shape_cylinder(int sides);
mesh shape_cone(int sides);
mesh shape_torus(int sides);  // Lying flat, and a quarter as high.

// Adds an opaque material of this linear colour, and the mesh in it.
int model_add_shape(model *model, mesh shape, vec3s color);

// Scales the mesh, turns it about the Y axis, and puts its middle at `center`.
instance *model_place(model *model, int mesh, vec3s center, vec3s size, float turn_degrees);

// The same, with the middle of its base at `base`.
instance *model_stand(model *model, int mesh, vec3s base, vec3s size, float turn);

// Turns it about its middle.
void instance_tilt(instance *instance, float degrees, vec3s axis);
