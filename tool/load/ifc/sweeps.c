// Solids that a moving outline makes, and the primitives of CSG.
#include "load/ifc/geometry.h"

static void add_section(outline **sections, outline shape, frame where) {
  arrput(*sections, outline_placed(shape, &where));
}

// Takes over both outlines.
static void add_taper(outline base, outline top, frame where, point way, face **out) {
  outline *sections = NULL;
  add_section(&sections, base, where);
  where.origin = frame_apply(&where, way);
  add_section(&sections, top, where);
  solid_add_loft(out, sections, true);
  if (top != base) outline_destroy(top);
  outline_destroy(base);
}

void add_prism(outline base, const frame *where, point way, face **out) {
  add_taper(base, base, *where, way, out);
}

static bool are_alike(outline a, outline b) {
  bool alike = arrlen(a) == arrlen(b);
  for (ptrdiff_t i = 0; alike && i < arrlen(a); i++) alike = arrlen(a[i]) == arrlen(b[i]);
  return alike;
}

static void add_extrusion(geometry *g, step item, face **out) {
  outline base = NULL, top = NULL;
  add_profile(g, step_at(item, 0), &base);
  add_profile(g, step_at(item, step_is(item, "IFCEXTRUDEDAREASOLIDTAPERED") ? 4 : 0), &top);
  point way = times(read_direction(g, step_at(item, 2), (point){0, 0, 1}), step_number_at(item, 3));
  bool alike = are_alike(base, top);
  if (!alike) {
    cannot_read(g, item);
    outline_destroy(top);
  }
  add_taper(base, alike ? top : base, read_axes(g, step_at(item, 1)), way, out);
}

// Turns the outline about the Z axis of `axis`, and takes it over.
static void add_revolved(outline shape, frame where, frame axis, double angle, face **out) {
  chain arc = NULL;
  add_arc(&IDENTITY_FRAME, 0, angle, &arc);
  bool is_ring = fabs(angle) > 2 * M_PI - 1e-6;
  if (is_ring) arrlast(arc) = *arc;
  outline *sections = NULL;
  FOR_EACH (const point, p, arc) {
    frame turned = frame_multiply(axis, (frame){*p, {-p->y, p->x}, {0, 0, 1}});
    add_section(&sections, shape,
                frame_multiply(where, frame_multiply(turned, frame_invert(axis))));
  }
  solid_add_loft(out, sections, !is_ring);
  outline_destroy(shape);
  arrfree(arc);
}

// The frame at a corner of a path lies in the mitre, so that the sweep keeps its width.
static frame mitred(frame before, point after) {
  point normal = plus(before.z, after);
  double slope = dot(before.z, normal);
  if (slope < 1e-3) return before;  // The path turns straight back.
  before.x = along(before.x, before.z, -dot(before.x, normal) / slope);
  before.y = along(before.y, before.z, -dot(before.y, normal) / slope);
  return before;
}

// The outline's X axis leans towards `across`. With none, it turns as little as it can. Takes over
// the outline and the path.
static void add_swept(outline shape, chain path, point across, frame where, face **out) {
  outline *sections = NULL;
  frame leg = IDENTITY_FRAME;
  for (ptrdiff_t i = 0; i + 1 < arrlen(path); i++) {
    point way = unit(minus(path[i + 1], path[i]));
    frame corner = i ? mitred(leg, way) : frame_facing(*path, way, across);
    add_section(&sections, shape, frame_multiply(where, corner));
    leg = frame_facing(path[i + 1], way, norm(across) > 0 ? across : corner.x);
  }
  if (sections) add_section(&sections, shape, frame_multiply(where, leg));
  solid_add_loft(out, sections, true);
  outline_destroy(shape);
  arrfree(path);
}

static void add_pipe(geometry *g, step item, face **out) {
  outline shape = circle_outline(step_number_at(item, 1));
  if (step_number_at(item, 2) > 0) {
    outline bore = circle_outline(step_number_at(item, 2));
    chain_reverse(*bore);
    arrput(shape, *bore);
    arrfree(bore);
  }
  chain path = NULL;
  add_curve_between(g, step_at(item, 0), step_at(item, 3), step_at(item, 4), &path);
  add_swept(shape, path, (point){0}, IDENTITY_FRAME, out);
}

