#include "support/gl_state.h"

#include "common/memory.h"
#include "common/messages.h"
#include "support/check.h"

enum { BUFFER_BYTES = 4096, BINDINGS = 8, DRAW_BUFFERS = 4 };
enum { ALPHA_TEST = 0x0BC0, LINE_STIPPLE = 0x0B24, POLYGON_STIPPLE = 0x0B42 };

// Not in the core profile's header.
void glAlphaFunc(GLenum function, GLfloat reference);
void glLineStipple(GLint factor, GLushort pattern);
void glPolygonStipple(const GLubyte *pattern);

// A name, and the desktop version that brought it; 0 for what ES has too, -1 for the old profile's.
typedef struct dated {
  GLenum name;
  int since;
} dated;

// clang-format off
static const dated SWITCHES[] = {
    {GL_BLEND}, {GL_CULL_FACE}, {GL_DEPTH_TEST}, {GL_DITHER}, {GL_POLYGON_OFFSET_FILL},
    {GL_RASTERIZER_DISCARD}, {GL_SAMPLE_ALPHA_TO_COVERAGE}, {GL_SAMPLE_COVERAGE}, {GL_SCISSOR_TEST},
    {GL_STENCIL_TEST}, {GL_CLIP_DISTANCE0, 33}, {GL_CLIP_DISTANCE1, 33}, {GL_CLIP_DISTANCE7, 33},
    {GL_COLOR_LOGIC_OP, 33}, {GL_DEPTH_CLAMP, 33}, {GL_FRAMEBUFFER_SRGB, 33}, {GL_LINE_SMOOTH, 33},
    {GL_MULTISAMPLE, 33}, {GL_POLYGON_OFFSET_LINE, 33}, {GL_POLYGON_OFFSET_POINT, 33},
    {GL_POLYGON_SMOOTH, 33},
    {GL_PRIMITIVE_RESTART, 33}, {GL_PROGRAM_POINT_SIZE, 33}, {GL_SAMPLE_ALPHA_TO_ONE, 33},
    {GL_SAMPLE_MASK, 33}, {GL_SAMPLE_SHADING, 40}, {GL_PRIMITIVE_RESTART_FIXED_INDEX, 43},
    {ALPHA_TEST, -1}, {LINE_STIPPLE, -1}, {POLYGON_STIPPLE, -1}};

static const dated PIXEL_STORES[] = {
    {GL_PACK_ROW_LENGTH}, {GL_PACK_SKIP_PIXELS}, {GL_PACK_SKIP_ROWS}, {GL_UNPACK_ROW_LENGTH},
    {GL_UNPACK_IMAGE_HEIGHT}, {GL_UNPACK_SKIP_PIXELS}, {GL_UNPACK_SKIP_ROWS},
    {GL_UNPACK_SKIP_IMAGES}, {GL_PACK_SWAP_BYTES, 33}, {GL_UNPACK_SWAP_BYTES, 33}};

static const struct { GLenum target; dated binding; } BUFFERS[] = {
    {GL_ARRAY_BUFFER, {GL_ARRAY_BUFFER_BINDING}},
    {GL_COPY_READ_BUFFER, {GL_COPY_READ_BUFFER_BINDING}},
    {GL_COPY_WRITE_BUFFER, {GL_COPY_WRITE_BUFFER_BINDING}},
    {GL_PIXEL_PACK_BUFFER, {GL_PIXEL_PACK_BUFFER_BINDING}},
    {GL_PIXEL_UNPACK_BUFFER, {GL_PIXEL_UNPACK_BUFFER_BINDING}},
    {GL_UNIFORM_BUFFER, {GL_UNIFORM_BUFFER_BINDING}},
    {GL_DRAW_INDIRECT_BUFFER, {GL_DRAW_INDIRECT_BUFFER_BINDING, 40}},
    {GL_DISPATCH_INDIRECT_BUFFER, {GL_DISPATCH_INDIRECT_BUFFER_BINDING, 43}},
    {GL_SHADER_STORAGE_BUFFER, {GL_SHADER_STORAGE_BUFFER_BINDING, 43}},
    {GL_QUERY_BUFFER, {GL_QUERY_BUFFER_BINDING, 44}}};

