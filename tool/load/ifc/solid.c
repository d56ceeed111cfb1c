#include "load/ifc/solid.h"

#include <GL/glu.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

static const box EMPTY_BOX = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static box box_with(box b, point p) {
  return (box){{fmin(b.low.x, p.x), fmin(b.low.y, p.y), fmin(b.low.z, p.z)},
               {fmax(b.high.x, p.x), fmax(b.high.y, p.y), fmax(b.high.z, p.z)}};
}

static void bound_face(face *face) {
  face->bounds = EMPTY_BOX;
  for (size_t i = 0; i < face->count; i++) face->bounds = box_with(face->bounds, face->corners[i]);
}

box solid_bound(const face *solid) {
  box all = EMPTY_BOX;
  FOR_EACH (const face, f, solid) all = box_with(box_with(all, f->bounds.low), f->bounds.high);
  return all;
}

point polygon_area(const point *corners, size_t count) {
  point sum = {0};
  for (size_t i = 2; i < count; i++)
    sum = plus(sum, cross(minus(corners[i - 1], *corners), minus(corners[i], *corners)));
  return sum;
}

static void reverse(point *points, size_t count) {
  for (size_t i = 0; i < count / 2; i++) {
    point kept = points[i];
    points[i] = points[count - 1 - i];
    points[count - 1 - i] = kept;
  }
}

void chain_reverse(chain points) { reverse(points, arrlenu(points)); }

void face_flip(face *face) { reverse(face->corners, face->count); }

void chain_transform(chain points, const frame *change) {
  FOR_EACH (point, p, points) *p = frame_apply(change, *p);
}

outline outline_placed(outline shape, const frame *where) {
  outline copy = NULL;
  FOR_EACH (chain, loop, shape) {
    chain points = NULL;
    FOR_EACH (const point, p, *loop) arrput(points, frame_apply(where, *p));
    arrput(copy, points);
  }
  return copy;
}

void outline_destroy(outline shape) {
  FOR_EACH (chain, loop, shape) arrfree(*loop);
  arrfree(shape);
}

void solid_transform(face *solid, const frame *change) {
  FOR_EACH (face, f, solid) {
    for (size_t i = 0; i < f->count; i++) f->corners[i] = frame_apply(change, f->corners[i]);
    bound_face(f);
  }
}

void solid_add_all(face **solid, face *other) {
  FOR_EACH (const face, f, other) arrput(*solid, *f);
  arrfree(other);
}

void solid_add_convex(face **solid, const point *corners, size_t count) {
  for (size_t i = 1; i + 1 < count; i += MAX_CORNERS - 2) {
    face face = {{*corners}, count - i < MAX_CORNERS ? count - i + 1 : MAX_CORNERS};
    memcpy(face.corners + 1, corners + i, (face.count - 1) * sizeof *corners);
    bound_face(&face);
    if (norm(polygon_area(face.corners, face.count)) != 0) arrput(*solid, face);
  }
}

typedef struct tessellation {
  chain corners;      // Three to a triangle.
  point **crossings;  // A list of the points that were made where edges cross.
} tessellation;

static void on_vertex(void *corner, void *job) {
  arrput(((tessellation *)job)->corners, *(point *)corner);
}

static void on_crossing(const double at[3], void *ends[4], const float weights[4], void **out,
                        void *job) {
  (void)ends, (void)weights;
  point *made = *out = allocate(1, sizeof *made);
  *made = (point){at[0], at[1], at[2]};
  arrput(((tessellation *)job)->crossings, made);
}

// With this callback, GLU gives separate triangles and no strips.
static void on_edge_flag(GLboolean is_boundary) { (void)is_boundary; }

// GLU's tessellator needs no GL context.
static void tessellate(face **solid, outline shape) {
  tessellation job = {0};
  GLUtesselator *glu = gluNewTess();
  if (!glu) memory_ran_out();
  gluTessCallback(glu, GLU_TESS_VERTEX_DATA, (_GLUfuncptr)on_vertex);
  gluTessCallback(glu, GLU_TESS_COMBINE_DATA, (_GLUfuncptr)on_crossing);
  gluTessCallback(glu, GLU_TESS_EDGE_FLAG, (_GLUfuncptr)on_edge_flag);
  gluTessBeginPolygon(glu, &job);
  FOR_EACH (chain, loop, shape) {
    gluTessBeginContour(glu);
    FOR_EACH (point, p, *loop) gluTessVertex(glu, (double[]){p->x, p->y, p->z}, p);
    gluTessEndContour(glu);
  }
  gluTessEndPolygon(glu);
  gluDeleteTess(glu);
  for (size_t i = 0; i + 2 < arrlenu(job.corners); i += 3)
    solid_add_convex(solid, job.corners + i, 3);
  FOR_EACH (point *, made, job.crossings) free(*made);
  arrfree(job.crossings);
  arrfree(job.corners);
}

static bool is_one_face(outline shape) {
  size_t count = arrlen(shape) == 1 ? arrlenu(*shape) : 0;
  if (!count || count > MAX_CORNERS) return false;
  point normal = polygon_area(*shape, count);
  for (size_t i = 0; i < count; i++) {
    point corner[] = {(*shape)[i], (*shape)[(i + 1) % count], (*shape)[(i + 2) % count]};
    if (dot(polygon_area(corner, 3), normal) < 0) return false;
  }
  return true;
}

void solid_add_outline(face **solid, outline shape) {
  if (is_one_face(shape))
    solid_add_convex(solid, *shape, arrlenu(*shape));
  else
    tessellate(solid, shape);
}

static void add_band(face **solid, chain from, chain to) {
  for (size_t i = 0, count = arrlenu(from); i < count; i++) {
    size_t next = (i + 1) % count;
    solid_add_convex(solid, (point[]){from[i], from[next], to[next], to[i]}, 4);
  }
}

static void turn_outwards(face *solid) {
  double volume = 0;
  FOR_EACH (const face, f, solid)
    volume += dot(polygon_area(f->corners, f->count), minus(*f->corners, *solid->corners));
  if (volume < 0)
    FOR_EACH (face, f, solid) face_flip(f);
}

void solid_add_loft(face **solid, outline *sections, bool has_caps) {
  face *made = NULL;
  if (has_caps && sections) {
    solid_add_outline(&made, *sections);
    FOR_EACH (face, f, made) face_flip(f);
    solid_add_outline(&made, arrlast(sections));
  }
  for (ptrdiff_t i = 1; i < arrlen(sections); i++)
    for (ptrdiff_t k = 0; k < arrlen(*sections); k++)
      add_band(&made, sections[i - 1][k], sections[i][k]);
  turn_outwards(made);
  solid_add_all(solid, made);
  FOR_EACH (outline, section, sections) outline_destroy(*section);
  arrfree(sections);
}
