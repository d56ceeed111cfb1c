// One table lists all the state that the library reads or writes, so saving, resetting and
// restoring cannot drift apart.
#include "gpu/gl/state.h"

#include "gpu/commands.h"

typedef enum availability {
  ALWAYS,
  ON_DESKTOP,
  WITH_CLIP_CONTROL,
  WITH_OLD_FEATURES,
  WITH_DEPTH_CLAMP,
  WITH_CLIP_DISTANCES,
} availability;

enum { LATER_DRAW_BUFFERS = 7 };  // Desktop GL has at least eight.

// The core profile's header lacks these.
enum { ALPHA_TEST = 0x0BC0, LINE_STIPPLE = 0x0B24, POLYGON_STIPPLE = 0x0B42 };

typedef struct setting setting;

typedef struct accessor {
  void (*get)(const gl_functions *, const setting *, GLuint index, setting_value *);
  void (*set)(const gl_functions *, const setting *, GLuint index, const setting_value *);
} accessor;

struct setting {
  accessor access;
  GLenum names[8];  // What to ask glGet.
  GLenum target;    // What to tell the setter, if it serves several settings.
  GLuint extra;     // How many more units or indices follow the first.
  availability availability;
  bool is_reset;
  state_group group;
  setting_value ours;
};

#define GETTER(name) \
  static void name(const gl_functions *gl, const setting *s, GLuint index, setting_value *out)

#define SETTER(name, statement)                                            \
  static void name(const gl_functions *gl, const setting *s, GLuint index, \
                   const setting_value *v) {                               \
    const GLuint *u = (const GLuint *)v->ints;                             \
    (void)s, (void)index, (void)u;                                         \
    statement;                                                             \
  }

GETTER(get_ints) {
  (void)index;
  for (size_t i = 0; i < COUNT_OF(s->names) && s->names[i]; i++)
    gl->GetIntegerv(s->names[i], &out->ints[i]);
}

GETTER(get_floats) {
  (void)index;
  for (size_t i = 0; i < COUNT_OF(out->floats) && s->names[i]; i++)
    gl->GetFloatv(s->names[i], &out->floats[i]);
}

GETTER(get_switch) { out->ints[0] = gl->IsEnabled(s->names[0] + index); }

GETTER(get_of_unit) {
  gl->ActiveTexture(GL_TEXTURE0 + index);
  get_ints(gl, s, index, out);
}

GETTER(get_indexed) {
  for (size_t i = 0; i < COUNT_OF(out->wide) && s->names[i]; i++)
    gl->GetInteger64i_v(s->names[i], index, &out->wide[i]);
}

GETTER(get_later_channels) {
  GLint64 open[4] = {0};
  gl->GetInteger64i_v(s->names[0], index + 1, open);
  for (int i = 0; i < 4; i++) out->ints[i] = open[i] != 0;
}

void gn_set_enabled(const gl_functions *gl, GLenum capability, bool enabled) {
  (enabled ? gl->Enable : gl->Disable)(capability);
}

void gn_set_blending(const gl_functions *gl, bool enabled) {
  if (gl->Enablei)
    (enabled ? gl->Enablei : gl->Disablei)(GL_BLEND, 0);
  else
    gn_set_enabled(gl, GL_BLEND, enabled);
}

void gn_set_blend_factors(const gl_functions *gl, const GLenum factors[4]) {
  if (gl->BlendFuncSeparatei)
    gl->BlendFuncSeparatei(0, factors[0], factors[1], factors[2], factors[3]);
  else
    gl->BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
}

void gn_set_channels(const gl_functions *gl, unsigned channels) {
  GLboolean r = channels & 1, g = channels >> 1 & 1, b = channels >> 2 & 1, a = channels >> 3 & 1;
  if (gl->ColorMaski)
    gl->ColorMaski(0, r, g, b, a);
  else
    gl->ColorMask(r, g, b, a);
}

static void bind_block(const gl_functions *gl, GLenum target, GLuint index,
                       const GLint64 range[3]) {
  if (range[0] && range[2])
    gl->BindBufferRange(target, index, (GLuint)range[0], (GLintptr)range[1], (GLsizeiptr)range[2]);
  else
    gl->BindBufferBase(target, index, (GLuint)range[0]);
}

