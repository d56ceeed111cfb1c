#include "shadow/renderer.h"

#include "shadow/choice.h"
#include "shadow/common/reach.h"
#include "shadow/pool.h"

static const technique *const TECHNIQUES[TECHNIQUE_COUNT] = {
    [GN_TECHNIQUE_MAP] = &gn_map_technique,
    [GN_TECHNIQUE_VOLUME] = &gn_volume_technique,
    [GN_TECHNIQUE_PLANAR] = &gn_planar_technique,
    [GN_TECHNIQUE_EXACT] = &gn_exact_technique,
};

static void release_entry(device *device, view_light *entry) {
  const technique *technique = TECHNIQUES[entry->technique];
  if (technique->release_kept) technique->release_kept(device, entry->kept);
  gn_free(device->host, entry->kept);
}

// Drops what is kept for lights that are gone or changed, and takes back every mask.
static void drop_stale_entries(device *device, const scene *scene, view *view) {
  size_t kept = 0;
  FOR_EACH (view_light, entry, view->lights) {
    const light *light = gn_pool_find(&scene->lights, entry->light_id);
    entry->mask = NO_MASK;
    if (light && gn_choose_technique(scene, light) == entry->technique)
      view->lights.items[kept++] = *entry;
    else
      release_entry(device, entry);
  }
  view->lights.count = kept;
}

// NULL on failure.
static view_light *find_entry(host *host, view *view, const light *light, gn_technique technique) {
  FOR_EACH (view_light, entry, view->lights)
    if (entry->light_id == light->id && entry->technique == technique) return entry;
  if (!RESERVE(host, view->lights, view->lights.count + 1)) return NULL;
  view_light *entry = &view->lights.items[view->lights.count];
  *entry = (view_light){light->id, technique, NO_MASK,
                        gn_allocate(host, TECHNIQUES[technique]->kept_size, 1)};
  view->lights.count += entry->kept != NULL;
  return entry->kept ? entry : NULL;
}

static bool run(const errand *e, const view_light *entry, bool (*task)(const job *)) {
  void **shared = &e->renderer->shared[entry->technique];
  if (!*shared)
    *shared = gn_allocate(e->device->host, TECHNIQUES[entry->technique]->shared_size, 1);
  const light *light = gn_pool_find(&e->scene->lights, entry->light_id);
  e->view->masks.area = gn_emitter_screen_bounds(&light->emitter, &e->frame->camera);
  if (rect_is_empty(e->view->masks.area) && task != gn_volumes_to_stencil) return *shared;
  job job = {e->device,
             e->scene,
             e->view,
             e->frame,
             light,
             gn_light_space(&light->emitter, e->frame->camera.eye, e->view->survey.main_axis),
             entry->mask,
             entry->texels,
             &e->renderer->caster_pass,
             e->host_target,
             *shared,
             entry->kept};
  return job.shared && gn_light_bind(&job) && task(&job);
}

// Returns how many masks there are, or -1 on failure.
static int assign_masks(const errand *e, bool *needs_survey) {
  int count = 0;
  gn_weigh_scene(e->scene);
  drop_stale_entries(e->device, e->scene, e->view);
  FOR_EACH_LIVE (const light, light, e->scene->lights) {
    if (!light->enabled) continue;
    view_light *entry =
        find_entry(e->device->host, e->view, light, gn_choose_technique(e->scene, light));
    if (!entry) return -1;
    entry->mask = count++;
    *needs_survey |= TECHNIQUES[entry->technique]->uses_survey;
  }
  return count;
}

static bool begin(const errand *e) {
  return gn_scene_prepare(e->device, e->scene, e->frame->camera.eye) &&
         gn_frame_bind(e->device, e->frame);
}

bool gn_renderer_draw_masks(const errand *errand) {
  view *view = errand->view;
  const camera *camera = &errand->frame->camera;
  bool needs_survey = false;
  view->stats = GN_DESC(gn_view_stats);
  view->has_masks = false;
  int count = assign_masks(errand, &needs_survey);
  if (count <= 0) return count == 0;
  if (!begin(errand) ||
      (needs_survey &&
       !gn_survey_update(errand->device, &view->survey, errand->frame, view->wait_for_gpu)) ||
      !gn_masks_begin(errand->device, &view->masks, count, camera->width, camera->height) ||
      !gn_darken_ranged_masks(errand->device, errand->scene, view))
    return false;
  gn_share_pool(errand->device->host, errand->scene, view, camera);
  FOR_EACH (const view_light, entry, view->lights)
    if (entry->mask != NO_MASK && !run(errand, entry, TECHNIQUES[entry->technique]->draw))
      return false;
  return view->has_masks = true;
}

static bool draw_to_host(const errand *e, gn_technique technique, bool (*task)(const job *)) {
  const view_light *entry = find_entry(e->device->host, e->view, e->light, technique);
  gn_view_stats stats = e->view->stats;
  bool drawn = entry && begin(e) && run(e, entry, task);
  e->view->stats = stats;
  return drawn;
}

bool gn_renderer_draw_stencil(const errand *errand) {
  return draw_to_host(errand, GN_TECHNIQUE_VOLUME, gn_volumes_to_stencil);
}

bool gn_renderer_draw_debug(const errand *errand) {
  gn_technique technique = gn_choose_technique(errand->scene, errand->light);
  return !TECHNIQUES[technique]->draw_debug ||
         draw_to_host(errand, technique, TECHNIQUES[technique]->draw_debug);
}

uint64_t gn_renderer_mesh_bytes(const renderer *renderer) {
  uint64_t bytes = 0;
  for (int i = GN_TECHNIQUE_MAP; i < TECHNIQUE_COUNT; i++)
    if (renderer->shared[i] && TECHNIQUES[i]->count_mesh_bytes)
      bytes += TECHNIQUES[i]->count_mesh_bytes(renderer->shared[i]);
  return bytes;
}

void gn_renderer_release_view(device *device, view *view) {
  FOR_EACH (view_light, entry, view->lights) release_entry(device, entry);
  gn_free(device->host, view->lights.items);
  gn_survey_destroy(device, &view->survey);
  gn_masks_destroy(device, &view->masks);
}

void gn_renderer_destroy(device *device, renderer *renderer) {
  for (int i = GN_TECHNIQUE_MAP; i < TECHNIQUE_COUNT; i++) {
    if (renderer->shared[i] && TECHNIQUES[i]->release_shared)
      TECHNIQUES[i]->release_shared(device, renderer->shared[i]);
    gn_free(device->host, renderer->shared[i]);
  }
  gn_caster_pass_destroy(device, &renderer->caster_pass);
}
