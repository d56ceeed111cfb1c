#include "stage.h"

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <GL/glcorearb.h>
#endif

#include "window.h"

#define HOST_FUNCTIONS(X)                             \
  X(AttachShader, ATTACHSHADER)                       \
  X(BindBuffer, BINDBUFFER)                           \
  X(BindFramebuffer, BINDFRAMEBUFFER)                 \
  X(BindTexture, BINDTEXTURE)                         \
  X(BindVertexArray, BINDVERTEXARRAY)                 \
  X(BufferData, BUFFERDATA)                           \
  X(Clear, CLEAR)                                     \
  X(CompileShader, COMPILESHADER)                     \
  X(CreateProgram, CREATEPROGRAM)                     \
  X(CreateShader, CREATESHADER)                       \
  X(DepthFunc, DEPTHFUNC)                             \
  X(Disable, DISABLE)                                 \
  X(DrawArrays, DRAWARRAYS)                           \
  X(Enable, ENABLE)                                   \
  X(EnableVertexAttribArray, ENABLEVERTEXATTRIBARRAY) \
  X(FramebufferTexture2D, FRAMEBUFFERTEXTURE2D)       \
  X(GenBuffers, GENBUFFERS)                           \
  X(GenFramebuffers, GENFRAMEBUFFERS)                 \
  X(GenTextures, GENTEXTURES)                         \
  X(GenVertexArrays, GENVERTEXARRAYS)                 \
  X(GetError, GETERROR)                               \
  X(GetUniformLocation, GETUNIFORMLOCATION)           \
  X(LinkProgram, LINKPROGRAM)                         \
  X(ReadPixels, READPIXELS)                           \
  X(ShaderSource, SHADERSOURCE)                       \
  X(StencilFunc, STENCILFUNC)                         \
  X(TexImage2D, TEXIMAGE2D)                           \
  X(Uniform1i, UNIFORM1I)                             \
  X(UniformMatrix4fv, UNIFORMMATRIX4FV)               \
  X(UseProgram, USEPROGRAM)                           \
  X(VertexAttribPointer, VERTEXATTRIBPOINTER)         \
  X(Viewport, VIEWPORT)

static struct {
#define MEMBER(name, upper) PFNGL##upper##PROC name;
  HOST_FUNCTIONS(MEMBER)
} gl;

static GLuint programs[SHADING_COUNT], vertex_array;

// clang-format off
const float SQUARE[6][3] = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {-1, 0, -1}, {1, 0, 1}, {1, 0, -1}};
const float VIEW_FROM_WORLD[16] = {1, 0, 0, 0,  0, 0, 1, 0,  0, -1, 0, 0,  0, 0, -EYE_HEIGHT, 1};
const float CLIP_FROM_VIEW[16] = {2, 0, 0, 0,  0, 2, 0, 0,  0, 0, -1.25F, -1,  0, 0, -2.25F, 0};
const float WORLD_FROM_FLOOR[16] = {9, 0, 0, 0,  0, 1, 0, 0,  0, 0, 9, 0,  0, 0, 0, 1};
const float WORLD_FROM_ROOF[16] = {1, 0, 0, 0,  0, 1, 0, 0,  0, 0, 1, 0,  0, ROOF_HEIGHT, 0, 1};
// clang-format on

static const char VERTEX[] =
    "layout(location = 0) in vec3 corner;"
    "uniform mat4 clip_from_view, view_from_world, world_from_mesh;"
    "out vec3 position;"
    "invariant gl_Position;"
    "void main() {"
    "  position = (world_from_mesh * vec4(corner, 1.0)).xyz;"
    "  gl_Position = clip_from_view * view_from_world * vec4(position, 1.0);"
    "}";

static const char CASTER_VERTEX[] =
    "layout(location = 0) in vec3 corner;"
    "void main() { gl_Position = gn_caster_position(corner); }";

static const char *const FRAGMENTS[SHADING_COUNT] = {
    [SHADE_AS_CASTER] = "void main() {}",
    [SHADE_BY_LOOKUP] =
        ("in vec3 position; out vec4 color;"
         "void main() { color = vec4(gn_shadow(0, position - vec3(0, 6, 0), vec3(0, 1, 0))); }"),
    [SHADE_WHITE] = "out vec4 color; void main() { color = vec4(1.0); }",
    [SHADE_BY_MASK] =
        "uniform highp sampler2DArray masks; uniform int layer, channel; out vec4 color;"
        "void main() { color = vec4(texelFetch(masks, ivec3(gl_FragCoord.xy, layer), 0)[channel]); "
        "}",
};

static void add_shader(GLuint program, GLenum stage, const char *part, const char *text) {
  GLuint shader = gl.CreateShader(stage);
  gl.ShaderSource(shader, 3, (const char *[]){GLSL_VERSION, part, text}, NULL);
  gl.CompileShader(shader);
  gl.AttachShader(program, shader);
}