static const dated VALUES[] = {
    {GL_ACTIVE_TEXTURE}, {GL_BLEND_COLOR}, {GL_BLEND_DST_ALPHA}, {GL_BLEND_DST_RGB},
    {GL_BLEND_EQUATION_ALPHA}, {GL_BLEND_EQUATION_RGB}, {GL_BLEND_SRC_ALPHA}, {GL_BLEND_SRC_RGB},
    {GL_COLOR_CLEAR_VALUE}, {GL_COLOR_WRITEMASK}, {GL_CULL_FACE_MODE}, {GL_CURRENT_PROGRAM},
    {GL_DEPTH_CLEAR_VALUE}, {GL_DEPTH_FUNC}, {GL_DEPTH_RANGE}, {GL_DEPTH_WRITEMASK},
    {GL_DRAW_BUFFER0}, {GL_DRAW_BUFFER1}, {GL_DRAW_FRAMEBUFFER_BINDING},
    {GL_ELEMENT_ARRAY_BUFFER_BINDING}, {GL_FRONT_FACE}, {GL_LINE_WIDTH}, {GL_PACK_ALIGNMENT},
    {GL_POLYGON_OFFSET_FACTOR}, {GL_POLYGON_OFFSET_UNITS}, {GL_READ_BUFFER},
    {GL_READ_FRAMEBUFFER_BINDING}, {GL_RENDERBUFFER_BINDING}, {GL_SAMPLE_COVERAGE_VALUE},
    {GL_SCISSOR_BOX}, {GL_STENCIL_CLEAR_VALUE}, {GL_UNPACK_ALIGNMENT}, {GL_VERTEX_ARRAY_BINDING},
    {GL_VIEWPORT}, {GL_CLAMP_READ_COLOR, 33}, {GL_LOGIC_OP_MODE, 33}, {GL_POLYGON_MODE, 33},
    {GL_PRIMITIVE_RESTART_INDEX, 33}, {GL_PROVOKING_VERTEX, 33}};

static const dated STENCIL_VALUES[] = {
    {GL_STENCIL_FUNC}, {GL_STENCIL_REF}, {GL_STENCIL_VALUE_MASK}, {GL_STENCIL_WRITEMASK},
    {GL_STENCIL_FAIL}, {GL_STENCIL_PASS_DEPTH_FAIL}, {GL_STENCIL_PASS_DEPTH_PASS},
    {GL_STENCIL_BACK_FUNC}, {GL_STENCIL_BACK_REF}, {GL_STENCIL_BACK_VALUE_MASK},
    {GL_STENCIL_BACK_WRITEMASK}, {GL_STENCIL_BACK_FAIL}, {GL_STENCIL_BACK_PASS_DEPTH_FAIL},
    {GL_STENCIL_BACK_PASS_DEPTH_PASS}};

static const dated UNIT_VALUES[] = {
    {GL_TEXTURE_BINDING_2D}, {GL_TEXTURE_BINDING_2D_ARRAY}, {GL_TEXTURE_BINDING_3D},
    {GL_SAMPLER_BINDING}, {GL_TEXTURE_BINDING_2D_MULTISAMPLE, 33}, {GL_TEXTURE_BINDING_BUFFER, 33}};

static const dated INDEXED_VALUES[] = {
    {GL_UNIFORM_BUFFER_BINDING}, {GL_UNIFORM_BUFFER_START}, {GL_UNIFORM_BUFFER_SIZE},
    {GL_COLOR_WRITEMASK, 33}, {GL_BLEND, 33}, {GL_BLEND_SRC_RGB, 40}, {GL_BLEND_DST_ALPHA, 40},
    {GL_BLEND_EQUATION_RGB, 40}, {GL_SHADER_STORAGE_BUFFER_BINDING, 43},
    {GL_SHADER_STORAGE_BUFFER_START, 43}, {GL_SHADER_STORAGE_BUFFER_SIZE, 43},
    {GL_IMAGE_BINDING_NAME, 43}, {GL_IMAGE_BINDING_LEVEL, 43}, {GL_IMAGE_BINDING_LAYERED, 43},
    {GL_IMAGE_BINDING_LAYER, 43}, {GL_IMAGE_BINDING_ACCESS, 43}, {GL_IMAGE_BINDING_FORMAT, 43}};
// clang-format on

static bool has(const scrambler *s, int since) {
  return since < 0 ? s->is_compatible : !since || (!s->gl->is_es && s->version >= since);
}

