#include "scene.h"

#include <math.h>
#include <string.h>

enum { SIDES = 48, BANDS = 24 };
enum { FLOOR = HOURS, STYLE, BALL, RING };
static const float PI = 3.14159265F;

// A normal of zero asks the shader for the triangle's own.
typedef struct vertex {
  float position[3], normal[3];
} vertex;

static mesh upload(gn_context *gn, const vertex *vertices, size_t count) {
  mesh mesh = {.vertex_count = (GLsizei)count};
  GLuint buffer = 0;
  glGenVertexArrays(1, &mesh.vertex_array);
  glBindVertexArray(mesh.vertex_array);
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(vertex)), vertices, GL_STATIC_DRAW);
  glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(vertex), NULL);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes offsets as pointers.
  glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(vertex), (void *)offsetof(vertex, normal));
  glEnableVertexAttribArray(0);
  glEnableVertexAttribArray(1);
  mesh.casting =
      gn_mesh_create(gn, &GN_DESC(gn_mesh_desc, .positions = vertices,
                                  .position_stride = sizeof(vertex), .vertex_count = count));
  return mesh;
}

// Stands on y = 0. Its top is shrunk to `taper`, and slid along z by `lean`.
static mesh make_block(gn_context *gn, float width, float height, float depth, float taper,
                       float lean) {
  static const uint8_t CORNERS[36] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2,
                                      1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3};
  vertex vertices[36];
  for (int i = 0; i < 36; i++) {
    float x = CORNERS[i] & 1 ? 0.5F : -0.5F, z = CORNERS[i] & 4 ? 0.5F : -0.5F;
    vertices[i] = CORNERS[i] & 2 ? (vertex){{x * width, height, z * depth * taper + lean}}
                                 : (vertex){{x * width, 0, z * depth}};
  }
  return upload(gn, vertices, 36);
}

// A circle of radius `thickness`, swept round the y axis at `reach`: a ring, or at 0 a ball.
static mesh make_round(gn_context *gn, float reach, float thickness) {
  static const int STEPS[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
  static vertex vertices[SIDES * BANDS * 6];
  for (int i = 0; i < SIDES * BANDS * 6; i++) {
    int side = (i / 6 % SIDES + STEPS[i % 6][0]) % SIDES, band = i / 6 / SIDES + STEPS[i % 6][1];
    float around = 2 * PI * (float)side / SIDES;
    float up = (reach > 0 ? 2 * PI * (float)(band % BANDS) : PI * (float)band) / BANDS - PI / 2;
    float radius = reach + thickness * cosf(up);
    vertices[i] = (vertex){{radius * cosf(around), thickness * sinf(up), radius * sinf(around)},
                           {cosf(up) * cosf(around), sinf(up), cosf(up) * sinf(around)}};
  }
  return upload(gn, vertices, sizeof vertices / sizeof *vertices);
}

// Tips it forward about x, turns it about y, and moves it.
static void place(gn_context *gn, object *object, float tip, float turn, float x, float y,
                  float z) {
  float c = cosf(turn), s = sinf(turn), ct = cosf(tip), st = sinf(tip);
  const float columns[4][4] = {
      {c, 0, -s}, {s * st, ct, c * st}, {s * ct, -st, c * ct}, {x, y, z, 1}};
  memcpy(object->world_from_mesh, columns, sizeof columns);
  gn_caster_move(gn, object->caster, object->world_from_mesh);
}

void scene_create(gn_context *gn, object objects[OBJECT_COUNT]) {
  mesh post = make_block(gn, 0.16F, 0.7F, 0.16F, 1, 0);
  for (int i = 0; i < HOURS; i++) objects[i] = (object){post, {0.25F, 0.3F, 0.36F}};
  objects[FLOOR] = (object){make_block(gn, 13, 0.3F, 13, 1, 0), {0.8F, 0.78F, 0.74F}};
  objects[STYLE] = (object){make_block(gn, 0.12F, 2.2F, 1.8F, 0.02F, -1.3F), {0.85F, 0.55F, 0.12F}};
  objects[BALL] = (object){make_round(gn, 0, 0.7F), {0.8F, 0.16F, 0.1F}};
  objects[RING] = (object){make_round(gn, 0.8F, 0.14F), {0.1F, 0.45F, 0.55F}};
  for (int i = 0; i < OBJECT_COUNT; i++)
    objects[i].caster =
        gn_caster_create(gn, &GN_DESC(gn_caster_desc, .mesh = objects[i].mesh.casting));
  for (int i = 0; i < HOURS; i++) {
    float turn = 2 * PI * (float)i / HOURS;
    place(gn, &objects[i], 0, turn, 2.4F * sinf(turn), 0, 2.4F * cosf(turn));
  }
  place(gn, &objects[FLOOR], 0, 0, 0, -0.3F, 0);
  place(gn, &objects[STYLE], 0, 0, 0, 0, 0);
  place(gn, &objects[BALL], 0, 0, 2.4F, 1.1F, 3);
}

void scene_animate(gn_context *gn, object objects[OBJECT_COUNT], float seconds) {
  place(gn, &objects[RING], 1.2F, 0.6F * seconds, -3.4F, 1.3F, 1.8F);
}
