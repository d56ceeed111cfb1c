#include "shadow/renderer.h"

#include "shadow/common/reach.h"

static const technique *const TECHNIQUES[TECHNIQUE_COUNT] = {
    [GN_TECHNIQUE_MAP] = &gn_map_technique,
};

static gn_technique choose_technique(const light *light) {
  return light->technique == GN_TECHNIQUE_AUTO ? GN_TECHNIQUE_MAP : light->technique;
}

static void release_entry(device *device, view_light *entry) { gn_free(device->host, entry->kept); }

static void drop_stale_entries(device *device, const scene *scene, view *view) {
  size_t kept = 0;
  FOR_EACH (view_light, entry, view->lights) {
    const light *light = gn_pool_find(&scene->lights, entry->light_id);
    if (light && light->enabled && choose_technique(light) == entry->technique)
      view->lights.items[kept++] = *entry;
    else
      release_entry(device, entry);
  }
  view->lights.count = kept;
}

static bool ensure_entry(host *host, view *view, const light *light) {
  FOR_EACH (const view_light, entry, view->lights)
    if (entry->light_id == light->id) return true;
  view_light entry = {light->id, choose_technique(light), NULL};
  if (!RESERVE(host, view->lights, view->lights.count + 1)) return false;
  entry.kept = gn_allocate(host, 1, TECHNIQUES[entry.technique]->kept_size);
  return entry.kept && APPEND(host, view->lights, entry);
}

static bool list_lights(device *device, const scene *scene, view *view) {
  drop_stale_entries(device, scene, view);
  FOR_EACH_LIVE (const light, light, scene->lights)
    if (light->enabled && !ensure_entry(device->host, view, light)) return false;
  return true;
}

static bool draw_light(renderer *renderer, job job) {
  const view_light *entry = &job.view->lights.items[job.mask];
  const technique *technique = TECHNIQUES[entry->technique];
  void **shared = &renderer->shared[entry->technique];
  if (!*shared) *shared = gn_allocate(job.device->host, 1, technique->shared_size);
  job.shared = *shared;
  job.kept = entry->kept;
  job.light = gn_pool_find(&job.scene->lights, entry->light_id);
  job.space =
      gn_light_space(&job.light->emitter, job.frame->camera.eye, job.view->survey.main_axis);
  return job.shared && gn_light_bind(&job) && technique->draw(&job);
}

bool gn_renderer_draw(device *device, renderer *renderer, scene *scene, view *view,
                      const frame *frame) {
  const camera *camera = &frame->camera;
  view->stats = GN_DESC(gn_view_stats);
  if (!list_lights(device, scene, view)) return false;
  int count = (int)view->lights.count;
  if (!count) return true;
  if (!gn_scene_prepare(device, scene, camera->eye) || !gn_frame_bind(device, frame) ||
      !gn_survey_update(device, &view->survey, frame, view->wait_for_gpu) ||
      !gn_masks_begin(device, &view->masks, count, camera->width, camera->height))
    return false;
  job job = {device, scene, view, frame, .caster_pass = &renderer->caster_pass};
  for (job.mask = 0; job.mask < count; job.mask++)
    if (!draw_light(renderer, job)) return false;
  return true;
}

void gn_renderer_release_view(device *device, view *view) {
  FOR_EACH (view_light, entry, view->lights) release_entry(device, entry);
  gn_free(device->host, view->lights.items);
  gn_survey_destroy(device, &view->survey);
  gn_masks_destroy(device, &view->masks);
}

void gn_renderer_destroy(device *device, renderer *renderer) {
  for (int i = 0; i < TECHNIQUE_COUNT; i++) {
    if (renderer->shared[i]) TECHNIQUES[i]->release_shared(device, renderer->shared[i]);
    gn_free(device->host, renderer->shared[i]);
  }
  gn_caster_pass_destroy(device, &renderer->caster_pass);
}