static GLint integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

scrambler scrambler_create(const gl_context *gl) {
  scrambler s = {
      gl, 10 * integer(GL_MAJOR_VERSION) + integer(GL_MINOR_VERSION),
      !gl->is_es && integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT};
  glGenBuffers(1, &s.buffer);
  glBindBuffer(GL_ARRAY_BUFFER, s.buffer);
  glBufferData(GL_ARRAY_BUFFER, BUFFER_BYTES, NULL, GL_STATIC_DRAW);
  s.flat_texture = gl_create_target(GL_RGBA8, 4, 4);
  s.framebuffer = gl_create_framebuffer(&s.flat_texture, 1, 0);
  glGenTextures(1, &s.layered_texture);
  glBindTexture(GL_TEXTURE_2D_ARRAY, s.layered_texture);
  glTexStorage3D(GL_TEXTURE_2D_ARRAY, 2, GL_RGBA8, 4, 4, 4);
  glGenTextures(1, &s.sampled_texture);
  glGenVertexArrays(1, &s.vertex_array);
  glGenSamplers(1, &s.sampler);
  glSamplerParameteri(s.sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  s.program = gl_link(gl, "", "void main() { gl_Position = vec4(0.0); }", "void main() {}");
  return s;
}

// The first choice is GL's default.
static GLuint pick(bool is_wild, const GLuint *choices, size_t count) {
  return choices[is_wild ? (size_t)lrand48() % count : 0];
}
#define PICK(...) pick(is_wild, (GLuint[]){__VA_ARGS__}, COUNT_OF(((GLuint[]){__VA_ARGS__})))
#define PICK_INT(...) ((GLint)PICK(__VA_ARGS__))
#define PICK_FLAG(first) ((GLboolean)PICK(first, !(first)))
#define PICK_TENTHS(...) ((GLfloat)PICK(__VA_ARGS__) / 10)

static void bind_block(const scrambler *s, bool is_wild, GLenum target, GLuint index) {
  if (PICK(0, 1))
    glBindBufferRange(target, index, s->buffer, PICK(0, 256, 512), PICK(16, 64));
  else
    glBindBufferBase(target, index, PICK(0, s->buffer));
}

static void set_bindings(const scrambler *s, bool is_wild) {
  for (GLuint i = 0; i < SCRAMBLED_UNITS; i++) {
    glActiveTexture(GL_TEXTURE0 + i);
    glBindTexture(GL_TEXTURE_2D, PICK(0, s->flat_texture));
    glBindTexture(GL_TEXTURE_2D_ARRAY, PICK(0, s->layered_texture));
    if (has(s, 33)) glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, PICK(0, s->sampled_texture));
    glBindSampler(i, PICK(0, s->sampler));
  }
  glActiveTexture(GL_TEXTURE0 + PICK(0, 3, 7, 20));
  for (GLuint i = 0; i < BINDINGS; i++) {
    bind_block(s, is_wild, GL_UNIFORM_BUFFER, i);
    if (!has(s, 43)) continue;
    bind_block(s, is_wild, GL_SHADER_STORAGE_BUFFER, i);
    glBindImageTexture(i, PICK(0, s->layered_texture), PICK_INT(0, 1), PICK_FLAG(0), PICK_INT(0, 2),
                       PICK(GL_READ_ONLY, GL_WRITE_ONLY), PICK(GL_R8, GL_RGBA8));
  }
  for (size_t i = 0; i < COUNT_OF(BUFFERS); i++)
    if (has(s, BUFFERS[i].binding.since)) glBindBuffer(BUFFERS[i].target, PICK(0, s->buffer));
  glUseProgram(PICK(0, s->program));
  glBindVertexArray(PICK(0, s->vertex_array));
}

static void set_switches(const scrambler *s, bool is_wild) {
  for (const dated *d = SWITCHES; d < SWITCHES + COUNT_OF(SWITCHES); d++)
    if (has(s, d->since))
      (PICK_FLAG(d->name == GL_MULTISAMPLE || d->name == GL_DEPTH_TEST) ? glEnable
                                                                        : glDisable)(d->name);
  for (const dated *d = PIXEL_STORES; d < PIXEL_STORES + COUNT_OF(PIXEL_STORES); d++)
    if (has(s, d->since)) glPixelStorei(d->name, PICK_INT(0, 1, 77));
  glPixelStorei(GL_PACK_ALIGNMENT, PICK_INT(4, 1, 8));
  glPixelStorei(GL_UNPACK_ALIGNMENT, PICK_INT(4, 1, 8));
}

