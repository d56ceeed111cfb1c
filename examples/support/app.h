// What every example needs and none is about: a window, a framebuffer, shaders and a cube.
//
// With no argument an example runs in a window. With a file's name it needs no display: it draws a
// few frames of a fixed moment, and saves the last as a PNG.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <cglm/struct.h>
#include <gnomon/gnomon.h>

enum { WIDTH = 960, HEIGHT = 540 };

typedef struct app {
  gn_loader get_proc;
  GLuint framebuffer;  // Stays bound. It has colour, and the next for depth and stencil.
  GLuint depth_texture;
  float seconds;

  const char *picture_path;
  struct GLFWwindow *window;
  int frames;
} app;

// Makes an OpenGL 3.3 context current, or ends the program.
app app_open(int argc, char **argv);

// Shows the frame that was drawn, if any. False when it is time to stop.
bool app_next_frame(app *app);

// Returns the program's exit status.
int app_close(app *app);

// `geometry` may be NULL.
GLuint app_program(const char *vertex, const char *geometry, const char *fragment);

void app_log(void *user, gn_result result, const char *message);

static inline void set_matrix(GLuint program, const char *name, mat4s m) {
  glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, *m.raw);
}

static inline void set_vector(GLuint program, const char *name, vec4s v) {
  glUniform4fv(glGetUniformLocation(program, name), 1, v.raw);
}

// A cube of side 1 about the origin.
extern const float CUBE_POSITIONS[8][3];
extern const uint32_t CUBE_INDICES[36];
void draw_cube(void);
