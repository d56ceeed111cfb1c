// Solids that are made of other solids.
#include "load/ifc/geometry.h"

static const char WITHOUT_FACES[] =
    "IFCCARTESIANPOINT IFCCIRCLE IFCCOMPOSITECURVE IFCELLIPSE IFCGEOMETRICCURVESET "
    "IFCINDEXEDPOLYCURVE IFCLIGHTSOURCE* IFCPOLYLINE IFCTEXTLITERAL* IFCTRIMMEDCURVE";

// Enough of one side of a plane to hold all there that is within `reach` of `center`.
static face *beyond_plane(frame plane, double side, point center, double reach) {
  double height = dot(minus(center, plane.origin), plane.z);
  plane.origin = along(center, plane.z, -height);
  outline square = NULL;
  arrput(square, NULL);
  for (int i = 0; i < 4; i++)
    arrput(*square, ((point){i == 1 || i == 2 ? reach : -reach, i > 1 ? reach : -reach}));
  face *solid = NULL;
  add_prism(square, &plane, (point){0, 0, side * (fabs(height) + reach)}, &solid);
  return solid;
}

// As much of it as can matter to what lies within `bounds`.
static face *read_half_space(geometry *g, step item, box bounds) {
  if (!step_is(step_at(item, 0), "IFCPLANE")) cannot_read(g, step_at(item, 0));
  frame plane = read_axes(g, step_at(step_at(item, 0), 0));
  double side = step_is(step_at(item, 1), ".T.") ? -1 : 1;
  point center = times(plus(bounds.low, bounds.high), 0.5);
  double reach = norm(minus(bounds.high, bounds.low));
  if (!step_is(item, "IFCPOLYGONALBOUNDEDHALFSPACE"))
    return beyond_plane(plane, side, center, reach);
  outline boundary = NULL;
  arrput(boundary, NULL);
  add_loop(g, step_at(item, 3), boundary);
  frame base = read_axes(g, step_at(item, 2));
  base.origin = along(base.origin, base.z, dot(minus(center, base.origin), base.z) - reach);
  face *prism = NULL;
  add_prism(boundary, &base, (point){0, 0, 2 * reach}, &prism);
  if (!prism) return NULL;
  bounds = solid_bound(prism);
  face *rest = beyond_plane(plane, -side, times(plus(bounds.low, bounds.high), 0.5),
                            norm(minus(bounds.high, bounds.low)));
  solid_subtract(&prism, rest, geometry_tolerance(g));
  arrfree(rest);
  return prism;
}

static face *copy_of(const face *solid) {
  face *copy = NULL;
  FOR_EACH (const face, f, solid) arrput(copy, *f);
  return copy;
}

// A union is (A - B) + B, and an intersection is A - (A - B).
static face *read_boolean(geometry *g, step item) {
  step operation = step_at(item, 0), second = step_at(item, 2);
  face *a = read_solid(g, step_at(item, 1)), *b = NULL;
  if (!step_is(second, "IFCHALFSPACESOLID IFCBOXEDHALFSPACE IFCPOLYGONALBOUNDEDHALFSPACE"))
    b = read_solid(g, second);
  else if (arrlen(a))
    b = read_half_space(g, second, solid_bound(a));
  if (step_is(operation, ".INTERSECTION.")) {
    face *outside = copy_of(a);
    solid_subtract(&outside, b, geometry_tolerance(g));
    arrfree(b);
    b = outside;
  }
  solid_subtract(&a, b, geometry_tolerance(g));
  if (step_is(operation, ".UNION."))
    solid_add_all(&a, b);
  else
    arrfree(b);
  return a;
}

face *read_solid(geometry *g, step item) {
  if (step_is(item, "IFCBOOLEANRESULT IFCBOOLEANCLIPPINGRESULT")) return read_boolean(g, item);
  if (step_is(item, "IFCCSGSOLID")) return read_solid(g, step_at(item, 0));
  face *solid = NULL;
  if (step_is(item, "IFCGEOMETRICSET")) {
    STEP_EACH (part, step_at(item, 0)) solid_add_all(&solid, read_solid(g, part));
  } else if (!step_is(item, WITHOUT_FACES)) {
    bool is_known = add_swept_solid(g, item, &solid) || add_primitive(g, item, &solid) ||
                    add_boundary(g, item, &solid);
    if (!is_known || !solid) cannot_read(g, item);
  }
  return solid;
}
