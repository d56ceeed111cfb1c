#include "support/studio.h"

#include "common/memory.h"
#include "common/messages.h"

const route ROUTES[ROUTE_COUNT] = {
    [MAP_ROUTE] = {"map", BY_MASK, GN_TECHNIQUE_MAP, 0.06},
    [EXACT_ROUTE] = {"exact", BY_MASK, GN_TECHNIQUE_EXACT, 0.02},
    [VOLUME_ROUTE] = {"volume", BY_MASK, GN_TECHNIQUE_VOLUME, 0.02},
    [PLANAR_ROUTE] = {"planar", BY_MASK, GN_TECHNIQUE_PLANAR, 0.02},
    {"virtual", BY_MASK, GN_TECHNIQUE_VIRTUAL, 0.06},
    {"broad masks", BY_BROAD_MASK, GN_TECHNIQUE_MAP, 0.12},
    {"darkening", BY_DARKENING, GN_TECHNIQUE_AUTO, 0.02},
    [LOOKUP_ROUTE] = {"lookup", BY_LOOKUP, GN_TECHNIQUE_MAP, 0.12},
    {"virtual lookup", BY_LOOKUP, GN_TECHNIQUE_VIRTUAL, 0.12},
    {"stencil", BY_STENCIL, GN_TECHNIQUE_VOLUME, 0.02},
};

static const char VERTEX[] =
    "layout(location = 0) in vec3 corner;"
    "uniform mat4 clip_from_world, world_from_mesh;"
    "out vec3 position;"
    "invariant gl_Position;"
    "void main() {"
    "  position = (world_from_mesh * vec4(corner, 1.0)).xyz;"
    "  gl_Position = clip_from_world * vec4(position, 1.0);"
    "}";

static const char FRAGMENT[] =
    "uniform vec4 planes[6], eye, forward;"
    "uniform mat4 texel_from_normal;"
    "in vec3 position;"
    "layout(location = 0) out vec4 color;"
    "layout(location = 1) out vec4 texel;"
    "void main() {"
    "  vec3 normal = normalize(cross(dFdx(position), dFdy(position)));"
    "  if (dot(normal, forward.w > 0.0 ? forward.xyz : position - eye.xyz) > 0.0) normal = -normal;"
    "  for (int i = 0; i < 6; i++) if (dot(planes[i].xyz, position) < planes[i].w) discard;"
    "  texel = texel_from_normal * vec4(normal, 1.0);"
    "  color = vec4(SHADOW);"
    "}";

static const gl_context *gl_of(const studio *s) { return &s->host.rig->headless.gl; }

GLuint studio_link(const studio *s, const char *shadow) {
  char *source = text_of("%s\n#define SHADOW %s\n%s", gn_glsl(GN_GLSL_LOOKUP), shadow, FRAGMENT);
  GLuint program = gl_link(gl_of(s), "", VERTEX, source);
  free(source);
  return program;
}

static void link_programs(studio *s) {
  s->plain_program = gl_link(gl_of(s), "#define SHADOW 1.0\n", VERTEX, FRAGMENT);
  s->lookup_program = studio_link(s, "gn_shadow(0, position - eye.xyz, normal)");
  s->caster_program = gl_link(gl_of(s), gn_glsl(GN_GLSL_CASTER),
                              "layout(location = 0) in vec3 corner;"
                              "void main() { gl_Position = gn_caster_position(corner); }",
                              "void main() {}");
}

static void upload_box(studio *s) {
  GLuint buffers[2];
  glGenVertexArrays(1, &s->vertex_array);
  glGenBuffers(2, buffers);
  glBindVertexArray(s->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
  glBufferData(GL_ARRAY_BUFFER, sizeof BOX_CORNERS, BOX_CORNERS, GL_STATIC_DRAW);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof BOX_INDICES, BOX_INDICES, GL_STATIC_DRAW);
  glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
  glEnableVertexAttribArray(0);
}

// Drivers send notifications of all that they do, such as where they put a buffer.
static void hear_gl(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                    const GLchar *message, const void *user) {
  (void)source, (void)type, (void)id, (void)length;
  if (severity == GL_DEBUG_SEVERITY_NOTIFICATION) return;
  if (!((studio *)user)->gl_messages++) print_message("GL says: %s\n", message);
}

