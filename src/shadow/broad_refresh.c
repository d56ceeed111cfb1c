#include "shadow/broad_refresh.h"

// A window is kept while it is no more than this much larger than a new one would be.
static const double WINDOW_LOYALTY = 1.3;

// What is drawn or put off as one: a sun's cascade, or all of a lamp's faces.
typedef struct chore {
  view_light *entry;
  int first, count;
  double urgency;  // Infinite if it cannot wait.
} chore;

typedef struct planned_light {
  job job;
  broad_light *own;
  broad_window windows[MAX_BROAD_MAPS];
  int count;
} planned_light;

static void plan(const errand *e, view_light *entry, planned_light *out) {
  job *job = &out->job;
  const camera *camera = &e->frame->camera;
  *job = errand_job(e, entry);
  job->purpose = FOR_LOOKUP;
  job->space = broad_space(&job->light->emitter, camera->eye);
  broad_request request = {&job->space, camera,
                           gn_casters_bound(&e->scene->caster_set, camera->eye),
                           job->light->cascades, job->light->shadow_distance};
  out->count = gn_fit_broadly(&request, out->windows);
  out->own = entry->broad;
}

static double size_of(const job *job) { return light_is_soft(job->light) ? job->light->size : 0; }

static cascade fresh_cascade(const planned_light *p, int i) {
  return gn_broad_cascade(&p->job.space, &p->windows[i], size_of(&p->job), p->own->maps[i].square);
}

// Without the room that a soft light's taps need.
static box inner_window(const broad_map *map) {
  box window = map->kept.cascade.window;
  vec3 less = vec3_scale(box_size(window), map->light_size > 0 ? -0.999 * BROAD_REACH : 0);
  return box_widened(window, (vec3){less.x, less.y, 0});
}

// A view that waits has the same fit for the same input.
static bool keeps_its_fit(const planned_light *p, int i) {
  const broad_map *map = &p->own->maps[i];
  const cascade *old = &map->kept.cascade;
  map_subject subject = gn_map_subject(&p->job);
  if (!map->is_drawn || !gn_subjects_equal(&map->subject, &subject) ||
      map->light_size != size_of(&p->job))
    return false;
  cascade fresh = fresh_cascade(p, i);
  return gn_cascades_equal(old, &fresh) ||
         (!p->job.view->desc.wait_for_gpu &&
          box_holds_box(inner_window(map), p->windows[i].needed) &&
          old->texel[0] <= WINDOW_LOYALTY * fresh.texel[0] &&
          old->texel[1] <= WINDOW_LOYALTY * fresh.texel[1]);
}

static bool is_current(const planned_light *p, int i, const float *everywhere) {
  broad_map *map = &p->own->maps[i];
  if (!keeps_its_fit(p, i)) return false;
  map->kept.cascade = gn_broad_cascade_from(map, p->job.frame->camera.eye);
  return rect_is_empty(map->kept.cascade.atlas) ||
         gn_kept_cascade_is_current(&p->job, &map->kept, everywhere);
}

// Whether the map, as it was drawn, has a texel for every point that it must serve.
static bool can_wait(const planned_light *p, int i) {
  const broad_map *map = &p->own->maps[i];
  sphere s = p->windows[i].served;
  if (!map->is_drawn || map->subject.emitter.half_cone != p->job.light->emitter.half_cone)
    return false;
  if (isinf(s.radius)) return isinf(map->served.radius);
  light_space then = broad_space(&map->subject.emitter, p->job.frame->camera.eye);
  return box_holds_box(map->kept.cascade.window,
                       gn_face_bound_sphere(&then, &then.faces[0], s.center, s.radius));
}

// Near cascades and lamps that fill the screen come first, and all grow more urgent as they wait.
static double importance(const planned_light *p, const view_light *entry, int first) {
  const camera *camera = &p->job.frame->camera;
  return p->own->is_shared ? sqrt((double)rect_width(entry->area) * rect_height(entry->area) /
                                  camera->width / camera->height)
                           : 1.0 / (first + 1);
}

