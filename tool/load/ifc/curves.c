// Curves, as chains of points.
#include "load/ifc/geometry.h"

enum { MAX_DEGREE = 15, SIDES_PER_SPAN = 8 };

static const double TURN = 2 * M_PI;

static void add_point(chain *out, point p) {
  if (!arrlen(*out) || norm(minus(p, arrlast(*out))) > 0) arrput(*out, p);
}

// Frees the part. Its start is the chain's end, give or take rounding.
static void join(geometry *g, chain part, bool is_forwards, chain *out) {
  if (!is_forwards) chain_reverse(part);
  bool meets =
      arrlen(*out) && arrlen(part) && norm(minus(*part, arrlast(*out))) < geometry_tolerance(g);
  for (ptrdiff_t i = meets; i < arrlen(part); i++) add_point(out, part[i]);
  arrfree(part);
}

static bool is_forwards(step sense) { return !step_is(sense, ".F."); }

void add_arc(const frame *ellipse, double start, double end, chain *out) {
  int sides = (int)fmax(1, ceil(fmin(fabs(end - start) / TURN, 1) * SIDES_PER_TURN - 1e-6));
  for (int i = 0; i <= sides; i++) {
    double angle = start + (end - start) * i / sides;
    add_point(out, frame_apply(ellipse, (point){cos(angle), sin(angle)}));
  }
}

static double angle_on(const frame *ellipse, point p) {
  p = minus(p, ellipse->origin);
  return atan2(dot(p, ellipse->y) / dot(ellipse->y, ellipse->y),
               dot(p, ellipse->x) / dot(ellipse->x, ellipse->x));
}

// An arc that ends where it starts is a whole turn.
static void add_arc_towards(const frame *ellipse, double start, double end, bool is_anticlockwise,
                            chain *out) {
  double sweep = fmod(is_anticlockwise ? end - start : start - end, TURN);
  if (sweep < 1e-7) sweep += TURN;
  add_arc(ellipse, start, start + (is_anticlockwise ? sweep : -sweep), out);
}

static void add_arc_through(const point at[3], chain *out) {
  point a = minus(at[0], at[2]), b = minus(at[1], at[2]), normal = cross(a, b);
  add_point(out, at[0]);
  if (norm(normal) > 1e-9 * norm(a) * norm(b)) {
    point chord = minus(times(b, dot(a, a)), times(a, dot(b, b)));
    point center = along(at[2], cross(chord, normal), 0.5 / dot(normal, normal));
    point x = minus(at[0], center);
    frame circle = {x, cross(unit(normal), x), .origin = center};
    chain arc = NULL;
    add_arc_towards(&circle, 0, angle_on(&circle, at[2]), true, &arc);
    for (ptrdiff_t i = 1; i + 1 < arrlen(arc); i++) add_point(out, arc[i]);
    arrfree(arc);
  }
  add_point(out, at[2]);
}

static frame read_conic(geometry *g, step conic) {
  frame f = read_axes(g, step_at(conic, 0));
  f.x = times(f.x, step_number_at(conic, 1));
  f.y = times(f.y, step_number_at(conic, step_is(conic, "IFCELLIPSE") ? 2 : 1));
  return f;
}

// Each end is a point or a parameter.
static void add_conic(geometry *g, step conic, const step ends[2], bool is_anticlockwise,
                      chain *out) {
  frame ellipse = read_conic(g, conic);
  double angles[2];
  for (int i = 0; i < 2; i++)
    angles[i] = ends[i].id ? angle_on(&ellipse, read_point(g, ends[i]))
                           : step_number(ends[i], 0) * g->radians;
  add_arc_towards(&ellipse, angles[0], angles[1], is_anticlockwise, out);
}

static point point_on_line(geometry *g, step line, step where) {
  if (where.id) return read_point(g, where);
  step vector = step_at(line, 1);
  return along(read_point(g, step_at(line, 0)), read_direction(g, step_at(vector, 0), (point){0}),
               step_number_at(vector, 1) * step_number(where, 0));
}

// On a polyline, the parameter counts sides.
static point point_on_polyline(chain points, double parameter) {
  size_t side = (size_t)fmin(fmax(parameter, 0), (double)arrlen(points) - 2);
  return along(points[side], minus(points[side + 1], points[side]),
               fmin(fmax(parameter - (double)side, 0), 1));
}

