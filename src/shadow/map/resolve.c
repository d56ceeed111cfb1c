#include "shadow/map/resolve.h"

#include "gl/buffer.h"
#include "scene/ground.h"
#include "shaders.h"
#include "shadow/common/caster_pass.h"
#include "shadow/common/reach.h"

enum {
  TESTS_GROUND = FIRST_RESOLVE_OPTION,
  DOUBTS = TESTS_GROUND << 1,
  SOFT = DOUBTS << 1,
  LOW_QUALITY = SOFT << 1,
  HIGH_QUALITY = SOFT << 2
};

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

// Takes (x, y, 1) in map space to where the ground is there: homogeneous coordinates on its square
// in x, y and w, and minus its depth in z. All zeros if the light sees it edge on.
static void store_ground(const job *job, const cascade *c, float ground_from_map[3][4]) {
  const caster *ground = gn_tested_ground(job);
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

bool gn_cascade_bind(const job *job, const atlas *atlas, const cascade *cascade, int index) {
  const struct cascade *c = cascade;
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

static unsigned resolve_options(const job *job) {
  const unsigned qualities[] = {[GN_QUALITY_LOW] = LOW_QUALITY, [GN_QUALITY_HIGH] = HIGH_QUALITY};
  return gn_resolve_options(job) | (gn_tested_ground(job) ? TESTS_GROUND : 0U) |
         (job->mask == VERDICT_MASK ? DOUBTS : 0U) |
         (job->mask == ROUGH_MASK ? SOFT | qualities[job->light->quality] : 0U);
}

bool gn_resolve(const job *job, const atlas *atlas, const cascade_plan *plan, texture *cells) {
  device *device = job->device;
  if (!plan->count) return true;
  if (!gn_texture_ensure(device, cells,
                         (texture_shape){FORMAT_R32F, CELLS, CELLS * MAX_CASCADES, 0}))
    return false;
  gn_texture_write(device, cells, plan->count * CELLS, plan->cells);
  gn_bind_texture(device, FIRST_PASS_UNIT, atlas->depth.name, SAMPLE_TEXELS);
  gn_bind_texture(device, FIRST_PASS_UNIT + 1, cells->name, SAMPLE_TEXELS);
  gn_bind_texture(device, FIRST_PASS_UNIT + 2, atlas->thin_marks.name, SAMPLE_BILINEAR_REPEATING);
  if (!gn_masks_draw_to(device, &job->view->masks, job->mask) ||
      !gn_use_program(device, &RESOLVE, resolve_options(job)))
    return false;
  for (int i = 0; i < plan->count; i++) {
    if (!gn_cascade_bind(job, atlas, &plan->cascades[i], i)) return false;
    gn_draw_rectangles(device, SCREEN_BANDS);
  }
  return true;
}
