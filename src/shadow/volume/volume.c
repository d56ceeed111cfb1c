// Shadow volumes. With a guess at what the camera sees, most of their fill is left out; the GPU
// checks the guess, and draws them again in full if it was wrong.
#include "gl/buffer.h"
#include "gl/draw.h"
#include "gl/program.h"
#include "gl/state.h"
#include "shaders.h"
#include "shadow/common/reach.h"
#include "shadow/volume/counting.h"

enum { STENCIL_VALUES = 256, READS_COUNTS = 1 };

static const program_source PREPARE = {
    gn_screen_vert, gn_prepare_frag, {RESOLVE_OPTIONS}, {FRAME_TEXTURES}};
static const program_source DARKEN = {
    gn_darken_vert, gn_darken_frag, {"READS_COUNTS"}, {FRAME_TEXTURES, "counts"}};
static const program_source SURPRISE = {
    gn_surprise_vert, gn_surprise_frag, {0}, {FRAME_TEXTURES, "farthest"}};

typedef struct volume_state {
  volume_list list;
  extrusion extrusion;
  sight sight;
  texture farthest;
  GLuint query;
} volume_state;

static bool counts_in_stencil(const volume_state *state) {
  return state->list.most_layers < STENCIL_VALUES;
}

// A mask starts lit, which is all that a hard light without limits needs.
static bool prepare(const job *job, bool is_redraw) {
  device *device = job->device;
  bool stays_lit = !is_redraw && emitter_reaches_everywhere(&job->light->emitter) &&
                   job->light->filter == GN_FILTER_HARD;
  if (!gn_masks_draw_with_stencil(device, &job->view->masks, job->mask) ||
      !gn_use_program(device, &PREPARE, stays_lit ? OPTION_HARD : gn_resolve_options(job)))
    return false;
  if (stays_lit) gn_set_channels(device, 0);
  device->gl.DepthFunc(GL_ALWAYS);
  gn_draw_cover(device);
  device->gl.DepthFunc(GL_LESS);
  gn_state_claim(device, STATE_STENCIL);
  return true;
}

static bool count(const job *job, const volume_state *state, const sight *sight, rect area) {
  device *device = job->device;
  bool in_stencil = counts_in_stencil(state);
  if (!in_stencil && !gn_masks_draw_counts(device, &job->view->masks)) return false;
  job_time(job, TIME_CASTERS);
  gn_set_scissor(device, area);
  if (in_stencil)
    device->gl.ClearBufferiv(GL_STENCIL, 0, &(GLint){0});
  else
    device->gl.ClearBufferfv(GL_COLOR, 0, (GLfloat[4]){0});
  return gn_count_volumes(job, &state->extrusion, (counting){in_stencil, true, sight});
}

static bool darken(const job *job, const volume_state *state, rect area) {
  device *device = job->device;
  bool in_stencil = counts_in_stencil(state);
  job_time(job, TIME_MASKS);
  if (!gn_masks_draw_with_stencil(device, &job->view->masks, job->mask) ||
      !gn_use_program(device, &DARKEN, in_stencil ? 0 : READS_COUNTS))
    return false;
  gn_bind_texture(device, FIRST_PASS_UNIT, job->view->masks.counts.name, SAMPLE_TEXELS);
  gn_set_scissor(device, area);
  gn_set_enabled(device, GL_STENCIL_TEST, in_stencil);
  device->gl.StencilFuncSeparate(GL_FRONT_AND_BACK, GL_NOTEQUAL, 0, ~0U);
  device->gl.StencilOpSeparate(GL_FRONT_AND_BACK, GL_KEEP, GL_KEEP, GL_KEEP);
  gn_draw_cover(device);
  device->gl.Disable(GL_STENCIL_TEST);
  return true;
}

static bool draw_mask(const job *job, const volume_state *state, const sight *sight,
                      bool is_redraw) {
  rect area = job->view->masks.area;
  if (sight) area = rect_intersection(area, sight->surfaces);
  return prepare(job, is_redraw) &&
         (rect_is_empty(area) || (count(job, state, sight, area) && darken(job, state, area)));
}