static void bind_image(const gl_functions *gl, GLuint index, const GLint64 v[6]) {
  gl->BindImageTexture(index, (GLuint)v[0], (GLint)v[1], v[2] != 0, (GLint)v[3], (GLenum)v[4],
                       (GLenum)v[5]);
}

void gn_set_blend_equations(const gl_functions *gl, GLenum color, GLenum alpha) {
  if (gl->BlendEquationSeparatei)
    gl->BlendEquationSeparatei(0, color, alpha);
  else
    gl->BlendEquationSeparate(color, alpha);
}

static void set_polygon_modes(const gl_functions *gl, GLenum front, GLenum back) {
  gl->PolygonMode(GL_FRONT_AND_BACK, front);
  if (gl->has_old_features && back != front) gl->PolygonMode(GL_BACK, back);
}

static void map_depth(const gl_functions *gl, const GLfloat range[2]) {
  if (gl->is_es)
    gl->DepthRangef(range[0], range[1]);
  else
    gl->DepthRange(range[0], range[1]);
}

// clang-format off
SETTER(set_switch,       gn_set_enabled(gl, s->names[0] + index, u[0]))
SETTER(set_blend,        gn_set_blending(gl, u[0]))
SETTER(set_buffer,       gl->BindBuffer(s->target, u[0]))
SETTER(set_block,        bind_block(gl, s->target, index, v->wide))
SETTER(set_image,        bind_image(gl, index, v->wide))
SETTER(set_framebuffer,  gl->BindFramebuffer(s->target, u[0]))
SETTER(set_program,      gl->UseProgram(u[0]))
SETTER(set_vertex_array, gl->BindVertexArray(u[0]))
SETTER(set_active_unit,  gl->ActiveTexture(u[0]))
SETTER(set_unit,         gl->ActiveTexture(GL_TEXTURE0 + index);
                         gl->BindTexture(GL_TEXTURE_2D, u[0]);
                         gl->BindTexture(GL_TEXTURE_2D_ARRAY, u[1]);
                         gl->BindSampler(index, u[2]))
SETTER(set_sampled_unit, gl->ActiveTexture(GL_TEXTURE0 + index);
                         gl->BindTexture(GL_TEXTURE_2D_MULTISAMPLE, u[0]))
SETTER(set_pixel_store,  gl->PixelStorei(s->names[0], v->ints[0]))
SETTER(set_viewport,     gl->Viewport(v->ints[0], v->ints[1], v->ints[2], v->ints[3]))
SETTER(set_scissor,      gl->Scissor(v->ints[0], v->ints[1], v->ints[2], v->ints[3]))
SETTER(set_channels,     gn_set_channels(gl, u[0] | u[1] << 1 | u[2] << 2 | u[3] << 3))
SETTER(set_later_channels, gl->ColorMaski(index + 1, u[0] != 0, u[1] != 0, u[2] != 0, u[3] != 0))
SETTER(set_depth,        gl->DepthFunc(u[0]); gl->DepthMask((GLboolean)u[1]))
SETTER(set_faces,        gl->CullFace(u[0]); gl->FrontFace(u[1]))
SETTER(set_stencil,      gl->StencilFuncSeparate(s->target, u[0], v->ints[1], u[2]);
                         gl->StencilOpSeparate(s->target, u[3], u[4], u[5]);
                         gl->StencilMaskSeparate(s->target, u[6]))
SETTER(set_blend_rule,   gn_set_blend_factors(gl, u);
                         gn_set_blend_equations(gl, u[4], u[5]))
SETTER(set_offset,       gl->PolygonOffset(v->floats[0], v->floats[1]))
SETTER(set_line_width,   gl->LineWidth(v->floats[0]))
SETTER(set_depth_range,  map_depth(gl, v->floats))
SETTER(set_polygon_mode, set_polygon_modes(gl, u[0], u[1]))
SETTER(set_read_clamp,   gl->ClampColor(GL_CLAMP_READ_COLOR, u[0]))
SETTER(set_clip_control, gl->ClipControl(u[0], u[1]))
// clang-format on