static void set_rasteriser(const scrambler *s, bool is_wild) {
  glScissor(PICK_INT(0, 5), PICK_INT(0, 9), PICK_INT(0, 30), PICK_INT(0, 20));
  glCullFace(PICK(GL_BACK, GL_FRONT, GL_FRONT_AND_BACK));
  glFrontFace(PICK(GL_CCW, GL_CW));
  glPolygonOffset(PICK_TENTHS(0, 500), PICK_TENTHS(0, 900000));
  glLineWidth(PICK_TENTHS(10, 5));
  glSampleCoverage(PICK_TENTHS(10, 0), GL_FALSE);
  if (s->gl->clip_control && is_wild)
    s->gl->clip_control(PICK(GL_LOWER_LEFT, GL_UPPER_LEFT),
                        PICK(GL_NEGATIVE_ONE_TO_ONE, GL_ZERO_TO_ONE));
  if (s->gl->is_es) {
    glDepthRangef(PICK_TENTHS(0, 3, 10), PICK_TENTHS(10, 6, 0));
    return;
  }
  glDepthRange(PICK_TENTHS(0, 3, 10), PICK_TENTHS(10, 6, 0));
  glPolygonMode(GL_FRONT_AND_BACK, PICK(GL_FILL, GL_LINE, GL_POINT));
  glProvokingVertex(PICK(GL_LAST_VERTEX_CONVENTION, GL_FIRST_VERTEX_CONVENTION));
  glPrimitiveRestartIndex(PICK(0, 1, 2));
  glSampleMaski(0, PICK(~0U, 0));
  glClampColor(GL_CLAMP_READ_COLOR, PICK(GL_FIXED_ONLY, GL_TRUE));
  glLogicOp(PICK(GL_COPY, GL_CLEAR, GL_INVERT));
  if (!s->is_compatible) return;
  glPolygonMode(GL_BACK, PICK(GL_FILL, GL_LINE, GL_POINT));
  glAlphaFunc(PICK(GL_ALWAYS, GL_NEVER), 0);
  glLineStipple(1, (GLushort)PICK(0xFFFF, 0));
}

static void set_tests(bool is_wild) {
  glDepthFunc(PICK(GL_LEQUAL, GL_NEVER, GL_GREATER));
  glDepthMask(PICK_FLAG(1));
  for (GLenum face = GL_FRONT; face <= GL_BACK; face++) {
    glStencilFuncSeparate(face, PICK(GL_ALWAYS, GL_NEVER, GL_EQUAL), PICK_INT(0, 3), PICK(~0U, 5));
    glStencilOpSeparate(face, PICK(GL_KEEP, GL_INVERT), PICK(GL_KEEP, GL_ZERO),
                        PICK(GL_KEEP, GL_DECR));
    glStencilMaskSeparate(face, PICK(~0U, 0, 6));
  }
  glClearColor(PICK_TENTHS(0, 5), 0, 0, PICK_TENTHS(0, 10));
  glClearStencil(PICK_INT(0, 9));
}

static void set_blending(const scrambler *s, bool is_wild) {
  glColorMask(PICK_FLAG(1), PICK_FLAG(1), PICK_FLAG(1), PICK_FLAG(1));
  glBlendFuncSeparate(PICK(GL_ONE, GL_ZERO), PICK(GL_ZERO, GL_DST_COLOR),
                      PICK(GL_ONE, GL_SRC_ALPHA), PICK(GL_ZERO, GL_ONE));
  glBlendEquationSeparate(PICK(GL_FUNC_ADD, GL_MIN), PICK(GL_FUNC_ADD, GL_FUNC_SUBTRACT));
  for (GLuint i = 0; is_wild && has(s, 33) && i < DRAW_BUFFERS; i++) {
    glColorMaski(i, PICK_FLAG(1), PICK_FLAG(1), PICK_FLAG(1), PICK_FLAG(1));
    (PICK(0, 1) ? glEnablei : glDisablei)(GL_BLEND, i);
    if (!has(s, 40)) continue;
    glBlendFunci(i, PICK(GL_ONE, GL_ZERO, GL_SRC_ALPHA), PICK(GL_ZERO, GL_DST_COLOR));
    glBlendEquationi(i, PICK(GL_FUNC_ADD, GL_MAX));
  }
}