studio *studio_open(rig *rig) {
  studio *s = allocate(1, sizeof *s);
  *s = (studio){{rig},
                scenery_create(),
                {.width = 160, .height = 112},
                .route = ROUTES,
                .light_desc = scenery_light(GN_LIGHT_SUN),
                .waits = true};
  glEnable(GL_DEBUG_OUTPUT);
  glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
  glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
  glDebugMessageCallback(hear_gl, s);
  link_programs(s);
  upload_box(s);
  studio_load_film(s);
  studio_restart(s, NULL);
  return s;
}

int studio_set_up(void **state) {
  if (rig_set_up(state)) return -1;
  *state = studio_open(*state);
  return 0;
}

int studio_tear_down(void **state) {
  studio *s = *state;
  gn_destroy(s->gn);
  bool is_clean = !rig_tear_down(&(void *){s->host.rig}) && !s->host.live_bytes && !s->gl_messages;
  free(s);
  return is_clean ? 0 : -1;
}

void studio_restart(studio *s, gn_loader get_proc) {
  gn_destroy(s->gn);
  s->gn = bare_context(&s->host, get_proc);
  s->mesh = gn_mesh_create(
      s->gn, &GN_DESC(gn_mesh_desc, .positions = BOX_CORNERS, .vertex_count = 8,
                      .indices = BOX_INDICES, .index_count = 36, .index_type = GN_INDEX_UINT16));
  for (int i = 0; i < BOX_COUNT; i++)
    s->casters[i] =
        gn_caster_create(s->gn, &GN_DESC(gn_caster_desc, .mesh = s->mesh,
                                         .world_from_mesh = *s->scenery.world_from_box[i].raw));
  s->light = gn_light_create(s->gn, &s->light_desc);
  s->view = (gn_view){0};
  studio_take(s, s->route);
}

static GLenum depth_format(const film *film) {
  return film->depth_format ? film->depth_format : GL_DEPTH24_STENCIL8;
}

static bool has_stencil(const film *film) {
  return depth_format(film) == GL_DEPTH24_STENCIL8 || depth_format(film) == GL_DEPTH32F_STENCIL8;
}

bool studio_take(studio *s, const route *route) {
  gn_context_info info = GN_DESC(gn_context_info);
  gn_context_query(s->gn, &info);
  if ((route->technique == GN_TECHNIQUE_VIRTUAL && info.gl_level != GN_GL_43) ||
      (route->way == BY_STENCIL && !has_stencil(&s->film)))
    return false;
  gn_output output = route->technique == GN_TECHNIQUE_VIRTUAL ? GN_OUTPUT_BOTH : GN_OUTPUT_LOOKUP;
  s->route = route;
  gn_view_destroy(s->gn, s->view);
  s->view = gn_view_create(
      s->gn, &GN_DESC(gn_view_desc, .output = route->way == BY_LOOKUP ? output : GN_OUTPUT_MASKS,
                      .wait_for_gpu = s->waits, .broad_masks = route->way == BY_BROAD_MASK,
                      .page_pool_texels = 1024 * 1024));
  return true;
}

static void attach(const studio *s, GLuint *texture, GLenum point, GLenum format) {
  GLenum target = s->film.samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
  int width = s->optics.width + 2 * s->film.x, height = s->optics.height + 2 * s->film.y;
  glDeleteTextures(1, texture);
  glGenTextures(1, texture);
  glBindTexture(target, *texture);
  if (s->film.samples) {
    glTexImage2DMultisample(target, s->film.samples, format, width, height, GL_TRUE);
  } else {
    glTexStorage2D(target, 1, format, width, height);
    glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  }
  glBindTexture(target, 0);
  glFramebufferTexture2D(GL_FRAMEBUFFER, point, target, *texture, 0);
}

bool studio_load_film(studio *s) {
  const film *film = &s->film;
  if ((gl_of(s)->is_es && (film->samples || film->depth_format == GL_DEPTH_COMPONENT32)) ||
      (!gl_of(s)->clip_control && (s->optics.zero_to_one || s->optics.upper_left)))
    return false;
  glDeleteFramebuffers(1, &s->framebuffer);
  glGenFramebuffers(1, &s->framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, s->framebuffer);
  attach(s, &s->color, GL_COLOR_ATTACHMENT0, GL_RGBA8);
  attach(s, &s->normals, GL_COLOR_ATTACHMENT1,
         film->normals == SIGNED_VIEW_NORMALS ? GL_RGBA16F : GL_RGB10_A2);
  attach(s, &s->depth, has_stencil(film) ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
         depth_format(film));
  return true;
}