static double parameter_on_polyline(geometry *g, chain points, step where) {
  if (!where.id) return step_number(where, 0);
  point p = read_point(g, where);
  double best = 0, least = INFINITY;
  for (ptrdiff_t i = 0; i + 1 < arrlen(points); i++) {
    point side = minus(points[i + 1], points[i]);
    double t = (double)i + fmin(fmax(dot(minus(p, points[i]), side) / dot(side, side), 0), 1);
    double distance = norm(minus(p, point_on_polyline(points, t)));
    if (distance < least) least = distance, best = t;
  }
  return best;
}

// Ends that coincide, on a closed curve, mean the whole of it.
static void add_part_of(geometry *g, step curve, const step ends[2], bool runs_forwards,
                        chain *out) {
  chain whole = NULL, part = NULL;
  add_curve(g, curve, &whole);
  if (arrlen(whole) < 2) {
    join(g, whole, true, out);
    return;
  }
  double start = parameter_on_polyline(g, whole, ends[!runs_forwards]);
  double end = parameter_on_polyline(g, whole, ends[runs_forwards]);
  if (end <= start) end = (double)arrlen(whole) - 1;
  add_point(&part, point_on_polyline(whole, start));
  for (ptrdiff_t i = 0; i < arrlen(whole); i++)
    if ((double)i > start && (double)i < end) add_point(&part, whole[i]);
  add_point(&part, point_on_polyline(whole, end));
  join(g, part, runs_forwards, out);
  arrfree(whole);
}

static void add_trimmed(geometry *g, step basis, const step ends[2], bool runs_forwards,
                        chain *out) {
  if (step_is(basis, "IFCSURFACECURVE IFCSEAMCURVE IFCINTERSECTIONCURVE"))
    basis = step_at(basis, 0);
  if (step_is(basis, "IFCCIRCLE IFCELLIPSE"))
    add_conic(g, basis, ends, runs_forwards, out);
  else if (step_is(basis, "IFCLINE"))
    for (int i = 0; i < 2; i++) add_point(out, point_on_line(g, basis, ends[i]));
  else if (step_is(basis, "IFCPOLYLINE") || (ends[0].id && ends[1].id))
    add_part_of(g, basis, ends, runs_forwards, out);
  else
    cannot_read(g, basis);
}

// A trim may be given both ways. A point is safer, since exporters mix up degrees and radians.
static step choose_trim(step trims) {
  STEP_EACH (trim, trims)
    if (trim.id) return trim;
  return step_first(trims);
}

void add_indexed(geometry *g, chain points, step index, chain *out) {
  double number = step_number(index, 0);
  if (number >= 1 && number <= (double)arrlen(points))
    arrput(*out, points[(size_t)number - 1]);
  else
    cannot_read(g, index);
}

static void add_indexed_curve(geometry *g, step curve, chain *out) {
  chain points = read_point_list(g, step_at(curve, 0));
  if (!step_first(step_at(curve, 1)).slot)
    FOR_EACH (const point, p, points) add_point(out, *p);
  STEP_EACH (segment, step_at(curve, 1)) {
    chain part = NULL;
    STEP_EACH (index, step_first(segment)) add_indexed(g, points, index, &part);
    if (step_is(segment, "IFCARCINDEX") && arrlen(part) == 3)
      add_arc_through(part, out);
    else
      FOR_EACH (const point, p, part) add_point(out, *p);
    arrfree(part);
  }
  arrfree(points);
}

typedef struct spline {
  size_t degree;
  chain controls;
  double *weights, *knots;  // Lists.
} spline;

// De Boor's algorithm, in homogeneous coordinates.
static point point_on_spline(const spline *s, size_t span, double t) {
  point p[MAX_DEGREE + 1];
  double w[MAX_DEGREE + 1];
  size_t first = span - s->degree;
  for (size_t i = 0; i <= s->degree; i++) {
    w[i] = first + i < arrlenu(s->weights) ? s->weights[first + i] : 1;
    p[i] = times(s->controls[first + i], w[i]);
  }
  for (size_t level = 1; level <= s->degree; level++)
    for (size_t i = s->degree; i >= level; i--) {
      double low = s->knots[first + i], share = (t - low) / (s->knots[span + i + 1 - level] - low);
      p[i] = along(p[i - 1], minus(p[i], p[i - 1]), share);
      w[i] = w[i - 1] + (w[i] - w[i - 1]) * share;
    }
  return times(p[s->degree], 1 / w[s->degree]);
}