#define OURS(...) .is_reset = true, .ours = {{__VA_ARGS__}}
#define SWITCH(name, value) {get_switch, set_switch}, {name}, OURS(value)
#define PIXEL_STORE(name, value) {get_ints, set_pixel_store}, {name}, OURS(value)
#define BINDING(setter, name, to) {get_ints, setter}, {name}, .target = to
#define STENCIL(face, prefix)                                                  \
  {get_ints, set_stencil},                                                     \
      {prefix##_FUNC,                                                          \
       prefix##_REF,                                                           \
       prefix##_VALUE_MASK,                                                    \
       prefix##_FAIL,                                                          \
       prefix##_PASS_DEPTH_FAIL,                                               \
       prefix##_PASS_DEPTH_PASS,                                               \
       prefix##_WRITEMASK},                                                    \
      .target = (face), OURS(GL_ALWAYS, 0, ~0, GL_KEEP, GL_KEEP, GL_KEEP, ~0), \
      .group = STATE_STENCIL

// Restored from last to first: setting a unit or a block changes the active unit or the buffer
// binding, so those come earlier.
static const setting SETTINGS[] = {
    {{get_ints, set_active_unit}, .names = {GL_ACTIVE_TEXTURE}},
    {{get_of_unit, set_unit},
     {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_SAMPLER_BINDING},
     .extra = TEXTURE_UNITS - 1},
    {{get_of_unit, set_sampled_unit},
     {GL_TEXTURE_BINDING_2D_MULTISAMPLE},
     .extra = 1,
     .availability = ON_DESKTOP},
    {BINDING(set_buffer, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER)},
    {{get_indexed, set_block},
     {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE},
     GL_UNIFORM_BUFFER,
     .extra = BLOCK_COUNT - 1},
    {BINDING(set_buffer, GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER),
     .group = STATE_COMPUTE},
    {{get_indexed, set_block},
     {GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
      GL_SHADER_STORAGE_BUFFER_SIZE},
     GL_SHADER_STORAGE_BUFFER,
     .extra = STORAGE_BINDINGS - 1,
     .group = STATE_COMPUTE},
    {{get_indexed, set_image},
     {GL_IMAGE_BINDING_NAME, GL_IMAGE_BINDING_LEVEL, GL_IMAGE_BINDING_LAYERED,
      GL_IMAGE_BINDING_LAYER, GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT},
     .extra = IMAGE_UNITS - 1,
     .group = STATE_COMPUTE},
    {BINDING(set_buffer, GL_DRAW_INDIRECT_BUFFER_BINDING, GL_DRAW_INDIRECT_BUFFER),
     .group = STATE_COMPUTE},
    {BINDING(set_buffer, GL_DISPATCH_INDIRECT_BUFFER_BINDING, GL_DISPATCH_INDIRECT_BUFFER),
     .group = STATE_COMPUTE},
    {BINDING(set_buffer, GL_ARRAY_BUFFER_BINDING, GL_ARRAY_BUFFER)},
    {BINDING(set_buffer, GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_PACK_BUFFER)},
    {BINDING(set_buffer, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER), OURS(0)},
    {BINDING(set_framebuffer, GL_DRAW_FRAMEBUFFER_BINDING, GL_DRAW_FRAMEBUFFER)},
    {BINDING(set_framebuffer, GL_READ_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER)},
    {{get_ints, set_program}, .names = {GL_CURRENT_PROGRAM}},
    {{get_ints, set_vertex_array}, .names = {GL_VERTEX_ARRAY_BINDING}},
    {{get_ints, set_viewport}, .names = {GL_VIEWPORT}},
    {{get_ints, set_scissor}, .names = {GL_SCISSOR_BOX}},
    {{get_ints, set_channels}, {GL_COLOR_WRITEMASK}, OURS(1, 1, 1, 1)},
    {{get_ints, set_depth}, {GL_DEPTH_FUNC, GL_DEPTH_WRITEMASK}, OURS(GL_ALWAYS, 0)},
    {{get_ints, set_faces}, {GL_CULL_FACE_MODE, GL_FRONT_FACE}, OURS(GL_BACK, GL_CCW)},
    {{get_floats, set_depth_range}, {GL_DEPTH_RANGE}, .is_reset = true, .ours.floats = {0, 1}},
    {{get_ints, set_polygon_mode},
     {GL_POLYGON_MODE},
     OURS(GL_FILL, GL_FILL),
     .availability = ON_DESKTOP},
    {{get_ints, set_clip_control},
     {GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE},
     OURS(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE),
     .availability = WITH_CLIP_CONTROL},
    {{get_ints, set_read_clamp},
     {GL_CLAMP_READ_COLOR},
     OURS(GL_FIXED_ONLY),
     .availability = ON_DESKTOP},
    {{get_floats, set_line_width}, {GL_LINE_WIDTH}, .is_reset = true, .ours.floats = {1}},
    {STENCIL(GL_FRONT, GL_STENCIL)},
    {STENCIL(GL_BACK, GL_STENCIL_BACK)},
    {{get_ints, set_blend_rule},
     {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA,
      GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA},
     OURS(GL_ONE, GL_ONE, GL_ONE, GL_ONE, GL_FUNC_ADD, GL_FUNC_ADD),
     .group = STATE_BLENDING},
    {{get_floats, set_offset},
     {GL_POLYGON_OFFSET_FACTOR, GL_POLYGON_OFFSET_UNITS},
     .group = STATE_POLYGON_OFFSET},
    {{get_later_channels, set_later_channels},
     OURS(0, 0, 0, 0),
     .names = {GL_COLOR_WRITEMASK},
     .extra = LATER_DRAW_BUFFERS - 1,
     .availability = ON_DESKTOP,
     .group = STATE_HOST_TARGET},
    {SWITCH(GL_SAMPLE_ALPHA_TO_COVERAGE, false), .group = STATE_HOST_TARGET},
    {SWITCH(GL_SAMPLE_COVERAGE, false), .group = STATE_HOST_TARGET},
    {SWITCH(GL_SAMPLE_MASK, false), .availability = ON_DESKTOP, .group = STATE_HOST_TARGET},
    {SWITCH(GL_MULTISAMPLE, true), .availability = ON_DESKTOP, .group = STATE_HOST_TARGET},
    {{get_switch, set_blend}, {GL_BLEND}, OURS(false)},
    {SWITCH(GL_DEPTH_TEST, true)},
    {SWITCH(GL_SCISSOR_TEST, true)},
    {SWITCH(GL_CULL_FACE, false)},
    {SWITCH(GL_DITHER, false)},
    {SWITCH(GL_POLYGON_OFFSET_FILL, false)},
    {SWITCH(GL_RASTERIZER_DISCARD, false)},
    {SWITCH(GL_STENCIL_TEST, false)},
    {SWITCH(GL_CLIP_DISTANCE0, false), .extra = 7, .availability = WITH_CLIP_DISTANCES},
    {SWITCH(GL_COLOR_LOGIC_OP, false), .availability = ON_DESKTOP},
    {SWITCH(GL_DEPTH_CLAMP, false), .availability = WITH_DEPTH_CLAMP},
    {SWITCH(GL_LINE_SMOOTH, false), .availability = ON_DESKTOP},
    // llvmpipe offsets filled triangles under these too.
    {SWITCH(GL_POLYGON_OFFSET_POINT, false), .extra = 1, .availability = ON_DESKTOP},
    {SWITCH(GL_POLYGON_SMOOTH, false), .availability = ON_DESKTOP},
    {SWITCH(GL_PRIMITIVE_RESTART, false), .availability = ON_DESKTOP},
    {SWITCH(ALPHA_TEST, false), .availability = WITH_OLD_FEATURES},
    {SWITCH(LINE_STIPPLE, false), .availability = WITH_OLD_FEATURES},
    {SWITCH(POLYGON_STIPPLE, false), .availability = WITH_OLD_FEATURES},
    {PIXEL_STORE(GL_PACK_ALIGNMENT, 1)},
    {PIXEL_STORE(GL_PACK_ROW_LENGTH, 0)},
    {PIXEL_STORE(GL_PACK_SKIP_PIXELS, 0)},
    {PIXEL_STORE(GL_PACK_SKIP_ROWS, 0)},
    {PIXEL_STORE(GL_PACK_SWAP_BYTES, 0), .availability = ON_DESKTOP},
    {PIXEL_STORE(GL_UNPACK_ALIGNMENT, 1)},
    {PIXEL_STORE(GL_UNPACK_IMAGE_HEIGHT, 0)},
    {PIXEL_STORE(GL_UNPACK_ROW_LENGTH, 0)},
    {PIXEL_STORE(GL_UNPACK_SKIP_IMAGES, 0)},
    {PIXEL_STORE(GL_UNPACK_SKIP_PIXELS, 0)},
    {PIXEL_STORE(GL_UNPACK_SKIP_ROWS, 0)},
    {PIXEL_STORE(GL_UNPACK_SWAP_BYTES, 0), .availability = ON_DESKTOP},
};

_Static_assert(COUNT_OF(SETTINGS) + TEXTURE_UNITS + BLOCK_COUNT + STORAGE_BINDINGS + IMAGE_UNITS +
                       LATER_DRAW_BUFFERS + 10 <=
                   MAX_SETTINGS,
               "The guard holds every unit, block and clip distance");

// How many values a setting has in this context.
static GLuint count_values(const gl_functions *gl, const setting *s) {
  const bool exists[] = {[ALWAYS] = true,
                         [ON_DESKTOP] = !gl->is_es,
                         [WITH_CLIP_CONTROL] = gl->ClipControl,
                         [WITH_OLD_FEATURES] = gl->has_old_features,
                         [WITH_DEPTH_CLAMP] = gl->has_depth_clamp,
                         [WITH_CLIP_DISTANCES] = gl->has_clip_distances};
  return exists[s->availability] ? s->extra + 1 : 0;
}

// A lost context answers no question, so the values start as zeros.
static void save(state_guard *guard, state_group group) {
  setting_value *value = guard->saved;
  for (const setting *s = SETTINGS; s < SETTINGS + COUNT_OF(SETTINGS); s++) {
    for (GLuint i = 0; i < count_values(guard->gl, s); i++, value++) {
      if (s->group != group) continue;
      *value = (setting_value){.wide = {0}};
      s->access.get(guard->gl, s, i, value);
    }
  }
}

void gn_state_claim(state_guard *guard, state_group group) {
  if (guard->claimed >> group & 1) return;
  guard->claimed |= 1U << group;
  if (guard->restores) save(guard, group);
  for (const setting *s = SETTINGS; s < SETTINGS + COUNT_OF(SETTINGS); s++)
    for (GLuint i = 0; s->is_reset && s->group == group && i < count_values(guard->gl, s); i++)
      s->access.set(guard->gl, s, i, &s->ours);
}

void gn_state_forget_texture(state_guard *guard, GLuint name) {
  setting_value *value = guard->saved;
  for (const setting *s = SETTINGS; s < SETTINGS + COUNT_OF(SETTINGS); s++)
    for (GLuint i = 0; i < count_values(guard->gl, s); i++, value++)
      for (int target = 0; s->access.set == set_unit && target < 2; target++)
        if (value->ints[target] == (GLint)name) value->ints[target] = 0;
}

void gn_state_enter(state_guard *guard, bool restores) {
  guard->restores = restores;
  guard->claimed = 0;
  gn_state_claim(guard, STATE_BASIC);
}

void gn_state_leave(state_guard *guard) {
  if (!guard->restores) return;
  const setting_value *value = guard->saved;
  for (size_t k = 0; k < COUNT_OF(SETTINGS); k++) value += count_values(guard->gl, &SETTINGS[k]);
  for (size_t k = COUNT_OF(SETTINGS); k-- > 0;) {
    const setting *s = &SETTINGS[k];
    for (GLuint i = count_values(guard->gl, s); i-- > 0;) {
      value--;
      if (guard->claimed >> s->group & 1) s->access.set(guard->gl, s, i, value);
    }
  }
}
