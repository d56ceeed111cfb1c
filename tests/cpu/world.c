#include "world.h"

#include <stdlib.h>
#include <string.h>

const camera YARD_CAMERA = {{5, 6, 9}, {0, 0, 0}, 0.4, 0.1, 200};

static soup shape;

world *world_open(const gn_context_desc *desc) {
  static world the_world;
  world *w = memset(&the_world, 0, sizeof the_world);
  w->gn = gn_create(desc ? desc : &GN_DESC(gn_context_desc, .backend = GN_BACKEND_CPU));
  w->light_desc = GN_DESC(gn_light_desc, .direction = {0.6, -0.8, 0.3}, .position = {-3, 6, -2},
                          .cone_degrees = 70, .filter = GN_FILTER_HARD);
  w->light = gn_light_create(w->gn, &w->light_desc);
  w->view = gn_view_create(w->gn, NULL);
  CHECK(w->light.id && w->view.id);
  return w;
}

void world_close(world *world) { gn_destroy(world->gn); }

static void add_quad(point a, point b, point c, point d) {
  memcpy(shape.corners[shape.count++], (point[3]){a, b, c}, sizeof *shape.corners);
  memcpy(shape.corners[shape.count++], (point[3]){a, c, d}, sizeof *shape.corners);
}

const soup *shape_square(void) {
  shape.count = 0;
  add_quad((point){-1, 0, -1}, (point){-1, 0, 1}, (point){1, 0, 1}, (point){1, 0, -1});
  return &shape;
}

static point on_ring(int side, int sides, double radius, double y) {
  double angle = 2 * M_PI * (side % sides) / sides;
  return (point){radius * cos(angle), y, radius * sin(angle)};
}

static void add_band(int sides, const double from[2], const double to[2]) {
  for (int i = 0; i < sides; i++)
    add_quad(on_ring(i, sides, from[0], from[1]), on_ring(i, sides, to[0], to[1]),
             on_ring(i + 1, sides, to[0], to[1]), on_ring(i + 1, sides, from[0], from[1]));
}

const soup *shape_prism(int sides) {
  static const double OUTLINE[4][2] = {{0, -1}, {1, -1}, {1, 1}, {0, 1}};
  shape.count = 0;
  for (int i = 0; i < 3; i++) add_band(sides, OUTLINE[i], OUTLINE[i + 1]);
  return &shape;
}

const soup *shape_box(void) {
  shape_prism(4);
  for (int i = 0; i < 3 * shape.count; i++) {
    point *p = &shape.corners[i / 3][i % 3];
    *p = (point){round(p->x - p->z), p->y, round(p->x + p->z)};
  }
  return &shape;
}

const soup *shape_ball(int sides) {
  shape.count = 0;
  double from[2] = {0, -1};
  for (int ring = 1; 2 * ring <= sides; ring++) {
    double angle = 2 * M_PI * ring / sides,
           to[2] = {2 * ring < sides ? sin(angle) : 0, -cos(angle)};
    add_band(sides, from, to);
    memcpy(from, to, sizeof from);
  }
  return &shape;
}

gn_mesh world_mesh(world *world, const soup *shape, const gn_mesh_desc *desc) {
  static float positions[3 * MOST_TRIANGLES][3];
  for (int i = 0; i < 3 * shape->count; i++) {
    point p = shape->corners[i / 3][i % 3];
    memcpy(positions[i], (float[3]){(float)p.x, (float)p.y, (float)p.z}, sizeof *positions);
  }
  gn_mesh_desc whole = desc ? *desc : GN_DESC(gn_mesh_desc);
  whole.positions = positions;
  whole.vertex_count = 3 * (size_t)shape->count;
  return gn_mesh_create(world->gn, &whole);
}

static point posed(pose pose, point p) {
  p = (point){p.x * pose.half_size.x, p.y * pose.half_size.y, p.z * pose.half_size.z};
  double c = cos(pose.turn), s = sin(pose.turn);
  return (point){c * p.x + s * p.z, p.y, c * p.z - s * p.x};
}

void pose_matrix(const world *world, pose pose, double out[16]) {
  point columns[4] = {posed(pose, (point){1, 0, 0}), posed(pose, (point){0, 1, 0}),
                      posed(pose, (point){0, 0, 1}), plus(world->origin, pose.center, 1)};
  for (size_t i = 0; i < 4; i++)
    memcpy(out + 4 * i, (double[4]){columns[i].x, columns[i].y, columns[i].z, i == 3},
           sizeof(double[4]));
}

void world_draw(world *world, const soup *shape, pose pose) {
  soup *all = &world->soup;
  CHECK_AT_MOST(all->count + shape->count, MOST_TRIANGLES);
  for (int i = 0; i < shape->count; i++, all->count++)
    for (int k = 0; k < 3; k++)
      all->corners[all->count][k] = plus(pose.center, posed(pose, shape->corners[i][k]), 1);
}

gn_caster world_add(world *world, const soup *shape, pose pose) {
  double matrix[16];
  pose_matrix(world, pose, matrix);
  world_draw(world, shape, pose);
  return gn_caster_create(world->gn,
                          &GN_DESC(gn_caster_desc, .mesh = world_mesh(world, shape, NULL),
                                   .world_from_mesh_f64 = matrix));
}

void world_add_yard(world *world) {
  world_add(world, shape_square(), (pose){{0, 0, 0}, {15, 1, 15}});
  world_add(world, shape_ball(12), (pose){{-2, 1.2, 1}, {1, 1.2, 0.8}, 0.5});
  world_add(world, shape_box(), (pose){{1, 0.75, -2}, {-0.75, 0.75, 1}, 0.3});
  world_add(world, shape_square(), (pose){{1, 2, 2}, {1, 1, 0.5}, 1});
  for (int i = -2; i <= 2; i++)
    world_add(world, shape_prism(3), (pose){{1.1 * i, 0.8, 4}, {0.1, 0.8, 0.1}, i});
}

