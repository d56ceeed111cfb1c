#include "shadow/map/atlas.h"

#include "gl/buffer.h"
#include "scene/ground.h"
#include "shaders.h"
#include "shadow/common/caster_pass.h"
#include "shadow/common/reach.h"

enum {
  WRITES_DEPTH = MESH_OPTIONS + 1,
  TESTS_GROUND = FIRST_RESOLVE_OPTION,
  DOUBTS = TESTS_GROUND << 1,
  SOFT = DOUBTS << 1,
  LOW_QUALITY = SOFT << 1,
  HIGH_QUALITY = SOFT << 2
};

static const program_source DEPTH = {
    gn_depth_vert, gn_depth_frag, {CASTER_OPTIONS, "WRITES_DEPTH"}, {CASTER_TEXTURES}};

static const program_source THIN = {gn_depth_vert, gn_thin_frag, {CASTER_OPTIONS, "WRITES_DEPTH"}};

// What is thinner than this many texels may be missed by all four that a pixel tests.
static const double THIN_TEXELS = 1;

static const program_source RESOLVE = {
    gn_resolve_vert,
    gn_resolve_frag,
    {RESOLVE_OPTIONS, "TESTS_GROUND", "DOUBTS", "SOFT", "LOW_QUALITY", "HIGH_QUALITY"},
    {FRAME_TEXTURES, "atlas", "cells", "thin_marks"}};

// The Pass block of cascade.glsl.
typedef struct cascade_block {
  float map_from_eye[4][4];
  float size[2], texel[2], first_texel[2], corner[2];
  float depth_per_key, filter_pixels, index, atlas_size;
  float reach, light_size, unused[2];
  float ground_from_map[3][4];
  float bands[SCREEN_BANDS][4];
} cascade_block;

typedef struct planned_cascade {
  const cascade_plan *plan;
  int index;
} planned_cascade;

bool gn_atlas_reserve(device *device, atlas *atlas, int size) {
  if (size < atlas->depth.shape.width) size = atlas->depth.shape.width;
  texture_shape cells = {FORMAT_R32F, CELLS, CELLS * MAX_CASCADES, 0};
  return gn_texture_ensure(device, &atlas->depth,
                           (texture_shape){FORMAT_DEPTH32F, size, size, 0}) &&
         gn_texture_ensure(device, &atlas->cells, cells);
}

// The caster that is tested and not drawn, if any. Its shadow's edge cannot be blurred.
static const caster *tested_ground(const job *job) {
  return light_is_crisp(job->light) ? job->scene->caster_set.ground : NULL;
}

// Takes (x, y, 1) in map space to where the ground is there: homogeneous coordinates on its square
// in x, y and w, and minus its depth in z. All zeros if the light sees it edge on.
static void store_ground(const job *job, const cascade *c, float ground_from_map[3][4]) {
  const caster *ground = tested_ground(job);
  mat4 m;
  if (!ground || !gn_rectangle_from_square(ground, &m)) return;
  mat4 eye_from_mesh = caster_eye_from_mesh(ground, job->frame->camera.eye);
  m = mat4_multiply(&eye_from_mesh, &m);
  m = mat4_multiply(&c->map_from_eye, &m);
  m.column[2] = (vec4){0, 0, 1, 0};
  m.column[3].z += c->push * gn_caster_rounding(ground, &eye_from_mesh);
  m = gn_mat4_inverse(&m);
  for (int i = 0; i < 3 && gn_mat4_is_finite(&m); i++)
    vec4_store(m.column[i + i / 2], ground_from_map[i]);
}

static bool bind_cascade(const job *job, const atlas *atlas, const cascade_plan *plan, int index) {
  const cascade *c = &plan->cascades[index];
  cascade_block block = {
      .size = {(float)rect_width(c->atlas), (float)rect_height(c->atlas)},
      .texel = {(float)c->texel[0], (float)c->texel[1]},
      .first_texel = {(float)c->first_texel[0], (float)c->first_texel[1]},
      .corner = {(float)c->atlas.x0, (float)c->atlas.y0},
      .depth_per_key = (float)c->depth_per_key,
      .filter_pixels =
          job->light->filter == GN_FILTER_PCF ? (float)job->light->filter_width / 2 : 1,
      .index = (float)index,
      .reach = (float)c->reach,
      .light_size = (float)job->light->size,
      .atlas_size = (float)atlas->depth.shape.width,
  };
  mat4_store(&c->map_from_eye, block.map_from_eye);
  store_ground(job, c, block.ground_from_map);
  for (int i = 0; i < SCREEN_BANDS; i++)
    vec4_store((vec4){c->bands[i].x0, c->bands[i].y0, c->bands[i].x1, c->bands[i].y1},
               block.bands[i]);
  return gn_set_block(job->device, BLOCK_PASS, &block, sizeof block);
}

static bool cascade_needs(const void *user, box bounds) {
  const planned_cascade *planned = user;
  return gn_cells_need(planned->plan, planned->index, bounds);
}