static bool count_surprises(const job *job, volume_state *state) {
  device *device = job->device;
  vec4 lowest = state->sight.floor;
  lowest.w -= state->sight.headroom / 2;
  const camera *camera = &job->frame->camera;
  mat4 planes_to_screen = gn_mat4_transpose(&camera->eye_from_screen);
  float block[6] = {
      [4] = (float)BLOCK_PIXELS / (float)(SIGHT_CELLS * sight_cell_pixels(camera->width)),
      (float)BLOCK_PIXELS / (float)(SIGHT_CELLS * sight_cell_pixels(camera->height))};
  vec4_store(mat4_apply(&planes_to_screen, lowest), block);
  if (!gn_texture_ensure(device, &state->farthest,
                         (texture_shape){FORMAT_R32F, SIGHT_CELLS, SIGHT_CELLS, 0}) ||
      !gn_use_program(device, &SURPRISE, 0) || !SET_BLOCK(device, BLOCK_PASS, block) ||
      !gn_masks_draw_with_stencil(device, &job->view->masks, job->mask))
    return false;
  gn_texture_write(device, &state->farthest, SIGHT_CELLS, state->sight.farthest);
  gn_bind_texture(device, FIRST_PASS_UNIT, state->farthest.name, SAMPLE_TEXELS);
  gn_set_viewport(device, (rect){0, 0, blocks_for(camera->width), blocks_for(camera->height)});
  device->gl.Disable(GL_DEPTH_TEST);
  gn_begin_count(device, &state->query);
  gn_draw_cover(device);
  gn_end_count(device);
  device->gl.Enable(GL_DEPTH_TEST);
  return true;
}

static bool redraw_if_surprised(const job *job, volume_state *state) {
  if (!count_surprises(job, state)) return false;
  job->device->gl.BeginConditionalRender(state->query, GL_QUERY_WAIT);
  bool drawn = draw_mask(job, state, NULL, true);
  job->device->gl.EndConditionalRender();
  return drawn;
}

// ES cannot draw on a condition, so it has no use for a guess.
static const sight *guess_sight(const job *job, sight *out) {
  const survey *survey = &job->view->survey;
  const camera *camera = &job->frame->camera;
  if (!device_is_desktop(job->device) || survey->knowledge == KNOWS_NOTHING) return NULL;
  gn_guess_sight(&survey->receivers, camera, light_space_point(&job->space),
                 gn_casters_bound(&job->scene->caster_set, camera->eye), survey->main_axis, out);
  return out;
}

static void note_work(const volume_state *state, gn_stats *stats) {
  const size_t *starts = state->extrusion.starts;
  stats->triangles += (starts[PART_COUNT] - starts[Z_PASS_HIDDEN + 1] + starts[Z_PASS_HIDDEN]) / 3;
  for (int part = 0; part < PART_COUNT; part++)
    stats->draws += part != Z_PASS_HIDDEN && starts[part + 1] > starts[part];
  FOR_EACH (const volume, v, state->list.volumes) {
    stats->z_pass_volumes += v->kind == Z_PASS;
    stats->z_fail_volumes += v->kind == Z_FAIL;
  }
}

static bool draw(const job *job) {
  volume_state *state = job->shared;
  const sight *sight = guess_sight(job, &state->sight);
  if (!gn_list_volumes(job, sight, &state->list) ||
      !gn_extrude(job, &state->list, counts_in_stencil(state) ? REPEATED_SIDES : WEIGHTED_SIDES,
                  &state->extrusion))
    return false;
  note_work(state, job->stats);
  return draw_mask(job, state, sight, false) && (!sight || redraw_if_surprised(job, state));
}

bool gn_volumes_to_stencil(const job *job) {
  volume_state *state = job->shared;
  if (!gn_list_volumes(job, NULL, &state->list) ||
      !gn_extrude(job, &state->list, REPEATED_SIDES, &state->extrusion))
    return false;
  gn_draw_to_host(job->device, job->host_target);
  gn_state_claim(job->device, STATE_STENCIL);
  job->device->gl.ClearBufferiv(GL_STENCIL, 0, &(GLint){0});
  return gn_count_volumes(job, &state->extrusion,
                          (counting){true, job->frame->reversed_depth, NULL});
}

static bool draw_debug(const job *job, gn_debug what) {
  volume_state *state = job->shared;
  if (what != GN_DEBUG_VOLUMES) return true;
  if (!gn_list_volumes(job, NULL, &state->list) ||
      !gn_extrude(job, &state->list, OUTLINES, &state->extrusion))
    return false;
  gn_draw_to_host(job->device, job->host_target);
  job->device->gl.Disable(GL_DEPTH_TEST);
  return gn_draw_outlines(job, &state->extrusion);
}

static void release_shared(device *device, void *shared) {
  volume_state *state = shared;
  device->gl.DeleteQueries(1, &state->query);
  gn_texture_destroy(device, &state->farthest);
  gn_extrusion_destroy(device, &state->extrusion);
  gn_free(device->host, state->list.volumes.items);
  gn_free(device->host, state->list.moving_edges.items);
}

static void release_kept(device *device, void *kept) {
  silhouette_cache *cache = kept;
  gn_free(device->host, cache->runs.items);
  gn_free(device->host, cache->edges.items);
}

const technique gn_volume_technique = {
    .shared_size = sizeof(volume_state),
    .kept_size = sizeof(silhouette_cache),
    .uses_survey = true,
    .draw = draw,
    .draw_debug = draw_debug,
    .release_shared = release_shared,
    .release_kept = release_kept,
};
