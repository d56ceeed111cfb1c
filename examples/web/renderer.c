// The playground's renderer: draw depth, ask for the mask, and shade with it. playground.js calls
// it.
#include <emscripten/emscripten.h>
#include <emscripten/html5.h>
#include <stdio.h>

#include "scene.h"
#include "shaders.h"

static const double SOFTEST_SUN_DEGREES = 14, SOFTEST_LAMP_RADIUS = 0.6, CONE_DEGREES = 100;

static struct {
  gn_context *gn;
  gn_view view;
  gn_light light;
  object objects[OBJECT_COUNT];
  GLuint depth_only, shaded, depth_framebuffer, depth_texture;
  int width, height;
  float light_vector[4];  // As the shader has it.
} app;

static void log_message(void *user, gn_result result, const char *message) {
  (void)user;
  fprintf(GN_IS_WARNING(result) ? stdout : stderr, "%s\n", message);
}

static void add_shader(GLuint program, GLenum stage, const char *text) {
  const char *parts[] = {"#version 300 es\nprecision highp float;\n", text};
  GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 2, parts, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

static GLuint make_program(const char *fragment) {
  GLuint program = glCreateProgram();
  add_shader(program, GL_VERTEX_SHADER, playground_vert);
  add_shader(program, GL_FRAGMENT_SHADER, fragment);
  glLinkProgram(program);
  return program;
}

static bool open_canvas(void) {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  attributes.antialias = false;  // A mask has one sample for each pixel.
  EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("canvas", &attributes);
  return context && emscripten_webgl_make_context_current(context) == EMSCRIPTEN_RESULT_SUCCESS;
}

EMSCRIPTEN_KEEPALIVE bool start(void) {
  if (!open_canvas()) return false;
  app.gn =
      gn_create(&GN_DESC(gn_context_desc, .get_proc = GN_LOADER(emscripten_webgl_get_proc_address),
                         .log = log_message));
  if (!app.gn) return false;
  app.view = gn_view_create(app.gn, NULL);
  app.light = gn_light_create(app.gn, &GN_DESC(gn_light_desc, .direction = {0, -1, 0}));
  scene_create(app.gn, app.objects);
  app.depth_only = make_program(playground_depth_frag);
  app.shaded = make_program(playground_frag);
  glGenFramebuffers(1, &app.depth_framebuffer);
  glGenTextures(1, &app.depth_texture);
  glEnable(GL_DEPTH_TEST);
  return true;
}

// The light shines from (x, y, z) towards the middle of the floor. Softness is from 0 to 1.
EMSCRIPTEN_KEEPALIVE void set_light(gn_light_type type, gn_technique technique, double softness,
                                    float x, float y, float z) {
  gn_light_update(app.gn, app.light,
                  &GN_DESC(gn_light_desc, .type = type, .technique = technique,
                           .position = {x, y, z}, .direction = {-x, -y, -z},
                           .cone_degrees = CONE_DEGREES, .radius = softness * SOFTEST_LAMP_RADIUS,
                           .angle_degrees = softness * SOFTEST_SUN_DEGREES));
  const float vector[4] = {x, y, z, type == GN_LIGHT_SUN ? 0 : 1};
  for (int i = 0; i < 4; i++) app.light_vector[i] = vector[i];
}

static void resize(int width, int height) {
  if (width == app.width && height == app.height) return;
  app.width = width;
  app.height = height;
  glBindTexture(GL_TEXTURE_2D, app.depth_texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, width, height, 0, GL_DEPTH_COMPONENT,
               GL_FLOAT, NULL);
  glBindFramebuffer(GL_FRAMEBUFFER, app.depth_framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, app.depth_texture, 0);
  glViewport(0, 0, width, height);
}

static void set_matrix(GLuint program, const char *name, const float *matrix) {
  glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, matrix);
}

static void draw_objects(GLuint framebuffer, GLuint program, const gn_frame_desc *frame) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glUseProgram(program);
  set_matrix(program, "clip_from_view", frame->clip_from_view);
  set_matrix(program, "view_from_world", frame->view_from_world);
  for (const object *object = app.objects; object < app.objects + OBJECT_COUNT; object++) {
    set_matrix(program, "world_from_mesh", object->world_from_mesh);
    glUniform3fv(glGetUniformLocation(program, "color"), 1, object->color);
    glBindVertexArray(object->mesh.vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, object->mesh.vertex_count);
  }
}

static void use_mask(const gn_mask *mask) {
  glUseProgram(app.shaded);
  glBindTexture(GL_TEXTURE_2D_ARRAY, mask->texture);
  glUniform1i(glGetUniformLocation(app.shaded, "layer"), mask->layer);
  glUniform1i(glGetUniformLocation(app.shaded, "channel"), mask->channel);
  glUniform4fv(glGetUniformLocation(app.shaded, "light"), 1, app.light_vector);
}

// Returns the technique that drew the shadows, or 0 on failure.
EMSCRIPTEN_KEEPALIVE gn_technique draw(const float *view_from_world, const float *clip_from_view,
                                       int width, int height, float seconds) {
  resize(width, height);
  scene_animate(app.gn, app.objects, seconds);
  gn_frame_desc frame = GN_DESC(
      gn_frame_desc, .view_from_world = view_from_world, .clip_from_view = clip_from_view,
      .depth_texture = app.depth_texture, .width = (uint32_t)width, .height = (uint32_t)height);
  draw_objects(app.depth_framebuffer, app.depth_only, &frame);

  gn_mask mask = GN_DESC(gn_mask);
  if (gn_render(app.gn, app.view, &frame) || gn_view_mask(app.gn, app.view, app.light, &mask))
    return GN_TECHNIQUE_AUTO;

  use_mask(&mask);
  draw_objects(0, app.shaded, &frame);
  return mask.technique;
}