static bool aim_at_thin_marks(const job *job, atlas *atlas) {
  texture_shape shape = atlas->depth.shape;
  shape.format = FORMAT_R8;
  gn_set_channels(job->device, 1);
  return gn_texture_ensure(job->device, &atlas->thin_marks, shape) &&
         gn_draw_to(job->device, &atlas->thin_framebuffer,
                    (attachments){&atlas->thin_marks, &atlas->depth});
}

// An edge that a surface hides from the light casts nothing new, and fails the depth test.
static bool mark_thin_edges(const job *job, atlas *atlas, const cascade *c, caster_draw draw) {
  const gl_functions *gl = &job->device->gl;
  if (!aim_at_thin_marks(job, atlas)) return false;
  gn_set_viewport(job->device, c->atlas);
  draw.program = &THIN;
  gl->DepthMask(GL_FALSE);
  gl->DepthFunc(GL_LEQUAL);
  bool drawn = gn_draw_thin_edges(job, &draw, THIN_TEXELS * greater(c->texel[0], c->texel[1]));
  gl->DepthFunc(GL_LESS);
  gl->DepthMask(GL_TRUE);
  gl->BindFramebuffer(GL_FRAMEBUFFER, atlas->framebuffer);
  return drawn;
}

static bool draw_cascade(const job *job, atlas *atlas, const cascade_plan *plan, int index,
                         gn_view_stats *stats) {
  const cascade *c = &plan->cascades[index];
  int width = rect_width(c->atlas), height = rect_height(c->atlas);
  caster_draw draw = {
      .sieve = {job->frame->camera.eye, c->map_from_eye, cascade_needs,
                &(planned_cascade){plan, index}, tested_ground(job)},
      .clip_from_space =
          mat4_scale_offset((vec3){2.0 / width, 2.0 / height, 2}, (vec3){-1, -1, -1}),
      .push = 2 * c->push,
      .far_side = GL_BACK,
      .program = &DEPTH,
      .options = device_is_desktop(job->device) ? 0 : WRITES_DEPTH,
      .stats = stats,
  };
  stats->cascades++;
  stats->texels += (uint64_t)width * (uint64_t)height;
  gn_set_viewport(job->device, c->atlas);
  return bind_cascade(job, atlas, plan, index) && gn_draw_casters(job, &draw) &&
         (job->mask != VERDICT_MASK || mark_thin_edges(job, atlas, c, draw));
}

// Casters nearer the light than a cascade's window are clamped to its front, so they still cast.
bool gn_atlas_draw(const job *job, atlas *atlas, const cascade_plan *plan, gn_view_stats *stats) {
  device *device = job->device;
  if (!plan->count) return true;
  if (job->mask == VERDICT_MASK) {
    if (!aim_at_thin_marks(job, atlas)) return false;
    device->gl.ClearBufferfv(GL_COLOR, 0, (GLfloat[4]){0});
  }
  if (!gn_draw_to(device, &atlas->framebuffer, (attachments){.depth = &atlas->depth})) return false;
  device->gl.ClearBufferfv(GL_DEPTH, 0, &(GLfloat){1});
  if (device_is_desktop(device)) device->gl.Enable(GL_DEPTH_CLAMP);
  bool drawn = true;
  for (int i = 0; drawn && i < plan->count; i++) drawn = draw_cascade(job, atlas, plan, i, stats);
  if (device_is_desktop(device)) device->gl.Disable(GL_DEPTH_CLAMP);
  return drawn;
}

static unsigned resolve_options(const job *job) {
  const unsigned qualities[] = {[GN_QUALITY_LOW] = LOW_QUALITY, [GN_QUALITY_HIGH] = HIGH_QUALITY};
  return gn_resolve_options(job) | (tested_ground(job) ? TESTS_GROUND : 0U) |
         (job->mask == VERDICT_MASK ? DOUBTS : 0U) |
         (job->mask == ROUGH_MASK ? SOFT | qualities[job->light->quality] : 0U);
}

bool gn_atlas_resolve(const job *job, const atlas *atlas, const cascade_plan *plan) {
  device *device = job->device;
  if (!plan->count) return true;
  gn_texture_write(device, &atlas->cells, plan->count * CELLS, plan->cells);
  gn_bind_texture(device, FIRST_PASS_UNIT, atlas->depth.name, SAMPLE_TEXELS);
  gn_bind_texture(device, FIRST_PASS_UNIT + 1, atlas->cells.name, SAMPLE_TEXELS);
  gn_bind_texture(device, FIRST_PASS_UNIT + 2, atlas->thin_marks.name, SAMPLE_BILINEAR_REPEATING);
  if (!gn_masks_draw_to(device, &job->view->masks, job->mask) ||
      !gn_use_program(device, &RESOLVE, resolve_options(job)))
    return false;
  for (int i = 0; i < plan->count; i++) {
    if (!bind_cascade(job, atlas, plan, i)) return false;
    gn_draw_rectangles(device, SCREEN_BANDS);
  }
  return true;
}

void gn_atlas_destroy(device *device, atlas *atlas) {
  device->gl.DeleteFramebuffers(1, &atlas->framebuffer);
  gn_texture_destroy(device, &atlas->depth);
  gn_texture_destroy(device, &atlas->cells);
  gn_texture_destroy(device, &atlas->thin_marks);
  device->gl.DeleteFramebuffers(1, &atlas->thin_framebuffer);
}
