// Profiles, as outlines. Steel sections have sharp corners and parallel flanges.
#include "load/ifc/geometry.h"

enum { FIRST_SIZE = 3, MAX_SIZES = 7 };  // Among a parameterized profile's attributes.

static void add_oriented(outline *out, chain loop, bool is_hole) {
  if ((polygon_area(loop, arrlenu(loop)).z < 0) != is_hole) chain_reverse(loop);
  arrput(*out, loop);
}

static void add_corners(outline *out, const point *corners, size_t count) {
  chain loop = NULL;
  for (size_t i = 0; i < count; i++) arrput(loop, corners[i]);
  add_oriented(out, loop, false);
}

#define ADD_CORNERS(out, ...) \
  add_corners(out, (point[]){__VA_ARGS__}, sizeof((point[]){__VA_ARGS__}) / sizeof(point))

static chain ellipse(double x, double y) {
  chain loop = NULL;
  for (int i = 0; i < SIDES_PER_TURN; i++) {
    double angle = 2 * M_PI * i / SIDES_PER_TURN;
    arrput(loop, ((point){x * cos(angle), y * sin(angle)}));
  }
  return loop;
}

outline circle_outline(double radius) {
  outline shape = NULL;
  arrput(shape, ellipse(radius, radius));
  return shape;
}

static chain rectangle(double width, double depth, double radius) {
  chain loop = NULL;
  for (int i = 0; i < 4; i++) {
    point center = {(i == 0 || i == 3 ? 1 : -1) * (width / 2 - radius),
                    (i < 2 ? 1 : -1) * (depth / 2 - radius)};
    add_arc(&(frame){{radius}, {0, radius}, .origin = center}, i * M_PI_2, (i + 1) * M_PI_2, &loop);
  }
  return loop;
}

static bool add_plain_shape(step profile, const double *size, outline *out) {
  if (step_is(profile, "IFCRECTANGLEPROFILEDEF IFCROUNDEDRECTANGLEPROFILEDEF")) {
    add_oriented(out, rectangle(size[0], size[1], size[2]), false);
  } else if (step_is(profile, "IFCRECTANGLEHOLLOWPROFILEDEF")) {
    add_oriented(out, rectangle(size[0], size[1], size[4]), false);
    add_oriented(out, rectangle(size[0] - 2 * size[2], size[1] - 2 * size[2], size[3]), true);
  } else if (step_is(profile, "IFCCIRCLEPROFILEDEF IFCCIRCLEHOLLOWPROFILEDEF")) {
    add_oriented(out, ellipse(size[0], size[0]), false);
    if (size[1] > 0) add_oriented(out, ellipse(size[0] - size[1], size[0] - size[1]), true);
  } else if (step_is(profile, "IFCELLIPSEPROFILEDEF")) {
    add_oriented(out, ellipse(size[0], size[1]), false);
  } else if (step_is(profile, "IFCTRAPEZIUMPROFILEDEF")) {
    double x = size[0] / 2, y = size[2] / 2, left = size[3] - x;
    ADD_CORNERS(out, {-x, -y}, {x, -y}, {left + size[1], y}, {left, y});
  } else {
    return false;
  }
  return true;
}

static void add_i_section(const double *size, bool is_symmetric, outline *out) {
  double x = size[0] / 2, y = size[1] / 2, web = size[2] / 2, low = size[3] - y;
  double top = is_symmetric ? x : size[5] / 2;
  double high = y - (is_symmetric || size[6] == 0 ? size[3] : size[6]);
  ADD_CORNERS(out, {-x, -y}, {x, -y}, {x, low}, {web, low}, {web, high}, {top, high}, {top, y},
              {-top, y}, {-top, high}, {-web, high}, {-web, low}, {-x, low});
}

// Each is centred in its bounding box.
static bool add_section(step profile, const double *size, outline *out) {
  double y = size[0] / 2, x = (size[1] > 0 ? size[1] : size[0]) / 2;
  double web = size[2], half = web / 2, in = y - size[3];
  if (step_is(profile, "IFCISHAPEPROFILEDEF IFCASYMMETRICISHAPEPROFILEDEF"))
    add_i_section(size, step_is(profile, "IFCISHAPEPROFILEDEF"), out);
  else if (step_is(profile, "IFCLSHAPEPROFILEDEF"))
    ADD_CORNERS(out, {-x, -y}, {x, -y}, {x, web - y}, {web - x, web - y}, {web - x, y}, {-x, y});
  else if (step_is(profile, "IFCTSHAPEPROFILEDEF"))
    ADD_CORNERS(out, {-half, -y}, {half, -y}, {half, in}, {x, in}, {x, y}, {-x, y}, {-x, in},
                {-half, in});
  else if (step_is(profile, "IFCUSHAPEPROFILEDEF"))
    ADD_CORNERS(out, {-x, -y}, {x, -y}, {x, -in}, {web - x, -in}, {web - x, in}, {x, in}, {x, y},
                {-x, y});
  else if (step_is(profile, "IFCCSHAPEPROFILEDEF"))
    ADD_CORNERS(out, {-x, -y}, {x, -y}, {x, -in}, {x - web, -in}, {x - web, web - y},
                {web - x, web - y}, {web - x, y - web}, {x - web, y - web}, {x - web, in}, {x, in},
                {x, y}, {-x, y});
  else if (step_is(profile, "IFCZSHAPEPROFILEDEF"))
    ADD_CORNERS(out, {-half, -y}, {2 * x - half, -y}, {2 * x - half, -in}, {half, -in}, {half, y},
                {half - 2 * x, y}, {half - 2 * x, in}, {-half, in});
  else
    return false;
  return true;
}

// Frees the shape.
static void add_placed(outline shape, frame where, outline *out) {
  FOR_EACH (chain, loop, shape) {
    chain_transform(*loop, &where);
    if (cross(where.x, where.y).z < 0) chain_reverse(*loop);
    arrput(*out, *loop);
  }
  arrfree(shape);
}

static void add_parameterized(geometry *g, step profile, outline *out) {
  double size[MAX_SIZES];
  for (int i = 0; i < MAX_SIZES; i++) size[i] = step_number_at(profile, FIRST_SIZE + i);
  outline shape = NULL;
  if (add_plain_shape(profile, size, &shape) || add_section(profile, size, &shape))
    add_placed(shape, read_axes(g, step_at(profile, 2)), out);
  else
    cannot_read(g, profile);
}

static void add_bounded(geometry *g, step curve, bool is_hole, outline *out) {
  chain loop = NULL;
  add_loop(g, curve, &loop);
  add_oriented(out, loop, is_hole);
}

void add_profile(geometry *g, step profile, outline *out) {
  if (step_is(profile, "IFCARBITRARYCLOSEDPROFILEDEF IFCARBITRARYPROFILEDEFWITHVOIDS")) {
    add_bounded(g, step_at(profile, 2), false, out);
    STEP_EACH (hole, step_at(profile, 3)) add_bounded(g, hole, true, out);
  } else if (step_is(profile, "IFCCOMPOSITEPROFILEDEF")) {
    STEP_EACH (part, step_at(profile, 2)) add_profile(g, part, out);
  } else if (step_is(profile, "IFCDERIVEDPROFILEDEF IFCMIRROREDPROFILEDEF")) {
    outline parent = NULL;
    add_profile(g, step_at(profile, 2), &parent);
    frame change = read_operator(g, step_at(profile, 3));
    if (step_is(profile, "IFCMIRROREDPROFILEDEF")) change.x = (point){-1};
    add_placed(parent, change, out);
  } else {
    add_parameterized(g, profile, out);
  }
}
