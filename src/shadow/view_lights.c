#include "shadow/view_lights.h"

#include "base/diagnostics.h"

static void release_entry(device *device, renderer *renderer, view_light *entry) {
  const technique *technique = gn_technique_table(entry->technique);
  if (technique->release_kept) technique->release_kept(device, entry->kept);
  gn_free(device->host, entry->kept);
  gn_broad_leave(device, &renderer->broad, entry);
}

static gn_technique technique_of(const errand *e, const light *light) {
  return gn_choose_technique(e->policy, e->scene, &e->view->desc, light);
}

// gn_draw_volumes keeps its silhouettes whichever technique the light has.
static bool is_still_of_use(const errand *e, const view_light *entry) {
  const light *light = gn_pool_find(&e->scene->lights, entry->light_id);
  return light &&
         (entry->technique == GN_TECHNIQUE_VOLUME || entry->technique == technique_of(e, light));
}

static void drop_stale_entries(const errand *e) {
  size_t kept = 0;
  FOR_EACH (view_light, entry, e->view->lights) {
    entry->is_enabled = false;
    entry->mask = NO_MASK;
    if (is_still_of_use(e, entry))
      e->view->lights.items[kept++] = *entry;
    else
      release_entry(e->device, e->renderer, entry);
  }
  e->view->lights.count = kept;
}

view_light *gn_find_view_light(host *host, view *view, const light *light, gn_technique technique) {
  FOR_EACH (view_light, entry, view->lights)
    if (entry->light_id == light->id && entry->technique == technique) return entry;
  if (!RESERVE(host, view->lights, view->lights.count + 1)) return NULL;
  view_light *entry = &view->lights.items[view->lights.count];
  *entry =
      (view_light){light->id, technique,
                   gn_allocate(host, gn_technique_table(technique)->kept_size, 1), .mask = NO_MASK};
  view->lights.count += entry->kept != NULL;
  return entry->kept ? entry : NULL;
}

static view_light *enable(const errand *e, const light *light) {
  host *host = e->device->host;
  size_t known = e->view->lights.count;
  view_light *entry = gn_find_view_light(host, e->view, light, technique_of(e, light));
  if (!entry) return NULL;
  if (e->view->lights.count > known)
    gn_explain_choice(host, e->policy, e->scene, &e->view->desc, light);
  entry->is_enabled = true;
  entry->area = gn_emitter_screen_bounds(&light->emitter, &e->frame->camera);
  entry->stats = GN_DESC(gn_stats);
  return entry;
}

int gn_list_view_lights(const errand *errand) {
  int masks = (int)errand->traced->lights.count, traced = 0;
  drop_stale_entries(errand);
  FOR_EACH_LIVE (const light, light, errand->scene->lights) {
    if (!light->enabled) continue;
    view_light *entry = enable(errand, light);
    if (!entry) return -1;
    entry->is_traced = policy_traces(errand->policy, entry->technique);
    if (view_has_masks(errand->view)) entry->mask = entry->is_traced ? traced++ : masks++;
  }
  return masks;
}

void gn_release_view_lights(device *device, renderer *renderer, view *view) {
  FOR_EACH (view_light, entry, view->lights) release_entry(device, renderer, entry);
  gn_free(device->host, view->lights.items);
}