static void set_matrix(GLuint program, const char *name, mat4s matrix) {
  glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, *matrix.raw);
}

static void set_uniforms(const studio *s, GLuint program) {
  float planes[MAX_PLANES][4] = {{0}};
  for (int i = 0; i < 4 * s->scenery.plane_count; i++)
    planes[i / 4][i % 4] = (float)s->scenery.planes[i / 4][i % 4];
  vec3s eye = optics_eye(&s->optics);
  mat4s encode = glms_scale_uni(glms_translate_make(VEC3(0.5, 0.5, 0.5)), 0.5F);
  if (s->film.normals == SIGNED_VIEW_NORMALS) {
    encode = s->view_from_world;
    encode.col[3] = glms_vec4_zero();
  }
  glUniform4fv(glGetUniformLocation(program, "planes"), MAX_PLANES, *planes);
  glUniform4f(glGetUniformLocation(program, "eye"), eye.x, eye.y, eye.z, 1);
  glUniform4f(glGetUniformLocation(program, "forward"), -eye.x, -eye.y, -eye.z,
              s->optics.orthographic);
  set_matrix(program, "texel_from_normal", encode);
  set_matrix(program, "clip_from_world", glms_mat4_mul(s->clip_from_view, s->view_from_world));
}

static void draw_boxes(const studio *s, GLuint program) {
  glUseProgram(program);
  set_uniforms(s, program);
  glBindVertexArray(s->vertex_array);
  for (int i = 0; i < BOX_COUNT; i++) {
    set_matrix(program, "world_from_mesh", s->scenery.world_from_box[i]);
    glDrawElements(GL_TRIANGLES, 36, GL_UNSIGNED_SHORT, NULL);
  }
}

void studio_cast_box(void *user, const gn_caster_pass *pass) {
  const studio *s = user;
  glUseProgram(s->caster_program);
  glUniformMatrix4fv(glGetUniformLocation(s->caster_program, "gn_clip_from_mesh"), 1, GL_FALSE,
                     pass->clip_from_mesh);
  glBindVertexArray(s->vertex_array);
  glDrawElements(GL_TRIANGLES, 36, GL_UNSIGNED_SHORT, NULL);
}

static void describe_frame(studio *s) {
  const optics *o = &s->optics;
  const film *film = &s->film;
  s->view_from_world = optics_view_from_world(o);
  s->clip_from_view = optics_clip_from_view(o);
  s->frame = GN_DESC(gn_frame_desc, .view_from_world = *s->view_from_world.raw,
                     .clip_from_view = *s->clip_from_view.raw, .width = (uint32_t)o->width,
                     .height = (uint32_t)o->height, .x = (uint32_t)film->x, .y = (uint32_t)film->y,
                     .reversed_depth = o->reversed, .clip_zero_to_one = o->zero_to_one,
                     .clip_upper_left = o->upper_left, .multisampled = film->samples,
                     .depth_from_casters = film->keeps_depth_to_itself,
                     .depth_texture = film->keeps_depth_to_itself ? 0 : s->depth,
                     .normal_texture = film->normals ? s->normals : 0,
                     .normals_in_view_space = film->normals == SIGNED_VIEW_NORMALS,
                     .normals_signed = film->normals == SIGNED_VIEW_NORMALS);
}

