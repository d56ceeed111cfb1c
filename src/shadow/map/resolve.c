#include "shadow/map/resolve.h"

#include "gl/buffer.h"
#include "gl/draw.h"
#include "scene/ground.h"
#include "shaders.h"
#include "shadow/common/answers.h"
#include "shadow/common/caster_pass.h"
#include "shadow/common/overlay.h"
#include "shadow/map/smoothing.h"

enum {
  TESTS_GROUND = FIRST_FILTER_OPTION,
  DOUBTS = TESTS_GROUND << 1,
  HAS_DIGEST = TESTS_GROUND << 2,
  SKIPS_PENUMBRAS = TESTS_GROUND << 3,
  SHOWS = TESTS_GROUND << 4,
  BY_BLOCKS = TESTS_GROUND << 5,
};

enum { BANDS_PER_BLOCK_BAND = 4 };  // As in resolve.vert.glsl.

static const program_source RESOLVE = {
    gn_resolve_vert,
    gn_resolve_frag,
    {FILTER_OPTIONS, "TESTS_GROUND", "DOUBTS", "HAS_DIGEST", "SKIPS_PENUMBRAS", "SHOWS",
     "BY_BLOCKS"},
    {FRAME_TEXTURES, "atlas", "cells", "thin_marks", "digest", "blocks"}};

// The Pass block of cascade.glsl.
typedef struct cascade_block {
  float map_from_eye[4][4];
  float size[2], texel[2], first_texel[2], corner[2];
  float depth_per_key, filter_pixels, index, hue;
  float reach, light_size, uv_per_texel[2];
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

static bool bind(const job *job, const atlas *atlas, const cascade *c, int index, float hue) {
  cascade_block block = {
      .size = {(float)rect_width(c->atlas), (float)rect_height(c->atlas)},
      .texel = {(float)c->texel[0], (float)c->texel[1]},
      .first_texel = {(float)c->first_texel[0], (float)c->first_texel[1]},
      .corner = {(float)c->atlas.x0, (float)c->atlas.y0},
      .depth_per_key = (float)c->depth_per_key,
      .filter_pixels = filter_pixels(job->light),
      .hue = hue,
      .index = (float)index,
      .reach = (float)c->reach,
      .light_size = (float)job->light->size,
      .uv_per_texel = {1 / (float)atlas->depth.shape.width, 1 / (float)atlas->depth.shape.height},
  };
  mat4_store(&c->map_from_eye, block.map_from_eye);
  store_ground(job, c, block.ground_from_map);
  for (int i = 0; i < SCREEN_BANDS; i++)
    vec4_store((vec4){c->bands[i].x0, c->bands[i].y0, c->bands[i].x1, c->bands[i].y1},
               block.bands[i]);
  return SET_BLOCK(job->device, BLOCK_PASS, block);
}

bool gn_cascade_bind(const job *job, const atlas *atlas, const cascade *cascade, int index) {
  return bind(job, atlas, cascade, index, NO_TINT);
}

static unsigned resolve_options(const job *job, const resolvable *maps) {
  return gn_filter_options(job) | (gn_tested_ground(job) ? TESTS_GROUND : 0U) |
         (job->purpose == FOR_VERDICTS ? DOUBTS : 0U) | (maps->digest ? HAS_DIGEST : 0U) |
         (job->shown ? SHOWS : 0U);
}

static bool answer_cascade(const job *job, const resolvable *maps, int index, unsigned options) {
  float for_penumbra = options & OPTION_SOFT && !(options & SKIPS_PENUMBRAS) ? PINK_TINT : NO_TINT;
  if (!gn_use_program(job->device, &RESOLVE, options) ||
      !bind(job, maps->atlas, &maps->plan->cascades[index], index,
            job->shown == GN_DEBUG_PENUMBRA ? for_penumbra : numbered_tint(index)))
    return false;
  if (options & BY_BLOCKS)
    gn_draw_rectangles(job->device, SCREEN_BANDS / BANDS_PER_BLOCK_BAND);
  else
    gn_draw_panes(job->device, &job->view->panes);
  return true;
}

static bool bind_maps(const job *job, const resolvable *maps) {
  device *device = job->device;
  if (!gn_texture_ensure(device, maps->cells,
                         (texture_shape){FORMAT_R32F, CELLS, CELLS * MAX_CASCADES, 0}))
    return false;
  gn_texture_write(device, maps->cells, maps->plan->count * CELLS, maps->plan->cells);
  gn_bind_texture(device, FIRST_PASS_UNIT, maps->atlas->depth.name, SAMPLE_TEXELS);
  gn_bind_texture(device, FIRST_PASS_UNIT + 1, maps->cells->name, SAMPLE_TEXELS);
  gn_bind_texture(device, FIRST_PASS_UNIT + 2, maps->atlas->thin_marks.name, SAMPLE_BILINEAR);
  gn_bind_texture(device, FIRST_PASS_UNIT + 3, maps->digest, SAMPLE_TEXELS);
  return true;
}

static bool answer_blocks(const job *job, const resolvable *maps, unsigned options) {
  if (!gn_begin_blocks(job)) return false;
  for (int i = 0; i < maps->plan->count; i++)
    if (!answer_cascade(job, maps, i, options | BY_BLOCKS)) return false;
  return gn_end_blocks(job);
}

// A blurred edge is too wide for a block's few taps to rule out.
bool gn_resolve(const job *job, const resolvable *maps) {
  unsigned options = resolve_options(job, maps);
  bool by_blocks = maps->is_first && !job->shown && !light_is_blurred(job->light);
  if (!bind_maps(job, maps) || (by_blocks && !answer_blocks(job, maps, options)) ||
      (maps->is_first && !gn_draw_unreached(job)) ||
      !gn_masks_draw_to(job->device, &job->view->masks, job->mask))
    return false;
  bool has_penumbra_mask = options & OPTION_SOFT && maps->digest;
  for (int i = 0; i < maps->plan->count; i++)
    if ((has_penumbra_mask && !answer_cascade(job, maps, i, options | SKIPS_PENUMBRAS)) ||
        !answer_cascade(job, maps, i, options))
      return false;
  return true;
}
