#include "view/screen.h"

#include "shaders.h"

static void copy_columns(GLuint from, GLuint to, int left, int right, int height) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(left, 0, right, height, left, 0, right, height, GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
}

static void forget_kept(screen *screen) {
  glDeleteFramebuffers(1, &screen->kept_framebuffer);
  glDeleteTextures(1, &screen->kept_texture);
}

void screen_keep(screen *screen, GLuint framebuffer, int width, int height) {
  forget_kept(screen);
  screen->kept_texture = gl_create_target(GL_RGBA8, width, height);
  screen->kept_framebuffer = gl_create_framebuffer(&screen->kept_texture, 1, 0);
  copy_columns(framebuffer, screen->kept_framebuffer, 0, width, height);
}

void screen_show(screen *screen, GLuint framebuffer, int width, int height, int seam) {
  screen->height = height;
  copy_columns(framebuffer, 0, 0, seam, height);
  if (seam < width) copy_columns(screen->kept_framebuffer, 0, seam, width, height);
}

bool screen_overlay(screen *screen, const gl_context *gl, const image *panel, int x, int y) {
  if (!screen->panel_program) {
    screen->panel_program = gl_link(gl, "", screen_vert, panel_frag);
    screen->panel_texture = gl_create_target(GL_RGBA8, 1, 1);
    glGenVertexArrays(1, &screen->no_vertices);
  }
  if (!screen->panel_program) return false;
  glUseProgram(screen->panel_program);
  gl_set_texture(screen->panel_program, "panel", 0, GL_TEXTURE_2D, screen->panel_texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, panel->width, panel->height, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, panel->pixels);
  glViewport(x, screen->height - y - panel->height, panel->width, panel->height);
  glBindVertexArray(screen->no_vertices);
  glDisable(GL_DEPTH_TEST);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glDisable(GL_BLEND);
  return true;
}

void screen_destroy(screen *screen) {
  forget_kept(screen);
  glDeleteProgram(screen->panel_program);
  glDeleteTextures(1, &screen->panel_texture);
  glDeleteVertexArrays(1, &screen->no_vertices);
}
