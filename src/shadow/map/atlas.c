#include "shadow/map/atlas.h"

#include "gl/draw.h"
#include "shaders.h"
#include "shadow/common/caster_pass.h"
#include "shadow/map/resolve.h"

enum { WRITES_DEPTH = FIRST_CASTER_OPTION, IS_LAMP = WRITES_DEPTH << 1, LINES = IS_LAMP << 1 };

static const program_source DEPTH = {gn_depth_vert,
                                     gn_depth_frag,
                                     {CASTER_OPTIONS, "WRITES_DEPTH", "IS_LAMP", "LINES"},
                                     {BATCH_TEXTURES}};

static const program_source THIN = {gn_depth_vert,
                                    gn_thin_frag,
                                    {CASTER_OPTIONS, "WRITES_DEPTH", "IS_LAMP", "LINES"},
                                    {BATCH_TEXTURES}};

// What is thinner than this many texels may be missed by all four that a pixel tests.
static const double THIN_TEXELS = 1;

static bool marks_thin_edges(const job *job) { return job->purpose == FOR_VERDICTS; }

bool gn_atlas_resize(const job *job, atlas *atlas, int width, int height) {
  return gn_texture_ensure(job->device, &atlas->depth,
                           (texture_shape){FORMAT_DEPTH32F, width, height, 0}) &&
         (!marks_thin_edges(job) ||
          gn_texture_ensure(job->device, &atlas->thin_marks,
                            (texture_shape){FORMAT_R8, width, height, 0}));
}

// The test cannot blur its shadow's edge, or cut it.
const caster *gn_tested_ground(const job *job) {
  const caster *ground = job->scene->caster_set.ground;
  bool is_tested = ground && job->purpose != FOR_LOOKUP && light_is_crisp(job->light) &&
                   !(ground->ignored_lights & job->light->group_bit) && !job->scene->sections.count;
  return is_tested ? ground : NULL;
}

static bool aim_at_depth(const job *job, atlas *atlas) {
  return gn_draw_to(job->device, &atlas->framebuffer, (attachments){.depth = &atlas->depth});
}

static bool aim_at_all(const job *job, atlas *atlas) {
  if (!marks_thin_edges(job)) return aim_at_depth(job, atlas);
  gn_set_channels(job->device, 1);
  return gn_draw_to(job->device, &atlas->thin_framebuffer,
                    (attachments){&atlas->thin_marks, &atlas->depth});
}

bool gn_atlas_clear(const job *job, atlas *atlas, rect area) {
  if (!aim_at_all(job, atlas)) return false;
  gn_set_scissor(job->device, area);
  job->device->gl.ClearBufferfv(GL_DEPTH, 0, &(GLfloat){1});
  if (marks_thin_edges(job)) job->device->gl.ClearBufferfv(GL_COLOR, 0, (GLfloat[4]){0});
  return true;
}

bool gn_atlas_copy(const job *job, atlas *from, atlas *to, rect area) {
  const gl_functions *gl = &job->device->gl;
  if (!aim_at_all(job, from) || !aim_at_all(job, to)) return false;
  gl->BindFramebuffer(GL_READ_FRAMEBUFFER,
                      marks_thin_edges(job) ? from->thin_framebuffer : from->framebuffer);
  gl->BlitFramebuffer(area.x0, area.y0, area.x1, area.y1, area.x0, area.y0, area.x1, area.y1,
                      GL_DEPTH_BUFFER_BIT | (marks_thin_edges(job) ? GL_COLOR_BUFFER_BIT : 0),
                      GL_NEAREST);
  return true;
}

static bool cells_need(const void *user, box bounds) {
  const atlas_draw *draw = user;
  return gn_cells_need(draw->cells, draw->cascade, bounds);
}

