// Units, points and frames.
#include "common/memory.h"
#include "load/ifc/geometry.h"

void cannot_read(geometry *g, step entity) {
  static const char MISSING[] = "a missing or damaged entity";
  if (!g->unread.at)
    g->unread = entity.id && entity.text ? step_name(entity) : (bytes){MISSING, sizeof MISSING - 1};
}

// In metres or radians.
static double size_of_unit(step unit) {
  static const struct {
    const char *name;
    double factor;
  } PREFIXES[] = {{".MEGA.", 1e6},   {".KILO.", 1e3},   {".HECTO.", 1e2},
                  {".DECA.", 10},    {".DECI.", 0.1},   {".CENTI.", 1e-2},
                  {".MILLI.", 1e-3}, {".MICRO.", 1e-6}, {".NANO.", 1e-9}};
  if (step_is(unit, "IFCCONVERSIONBASEDUNIT*")) {
    step measure = step_at(unit, 3);
    return step_number_at(measure, 0) * size_of_unit(step_at(measure, 1));
  }
  for (size_t i = 0; i < COUNT_OF(PREFIXES); i++)
    if (step_is(step_at(unit, 2), PREFIXES[i].name)) return PREFIXES[i].factor;
  return step_is(unit, "IFCSIUNIT") && !step_at(unit, 2).text;
}

void read_units(geometry *g, step project) {
  STEP_EACH (unit, step_at(step_at(project, 8), 0)) {
    if (step_is(step_at(unit, 1), ".LENGTHUNIT.")) g->metres = size_of_unit(unit);
    if (step_is(step_at(unit, 1), ".PLANEANGLEUNIT.")) g->radians = size_of_unit(unit);
  }
}

point read_coordinates(geometry *g, step list) {
  step x = step_first(list), y = step_next(x);
  point p = {step_number(x, NAN), step_number(y, NAN), step_number(step_next(y), 0)};
  if (isfinite(dot(p, p))) return p;
  cannot_read(g, list);
  return (point){0};
}

point read_point(geometry *g, step point) {
  if (step_is(point, "IFCVERTEXPOINT")) point = step_at(point, 0);
  if (!step_is(point, "IFCCARTESIANPOINT")) cannot_read(g, point);
  return read_coordinates(g, step_at(point, 0));
}

chain read_point_list(geometry *g, step list) {
  chain points = NULL;
  STEP_EACH (coordinates, step_at(list, 0)) arrput(points, read_coordinates(g, coordinates));
  return points;
}

point read_direction(geometry *g, step direction, point otherwise) {
  point way = direction.text ? unit(read_coordinates(g, step_at(direction, 0))) : otherwise;
  return norm(way) > 0 ? way : otherwise;
}

frame read_axes(geometry *g, step placement) {
  frame plain = IDENTITY_FRAME;
  if (!placement.text) return plain;
  if (!step_is(placement, "IFCAXIS1PLACEMENT IFCAXIS2PLACEMENT2D IFCAXIS2PLACEMENT3D"))
    cannot_read(g, placement);
  bool is_flat = step_is(placement, "IFCAXIS2PLACEMENT2D");
  return frame_facing(read_point(g, step_at(placement, 0)),
                      is_flat ? plain.z : read_direction(g, step_at(placement, 1), plain.z),
                      read_direction(g, step_at(placement, is_flat ? 1 : 2), plain.x));
}

// A placement along an alignment is read only by the plain one that it may also hold.
frame read_placement(geometry *g, step object_placement) {
  if (!object_placement.text) return IDENTITY_FRAME;
  step axes = step_at(object_placement, step_is(object_placement, "IFCLINEARPLACEMENT") ? 2 : 1);
  if (!axes.text || !step_is(object_placement, "IFCLOCALPLACEMENT IFCLINEARPLACEMENT")) {
    cannot_read(g, object_placement);
    return IDENTITY_FRAME;
  }
  return frame_multiply(read_placement(g, step_at(object_placement, 0)), read_axes(g, axes));
}

frame read_operator(geometry *g, step transformation) {
  frame f = IDENTITY_FRAME;
  if (!transformation.text) return f;
  bool is_flat = step_is(transformation, "IFCCARTESIANTRANSFORMATIONOPERATOR2D*");
  point z = is_flat ? f.z : read_direction(g, step_at(transformation, 4), f.z);
  point y = read_direction(g, step_at(transformation, 1), (point){0});
  f = frame_facing(read_point(g, step_at(transformation, 2)), z,
                   read_direction(g, step_at(transformation, 0), is_flat ? cross(y, z) : f.x));
  double scale = step_number(step_at(transformation, 3), 1), mirror = dot(y, f.y) < 0 ? -1 : 1;
  return (frame){times(f.x, scale),
                 times(f.y, mirror * step_number(step_at(transformation, is_flat ? 4 : 5), scale)),
                 times(f.z, step_number(step_at(transformation, 6), scale)), f.origin};
}