static void link_programs(void) {
  for (int i = 0; i < SHADING_COUNT; i++) {
    programs[i] = gl.CreateProgram();
    const char *lookup = i == SHADE_BY_LOOKUP ? gn_glsl(GN_GLSL_LOOKUP) : "";
    if (i == SHADE_AS_CASTER)
      add_shader(programs[i], GL_VERTEX_SHADER, gn_glsl(GN_GLSL_CASTER), CASTER_VERTEX);
    else
      add_shader(programs[i], GL_VERTEX_SHADER, "", VERTEX);
    add_shader(programs[i], GL_FRAGMENT_SHADER, lookup, FRAGMENTS[i]);
    gl.LinkProgram(programs[i]);
  }
}

static GLuint attach_texture(GLenum point, GLint format, GLenum channels, GLenum type) {
  GLuint texture = 0;
  gl.GenTextures(1, &texture);
  gl.BindTexture(GL_TEXTURE_2D, texture);
  gl.TexImage2D(GL_TEXTURE_2D, 0, format, SIDE, SIDE, 0, channels, type, NULL);
  gl.FramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, texture, 0);
  gl.BindTexture(GL_TEXTURE_2D, 0);
  return texture;
}

static void bind_square(void) {
  GLuint buffer = 0;
  gl.GenVertexArrays(1, &vertex_array);
  gl.BindVertexArray(vertex_array);
  gl.GenBuffers(1, &buffer);
  gl.BindBuffer(GL_ARRAY_BUFFER, buffer);
  gl.BufferData(GL_ARRAY_BUFFER, sizeof SQUARE, SQUARE, GL_STATIC_DRAW);
  gl.VertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
  gl.EnableVertexAttribArray(0);
}

stage stage_open(void) {
  stage stage = {window_open()};
  if (!stage.get_proc) return stage;
#define LOAD(name, upper) gl.name = (PFNGL##upper##PROC)stage.get_proc("gl" #name);
  HOST_FUNCTIONS(LOAD)
  GLuint framebuffer = 0;
  gl.GenFramebuffers(1, &framebuffer);
  gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  attach_texture(GL_COLOR_ATTACHMENT0, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE);
  stage.depth_texture = attach_texture(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8,
                                       GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8);
  gl.Viewport(0, 0, SIDE, SIDE);
  gl.Enable(GL_DEPTH_TEST);
  gl.DepthFunc(GL_LEQUAL);
  bind_square();
  link_programs();
  return stage;
}

static void set_matrix(GLuint program, const char *name, const float *matrix) {
  gl.UniformMatrix4fv(gl.GetUniformLocation(program, name), 1, GL_FALSE, matrix);
}

uint32_t stage_program(shading shading) { return programs[shading]; }

void stage_draw_floor(shading shading) {
  GLuint program = programs[shading];
  gl.UseProgram(program);
  set_matrix(program, "clip_from_view", CLIP_FROM_VIEW);
  set_matrix(program, "view_from_world", VIEW_FROM_WORLD);
  set_matrix(program, "world_from_mesh", WORLD_FROM_FLOOR);
  gl.DrawArrays(GL_TRIANGLES, 0, 6);
}

void stage_cast_square(void *user, const gn_caster_pass *pass) {
  (void)user;
  gl.UseProgram(programs[SHADE_AS_CASTER]);
  set_matrix(programs[SHADE_AS_CASTER], "gn_clip_from_mesh", pass->clip_from_mesh);
  gl.BindVertexArray(vertex_array);
  gl.DrawArrays(GL_TRIANGLES, 0, 6);
}

void stage_begin_frame(void) {
  window_end_frame();
  gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  stage_draw_floor(SHADE_WHITE);
}

void stage_shade_by_mask(const gn_mask *mask) {
  GLuint program = programs[SHADE_BY_MASK];
  gl.UseProgram(program);
  gl.BindTexture(GL_TEXTURE_2D_ARRAY, mask->texture);
  gl.Uniform1i(gl.GetUniformLocation(program, "layer"), mask->layer);
  gl.Uniform1i(gl.GetUniformLocation(program, "channel"), mask->channel);
  stage_draw_floor(SHADE_BY_MASK);
}

void stage_shade_by_stencil(void) {
  gl.Clear(GL_COLOR_BUFFER_BIT);
  gl.Enable(GL_STENCIL_TEST);
  gl.StencilFunc(GL_EQUAL, 0, 0xFF);
  stage_draw_floor(SHADE_WHITE);
  gl.Disable(GL_STENCIL_TEST);
}

bool stage_read(uint8_t pixels[SIDE][SIDE][4]) {
  gl.ReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  return gl.GetError() == GL_NO_ERROR;
}

void stage_floor_at(int column, int row, double *x, double *z) {
  *x = ((column + 0.5) / SIDE - 0.5) * EYE_HEIGHT;
  *z = (0.5 - (row + 0.5) / SIDE) * EYE_HEIGHT;
}
