// A program with no shadows: a box turns above a floor. docs/integration.md gives it some, and the
// build makes each of that page's changes to this file.
#include <cglm/struct.h>
#include <stdio.h>

#include "window.h"

static const float CUBE[8][3] = {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                                 {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
static const unsigned INDICES[36] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2,
                                     1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3};

enum { FLOOR, BOX, OBJECTS };
static const vec3s COLORS[OBJECTS] = {{{0.85F, 0.85F, 0.85F}}, {{0.9F, 0.35F, 0.2F}}};
static const vec3s EYE = {{4, 9, 12}};

static const char VERTEX[] =
    "layout(location = 0) in vec3 corner;"
    "uniform mat4 projection, camera, model;"
    "out vec3 position;"
    "void main() {"
    "  position = (model * vec4(corner, 1.0)).xyz;"
    "  gl_Position = projection * camera * vec4(position, 1.0);"
    "}";

static const char FRAGMENT[] =
    "uniform vec3 color, eye;"
    "in vec3 position;"
    "out vec4 picture;"
    "void main() {"
    "  vec3 normal = normalize(cross(dFdx(position), dFdy(position)));"
    "  float sun = max(dot(normal, normalize(vec3(-1.0, 1.0, 0.0))), 0.0);"
    "  float haze = min(distance(position, eye) / 200.0, 1.0);"
    "  picture = vec4(mix(color * (0.35 + 0.75 * sun), vec3(0.55, 0.7, 0.9), haze), 1.0);"
    "}";

static void add_shader(GLuint program, GLenum stage, const char *prelude, const char *text) {
  GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 3, (const char *[]){"#version 330 core\n", prelude, text}, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

static GLuint make_program(void) {
  GLuint program = glCreateProgram();
  add_shader(program, GL_VERTEX_SHADER, "", VERTEX);
  add_shader(program, GL_FRAGMENT_SHADER, "", FRAGMENT);
  glLinkProgram(program);
  return program;
}

static void upload_cube(void) {
  GLuint vertex_array = 0, buffers[2];
  glGenVertexArrays(1, &vertex_array);
  glGenBuffers(2, buffers);
  glBindVertexArray(vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
  glBufferData(GL_ARRAY_BUFFER, sizeof CUBE, CUBE, GL_STATIC_DRAW);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof INDICES, INDICES, GL_STATIC_DRAW);
  glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
  glEnableVertexAttribArray(0);
}

static void draw(GLuint program, mat4s projection, mat4s camera, const mat4s *models) {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glUseProgram(program);
  glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, *projection.raw);
  glUniformMatrix4fv(glGetUniformLocation(program, "camera"), 1, GL_FALSE, *camera.raw);
  glUniform3fv(glGetUniformLocation(program, "eye"), 1, EYE.raw);
  for (int i = 0; i < OBJECTS; i++) {
    glUniformMatrix4fv(glGetUniformLocation(program, "model"), 1, GL_FALSE, *models[i].raw);
    glUniform3fv(glGetUniformLocation(program, "color"), 1, COLORS[i].raw);
    glDrawElements(GL_TRIANGLES, 36, GL_UNSIGNED_INT, NULL);
  }
}

int main(void) {
  window window = window_open();
  if (!window.handle) return fputs("There is no display with OpenGL 3.3.\n", stderr), 1;
  upload_cube();
  glEnable(GL_DEPTH_TEST);
  glClearColor(0.55F, 0.7F, 0.9F, 1);
  mat4s camera = glms_lookat(EYE, glms_vec3_zero(), (vec3s){{0, 1, 0}}), models[OBJECTS];
  models[FLOOR] = glms_scale(glms_translate_make((vec3s){{0, -1, 0}}), (vec3s){{8, 1, 8}});
  GLuint program = make_program();

  while (window_next_frame(&window)) {
    int width = window.width, height = window.height;
    if (!width || !height) continue;
    glViewport(0, 0, width, height);
    mat4s projection = glms_perspective(0.7F, (float)width / (float)height, 1, 100);
    models[BOX] = glms_rotate_y(glms_translate_make((vec3s){{-2.5F, 2.5F, 0}}), window.seconds);
    draw(program, projection, camera, models);
  }
  return 0;
}
