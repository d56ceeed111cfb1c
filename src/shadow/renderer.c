#include "shadow/renderer.h"

#include "shadow/broad/lookup.h"
#include "shadow/broad_refresh.h"
#include "shadow/common/reach.h"
#include "shadow/common/recall.h"
#include "shadow/intake.h"
#include "shadow/pool.h"
#include "shadow/traced_masks.h"
#include "shadow/uploads.h"
#include "shadow/view_lights.h"

static bool start_job(const errand *e, view_light *entry, job *out) {
  void **shared = &e->renderer->shared[entry->technique];
  if (!*shared)
    *shared = gn_allocate(e->device->host, gn_technique_table(entry->technique)->shared_size, 1);
  *out = errand_job(e, entry);
  out->shared = *shared;
  e->view->masks.area = gn_emitter_screen_bounds(&out->light->emitter, &e->frame->camera);
  return out->shared && gn_light_bind(out) && gn_panes_open(e->device, &e->view->panes);
}

static bool draw_mask(const errand *e, view_light *entry) {
  job job;
  if (!start_job(e, entry, &job)) return false;
  job.is_recalled = entry->is_recalled;
  job_time(&job, TIME_MASKS);
  if (job.is_recalled && !gn_recall_mask(&job, entry)) return false;
  bool drawn = has_broad_mask(e->view, entry) ? gn_draw_broad_mask(&job, &e->renderer->broad)
                                              : gn_technique_table(entry->technique)->draw(&job);
  gn_note_drawn(e->scene, e->view, entry);
  return drawn && gn_let_light_through(&job);
}

// A view that waits gives the same masks for the same input, whatever came before. Traced masks are
// uploaded a layer at a time, over any that would be kept.
static bool update_history(const errand *e, bool had_shapes) {
  view *view = e->view;
  bool is_of_use = false;
  FOR_EACH (const view_light, entry, view->lights)
    is_of_use |= draws_own_mask(view, entry) && gn_can_recall(e->scene, view, entry);
  if (!is_of_use || view->desc.wait_for_gpu || e->traced->lights.count) {
    view->history.is_current = false;
    return true;
  }
  return gn_history_update(e->device, &view->history, &view->camera) &&
         (!had_shapes ||
          gn_blocks_update_changed(e->device, &view->blocks, &view->camera, &view->history.ages));
}

// Returns a bit for each mask that starts as it was.
static unsigned choose_recalled(const errand *e) {
  unsigned masks = 0;
  FOR_EACH (view_light, entry, e->view->lights) {
    entry->is_recalled = draws_own_mask(e->view, entry) && !rect_is_empty(entry->area) &&
                         gn_should_recall(e->scene, e->view, entry);
    if (entry->is_recalled) masks |= 1U << entry->mask;
  }
  return masks;
}

static bool needs_survey(const view *view) {
  FOR_EACH (const view_light, entry, view->lights)
    if (draws_own_mask(view, entry) && gn_technique_table(entry->technique)->uses_survey)
      return true;
  return false;
}

static bool draw_each_mask(const errand *e, int count, bool had_shapes) {
  view *view = e->view;
  gn_stopwatch_lap(e->device, &view->stopwatch, 0, TIME_MASKS);
  if (!update_history(e, had_shapes) ||
      !gn_masks_begin(e->device, &view->masks, count, &view->camera, choose_recalled(e)) ||
      !gn_draw_traced_masks(e) || !gn_darken_ranged_masks(e->device, e->scene, view))
    return false;
  FOR_EACH (view_light, entry, view->lights)
    if (entry->mask != NO_MASK && !entry->is_traced && !rect_is_empty(entry->area) &&
        !draw_mask(e, entry))
      return false;
  return true;
}

// Where nothing else has needed the blocks, and nothing is known to move, a hint can be older.
static bool survey_can_rest(const errand *e) {
  enum { MOST_RESTS = 3 };
  survey *survey = &e->view->survey;
  bool is_still = survey->knowledge != KNOWS_NOTHING &&
                  gn_cameras_equal(&survey->latest_camera, &e->view->camera) &&
                  !e->scene->caster_set.groups[MOVING].members.count;
  bool rests = is_still && !e->view->blocks.is_current && survey->rests < MOST_RESTS;
  survey->rests = rests ? survey->rests + 1 : 0;
  return rests;
}

// The depth buffer is read as late as may be, so that a driver can draw the first maps while it is
// still finishing that.
static bool draw_masks(const errand *e, int count) {
  view *view = e->view;
  if ((size_t)count == e->traced->lights.count) {
    view->blocks.is_current = view->history.is_current = false;
    return (!e->frame->source.is_multisampled || gn_take_in_textures(e, false)) &&
           gn_draw_traced_masks(e);
  }
  bool surveys = needs_survey(view), waits = view->desc.wait_for_gpu;
  bool had_shapes = view->blocks.is_current;
  view->blocks.is_current = false;
  gn_stopwatch_lap(e->device, &view->stopwatch, 0, TIME_SURVEY);
  if (!gn_take_in_textures(e, false) || !gn_frame_bind(e->device, e->frame) ||
      (surveys &&
       !gn_survey_update(e->device, &view->survey, &view->camera, &view->blocks, waits)) ||
      !draw_each_mask(e, count, had_shapes))
    return false;
  gn_stopwatch_lap(e->device, &view->stopwatch, 0, TIME_SURVEY);
  return !surveys || waits || survey_can_rest(e) ||
         gn_survey_start(e->device, &view->survey, &view->camera, &view->blocks);
}