static bool add_chore(const planned_light *p, chore chore, const float *everywhere,
                      broad_maps *broad) {
  bool is_due = false, may_wait = true;
  for (int i = chore.first; i < chore.first + chore.count; i++) {
    broad_map *map = &p->own->maps[i];
    bool is_kept = is_current(p, i, everywhere);
    is_due |= !is_kept;
    may_wait &= is_kept || can_wait(p, i);
    map->served = p->windows[i].served;
    map->served.center = vec3_add(map->served.center, p->job.frame->camera.eye);
    p->job.stats->cascades++;
    p->job.stats->kept_cascades++;
    p->job.stats->texels += (uint64_t)rect_width(map->square) * (uint64_t)rect_width(map->square);
  }
  unsigned frames_late = p->own->maps[chore.first].frames_late;
  chore.urgency = may_wait ? importance(p, chore.entry, chore.first) * (frames_late + 1) : INFINITY;
  return !is_due || APPEND(p->job.device->host, broad->chores, chore);
}

static bool list_chores(const errand *e, view_light *entry, const float *everywhere) {
  broad_maps *broad = &e->renderer->broad;
  planned_light p;
  plan(e, entry, &p);
  if (!gn_broad_join(&p.job, broad, entry, p.windows, p.count)) return false;
  p.own = entry->broad;
  int together = p.own->is_shared ? p.count : 1;
  for (int first = 0; first < p.count; first += together)
    if (!add_chore(&p, (chore){entry, first, together}, everywhere, broad)) return false;
  return true;
}

static bool draw_map(const planned_light *p, int i, kept_atlas *atlases, const float *everywhere) {
  const job *job = &p->job;
  broad_map *map = &p->own->maps[i];
  if (is_current(p, i, everywhere)) return true;
  job->stats->kept_cascades--;
  bool is_afresh = !keeps_its_fit(p, i);
  map->is_drawn = false;  // It is worth nothing if a step fails.
  if (is_afresh) {
    cascade fresh = fresh_cascade(p, i);
    map->subject = gn_map_subject(job);
    map->light_size = size_of(job);
    gn_kept_cascade_reset(job, &map->kept, &fresh);
  }
  return map->is_drawn = rect_is_empty(map->kept.cascade.atlas) ||
                         ((!is_afresh || gn_atlas_clear(job, &atlases->atlas, map->square)) &&
                          gn_kept_cascade_update(job, atlases, &map->kept, everywhere, true));
}

static bool do_chore(const errand *e, const chore *chore, const float *everywhere) {
  planned_light p;
  plan(e, chore->entry, &p);
  job_time(&p.job, TIME_CASTERS);
  p.own->maps[chore->first].frames_late = 0;
  for (int i = chore->first; i < chore->first + chore->count; i++)
    if (!draw_map(&p, i, &e->renderer->broad.atlases, everywhere)) return false;
  return true;
}

static void put_off(const chore *chore) {
  chore->entry->broad->maps[chore->first].frames_late++;
  chore->entry->stats.late_cascades += (uint32_t)chore->count;
}

// Brings the most urgent of the chores from `first` on to that place.
static const chore *take_most_urgent(broad_maps *broad, size_t first) {
  chore *chores = broad->chores.items;
  for (size_t i = first + 1; i < broad->chores.count; i++) {
    if (chores[i].urgency <= chores[first].urgency) continue;
    chore other = chores[first];
    chores[first] = chores[i];
    chores[i] = other;
  }
  return &chores[first];
}

bool gn_refresh_broad_maps(const errand *errand) {
  broad_maps *broad = &errand->renderer->broad;
  const view *view = errand->view;
  cell_grid everywhere;
  gn_cells_fill(everywhere, 1);
  broad->chores.count = 0;
  FOR_EACH (view_light, entry, errand->view->lights)
    if (needs_broad_maps(view, entry) && !rect_is_empty(entry->area) &&
        !list_chores(errand, entry, *everywhere))
      return false;
  for (size_t done = 0; done < broad->chores.count; done++) {
    const chore *chore = take_most_urgent(broad, done);
    if (done >= view->desc.maps_per_frame && isfinite(chore->urgency))
      put_off(chore);
    else if (!do_chore(errand, chore, *everywhere))
      return false;
  }
  return true;
}