void studio_draw(studio *s) {
  const optics *o = &s->optics;
  describe_frame(s);
  glBindFramebuffer(GL_FRAMEBUFFER, s->framebuffer);
  glViewport(s->film.x, s->film.y, o->width, o->height);
  if (gl_of(s)->clip_control)
    gl_of(s)->clip_control(o->upper_left ? GL_UPPER_LEFT : GL_LOWER_LEFT,
                           o->zero_to_one ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
  glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
  glClearBufferfv(GL_COLOR, 0, (GLfloat[4]){1, 1, 1, 1});
  glClearBufferfv(GL_DEPTH, 0, &(GLfloat){o->reversed ? 0 : 1});
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(o->reversed ? GL_GEQUAL : GL_LEQUAL);
  draw_boxes(s, s->plain_program);
  if (gl_of(s)->is_es) glDrawBuffers(1, &(GLenum){GL_COLOR_ATTACHMENT0});
}

gn_result studio_cast(studio *s) {
  s->light_desc.technique = s->route->technique;
  gn_result result = gn_light_update(s->gn, s->light, &s->light_desc);
  if (result) return result;
  if (s->route->way == BY_STENCIL) return gn_draw_volumes(s->gn, s->view, s->light, &s->frame);
  result = gn_render(s->gn, s->view, &s->frame);
  if (!result && s->route->way == BY_DARKENING)
    return gn_darken(s->gn, s->view, &GN_DESC(gn_darken_desc, .removed = {1, 1, 1}));
  if (!result && s->route->way == BY_LOOKUP)
    return gn_bind_lookup(
        s->gn, s->view,
        &GN_DESC(gn_lookup_desc, .program = s->lookup_program, .lights = &s->light,
                 .light_count = 1, .texture_unit = s->lookup_unit));
  return result;
}

// By way of a copy, which resolves samples.
static image read_viewport(const studio *s) {
  int x = s->film.x, y = s->film.y, width = s->optics.width, height = s->optics.height;
  GLuint copy = gl_create_target(GL_RGBA8, x + width, y + height);
  GLuint framebuffer = gl_create_framebuffer(&copy, 1, 0);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, s->framebuffer);
  glBlitFramebuffer(x, y, x + width, y + height, x, y, x + width, y + height, GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
  image picture = image_create(width, height, 4);
  glReadPixels(x, y, width, height, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels);
  for (size_t i = 0; i < image_area(&picture); i++) picture.pixels[i] = picture.pixels[4 * i];
  picture.channels = 1;
  glDeleteFramebuffers(1, &framebuffer);
  glDeleteTextures(1, &copy);
  return picture;
}

static image read_mask(const studio *s) {
  gn_mask mask = GN_DESC(gn_mask);
  if (gn_view_mask(s->gn, s->view, s->light, &mask))
    return image_create(s->optics.width, s->optics.height, 1);
  return shadows_read_mask(&mask, s->optics.width, s->optics.height);
}

image studio_develop(studio *s) {
  if (s->route->way == BY_MASK || s->route->way == BY_BROAD_MASK) return read_mask(s);
  if (s->route->way == BY_LOOKUP) draw_boxes(s, s->lookup_program);
  if (s->route->way == BY_STENCIL) {
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NOTEQUAL, 0, 0xFF);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_ZERO);
    draw_boxes(s, s->plain_program);
    glDisable(GL_BLEND);
    glDisable(GL_STENCIL_TEST);
  }
  return read_viewport(s);
}

// Masks answer for the first sample; what the host draws itself is a mean of them all.
bool studio_is_right(const studio *s, const image *picture) {
  const route *route = s->route;
  vec2s sample = {{0.5F, 0.5F}};
  bool is_mean = s->film.samples && route->way >= BY_LOOKUP;
  glBindFramebuffer(GL_FRAMEBUFFER, s->framebuffer);
  if (s->film.samples && !is_mean) glGetMultisamplefv(GL_SAMPLE_POSITION, 0, sample.raw);
  image truth = scenery_trace(&s->scenery, &s->optics, &s->light_desc, sample);
  verdict v = scenery_judge(&truth, picture, route->technique == GN_TECHNIQUE_PLANAR);
  free(truth.pixels);
  double error = is_mean ? 0.15 : route->error;
  if (s->film.depth_format == GL_DEPTH_COMPONENT16) error += 0.01;
  if (s->is_after_a_cut && route == &ROUTES[MAP_ROUTE]) error *= 2;
  if (v.shaded > 100 && v.wrong <= error * v.shaded && !v.blotted) return true;
  print_error("%s, light type %d: %d wrong and %d blotted, with %d shaded\n", route->name,
              s->light_desc.type, v.wrong, v.blotted, v.shaded);
  return false;
}

void studio_check(studio *s) {
  studio_draw(s);
  assert_int_equal(studio_cast(s), GN_OK);
  image picture = studio_develop(s);
  bool is_right = studio_is_right(s, &picture);
  free(picture.pixels);
  assert_true(is_right);
}