static bool prepare_scene(const errand *e, bool draws_meshes) {
  return (!draws_meshes ||
          (gn_upload_meshes(e->device, e->scene) &&
           gn_small_meshes_update(e->device, &e->renderer->small_meshes, e->scene))) &&
         gn_casters_prepare(e->device->host, &e->scene->caster_set, e->frame->camera.eye);
}

bool gn_renderer_draw_frame(const errand *errand) {
  view *view = errand->view;
  bool holds_still = view->is_finished && gn_cameras_equal(&view->camera, &errand->frame->camera);
  FOR_EACH (view_light, entry, view->lights)
    entry->drawn.is_latest &= holds_still && entry->is_enabled && !rect_is_empty(entry->area);
  view->is_finished = false;
  view->pages.frame++;
  view->camera = errand->frame->camera;
  view->eye_error = errand->frame->eye_error;
  int masks = view->mask_count = gn_list_view_lights(errand);
  bool draws_meshes =
      view->desc.output != GN_OUTPUT_MASKS || (size_t)masks > errand->traced->lights.count;
  if (masks < 0 || !prepare_scene(errand, draws_meshes)) return false;
  gn_share_pools(errand->device->host, errand->scene, view);
  if (view->desc.times_passes) gn_stopwatch_start(errand->device, &view->stopwatch);
  view->is_finished = gn_refresh_broad_maps(errand) && (!masks || draw_masks(errand, masks));
  gn_stopwatch_stop(errand->device, &view->stopwatch, view->desc.wait_for_gpu);
  return view->is_finished;
}

// It leaves the frame's statistics as they are.
static bool start_host_job(const errand *e, const light *light, gn_technique technique,
                           gn_stats *unused, job *out) {
  view_light *entry = gn_find_view_light(e->device->host, e->view, light, technique);
  bool started = entry && gn_frame_bind(e->device, e->frame) && start_job(e, entry, out);
  out->stats = unused;
  return started;
}

bool gn_renderer_draw_stencil(const errand *errand, const light *light) {
  job job;
  return prepare_scene(errand, true) &&
         start_host_job(errand, light, GN_TECHNIQUE_VOLUME, &GN_DESC(gn_stats), &job) &&
         gn_volumes_to_stencil(&job);
}

bool gn_renderer_draw_debug(const errand *errand, const light *light, gn_debug what) {
  const view_light *entry = view_drawn_light(errand->view, light->id);
  if (!entry || rect_is_empty(entry->area) || (entry->is_traced && !entry->broad)) return true;
  const technique *technique = gn_technique_table(entry->technique);
  job job;
  gn_stats unused = GN_DESC(gn_stats);
  if (!prepare_scene(errand, true) || !gn_take_in_textures(errand, what == GN_DEBUG_VOLUMES) ||
      !start_host_job(errand, light, entry->technique, &unused, &job))
    return false;
  if (!draws_own_mask(errand->view, entry))
    return gn_draw_broad_debug(&job, &errand->renderer->broad, what);
  return !technique->draw_debug || technique->draw_debug(&job, what);
}

uint64_t gn_renderer_mesh_bytes(const renderer *renderer) {
  uint64_t bytes = gn_texture_bytes(&renderer->small_meshes.corners.texture);
  for (gn_technique i = GN_TECHNIQUE_MAP; i < (int)TECHNIQUE_COUNT; i++)
    if (renderer->shared[i] && gn_technique_table(i)->count_mesh_bytes)
      bytes += gn_technique_table(i)->count_mesh_bytes(renderer->shared[i]);
  return bytes;
}

void gn_renderer_release_view(device *device, renderer *renderer, view *view) {
  gn_release_view_lights(device, renderer, view);
  gn_blocks_destroy(device, &view->blocks);
  gn_panes_destroy(device, &view->panes);
  gn_survey_destroy(device, &view->survey);
  gn_masks_destroy(device, &view->masks);
  gn_history_destroy(device, &view->history);
  gn_texture_destroy(device, &view->lookup_table);
  gn_texture_destroy(device, &view->own.depth);
  gn_texture_destroy(device, &view->own.normals);
  device->gl.DeleteFramebuffers(1, &view->own.framebuffer);
  gn_release_read_back(device, view);
  gn_page_pool_destroy(device, &view->pages);
  gn_stopwatch_destroy(device, &view->stopwatch);
}

void gn_renderer_destroy(device *device, renderer *renderer) {
  for (gn_technique i = GN_TECHNIQUE_MAP; i < (int)TECHNIQUE_COUNT; i++) {
    if (renderer->shared[i] && gn_technique_table(i)->release_shared)
      gn_technique_table(i)->release_shared(device, renderer->shared[i]);
    gn_free(device->host, renderer->shared[i]);
  }
  device->gl.DeleteFramebuffers(1, &renderer->probe_framebuffer);
  gn_broad_destroy(device, &renderer->broad);
  gn_caster_pass_destroy(device, &renderer->caster_pass);
  gn_small_meshes_destroy(device, &renderer->small_meshes);
}
