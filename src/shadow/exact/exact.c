// Exact shadows: a coarse map decides the pixels that it is sure of, and rays decide the rest.
#include "gl/buffer.h"
#include "gl/draw.h"
#include "gl/program.h"
#include "gl/state.h"
#include "gl/tally.h"
#include "shaders.h"
#include "shadow/common/answers.h"
#include "shadow/common/caster_pass.h"
#include "shadow/common/reach.h"
#include "shadow/exact/caster_pool.h"
#include "shadow/map/map.h"

enum { CUT_OUTS = FIRST_RESOLVE_OPTION, SECTIONED = CUT_OUTS << 1 };

static const program_source READ_VERDICTS = {
    gn_unsettled_panes_vert, gn_verdicts_frag, {0}, {FRAME_TEXTURES, "verdicts"}};
// It draws over the host's picture, to which the frame's textures may be attached.
static const program_source SHOW_DOUBT = {
    gn_cover_vert, gn_doubt_frag, {0}, {[FIRST_PASS_UNIT] = "verdicts"}};
static const program_source LEFT_OVER = {
    gn_open_panes_vert, gn_nothing_frag, {0}, {FRAME_TEXTURES}};
static const program_source RAYS = {
    gn_rays_vert,
    gn_rays_frag,
    {RESOLVE_OPTIONS, "CUT_OUTS", "SECTIONED"},
    {FRAME_TEXTURES, "mesh_trees", "caster_trees", "alphas", "verdicts"}};

typedef struct exact_state {
  map_state map;
  mesh_pool meshes;
  caster_pool casters;
} exact_state;

typedef struct exact_memory {
  map_memory map;
  tally traced, abandoned;
} exact_memory;

typedef struct pools_block {
  float eye[3];
  int32_t caster_texels;
  uint32_t light_bit;
} pools_block;

static bool draw_verdicts(const job *job) {
  exact_state *state = job->shared;
  exact_memory *memory = job->kept;
  struct job doubting = *job;
  doubting.mask = DRAFT_MASK;
  doubting.purpose = FOR_VERDICTS;
  if (!gn_mesh_pool_update(job->device, &state->meshes, job->scene) ||
      !gn_masks_begin_draft(job->device, &job->view->masks) ||
      !gn_map_draw(&doubting, &state->map, &memory->map))
    return false;
  gn_bind_texture(job->device, FIRST_PASS_UNIT, job->view->masks.draft.name, SAMPLE_TEXELS);
  return true;
}

static bool copy_answers(const job *job) {
  device *device = job->device;
  device->gl.DepthFunc(GL_ALWAYS);
  bool copied = gn_answer(job, &READ_VERDICTS, 0);
  device->gl.DepthFunc(GL_LESS);
  return copied;
}

static uint32_t tally_panes(const job *job, tally *tally) {
  gn_tally_begin(job->device, tally);
  gn_draw_panes(job->device, &job->view->panes);
  gn_tally_end(job->device, tally, job->view->desc.wait_for_gpu);
  return tally->latest;
}

static unsigned ray_options(const job *job) {
  return gn_resolve_options(job) | (job->scene->cutouts ? CUT_OUTS : 0U) |
         (job->scene->sections.count ? SECTIONED : 0U);
}

static bool trace(const job *job) {
  device *device = job->device;
  exact_state *state = job->shared;
  exact_memory *memory = job->kept;
  if (!gn_caster_pool_update(job, &state->casters, &state->meshes)) return false;
  job_time(job, TIME_RAYS);
  mat4 same_space = mat4_identity();
  vec3 eye = vec3_sub(job->frame->camera.eye, state->casters.origin);
  pools_block block = {{(float)eye.x, (float)eye.y, (float)eye.z},
                       (int32_t)state->casters.texels,
                       job->light->group_bit};
  gn_bind_texture(device, FIRST_PASS_UNIT, state->meshes.trees.texture.name, SAMPLE_TEXELS);
  gn_bind_texture(device, FIRST_PASS_UNIT + 1, state->casters.nodes.name, SAMPLE_TEXELS);
  gn_bind_texture(device, FIRST_PASS_UNIT + 2, state->meshes.alphas.name, SAMPLE_TEXELS);
  gn_bind_texture(device, FIRST_PASS_UNIT + 3, job->view->masks.draft.name, SAMPLE_TEXELS);
  if (!SET_BLOCK(device, BLOCK_PASS, block) || !gn_sections_bind(job, &same_space) ||
      !gn_use_program(device, &RAYS, ray_options(job)))
    return false;
  job->stats->traced_pixels += tally_panes(job, &memory->traced);
  if (!gn_use_program(device, &LEFT_OVER, 0)) return false;
  gn_set_channels(device, 0);
  job->stats->abandoned_pixels += tally_panes(job, &memory->abandoned);
  return true;
}

static bool draw(const job *job) { return draw_verdicts(job) && copy_answers(job) && trace(job); }

static bool draw_debug(const job *job, gn_debug what) {
  if (what != GN_DEBUG_RAYS) return true;
  if (!draw_verdicts(job) || !gn_use_program(job->device, &SHOW_DOUBT, 0)) return false;
  gn_draw_to_host(job->device, job->host_target);
  job->device->gl.Disable(GL_DEPTH_TEST);
  gn_draw_cover(job->device);
  return true;
}

static uint64_t count_mesh_bytes(const void *shared) {
  const mesh_pool *meshes = &((const exact_state *)shared)->meshes;
  return gn_texture_bytes(&meshes->trees.texture) + gn_texture_bytes(&meshes->alphas);
}

static void release_shared(device *device, void *shared) {
  exact_state *state = shared;
  gn_map_release(device, &state->map);
  gn_mesh_pool_destroy(device, &state->meshes);
  gn_caster_pool_destroy(device, &state->casters);
}

static void release_kept(device *device, void *kept) {
  exact_memory *memory = kept;
  gn_map_forget(device, &memory->map);
  device->gl.DeleteQueries(1, &memory->traced.query);
  device->gl.DeleteQueries(1, &memory->abandoned.query);
}

const technique gn_exact_technique = {
    .shared_size = sizeof(exact_state),
    .kept_size = sizeof(exact_memory),
    .uses_survey = true,
    .recalls = true,
    .texel_source = FROM_MAP_POOL,
    .count_kept_bytes = gn_map_bytes,
    .draw = draw,
    .draw_debug = draw_debug,
    .count_mesh_bytes = count_mesh_bytes,
    .release_shared = release_shared,
    .release_kept = release_kept,
};