// Right, up and back.
static void axes_of(const camera *c, point axes[3]) {
  axes[2] = unit(minus(c->eye, c->target));
  axes[0] = unit(cross((point){0, 1, 0}, axes[2]));
  axes[1] = cross(axes[2], axes[0]);
}

hit world_see(const world *world, double x, double y) {
  const camera *c = &world->camera;
  point axes[3];
  axes_of(c, axes);
  point aside = scaled(plus(scaled(axes[0], 2 * x - WIDTH), axes[1], 2 * y - HEIGHT),
                       c->half_height / HEIGHT);
  hit seen = c->is_orthographic
                 ? truth_hit(&world->soup, plus(c->eye, aside, 1), scaled(axes[2], -1))
                 : truth_hit(&world->soup, c->eye, minus(aside, axes[2]));
  return seen.distance < c->far ? seen : (hit){INFINITY};
}

void world_look(world *world, camera camera) {
  world->camera = camera;
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++) world->seen[y * WIDTH + x] = world_see(world, x + 0.5, y + 0.5);
}

static void view_matrix(const world *world, double out[16]) {
  point axes[3];
  axes_of(&world->camera, axes);
  memset(out, 0, sizeof(double[16]));
  for (int row = 0; row < 3; row++) {
    out[row] = axes[row].x;
    out[4 + row] = axes[row].y;
    out[8 + row] = axes[row].z;
    out[12 + row] = -dot(axes[row], plus(world->origin, world->camera.eye, 1));
  }
  out[15] = 1;
}

// Reversed depth is from 0 to 1 in clip space, and the other kind from -1.
static void projection(const camera *c, bool is_reversed, float out[16]) {
  double at_near = is_reversed ? 1 : -1, at_far = is_reversed ? 0 : 1;
  bool is_flat = c->is_orthographic;
  double slope = (at_near - at_far) / (is_flat ? c->far - c->near : 1 / c->near - 1 / c->far);
  memset(out, 0, sizeof(float[16]));
  out[0] = (float)(HEIGHT / c->half_height / WIDTH);
  out[5] = (float)(1 / c->half_height);
  out[10] = (float)(is_flat ? slope : slope / c->far - at_far);
  out[14] = (float)(is_flat ? at_near + slope * c->near : slope);
  out[is_flat ? 15 : 11] = is_flat ? 1 : -1;
}

static float depth_of(double distance, const float clip[16], bool is_reversed) {
  const double STEPS = 0xFFFFFF;
  if (isinf(distance)) return is_reversed ? 0 : 1;
  double z = (clip[14] - clip[10] * distance) / (clip[15] - clip[11] * distance);
  return (float)(is_reversed ? z : round((z + 1) / 2 * STEPS) / STEPS);
}

static gn_result update_light(world *world) {
  gn_light_desc light = world->light_desc;
  light.position[0] += world->origin.x;
  light.position[1] += world->origin.y;
  light.position[2] += world->origin.z;
  return gn_light_update(world->gn, world->light, &light);
}

gn_result world_render(world *world, host_kind host) {
  static float depths[PIXELS], normals[PIXELS][3];
  double view[16];
  float clip[16];
  bool is_reversed = host == FULL_HOST;
  view_matrix(world, view);
  projection(&world->camera, is_reversed, clip);
  for (int i = 0; i < PIXELS; i++) {
    point n = world->seen[i].normal;
    depths[i] = depth_of(world->seen[i].distance, clip, is_reversed);
    memcpy(normals[i], (float[3]){(float)n.x, (float)n.y, (float)n.z}, sizeof *normals);
  }
  gn_frame_desc frame = GN_DESC(
      gn_frame_desc, .view_from_world_f64 = view, .clip_from_view = clip, .width = WIDTH,
      .height = HEIGHT, .reversed_depth = is_reversed, .clip_zero_to_one = is_reversed,
      .depth_from_casters = host == NO_DEPTH, .depth_pixels = host == NO_DEPTH ? NULL : depths,
      .normal_pixels = host == FULL_HOST ? *normals : NULL,
      .depth_bits = host == PLAIN_HOST ? 24 : 0);
  gn_result result = update_light(world);
  if (!result) result = gn_render(world->gn, world->view, &frame);
  return result ? result : gn_read_mask(world->gn, world->view, world->light, world->mask, PIXELS);
}

bool world_is_lit(const world *world, hit seen) {
  return isinf(seen.distance) ||
         truth_is_lit(&world->soup, &world->light_desc, plus(seen.at, seen.normal, 1e-8));
}

verdict world_judge(const world *world) {
  verdict sum = {0};
  for (int i = 0; i < PIXELS; i++) {
    hit seen = world->seen[i];
    double cosine = dot(seen.normal, unit(way_to_light(&world->light_desc, seen.at)));
    if (isfinite(seen.distance) && cosine < 0.1 && cosine > -0.5) continue;
    bool is_lit = world_is_lit(world, seen);
    ++*(is_lit ? &sum.lit : &sum.shaded);
    sum.wrong += is_lit != (world->mask[i] > 127);
  }
  return sum;
}

// A coarse depth leaves a point up to an eighth of a pixel off, which moves an edge a little.
void world_check(world *world, host_kind host) {
  CHECK(world_render(world, host) == GN_OK);
  verdict found = world_judge(world);
  CHECK_AT_MOST(100, found.shaded);
  CHECK_AT_MOST(100, found.lit);
  CHECK_AT_MOST(found.wrong, host == PLAIN_HOST ? 12 : 3);
}
