#include "walker.h"

enum { TRUNK, LEFT_LEG, RIGHT_LEG, LEFT_ARM, RIGHT_ARM, RING_WALKERS = 16 };

static const float HIP = 0.85F, SHOULDER = 1.4F, SPEED = 1.3F, STEP_RADIANS = 5, SWING = 0.5F;

static const struct box {
  uint8_t joint;
  vec3s center, size;
} BOXES[WALKER_BOXES] = {{TRUNK, {{0, 1.15F, 0}}, {{0.42F, 0.6F, 0.24F}}},
                         {TRUNK, {{0, 1.62F, 0}}, {{0.24F, 0.26F, 0.24F}}},
                         {LEFT_LEG, {{0.11F, 0.45F, 0}}, {{0.17F, 0.9F, 0.18F}}},
                         {RIGHT_LEG, {{-0.11F, 0.45F, 0}}, {{0.17F, 0.9F, 0.18F}}},
                         {LEFT_ARM, {{0.28F, 1.1F, 0}}, {{0.11F, 0.66F, 0.13F}}},
                         {RIGHT_ARM, {{-0.28F, 1.1F, 0}}, {{0.11F, 0.66F, 0.13F}}}};

walker_mesh walker_build(void) {
  walker_mesh mesh;
  for (int i = 0; i < 8 * WALKER_BOXES; i++) {
    const struct box *box = &BOXES[i / 8];
    const float *corner = CUBE_POSITIONS[i % 8];
    vec3s offset = glms_vec3_mul((vec3s){{corner[0], corner[1], corner[2]}}, box->size);
    mesh.vertices[i] = (walker_vertex){glms_vec3_add(box->center, offset), {box->joint}, {1}};
  }
  for (uint32_t i = 0; i < 36 * WALKER_BOXES; i++)
    mesh.indices[i] = i / 36 * 8 + CUBE_INDICES[i % 36];
  return mesh;
}

static void set_attribute(GLuint location, int size, GLenum type, size_t offset) {
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, size, type, GL_FALSE, sizeof(walker_vertex),
                        (const void *)offset);  // NOLINT(performance-no-int-to-ptr)
}

GLuint walker_upload(const walker_mesh *mesh) {
  GLuint vertex_array = 0, buffers[2];
  glGenVertexArrays(1, &vertex_array);
  glGenBuffers(2, buffers);
  glBindVertexArray(vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
  glBufferData(GL_ARRAY_BUFFER, sizeof mesh->vertices, mesh->vertices, GL_STATIC_DRAW);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof mesh->indices, mesh->indices, GL_STATIC_DRAW);
  set_attribute(0, 3, GL_FLOAT, offsetof(walker_vertex, position));
  set_attribute(1, 4, GL_UNSIGNED_BYTE, offsetof(walker_vertex, joints));
  set_attribute(2, 4, GL_FLOAT, offsetof(walker_vertex, weights));
  return vertex_array;
}

static mat4s hinge(float height, float radians) {
  return glms_rotate_at(glms_mat4_identity(), (vec3s){{0, height, 0}}, radians, GLMS_XUP);
}

walker_pose walker_animate(int number, float seconds) {
  int ring = number / RING_WALKERS;
  float radius = 7 - 1.7F * (float)ring, side = ring % 2 ? 1 : -1;
  float turn = 2 * GLM_PIf * (float)number / RING_WALKERS - side * SPEED * seconds / radius;
  float swing = SWING * sinf(STEP_RADIANS * seconds + (float)number);
  return (walker_pose){glms_translate_x(glms_rotate_make(turn, GLMS_YUP), side * radius),
                       {glms_mat4_identity(), hinge(HIP, swing), hinge(HIP, -swing),
                        hinge(SHOULDER, -swing), hinge(SHOULDER, swing)}};
}
