#include "crowd/crowd.h"

#include <stdlib.h>

#include "common/memory.h"
#include "common/messages.h"
#include "load/shapes.h"

// The camera stands at the field's edge, and sees most of it.
static const float FIELD_SIDE = 1000, NEAR = 1, FAR = 2000, FOV_DEGREES = 60;
static const vec3s EYE = {{0, 100, 600}}, TARGET = {{0, 0, 250}};

// As shares of the space between two casters.
static const float CASTER_SIZE = 0.4F, SWAY = 0.2F;

static mat4s view_from_world(void) { return glms_lookat(EYE, TARGET, VEC3(0, 1, 0)); }

static mat4s clip_from_view(const crowd_desc *desc) {
  return glms_perspective(glm_rad(FOV_DEGREES), (float)desc->width / (float)desc->height, NEAR,
                          FAR);
}

// The plane y = 0 has one depth along each row, since the camera does not roll.
static float ground_depth(const mat4s *world_from_clip, float clip_y) {
  float at_middle = world_from_clip->col[1].y * clip_y + world_from_clip->col[3].y;
  float clip_z = -at_middle / world_from_clip->col[2].y;
  return fabsf(clip_z) < 1 ? (clip_z + 1) / 2 : 1;
}

GLuint crowd_create_depth(int width, int height, const float *depths) {
  GLuint texture = gl_create_target(GL_DEPTH_COMPONENT32F, width, height);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
  return texture;
}

// Only the ground receives, so that the host has nothing to draw.
static GLuint create_ground(const crowd_desc *desc) {
  mat4s world_from_clip = glms_mat4_inv(glms_mat4_mul(clip_from_view(desc), view_from_world()));
  float *depths = allocate((size_t)desc->width * (size_t)desc->height, sizeof *depths);
  for (int y = 0; y < desc->height; y++) {
    float depth = ground_depth(&world_from_clip, (float)(2 * y + 1) / (float)desc->height - 1);
    for (int x = 0; x < desc->width; x++) depths[y * desc->width + x] = depth;
  }
  GLuint texture = crowd_create_depth(desc->width, desc->height, depths);
  free(depths);
  return texture;
}

static mat4s place_caster(const crowd *crowd, int number) {
  int across = (int)ceil(sqrt(crowd->desc.casters)), row = number / across;
  float gap = FIELD_SIDE / (float)across;
  float size = crowd->desc.size > 0 ? crowd->desc.size : CASTER_SIZE * gap;
  float x = (float)(number % across) + 0.5F + SWAY * sinf(0.3F * (float)crowd->frame);
  float z = (float)row + 0.5F;
  mat4s world_from_mesh = glms_scale_make(VEC3(size, size, size));
  world_from_mesh.col[3] = (vec4s){{gap * x - FIELD_SIDE / 2, size, gap * z - FIELD_SIDE / 2, 1}};
  return world_from_mesh;
}

static int choose_mover(const crowd *crowd, int number) {
  const crowd_desc *d = &crowd->desc;
  int64_t handed_on = ((int64_t)crowd->frame * d->newcomers + number) / d->movers;
  return (int)(((int64_t)number * d->casters / d->movers + handed_on) % d->casters);
}

static void log_error(void *user, gn_result result, const char *message) {
  (void)user;
  if (!GN_IS_WARNING(result)) complain("%s", message);
}

static bool fill(crowd *crowd, const mesh *shape, const mat4s *places) {
  gn_context *gn = crowd->gn;
  gn_mesh_desc desc =
      GN_DESC(gn_mesh_desc, .positions = &shape->vertices->position,
              .position_stride = sizeof(vertex), .vertex_count = arrlenu(shape->vertices),
              .indices = shape->indices, .index_count = arrlenu(shape->indices));
  gn_mesh made = {0};
  for (int i = 0; i < crowd->desc.casters && !gn_last_error(gn); i++) {
    if (!i || crowd->desc.has_own_meshes) made = gn_mesh_create(gn, &desc);
    crowd->casters[i] = gn_caster_create(
        gn, &GN_DESC(gn_caster_desc, .mesh = made, .world_from_mesh = *places[i].raw));
  }
  crowd->view = gn_view_create(gn, NULL);
  crowd->sun = gn_light_create(
      gn, &GN_DESC(gn_light_desc, .direction = {0.55, -0.65, 0.5},
                   .technique = crowd->desc.technique, .texel_budget = 4 * 2048 * 2048));
  return !gn_last_error(gn);
}

bool crowd_open(const gl_context *gl, crowd_desc desc, crowd *out, crowd_cost *cost) {
  mesh shape = desc.sides ? shape_sphere(desc.sides) : shape_box();
  *out = (crowd){desc, .casters = allocate((size_t)desc.casters, sizeof *out->casters),
                 .mesh_triangles = arrlenu(shape.indices) / 3, .depth = create_ground(&desc)};
  mat4s *places = allocate((size_t)desc.casters, sizeof *places);
  for (int i = 0; i < desc.casters; i++) places[i] = place_caster(out, i);
  gn_loader tapped = gl_tap_open(gl->get_proc, desc.skips_casters);
  crowd_cost start = cost_begin();
  out->gn = gn_create(
      &GN_DESC(gn_context_desc, .get_proc = tapped, .log = log_error, .max_gl_level = gl->cap));
  bool filled = out->gn && fill(out, &shape, places);
  *cost = cost_end(start);
  free(places);
  arrfree(shape.vertices);
  arrfree(shape.indices);
  return filled;
}

// The places are worked out beforehand, so that they are no part of the library's time.
bool crowd_draw(crowd *crowd, crowd_cost *cost) {
  int movers = crowd->frame++ ? crowd->desc.movers : 0;
  mat4s *places = allocate((size_t)movers + 1, sizeof *places);
  for (int i = 0; i < movers; i++) places[i] = place_caster(crowd, choose_mover(crowd, i));
  mat4s view = view_from_world(), projection = clip_from_view(&crowd->desc);
  crowd_cost start = cost_begin();
  for (int i = 0; i < movers; i++)
    gn_caster_move(crowd->gn, crowd->casters[choose_mover(crowd, i)], *places[i].raw);
  gn_render(crowd->gn, crowd->view,
            &GN_DESC(gn_frame_desc, .view_from_world = *view.raw, .clip_from_view = *projection.raw,
                     .depth_texture = crowd->depth, .width = (uint32_t)crowd->desc.width,
                     .height = (uint32_t)crowd->desc.height));
  *cost = cost_end(start);
  free(places);
  return !gn_last_error(crowd->gn);
}

void crowd_close(crowd *crowd) {
  gn_destroy(crowd->gn);
  glDeleteTextures(1, &crowd->depth);
  free(crowd->casters);
}
