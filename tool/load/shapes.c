#include "load/shapes.h"

#include "common/memory.h"

// A point of an outline that is turned about the Y axis, with its normal.
typedef struct outline_point {
  float radius, y, normal_out, normal_up;
} outline_point;

static void add_vertex(mesh *mesh, vec3s position, vec3s normal, vec2s uv) {
  arrput(mesh->vertices, ((vertex){position, normal, 0, uv, {255, 255, 255, 255}}));
}

static void add_triangle(mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
  uint32_t *corners = arraddnptr(mesh->indices, 3);
  corners[0] = a;
  corners[1] = b;
  corners[2] = c;
}

static void add_face(mesh *mesh, vec3s center, vec3s across, vec3s along) {
  uint32_t first = (uint32_t)arrlen(mesh->vertices);
  for (int i = 0; i < 4; i++) {
    vec2s uv = {{(float)(i & 1), (float)(i >> 1)}};
    vec3s p = glms_vec3_muladds(across, uv.x - 0.5F, glms_vec3_muladds(along, uv.y - 0.5F, center));
    add_vertex(mesh, p, glms_vec3_cross(across, along), uv);
  }
  add_triangle(mesh, first, first + 1, first + 3);
  add_triangle(mesh, first, first + 3, first + 2);
}

mesh shape_square(void) {
  mesh mesh = {0};
  add_face(&mesh, glms_vec3_zero(), VEC3(1, 0, 0), VEC3(0, 0, -1));
  return mesh;
}

mesh shape_box(void) {
  mesh mesh = {0};
  for (int i = 0; i < 6; i++) {
    vec3s across = glms_vec3_zero(), along = across;
    across.raw[i % 3] = i < 3 ? 1 : -1;
    along.raw[(i + 1) % 3] = 1;
    add_face(&mesh, glms_vec3_scale(glms_vec3_cross(across, along), 0.5F), across, along);
  }
  return mesh;
}

// The outline runs upwards on the outside. The seam's positions are equal, so the solid is closed.
static mesh turn_outline(const outline_point *outline, int count, int sides) {
  mesh mesh = {0};
  uint32_t row = (uint32_t)sides + 1;
  for (int i = 0; i < count; i++) {
    outline_point p = outline[i];
    for (int k = 0; k <= sides; k++) {
      float angle = 2 * GLM_PIf * (float)(k % sides) / (float)sides, x = sinf(angle),
            z = cosf(angle);
      uint32_t v = (uint32_t)arrlen(mesh.vertices);
      add_vertex(&mesh, VEC3(p.radius * x, p.y, p.radius * z),
                 VEC3(p.normal_out * x, p.normal_up, p.normal_out * z),
                 (vec2s){{(float)k / (float)sides, p.y + 0.5F}});
      if (!i || !k || (p.radius == outline[i - 1].radius && p.y == outline[i - 1].y)) continue;
      if (outline[i - 1].radius > 0) add_triangle(&mesh, v - row - 1, v - row, v);
      if (p.radius > 0) add_triangle(&mesh, v - row - 1, v, v - 1);
    }
  }
  return mesh;
}

// Turns an arc that starts at the bottom of its circle and runs for this many half turns.
static mesh turn_arc(float center, float radius, int half_turns, int sides) {
  int steps = sides / 2;
  outline_point *outline = NULL;
  for (int i = 0; i <= steps; i++) {
    float angle = GLM_PIf * (float)(half_turns * i % (2 * steps)) / (float)steps;
    float out = half_turns * i == steps ? 0 : sinf(angle), up = -cosf(angle);
    arrput(outline, ((outline_point){center + radius * out, radius * up, out, up}));
  }
  mesh mesh = turn_outline(outline, steps + 1, sides);
  arrfree(outline);
  return mesh;
}

mesh shape_sphere(int sides) { return turn_arc(0, 0.5F, 1, sides); }
mesh shape_torus(int sides) { return turn_arc(0.375F, 0.125F, 2, sides); }

mesh shape_cylinder(int sides) {
  const outline_point outline[] = {{0, -0.5F, 0, -1},  {0.5F, -0.5F, 0, -1}, {0.5F, -0.5F, 1, 0},
                                   {0.5F, 0.5F, 1, 0}, {0.5F, 0.5F, 0, 1},   {0, 0.5F, 0, 1}};
  return turn_outline(outline, COUNT_OF(outline), sides);
}

// The tip's normal is zero, which leaves each side's own to be interpolated up to it.
mesh shape_cone(int sides) {
  const outline_point outline[] = {
      {0, -0.5F, 0, -1}, {0.5F, -0.5F, 0, -1}, {0.5F, -0.5F, 2, 1}, {0, 0.5F, 0, 0}};
  return turn_outline(outline, COUNT_OF(outline), sides);
}

int model_add_shape(model *model, mesh shape, vec3s color) {
  shape.material = (int)arrlen(model->materials);
  arrput(model->materials, ((material){color, NO_IMAGE, 0}));
  return model_add_mesh(model, shape);
}

instance *model_place(model *model, int mesh, vec3s center, vec3s size, float turn_degrees) {
  mat4s linear = glms_scale(glms_rotate_make(glm_rad(turn_degrees), VEC3(0, 1, 0)), size);
  pose pose = {glms_mat4_pick3(linear), place_plus((place){{0}}, center)};
  arrput(model->instances, ((instance){mesh, pose}));
  return &arrlast(model->instances);
}

instance *model_stand(model *model, int mesh, vec3s base, vec3s size, float turn) {
  return model_place(model, mesh, VEC3(base.x, base.y + size.y / 2, base.z), size, turn);
}

void instance_tilt(instance *instance, float degrees, vec3s axis) {
  mat3s turn = glms_mat4_pick3(glms_rotate_make(glm_rad(degrees), axis));
  instance->pose.linear = glms_mat3_mul(turn, instance->pose.linear);
}