// A profile's X axis is along a fixed direction, or the normal of the surface that its path is on.
static void add_guided(geometry *g, step item, face **out) {
  outline shape = NULL;
  chain path = NULL;
  add_profile(g, step_at(item, 0), &shape);
  add_curve_between(g, step_at(item, 2), step_at(item, 3), step_at(item, 4), &path);
  step guide = step_at(item, 5);
  point across = {0};
  if (step_is(guide, "IFCDIRECTION")) {
    across = read_direction(g, guide, across);
  } else if (step_is(guide, "IFCPLANE")) {
    across = read_axes(g, step_at(guide, 0)).z;
  } else if (step_is(guide, "IFCSURFACEOFLINEAREXTRUSION")) {
    frame surface = read_axes(g, step_at(guide, 1));
    across = frame_turn(&surface, read_direction(g, step_at(guide, 2), across));
    // The normal is the path's direction crossed with the extrusion, so the profile turns.
    FOR_EACH (chain, loop, shape) chain_transform(*loop, &(frame){{0, 1, 0}, {-1, 0, 0}});
  } else {
    cannot_read(g, guide);
  }
  add_swept(shape, path, across, read_axes(g, step_at(item, 1)), out);
}

bool add_swept_solid(geometry *g, step item, face **out) {
  if (step_is(item, "IFCEXTRUDEDAREASOLID*")) {
    add_extrusion(g, item, out);
  } else if (step_is(item, "IFCREVOLVEDAREASOLID")) {
    outline shape = NULL;
    add_profile(g, step_at(item, 0), &shape);
    add_revolved(shape, read_axes(g, step_at(item, 1)), read_axes(g, step_at(item, 2)),
                 step_number_at(item, 3) * g->radians, out);
  } else if (step_is(item, "IFCSWEPTDISKSOLID*")) {
    add_pipe(g, item, out);
  } else if (step_is(item, "IFCFIXEDREFERENCESWEPTAREASOLID IFCSURFACECURVESWEPTAREASOLID")) {
    add_guided(g, item, out);
  } else {
    return false;
  }
  return true;
}

static outline rectangle_outline(double width, double depth) {
  outline shape = NULL;
  arrput(shape, NULL);
  for (int i = 0; i < 4; i++)
    arrput(*shape, ((point){i == 1 || i == 2 ? width : 0, i > 1 ? depth : 0}));
  return shape;
}

// Its ends lie exactly on the Z axis.
static outline half_disc_outline(double radius) {
  outline shape = NULL;
  arrput(shape, NULL);
  add_arc(&(frame){{0, 0, radius}, {radius}}, 0, M_PI_2, shape);
  add_arc(&(frame){{0, 0, -radius}, {radius}}, M_PI_2 - 2 * M_PI / SIDES_PER_TURN, 0, shape);
  return shape;
}

bool add_primitive(geometry *g, step item, face **out) {
  if (!step_is(item, "IFCBLOCK IFCRECTANGULARPYRAMID IFCRIGHTCIRCULAR* IFCSPHERE")) return false;
  frame where = read_axes(g, step_at(item, 0));
  double a = step_number_at(item, 1), b = step_number_at(item, 2), c = step_number_at(item, 3);
  if (step_is(item, "IFCBLOCK"))
    add_prism(rectangle_outline(a, b), &where, (point){0, 0, c}, out);
  else if (step_is(item, "IFCRECTANGULARPYRAMID"))
    add_taper(rectangle_outline(a, b), rectangle_outline(0, 0), where, (point){a / 2, b / 2, c},
              out);
  else if (step_is(item, "IFCSPHERE"))
    add_revolved(half_disc_outline(a), where, IDENTITY_FRAME, 2 * M_PI, out);
  else if (step_is(item, "IFCRIGHTCIRCULARCYLINDER"))
    add_prism(circle_outline(b), &where, (point){0, 0, a}, out);
  else
    add_taper(circle_outline(b), circle_outline(0), where, (point){0, 0, a}, out);
  return true;
}