// Bounds are much tighter if they are divided by w before the window's offset is added.
static bool lamps_cells_need(const void *user, box in_face) {
  const cascade *c = ((const atlas_draw *)user)->cascade;
  vec3 low = c->window.low, high = c->window.high;
  double limit = 2 * (greater(vec3_length(low), vec3_length(high)) +
                      MARGIN_TEXELS * (c->texel[0] + c->texel[1]));
  box finite =
      box_intersection(in_face, (box){{-limit, -limit, -INFINITY}, {limit, limit, INFINITY}});
  finite.low.z = finite.high.z = greater(in_face.low.z, 2 * low.z);
  return !box_is_empty(finite) && cells_need(user, gn_box_transform(finite, &c->map_from_face));
}

// An edge that a surface hides from the light casts nothing new, and fails the depth test.
static bool mark_thin_edges(const job *job, atlas *atlas, const cascade *c, caster_draw draw) {
  const gl_functions *gl = &job->device->gl;
  if (!aim_at_all(job, atlas)) return false;
  gn_set_viewport(job->device, c->atlas);
  draw.program = &THIN;
  draw.options |= LINES;
  gl->DepthMask(GL_FALSE);
  gl->DepthFunc(GL_LEQUAL);
  bool drawn = gn_draw_thin_edges(job, &draw);
  gl->DepthFunc(GL_LESS);
  gl->DepthMask(GL_TRUE);
  return drawn;
}

// Casters nearer the light than a cascade's window are clamped to its front, so they still cast.
static void set_clipping(const job *job, bool for_casters) {
  if (!device_is_desktop(job->device)) return;
  gn_set_enabled(job->device, GL_DEPTH_CLAMP, for_casters);
  gn_set_enabled(job->device, GL_CLIP_DISTANCE0, for_casters && !job->light->emitter.is_sun);
}

bool gn_atlas_draw(const job *job, atlas *atlas, const atlas_draw *draw) {
  const cascade *c = draw->cascade;
  caster_draw casters = {
      .sieve = job_sieve(job, c->map_from_eye, cells_need, draw),
      .clip_from_space = mat4_scale_offset(
          (vec3){2.0 / rect_width(c->atlas), 2.0 / rect_height(c->atlas), 2}, (vec3){-1, -1, -1}),
      .push = 2 * c->push,
      .far_side = GL_BACK,
      .thickness = marks_thin_edges(job) ? THIN_TEXELS * greater(c->texel[0], c->texel[1]) : 0,
      .program = &DEPTH,
      .options = (device_is_desktop(job->device) ? 0U : WRITES_DEPTH) |
                 (job->light->emitter.is_sun ? 0U : IS_LAMP),
  };
  casters.sieve.except = gn_tested_ground(job);
  casters.sieve.skipped_groups = draw->skipped_groups;
  casters.sieve.keeps_host_drawn = true;
  if (!job->light->emitter.is_sun) {
    casters.sieve.space_from_eye = job->space.faces[c->face].face_from_eye;
    casters.sieve.keeps = lamps_cells_need;
    casters.clip_from_space = mat4_multiply(&casters.clip_from_space, &c->map_from_face);
  }
  if (!aim_at_depth(job, atlas) || !gn_cascade_bind(job, atlas, c, 0)) return false;
  gn_set_viewport(job->device, c->atlas);
  set_clipping(job, true);
  bool drawn = gn_draw_casters(job, &casters) &&
               (!marks_thin_edges(job) || mark_thin_edges(job, atlas, c, casters));
  set_clipping(job, false);
  return drawn;
}

uint64_t gn_atlas_bytes(const atlas *atlas) {
  return gn_texture_bytes(&atlas->depth) + gn_texture_bytes(&atlas->thin_marks);
}

void gn_atlas_destroy(device *device, atlas *atlas) {
  device->gl.DeleteFramebuffers(1, &atlas->framebuffer);
  gn_texture_destroy(device, &atlas->depth);
  gn_texture_destroy(device, &atlas->thin_marks);
  device->gl.DeleteFramebuffers(1, &atlas->thin_framebuffer);
  *atlas = (struct atlas){0};
}