static void set_all(const scrambler *s, bool is_wild) {
  set_bindings(s, is_wild);
  set_switches(s, is_wild);
  set_rasteriser(s, is_wild);
  set_tests(is_wild);
  set_blending(s, is_wild);
}

void scramble(const scrambler *s, bool keeps_target) {
  const bool is_wild = true;
  if (s->is_compatible) glPolygonStipple((GLubyte[128]){1});
  set_all(s, is_wild);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, PICK(0, s->framebuffer));
  if (keeps_target) return;
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, PICK(0, s->framebuffer));
  glViewport(PICK_INT(0, 1), PICK_INT(0, 2), PICK_INT(0, 3, 900), PICK_INT(0, 4, 700));
}

void unscramble(const scrambler *s) { set_all(s, false); }

static double *add(gl_state *out, GLenum name, GLuint index) {
  assert_true(out->count < MAX_STATE_VALUES);
  out->values[out->count] = (struct state_value){name, index};
  return out->values[out->count++].values;
}

// Masks of all ones come back as either sign.
static void read_values(const scrambler *s, const dated *names, size_t count, GLuint unit,
                        gl_state *out) {
  for (const dated *d = names; d < names + count; d++) {
    if (!has(s, d->since)) continue;
    GLfloat floats[4] = {0};
    glGetFloatv(d->name, floats);
    if (names == STENCIL_VALUES) floats[0] = (GLfloat)(integer(d->name) & 0xFFFF);
    double *values = add(out, d->name, unit);
    for (int i = 0; i < 4; i++) values[i] = floats[i];
  }
}

static void read_indexed(const scrambler *s, GLuint index, gl_state *out) {
  for (const dated *d = INDEXED_VALUES; d < INDEXED_VALUES + COUNT_OF(INDEXED_VALUES); d++) {
    if (!has(s, d->since)) continue;
    GLint64 integers[4] = {0};
    glGetInteger64i_v(d->name, index, integers);
    double *values = add(out, d->name, index);
    for (int i = 0; i < 4; i++) values[i] = (double)integers[i];
  }
}

void read_gl_state(const scrambler *s, GLuint stencilled, gl_state *out) {
  out->count = 0;
  read_values(s, VALUES, COUNT_OF(VALUES), 0, out);
  read_values(s, SWITCHES, COUNT_OF(SWITCHES), 0, out);
  read_values(s, PIXEL_STORES, COUNT_OF(PIXEL_STORES), 0, out);
  for (size_t i = 0; i < COUNT_OF(BUFFERS); i++) read_values(s, &BUFFERS[i].binding, 1, 0, out);
  if (s->gl->clip_control)
    read_values(s, (dated[]){{GL_CLIP_ORIGIN}, {GL_CLIP_DEPTH_MODE}}, 2, 0, out);
  for (GLuint i = 0; i < BINDINGS; i++) read_indexed(s, i, out);

  GLint unit = integer(GL_ACTIVE_TEXTURE), framebuffer = integer(GL_DRAW_FRAMEBUFFER_BINDING);
  for (GLuint i = 0; i < SCRAMBLED_UNITS; i++) {
    glActiveTexture(GL_TEXTURE0 + i);
    read_values(s, UNIT_VALUES, COUNT_OF(UNIT_VALUES), i, out);
  }
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, stencilled);
  read_values(s, STENCIL_VALUES, COUNT_OF(STENCIL_VALUES), 0, out);
  glActiveTexture((GLenum)unit);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)framebuffer);
}

bool gl_states_match(const gl_state *before, const gl_state *after) {
  bool match = true;
  for (int i = 0; i < 4 * before->count; i++) {
    const struct state_value *was = &before->values[i / 4], *is = &after->values[i / 4];
    if (was->values[i % 4] == is->values[i % 4]) continue;
    print_error("0x%04X at index %u was %g, and is %g\n", was->name, was->index, was->values[i % 4],
                is->values[i % 4]);
    match = false;
  }
  return match;
}
