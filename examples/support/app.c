#include "app.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>

enum { HEADLESS_FRAMES = 3, MAX_DEVICES = 16 };
static const float HEADLESS_SECONDS = 0.5F;

const float CUBE_POSITIONS[8][3] = {
    {-0.5F, -0.5F, -0.5F}, {0.5F, -0.5F, -0.5F}, {-0.5F, 0.5F, -0.5F}, {0.5F, 0.5F, -0.5F},
    {-0.5F, -0.5F, 0.5F},  {0.5F, -0.5F, 0.5F},  {-0.5F, 0.5F, 0.5F},  {0.5F, 0.5F, 0.5F}};
const uint32_t CUBE_INDICES[36] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2,
                                   1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3};

static void require(bool condition, const char *complaint) {
  if (condition) return;
  fprintf(stderr, "%s\n", complaint);
  exit(EXIT_FAILURE);
}

static void open_window(app *app, const char *title) {
  require(glfwInit(), "There is no display; give a file's name to save a picture instead.");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  app->window = glfwCreateWindow(WIDTH, HEIGHT, title, NULL, NULL);
  require(app->window, "The display has no OpenGL 3.3.");
  glfwMakeContextCurrent(app->window);
  glfwSwapInterval(1);
  app->get_proc = GN_LOADER(glfwGetProcAddress);
}

static void open_headless(app *app) {
  PFNEGLQUERYDEVICESEXTPROC list =
      (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
  const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
  EGLDeviceEXT devices[MAX_DEVICES];
  EGLint count = 0;
  if (list) list(MAX_DEVICES, devices, &count);
  for (int i = 0; i < count && !eglGetCurrentContext(); i++) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
    if (eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API))
      eglMakeCurrent(display, NULL, NULL, eglCreateContext(display, NULL, NULL, version));
  }
  require(eglGetCurrentContext(), "EGL has no OpenGL 3.3.");
  app->get_proc = GN_LOADER(eglGetProcAddress);
}

static GLuint attach_texture(GLenum point, GLint format, GLenum channels, GLenum type) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, format, WIDTH, HEIGHT, 0, channels, type, NULL);
  glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, texture, 0);
  return texture;
}

static void bind_cube(void) {
  GLuint vertex_array = 0, buffers[2];
  glGenVertexArrays(1, &vertex_array);
  glGenBuffers(2, buffers);
  glBindVertexArray(vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
  glBufferData(GL_ARRAY_BUFFER, sizeof CUBE_POSITIONS, CUBE_POSITIONS, GL_STATIC_DRAW);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof CUBE_INDICES, CUBE_INDICES, GL_STATIC_DRAW);
  glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
  glEnableVertexAttribArray(0);
}

void draw_cube(void) { glDrawElements(GL_TRIANGLES, 36, GL_UNSIGNED_INT, NULL); }

app app_open(int argc, char **argv) {
  app app = {.picture_path = argc > 1 ? argv[1] : NULL, .seconds = HEADLESS_SECONDS};
  if (app.picture_path)
    open_headless(&app);
  else
    open_window(&app, argv[0]);
  glGenFramebuffers(1, &app.framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, app.framebuffer);
  attach_texture(GL_COLOR_ATTACHMENT0, GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE);
  app.depth_texture = attach_texture(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8,
                                     GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8);
  glViewport(0, 0, WIDTH, HEIGHT);
  glEnable(GL_DEPTH_TEST);
  glClearColor(0.55F, 0.7F, 0.9F, 1);
  bind_cube();
  return app;
}

static void show(const app *app) {
  int width = 0, height = 0;
  glfwGetFramebufferSize(app->window, &width, &height);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, app->framebuffer);
  glfwSwapBuffers(app->window);
}

bool app_next_frame(app *app) {
  if (!app->window) return app->frames++ < HEADLESS_FRAMES;
  if (app->frames++) show(app);
  glfwPollEvents();
  app->seconds = (float)glfwGetTime();
  return !glfwWindowShouldClose(app->window) && !glfwGetKey(app->window, GLFW_KEY_ESCAPE);
}

int app_close(app *app) {
  require(glGetError() == GL_NO_ERROR, "OpenGL reported an error.");
  if (app->window) {
    glfwTerminate();
    return EXIT_SUCCESS;
  }
  static uint8_t pixels[HEIGHT][WIDTH][3];
  glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, pixels);
  stbi_flip_vertically_on_write(1);
  require(stbi_write_png(app->picture_path, WIDTH, HEIGHT, 3, pixels, 0),
          "Cannot save the picture.");
  return EXIT_SUCCESS;
}

GLuint app_program(const char *vertex, const char *geometry, const char *fragment) {
  const GLenum stages[] = {GL_VERTEX_SHADER, GL_GEOMETRY_SHADER, GL_FRAGMENT_SHADER};
  const char *sources[] = {vertex, geometry, fragment};
  GLuint program = glCreateProgram();
  for (int i = 0; i < 3; i++) {
    if (!sources[i]) continue;
    GLuint shader = glCreateShader(stages[i]);
    glShaderSource(shader, 2, (const char *[]){"#version 330 core\n", sources[i]}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  GLint linked = 0;
  char log[1024] = "";
  glLinkProgram(program);
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  glGetProgramInfoLog(program, sizeof log, NULL, log);
  require(linked, log);
  return program;
}

void app_log(void *user, gn_result result, const char *message) {
  (void)user;
  fprintf(stderr, "%s: %s\n", gn_result_name(result), message);
}
