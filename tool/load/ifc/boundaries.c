// Solids and surfaces that are given as their faces.
#include "load/ifc/geometry.h"

// Of a face set. Its indices may count in a second list of indices.
static chain read_vertices(geometry *g, step set, step indices) {
  chain points = read_point_list(g, step_at(set, 0)), chosen = NULL;
  if (step_number(step_first(indices), 0) == 0) return points;
  STEP_EACH (index, indices) add_indexed(g, points, index, &chosen);
  arrfree(points);
  return chosen;
}

static void add_indexed_loop(geometry *g, chain vertices, step indices, outline *out) {
  chain loop = NULL;
  STEP_EACH (index, indices) add_indexed(g, vertices, index, &loop);
  arrput(*out, loop);
}

static void add_indexed_face(geometry *g, chain vertices, step loop, step holes, face **out) {
  outline shape = NULL;
  add_indexed_loop(g, vertices, loop, &shape);
  STEP_EACH (hole, holes) add_indexed_loop(g, vertices, hole, &shape);
  solid_add_outline(out, shape);
  outline_destroy(shape);
}

// A terrain has a flag for each triangle, which is negative for a hole.
static void add_triangles(geometry *g, step set, face **out) {
  chain vertices = read_vertices(g, set, step_at(set, 4));
  step flag = step_first(step_at(set, 5));
  STEP_EACH (triangle, step_at(set, 3)) {
    if (step_number(flag, 0) >= 0) add_indexed_face(g, vertices, triangle, (step){0}, out);
    flag = step_next(flag);
  }
  arrfree(vertices);
}

static void add_polygons(geometry *g, step set, face **out) {
  chain vertices = read_vertices(g, set, step_at(set, 3));
  STEP_EACH (polygon, step_at(set, 2))
    add_indexed_face(g, vertices, step_at(polygon, 0), step_at(polygon, 1), out);
  arrfree(vertices);
}

static void add_face(geometry *g, step from, face **out) {
  step surface = step_at(from, 1);
  if (surface.text && !step_is(surface, "IFCPLANE")) {
    cannot_read(g, surface);
    return;
  }
  outline shape = NULL;
  STEP_EACH (bound, step_at(from, 0)) {
    chain loop = NULL;
    add_loop(g, step_at(bound, 0), &loop);
    if (step_is(step_at(bound, 1), ".F.")) chain_reverse(loop);
    arrput(shape, loop);
  }
  solid_add_outline(out, shape);
  outline_destroy(shape);
}

static void add_shell(geometry *g, step shell, face **out) {
  STEP_EACH (from, step_at(shell, 0)) add_face(g, from, out);
}

static void add_bounded_plane(geometry *g, step item, face **out) {
  outline shape = NULL;
  arrput(shape, NULL);
  add_loop(g, step_at(item, 1), shape);
  STEP_EACH (hole, step_at(item, 2)) {
    arrput(shape, NULL);
    add_loop(g, hole, &arrlast(shape));
  }
  frame plane = read_axes(g, step_at(step_at(item, 0), 0));
  FOR_EACH (chain, loop, shape) chain_transform(*loop, &plane);
  solid_add_outline(out, shape);
  outline_destroy(shape);
}

bool add_boundary(geometry *g, step item, face **out) {
  if (step_is(item, "IFCTRIANGULATEDFACESET IFCTRIANGULATEDIRREGULARNETWORK")) {
    add_triangles(g, item, out);
  } else if (step_is(item, "IFCPOLYGONALFACESET")) {
    add_polygons(g, item, out);
  } else if (step_is(item, "IFCFACETEDBREP* IFCADVANCEDBREP*")) {
    add_shell(g, step_at(item, 0), out);
    STEP_EACH (hollow, step_at(item, 1)) add_shell(g, hollow, out);
  } else if (step_is(item, "IFCSHELLBASEDSURFACEMODEL IFCFACEBASEDSURFACEMODEL")) {
    STEP_EACH (shell, step_at(item, 0)) add_shell(g, shell, out);
  } else if (step_is(item, "IFCFACE IFCFACESURFACE IFCADVANCEDFACE")) {
    add_face(g, item, out);
  } else if (step_is(item, "IFCCURVEBOUNDEDPLANE")) {
    add_bounded_plane(g, item, out);
  } else {
    return false;
  }
  return true;
}
