// Exact shadows: a coarse map decides the pixels that it is sure of, and rays decide the rest.
#include "gl/buffer.h"
#include "gl/program.h"
#include "gl/tally.h"
#include "shaders.h"
#include "shadow/common/reach.h"
#include "shadow/exact/caster_pool.h"
#include "shadow/map/map.h"

enum { SHOWS_DOUBT = 1, CUT_OUTS = FIRST_RESOLVE_OPTION };

static const program_source VERDICTS = {
    gn_verdicts_vert, gn_verdicts_frag, {"SHOWS_DOUBT"}, {FRAME_TEXTURES, "verdicts"}};
static const program_source LEFT_OVER = {gn_verdicts_vert, gn_nothing_frag};
static const program_source RAYS = {gn_rays_vert,
                                    gn_rays_frag,
                                    {RESOLVE_OPTIONS, "CUT_OUTS"},
                                    {FRAME_TEXTURES, "mesh_trees", "caster_trees", "alphas"}};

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
} pools_block;

static bool draw_verdicts(const job *job) {
  exact_state *state = job->shared;
  exact_memory *memory = job->kept;
  struct job doubting = *job;
  doubting.mask = VERDICT_MASK;
  if (!gn_mesh_pool_update(job->device, &state->meshes, job->scene) ||
      !gn_masks_begin_draft(job->device, &job->view->masks) ||
      !gn_map_draw(&doubting, &state->map, &memory->map))
    return false;
  gn_bind_texture(job->device, FIRST_PASS_UNIT, job->view->masks.draft.name, SAMPLE_TEXELS);
  return true;
}

static bool copy_answers(const job *job) {
  device *device = job->device;
  if (!gn_masks_draw_to(device, &job->view->masks, job->mask) ||
      !gn_use_program(device, &VERDICTS, 0))
    return false;
  device->gl.DepthFunc(GL_ALWAYS);
  gn_draw_cover(device);
  device->gl.DepthFunc(GL_LESS);
  return true;
}

static uint32_t tally_cover(const job *job, tally *tally) {
  gn_tally_begin(job->device, tally);
  gn_draw_cover(job->device);
  gn_tally_end(job->device, tally, job->view->wait_for_gpu);
  return tally->latest;
}

static bool trace(const job *job) {
  device *device = job->device;
  exact_state *state = job->shared;
  exact_memory *memory = job->kept;
  if (!gn_caster_pool_update(job, &state->casters, &state->meshes)) return false;
  vec3 eye = vec3_sub(job->frame->camera.eye, state->casters.origin);
  pools_block block = {{(float)eye.x, (float)eye.y, (float)eye.z}, (int32_t)state->casters.texels};
  gn_bind_texture(device, FIRST_PASS_UNIT, state->meshes.trees.name, SAMPLE_TEXELS);
  gn_bind_texture(device, FIRST_PASS_UNIT + 1, state->casters.nodes.name, SAMPLE_TEXELS);
  gn_bind_texture(device, FIRST_PASS_UNIT + 2, state->meshes.alphas.name, SAMPLE_TEXELS);
  if (!gn_set_block(device, BLOCK_PASS, &block, sizeof block) ||
      !gn_use_program(device, &RAYS,
                      gn_resolve_options(job) | (job->scene->cutouts ? CUT_OUTS : 0)))
    return false;
  job->view->stats.traced_pixels += tally_cover(job, &memory->traced);
  if (!gn_use_program(device, &LEFT_OVER, 0)) return false;
  gn_set_channels(device, 0);
  job->view->stats.abandoned_pixels += tally_cover(job, &memory->abandoned);
  return true;
}

static bool draw(const job *job) { return draw_verdicts(job) && copy_answers(job) && trace(job); }

static bool draw_debug(const job *job) {
  if (!job->view->has_masks) return true;
  if (!draw_verdicts(job) || !gn_use_program(job->device, &VERDICTS, SHOWS_DOUBT)) return false;
  gn_draw_to_host(job->device, job->host_target);
  job->device->gl.Disable(GL_DEPTH_TEST);
  gn_draw_cover(job->device);
  return true;
}

static uint64_t count_mesh_bytes(const void *shared) {
  const mesh_pool *meshes = &((const exact_state *)shared)->meshes;
  return gn_texture_bytes(&meshes->trees) + gn_texture_bytes(&meshes->alphas);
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
    .draw = draw,
    .draw_debug = draw_debug,
    .count_mesh_bytes = count_mesh_bytes,
    .release_shared = release_shared,
    .release_kept = release_kept,
};
