#include "render/gl.h"

#include <string.h>

#include "common/memory.h"
#include "common/messages.h"

static bool has_extension(const char *name) {
  GLint count = 0;
  glGetIntegerv(GL_NUM_EXTENSIONS, &count);
  while (count-- > 0)
    if (!strcmp((const char *)glGetStringi(GL_EXTENSIONS, (GLuint)count), name)) return true;
  return false;
}

const gl_version *gl_versions_for(gn_gl_level level) {
  static const gl_version ANY[] = {{43, false}, {33, false}, {30, true}, {0}};
  static const gl_version DESKTOP[] = {{33, false}, {0}}, ES[] = {{30, true}, {0}};
  if (level == GN_GL_ES3) return ES;
  return level == GN_GL_33 ? DESKTOP : ANY;
}

gl_context gl_describe(gn_loader get_proc, gn_gl_level cap) {
  gl_context gl = {get_proc, cap, strstr((const char *)glGetString(GL_VERSION), "OpenGL ES"), NULL};
  if (has_extension(gl.is_es ? "GL_EXT_clip_control" : "GL_ARB_clip_control"))
    gl.clip_control =
        (PFNGLCLIPCONTROLPROC)get_proc(gl.is_es ? "glClipControlEXT" : "glClipControl");
  return gl;
}

static void attach_shader(GLuint program, GLenum stage, const char *const parts[3]) {
  GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 3, parts, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

GLuint gl_link(const gl_context *gl, const char *defines, const char *vertex,
               const char *fragment) {
  const char *version = gl->is_es ? "#version 300 es\nprecision highp float; precision highp int;\n"
                                    "precision highp sampler2D; precision highp sampler2DArray;\n"
                                  : "#version 330 core\n";
  GLuint program = glCreateProgram();
  attach_shader(program, GL_VERTEX_SHADER, (const char *[]){version, defines, vertex});
  attach_shader(program, GL_FRAGMENT_SHADER, (const char *[]){version, defines, fragment});
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked) return program;
  char log[1024] = "";
  glGetProgramInfoLog(program, sizeof log, NULL, log);
  glDeleteProgram(program);
  return complain("the GL driver refused a shader (%s); try another --device", log);
}

void gl_set_texture(GLuint program, const char *sampler, int unit, GLenum target, GLuint texture) {
  glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
  glBindTexture(target, texture);
  glUniform1i(glGetUniformLocation(program, sampler), unit);
}

static GLenum type_of(GLenum format) {
  switch (format) {
    case GL_RGB10_A2: return GL_UNSIGNED_INT_2_10_10_10_REV;
    case GL_DEPTH_COMPONENT16:
    case GL_DEPTH_COMPONENT24: return GL_UNSIGNED_INT;
    case GL_DEPTH_COMPONENT32F:
    case GL_RGBA32F: return GL_FLOAT;
    default: return GL_UNSIGNED_BYTE;
  }
}

GLuint gl_create_target(GLenum format, int width, int height) {
  bool is_depth = type_of(format) == GL_UNSIGNED_INT || format == GL_DEPTH_COMPONENT32F;
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0,
               is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, type_of(format), NULL);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  return texture;
}

GLuint gl_create_framebuffer(const GLuint *colors, int count, GLuint depth) {
  const GLenum points[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2};
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  for (size_t i = 0; i < (size_t)count && i < COUNT_OF(points); i++)
    glFramebufferTexture2D(GL_FRAMEBUFFER, points[i], GL_TEXTURE_2D, colors[i], 0);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth, 0);
  glDrawBuffers(count, points);
  return framebuffer;
}

bool gl_check(const char *doing) {
  GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY && memory_is_short()) memory_ran_out();
  if (error == GL_OUT_OF_MEMORY)
    return complain("the GPU ran out of memory while %s; use a smaller scene or --size", doing);
  return !error || complain("GL reported error 0x%x while %s; try another --device", error, doing);
}
