// Properties of meshes and bounds, on seeded random input. No GL.
#include <string.h>

#include "base/workers.h"
#include "geometry/packing.h"
#include "geometry/shape.h"
#include "support/check.h"

static host heap = {gn_default_reallocate};

static vec3 any_point(double reach) {
  return (vec3){between(-reach, reach), between(-reach, reach), between(-reach, reach)};
}

static mat4 any_matrix(void) {
  mat4 m;
  for (int i = 0; i < 4; i++) m.column[i] = vec4_from(any_point(2), between(-2, 2));
  return m;
}

TEST(a_matrix_and_its_inverse_cancel) {
  srand48(1);
  for (int i = 0; i < 200; i++) {
    mat4 m = any_matrix(), inverse = gn_mat4_inverse(&m);
    vec3 point = any_point(5);
    vec4 back = mat4_apply(&inverse, mat4_apply_point(&m, point));
    assert_at_most(vec3_length(vec3_sub(vec4_project(back), point)), 1e-8);
  }
}

TEST(a_projected_box_holds_the_projections_of_its_points) {
  srand48(2);
  for (int i = 0; i < 2000; i++) {
    mat4 m = any_matrix();
    vec3 inside = any_point(3);
    box b = box_with_point(box_with_point(box_empty(), inside), any_point(3));
    vec4 seen = mat4_apply_point(&m, vec3_lerp(inside, box_center(b), 0.01));
    if (seen.w > 0) assert_true(box_holds(gn_box_transform(b, &m), vec4_project(seen)));
  }
}

TEST(rooms_tile_the_square) {
  enum { SIDE = 1500, MARGIN = 27, MOST = 24 };
  srand48(3);
  for (int round = 0; round < 200; round++) {
    int count = 1 + round % MOST, area = 0;
    demand demands[MOST];
    rect rooms[MOST];
    for (int i = 0; i < count; i++) demands[i] = (demand){exp(between(-9, 9)), exp(between(-9, 9))};
    gn_share_square(demands, count, (rect){0, 0, SIDE, SIDE}, MARGIN, rooms);
    for (int i = 0; i < count; i++) {
      rect a = rooms[i];
      assert_true(a.x0 >= 0 && a.y0 >= 0 && a.x1 <= SIDE && a.y1 <= SIDE);
      assert_true(rect_width(a) > MARGIN && rect_height(a) > MARGIN);
      for (const rect *b = rooms; b < rooms + i; b++)
        assert_true(a.x1 <= b->x0 || b->x1 <= a.x0 || a.y1 <= b->y0 || b->y1 <= a.y0);
      area += rect_width(a) * rect_height(a);
    }
    assert_int_equal(area, SIDE * SIDE);
  }
}

enum { MOST_BOXES = 700 };

static compact_box any_box(double reach, double size) {
  compact_box b;
  for (int axis = 0; axis < 3; axis++) {
    b.low[axis] = (float)between(-reach, reach);
    b.high[axis] = b.low[axis] + (float)between(0, size);
  }
  return b;
}

static compact_box bound_run(const bvh_node *node, const compact_box *boxes,
                             const uint32_t *order) {
  compact_box bounds = compact_box_empty();
  for (uint32_t i = node->first; i < node->first + node->count; i++)
    compact_box_grow(&bounds, boxes[order[i]].low, boxes[order[i]].high);
  return bounds;
}

// Counts a node's children, whose runs must tile its own.
static int count_children(const bvh *bvh, uint32_t index) {
  const bvh_node *node = &bvh->items[index];
  uint32_t item = node->first, child = index + 1;
  int children = 0;
  for (; child < node->skip; child = bvh->items[child].skip, children++) {
    assert_int_equal(bvh->items[child].first, item);
    item += bvh->items[child].count;
  }
  assert_int_equal(child, node->skip);
  if (children) assert_int_equal(item, node->first + node->count);
  return children;
}

// Returns the most children that a node has.
static int assert_tight_bvh(const bvh *bvh, const compact_box *boxes, const uint32_t *order,
                            uint32_t leaf_size) {
  int widest = 0;
  assert_int_equal(bvh->items[0].skip, bvh->count);
  for (uint32_t i = 0; i < bvh->count; i++) {
    compact_box bounds = bound_run(&bvh->items[i], boxes, order);
    assert_memory_equal(&bvh->items[i].bounds, &bounds, sizeof bounds);
    int children = count_children(bvh, i);
    assert_true(children >= 2 || (children == 0 && bvh->items[i].count <= leaf_size));
    if (children > widest) widest = children;
  }
  return widest;
}

TEST(a_bvh_bounds_every_box_when_built_and_when_refitted) {
  static compact_box boxes[MOST_BOXES];
  static uint32_t order[2 * MOST_BOXES];
  bvh bvh = {0};
  int widest = 0;
  srand48(5);
  for (uint32_t count = 1; count <= MOST_BOXES; count += 1 + count / 8) {
    uint32_t leaf_size = 1 + count % 5;
    double size = exp(between(-4, 3));
    for (uint32_t i = 0; i < count; i++) boxes[i] = any_box(1, size);
    assert_true(gn_bvh_build(&heap, boxes, count, leaf_size, order, &bvh));
    assert_int_equal(bvh.items[0].count, count);
    bool seen[MOST_BOXES] = {false};
    for (uint32_t i = 0; i < count; i++) seen[order[i]] = true;
    assert_null(memchr(seen, false, count));
    assert_tight_bvh(&bvh, boxes, order, leaf_size);

    for (uint32_t i = 0; i < count; i++) boxes[i] = any_box(5, size);
    for (size_t i = 0; i < bvh.count; i++)
      if (bvh_is_leaf(&bvh, i)) bvh.items[i].bounds = bound_run(&bvh.items[i], boxes, order);
    gn_bvh_refit(&bvh);
    int children = assert_tight_bvh(&bvh, boxes, order, leaf_size);
    if (children > widest) widest = children;
  }
  assert_true(widest > 2);  // Boxes that overlap much leave nodes that are not worth testing.
  gn_free(&heap, bvh.items);
}