static void add_spline(geometry *g, step curve, chain *out) {
  spline s = {(size_t)fmin(fmax(step_number_at(curve, 0), 1), MAX_DEGREE)};
  STEP_EACH (control, step_at(curve, 1)) arrput(s.controls, read_point(g, control));
  STEP_EACH (weight, step_at(curve, 8)) arrput(s.weights, step_number(weight, 1));
  step knot = step_first(step_at(curve, 6));
  STEP_EACH (multiplicity, step_at(curve, 5)) {
    for (size_t i = 0; i <= s.degree && (double)i < step_number(multiplicity, 0); i++)
      arrput(s.knots, step_number(knot, 0));
    knot = step_next(knot);
  }
  bool is_sound = s.knots && arrlenu(s.knots) == arrlenu(s.controls) + s.degree + 1;
  if (!is_sound) cannot_read(g, curve);
  for (size_t span = s.degree; is_sound && span < arrlenu(s.controls); span++) {
    double start = s.knots[span], length = s.knots[span + 1] - start;
    for (int i = span > s.degree; length > 0 && i <= SIDES_PER_SPAN; i++)
      add_point(out, point_on_spline(&s, span, start + length * i / SIDES_PER_SPAN));
  }
  arrfree(s.controls);
  arrfree(s.weights);
  arrfree(s.knots);
}

static void add_segment(geometry *g, step segment, chain *out) {
  chain part = NULL;
  if (step_is(segment, "IFCCOMPOSITECURVESEGMENT IFCREPARAMETRISEDCOMPOSITECURVESEGMENT"))
    add_curve(g, step_at(segment, 2), &part);
  else
    cannot_read(g, segment);
  join(g, part, is_forwards(step_at(segment, 1)), out);
}

void add_curve(geometry *g, step curve, chain *out) {
  if (step_is(curve, "IFCPOLYLINE IFCPOLYLOOP")) {
    STEP_EACH (corner, step_at(curve, 0)) add_point(out, read_point(g, corner));
  } else if (step_is(curve, "IFCINDEXEDPOLYCURVE")) {
    add_indexed_curve(g, curve, out);
  } else if (step_is(curve, "IFCCOMPOSITECURVE IFC2DCOMPOSITECURVE")) {
    STEP_EACH (segment, step_at(curve, 0)) add_segment(g, segment, out);
  } else if (step_is(curve, "IFCTRIMMEDCURVE")) {
    step ends[] = {choose_trim(step_at(curve, 1)), choose_trim(step_at(curve, 2))};
    add_trimmed(g, step_at(curve, 0), ends, is_forwards(step_at(curve, 3)), out);
  } else if (step_is(curve, "IFCCIRCLE IFCELLIPSE")) {
    add_conic(g, curve, (step[2]){0}, true, out);
  } else if (step_is(curve, "IFCBSPLINECURVEWITHKNOTS IFCRATIONALBSPLINECURVEWITHKNOTS")) {
    add_spline(g, curve, out);
  } else {
    cannot_read(g, curve);
  }
}

// Exporters disagree on a joined curve's parameters, and mean the whole of it.
void add_curve_between(geometry *g, step curve, step start, step end, chain *out) {
  if (start.text && end.text && step_is(curve, "IFCCIRCLE IFCELLIPSE IFCLINE"))
    add_trimmed(g, curve, (step[]){start, end}, true, out);
  else
    add_curve(g, curve, out);
}

static void add_edge(geometry *g, step oriented, chain *out) {
  step edge = step_at(oriented, 2), ends[] = {step_at(edge, 0), step_at(edge, 1)};
  chain part = NULL;
  if (step_is(edge, "IFCEDGECURVE"))
    add_trimmed(g, step_at(edge, 2), ends, is_forwards(step_at(edge, 3)), &part);
  else
    for (int i = 0; i < 2; i++) add_point(&part, read_point(g, ends[i]));
  join(g, part, is_forwards(step_at(oriented, 3)), out);
}

// A closed curve ends with its first point again, and a loop does not.
void add_loop(geometry *g, step loop, chain *out) {
  if (step_is(loop, "IFCEDGELOOP"))
    STEP_EACH (edge, step_at(loop, 0)) add_edge(g, edge, out);
  else
    add_curve(g, loop, out);
  if (arrlen(*out) > 1 && norm(minus(**out, arrlast(*out))) < geometry_tolerance(g) / 100)
    arrsetlen(*out, arrlenu(*out) - 1);
}
