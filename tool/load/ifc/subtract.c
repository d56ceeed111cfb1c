// Boundary evaluation by classification (Requicha and Voelcker, 1985). Each solid's faces are split
// until none crosses the other solid's surface. A piece is kept if the result is on one side of it.
// Only the parity of crossings is used, so faces may wind either way.
#include "load/ifc/solid.h"

// In tolerances. It keeps the rays of `contains` off the edges of regular shapes.
static const point JITTER = {0.0137, 0.0291, 0.0073};

// A corner this many tolerances from a plane lies on it.
static const double ON_PLANE = 0.05;

static bool overlap(const box *a, const box *b, double margin) {
  return a->low.x <= b->high.x + margin && b->low.x <= a->high.x + margin &&
         a->low.y <= b->high.y + margin && b->low.y <= a->high.y + margin &&
         a->low.z <= b->high.z + margin && b->low.z <= a->high.z + margin;
}

static face *faces_near(const face *solid, box bounds, double margin) {
  face *near = NULL;
  FOR_EACH (const face, f, solid)
    if (overlap(&f->bounds, &bounds, margin)) arrput(near, *f);
  return near;
}

// Whether the ray from `p` along +X meets the triangle.
static bool is_ahead(point p, point a, point b, point c) {
  a = minus(a, p), b = minus(b, p), c = minus(c, p);
  double u = cross(b, c).x, v = cross(c, a).x, w = cross(a, b).x;
  return u * v > 0 && u * w > 0 && u * (u * a.x + v * b.x + w * c.x) > 0;
}

static bool contains(const face *solid, point p) {
  box ray = {p, {INFINITY, p.y, p.z}};
  bool is_inside = false;
  FOR_EACH (const face, f, solid)
    for (size_t i = 2; i < f->count && overlap(&f->bounds, &ray, 0); i++)
      is_inside ^= is_ahead(p, f->corners[0], f->corners[i - 1], f->corners[i]);
  return is_inside;
}

// A point just off the middle of a face: before it for a side of 1, and behind it for -1.
static point beside(const face *f, int side, double tolerance) {
  point middle = {0};
  for (size_t i = 0; i < f->count; i++) middle = along(middle, f->corners[i], 1 / (double)f->count);
  return along(middle, along(JITTER, unit(polygon_area(f->corners, f->count)), side), tolerance);
}

// Adds the parts on each side of the knife's plane, unless the face is all on one.
static bool split(const face *f, const face *knife, double tolerance, face **parts) {
  point normal = unit(polygon_area(knife->corners, knife->count));
  double heights[MAX_CORNERS], least = 0, most = 0;
  for (size_t i = 0; i < f->count; i++) {
    heights[i] = dot(minus(f->corners[i], *knife->corners), normal);
    if (fabs(heights[i]) < ON_PLANE * tolerance) heights[i] = 0;
    least = fmin(least, heights[i]);
    most = fmax(most, heights[i]);
  }
  if (least == 0 || most == 0) return false;
  for (int side = -1; side <= 1; side += 2) {
    point corners[2 * MAX_CORNERS];
    size_t count = 0;
    for (size_t i = 0; i < f->count; i++) {
      size_t next = (i + 1) % f->count;
      if (side * heights[i] >= 0) corners[count++] = f->corners[i];
      if (heights[i] * heights[next] < 0)
        corners[count++] = along(f->corners[i], minus(f->corners[next], f->corners[i]),
                                 heights[i] / (heights[i] - heights[next]));
    }
    solid_add_convex(parts, corners, count);
  }
  return true;
}

static face *pieces_of(const face *whole, const face *knives, double tolerance) {
  face *pieces = NULL;
  arrput(pieces, *whole);
  FOR_EACH (const face, knife, knives) {
    if (!overlap(&whole->bounds, &knife->bounds, tolerance)) continue;
    for (ptrdiff_t i = arrlen(pieces); i--;) {
      if (!overlap(&pieces[i].bounds, &knife->bounds, tolerance)) continue;
      face piece = pieces[i];
      if (split(&piece, knife, tolerance, &pieces)) arrdelswap(pieces, i);
    }
  }
  return pieces;
}

// A piece that lies on the tool's surface stays if the solid is on the side away from the tool.
static bool remains(const face *piece, const face *solid, const face *tool, double tolerance) {
  point front = beside(piece, 1, tolerance), back = beside(piece, -1, tolerance);
  bool front_is_cut = contains(tool, front), back_is_cut = contains(tool, back);
  if (front_is_cut == back_is_cut) return !front_is_cut;
  return contains(solid, front_is_cut ? back : front);
}

// A face that loses nothing stays in one piece.
static void add_remains(face **out, const face *f, const face *solid, const face *tool,
                        double tolerance) {
  face *pieces = pieces_of(f, tool, tolerance), *kept = NULL;
  FOR_EACH (const face, piece, pieces)
    if (remains(piece, solid, tool, tolerance)) arrput(kept, *piece);
  if (arrlen(kept) == arrlen(pieces)) {
    arrfree(kept);
    arrput(kept, *f);
  }
  solid_add_all(out, kept);
  arrfree(pieces);
}

// The parts of a face of the tool that line the cut.
static void add_lining(face **out, const face *f, const face *solid, double tolerance) {
  face *pieces = pieces_of(f, solid, tolerance);
  FOR_EACH (face, piece, pieces) {
    face_flip(piece);
    if (contains(solid, beside(piece, 1, tolerance)) &&
        contains(solid, beside(piece, -1, tolerance)))
      arrput(*out, *piece);
  }
  arrfree(pieces);
}

void solid_subtract(face **solid, const face *tool, double tolerance) {
  box bounds = solid_bound(tool), rays = {bounds.low, {INFINITY, bounds.high.y, bounds.high.z}};
  face *ahead = faces_near(*solid, rays, 3 * tolerance), *made = NULL;  // All that a ray can meet.
  FOR_EACH (const face, f, tool) add_lining(&made, f, ahead, tolerance);
  for (ptrdiff_t i = arrlen(*solid); i--;) {
    if (!overlap(&(*solid)[i].bounds, &bounds, tolerance)) continue;
    add_remains(&made, &(*solid)[i], ahead, tool, tolerance);
    arrdelswap(*solid, i);
  }
  solid_add_all(solid, made);
  arrfree(ahead);
}