TEST(a_large_bvh_is_sound_and_the_same_on_any_number_of_threads) {
  enum { COUNT = 40000 };
  static compact_box boxes[COUNT];
  static uint32_t orders[2][2 * COUNT];
  srand48(6);
  for (uint32_t i = 0; i < COUNT; i++) boxes[i] = any_box(exp(between(-6, 3)), 0.01);
  for (uint32_t i = 0; i < 2; i++) {
    host crew = heap;
    bvh bvh = {0};
    assert_true(gn_workers_create(&crew, 1 + 3 * i, NULL) &&
                gn_bvh_build(&crew, boxes, COUNT, 3, orders[i], &bvh));
    assert_tight_bvh(&bvh, boxes, orders[i], 3);
    gn_free(&crew, bvh.items);
    gn_workers_destroy(&crew);
  }
  assert_memory_equal(orders[0], orders[1], sizeof(uint32_t[COUNT]));
}

enum { SOUP_TRIANGLES = 1500 };

static soup soup_of(const float *positions, uint32_t triangles) {
  return (soup){.positions = (const char *)positions,
                .position_stride = sizeof(float[3]),
                .vertex_count = 3 * triangles,
                .triangle_count = triangles};
}

// Every triangle of the soup is in the shape once, and within its cluster and all above that.
static void assert_same_triangles(const shape *shape, const float *positions) {
  bool seen[SOUP_TRIANGLES] = {false};
  for (uint32_t t = 0; t < shape->triangle_count; t++) {
    assert_false(seen[shape->source_triangles[t][0] / 3]);
    seen[shape->source_triangles[t][0] / 3] = true;
    for (int k = 0; k < 3; k++) {
      const float *p = shape->positions[shape->triangles[t][k]];
      assert_memory_equal(p, positions + 3 * (size_t)shape->source_triangles[t][k],
                          sizeof(float[3]));
      FOR_EACH (const bvh_node, node, shape->clusters)
        assert_true(t - node->first >= node->count ||
                    box_holds(box_from_compact(&node->bounds), vec3_from_floats(p)));
    }
  }
}

TEST(a_shape_keeps_its_soup_when_welded_and_when_the_welds_part) {
  static float positions[SOUP_TRIANGLES * 9];
  srand48(4);
  for (size_t i = 0; i < COUNT_OF(positions); i++) positions[i] = floorf((float)between(1, 7));
  soup soup = soup_of(positions, SOUP_TRIANGLES);
  shape shape;
  assert_true(gn_shape_create(&heap, &soup, &shape));
  assert_at_most(shape.vertex_count, 6 * 6 * 6);
  assert_same_triangles(&shape, positions);

  for (size_t i = 0; i < COUNT_OF(positions); i += 7) positions[i] += (float)between(1, 9);
  assert_true(gn_shape_move(&heap, &shape, &soup));
  assert_same_triangles(&shape, positions);
  gn_shape_destroy(&heap, &shape);
}

static void write_tetrahedron(float *out, float x, bool inside_out) {
  const float corners[4][3] = {{x, 0, 0}, {x + 1, 0, 0}, {x, 1, 0}, {x, 0, 1}};
  const int faces[12] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
  for (size_t i = 0; i < 12; i++)
    memcpy(out + 3 * i, corners[faces[inside_out ? 11 - i : i]], sizeof *corners);
}

TEST(closed_pieces_are_solid_and_face_outwards) {
  float positions[8 * 9];
  write_tetrahedron(positions, 0, false);
  write_tetrahedron(positions + 36, 5, true);
  shape shape;
  soup open = soup_of(positions, 7), closed = soup_of(positions, 8);
  assert_true(gn_shape_create(&heap, &open, &shape));
  assert_false(shape.is_solid);
  gn_shape_destroy(&heap, &shape);

  assert_true(gn_shape_create(&heap, &closed, &shape));
  assert_true(shape.is_solid);
  for (int t = 0; t < 8; t++) {
    vec3 p[3];
    for (int k = 0; k < 3; k++) p[k] = vec3_from_floats(shape.positions[shape.triangles[t][k]]);
    vec3 inside = {p[0].x < 3 ? 0.2 : 5.2, 0.2, 0.2};
    assert_true(vec3_dot(vec3_cross(vec3_sub(p[1], p[0]), vec3_sub(p[2], p[0])),
                         vec3_sub(p[0], inside)) > 0);
  }
  gn_shape_destroy(&heap, &shape);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_matrix_and_its_inverse_cancel),
      cmocka_unit_test(a_projected_box_holds_the_projections_of_its_points),
      cmocka_unit_test(rooms_tile_the_square),
      cmocka_unit_test(a_bvh_bounds_every_box_when_built_and_when_refitted),
      cmocka_unit_test(a_large_bvh_is_sound_and_the_same_on_any_number_of_threads),
      cmocka_unit_test(a_shape_keeps_its_soup_when_welded_and_when_the_welds_part),
      cmocka_unit_test(closed_pieces_are_solid_and_face_outwards),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
