// Stable cascades. A sun has a set in each view, and a lamp has one that all views share.
#include "shadowmap/light_maps.h"

// They are turned alike whatever the view sees.
enum { UP_AXIS = 1 };

// They are squares, in columns of up to this many.
enum { LEAST_SIDE = 128, MOST_ROWS = 3 };

// More than the views that a frame has.
enum { FRAMES_TO_SHRINK = 16 };

// In quiet frames, a fallback cascade follows a moving light only after so many.
enum { QUIET_FRAMES_LATE = 16 };

// A window is kept while it is no more than this much larger than a new one would be.
static const double WINDOW_HYSTERESIS = 1.3;

// What is drawn or put off as one: a sun's cascade, or all of a lamp's faces.
typedef struct stable_refresh {
  shadow_map *maps;
  int count;
  cascade cascades[2 * MAX_FACES];  // What they are to be.
  map_subject subjects[2 * MAX_FACES];
  double urgency;  // Infinite if it cannot wait.
  bool is_refit;   // Otherwise only casters have changed in it.
  gn_stats *stats;
} stable_refresh;

typedef struct stable_fit {
  const map_frame *frame;
  mapped_light light;
  bool is_quiet;
  map_subject subject;
  light_space space;
  stable_window windows[MAX_STABLE_MAPS];
  rect squares[MAX_STABLE_MAPS];  // Empty for a window that has no caster.
  int count;
} stable_fit;

// Only views that fill a lamp's maps and lay them out alike can share them. A light's slot is
// small, so the layout takes spare bits of its id.
static uint64_t shared_id_of(const stable_fit *fit) {
  uint64_t layout = 2 * fit->subject.groups + (fit->count > fit->space.face_count);
  return fit->subject.emitter.is_sun ? 0 : fit->light.plan->light.id ^ layout << 16;
}

// A view that waits must not depend on others.
static bool keeps_its_size(const stable_fit *fit, map_set *set, int width, int height) {
  bool keeps = !fit->frame->view->wait_for_gpu && set->users > 1 &&
               (double)width * height < rect_area(set->region) && set->keeps_size_for;
  set->keeps_size_for = keeps ? set->keeps_size_for - 1 : FRAMES_TO_SHRINK;
  return keeps;
}

static bool place_squares(stable_fit *fit) {
  gpu *gpu = fit->frame->drawer->gpu;
  const light_plan *plan = fit->light.plan;
  map_set **set = &fit->light.maps->stable;
  int used = 0;
  for (int i = 0; i < fit->count; i++) used += !box_is_empty(fit->windows[i].window);
  int columns = (used - 1) / MOST_ROWS + 1, rows = (int)greater(ceil((double)used / columns), 1);
  int sharing = plan->light.emitter.is_sun ? used : (int)lesser(used, fit->space.face_count);
  int side = (int)greater(sqrt(plan->stable_texels / greater(sharing, 1)), LEAST_SIDE);
  side = plan->has_broad_maps && !plan->light.emitter.is_sun ? side - side % (LEAST_SIDE / 4)
                                                             : 1 << ilogb(side);
  side = (int)(side * sqrt(greater(sharing, 1) / greater(used, 1)));
  if (!gn_atlas_join(gpu, fit->frame->atlas, set, shared_id_of(fit)) ||
      (!keeps_its_size(fit, *set, columns * side, rows * side) &&
       !gn_atlas_place(gpu, fit->frame->atlas, *set, columns * side, rows * side)))
    return false;
  rect region = (*set)->region;
  side = (int)lesser((double)rect_width(region) / columns, (double)rect_height(region) / rows);
  for (int i = 0, place = 0; i < fit->count; i++) {
    if (box_is_empty(fit->windows[i].window)) continue;
    fit->squares[i] = rect_moved((rect){0, 0, side, side}, region.x0 + place / rows * side,
                                 region.y0 + place % rows * side);
    place++;
  }
  return true;
}

// Whether the map, as it was drawn, has its square and a texel for every point that it must serve.
static bool can_serve(const stable_fit *fit, int i) {
  const shadow_map *map = &fit->light.maps->stable->maps[i];
  sphere s = fit->windows[i].served;
  rect room = fit->squares[i], own = map->cascade.atlas;
  if (!map->is_drawn || map->subject.emitter.half_cone != fit->subject.emitter.half_cone ||
      !rects_equal(rect_intersection(room, own), own))
    return false;
  if (isinf(s.radius)) return isinf(map->sphere.radius);
  light_space then = subject_space(&map->subject, fit->frame->camera->eye);
  return box_holds_box(map->cascade.window,
                       gn_face_bound_sphere(&then, &then.faces[0], s.center, s.radius));
}

// A window that was fitted to the casters must still hold those that move. Nearer ones are clamped.
static bool holds_movers(const stable_fit *fit, int i) {
  const shadow_map *map = &fit->light.maps->stable->maps[i];
  vec3 eye = fit->frame->camera->eye;
  box movers = gn_casters_bound(&fit->frame->drawer->scene->caster_set,
                                fit->subject.groups & MOVING_GROUPS, eye);
  if (isfinite(map->sphere.radius) || box_is_empty(movers)) return true;
  light_space then = subject_space(&map->subject, eye);
  box in_face = gn_casters_in_face(&then, &then.faces[map->cascade.face], movers),
      window = map->cascade.window;
  window.low.z = -INFINITY;
  return box_is_empty(in_face) || box_holds_box(window, in_face);
}

// A view that waits has the same fit for the same input.
static bool keeps_its_window(const stable_fit *fit, int i) {
  const shadow_map *map = &fit->light.maps->stable->maps[i];
  const cascade *old = &map->cascade;
  box inner = box_widened(old->window, (vec3){-0.999 * old->reach, -0.999 * old->reach, 0});
  return !fit->frame->view->wait_for_gpu && gn_subjects_equal(&map->subject, &fit->subject) &&
         can_serve(fit, i) && box_holds_box(inner, fit->windows[i].needed);
}

// A fallback may show a sun from up to a texel's angle away, and any light as it was some frames
// ago while nothing is expected to need it. The cascades take their turns in different frames.
static bool may_lag(const stable_fit *fit, int i) {
  const shadow_map *map = &fit->light.maps->stable->maps[i];
  map_subject same_light = map->subject;
  same_light.emitter = fit->subject.emitter;
  if (fit->light.plan->has_broad_maps || fit->subject.size > 0 ||
      gn_subjects_equal(&map->subject, &fit->subject) ||
      !gn_subjects_equal(&same_light, &fit->subject) || !can_serve(fit, i))
    return false;
  double turn =
      vec3_length(vec3_sub(map->subject.emitter.direction, fit->subject.emitter.direction));
  return (fit->subject.emitter.is_sun && turn * rect_width(map->cascade.atlas) <= 1) ||
         (fit->is_quiet && map->frames_late < QUIET_FRAMES_LATE + (unsigned)i);
}

static bool is_same_map(const shadow_map *map, const map_subject *subject, const cascade *cascade) {
  return map->is_drawn && gn_subjects_equal(&map->subject, subject) &&
         gn_cascades_equal(&map->cascade, cascade);
}

// Chooses what one map is to be. Returns whether it is that already, and up to date.
static bool choose_cascade(const stable_fit *fit, int i, cascade *cascade, map_subject *subject) {
  shadow_map *map = &fit->light.maps->stable->maps[i];
  *cascade = gn_stable_cascade(&fit->space, &fit->windows[i], fit->subject.size, fit->squares[i]);
  *subject = fit->subject;
  bool is_alike = map->cascade.clips_front == cascade->clips_front &&
                  map->cascade.reach >= cascade->reach &&
                  map->cascade.texel[0] <= WINDOW_HYSTERESIS * cascade->texel[0] &&
                  map->cascade.texel[1] <= WINDOW_HYSTERESIS * cascade->texel[1];
  bool lags = is_alike && may_lag(fit, i);
  if (lags || (is_alike && keeps_its_window(fit, i))) {
    *subject = map->subject;
    *cascade = map->cascade;
  }
  map->frames_late += lags;
  light_space space = subject_space(subject, fit->frame->camera->eye);
  gn_cascade_follow(cascade, &space);
  cell_mask all = gn_all_cells();
  if (rect_is_empty(cascade->atlas)) map->is_drawn = false;
  return rect_is_empty(cascade->atlas) ||
         (is_same_map(map, subject, cascade) && gn_map_is_current(fit->frame, map, &all));
}

// Near cascades and lamps that fill the screen come first, and all grow more urgent as they wait.
static double urgency_of(const stable_fit *fit, int first) {
  const camera *camera = fit->frame->camera;
  double importance = fit->subject.emitter.is_sun
                          ? 1.0 / (first + 1)
                          : sqrt(rect_area(fit->light.plan->area) / camera->width / camera->height);
  return importance * (fit->light.maps->stable->maps[first].frames_late + 1);
}

static bool check_maps(const stable_fit *fit, int first, int count, map_scratch *scratch) {
  stable_refresh refresh = {fit->light.maps->stable->maps + first, count,
                            .stats = fit->light.stats};
  bool is_due = false, can_wait = true;
  for (int k = 0; k < count; k++) {
    bool is_current = choose_cascade(fit, first + k, &refresh.cascades[k], &refresh.subjects[k]);
    is_due |= !is_current;
    refresh.is_refit |=
        !is_current && !is_same_map(&refresh.maps[k], &refresh.subjects[k], &refresh.cascades[k]);
    can_wait &= is_current || (can_serve(fit, first + k) && holds_movers(fit, first + k));
    refresh.maps[k].sphere = fit->windows[first + k].served;
    refresh.maps[k].sphere.center =
        vec3_add(refresh.maps[k].sphere.center, fit->frame->camera->eye);
    note_map(refresh.stats, &(cascade){.atlas = fit->squares[first + k]});
  }
  refresh.urgency = can_wait ? urgency_of(fit, first) : INFINITY;
  return !is_due || APPEND(fit->frame->drawer->gpu->host, scratch->refreshes, refresh);
}

bool gn_check_stable_maps(const map_frame *frame, map_scratch *scratch, mapped_light light,
                          bool is_quiet) {
  const scene *scene = frame->drawer->scene;
  const struct light *source = &light.plan->light;
  stable_fit fit = {frame, light, is_quiet, subject_of(scene, source, light.plan->groups, UP_AXIS)};
  fit.space = subject_space(&fit.subject, frame->camera->eye);
  light.maps->casters =
      gn_casters_bound(&scene->caster_set, fit.subject.groups, frame->camera->eye);
  stable_request request = {&fit.space,           frame->camera,    light.maps->casters,
                            .distance = INFINITY, fit.subject.size, light.plan->has_broad_maps};
  if (light.plan->has_broad_maps) {
    request.count = source->cascades;
    request.distance = source->shadow_distance;
  }
  fit.count = gn_fit_stably(&request, fit.windows);
  if (!place_squares(&fit)) return false;
  map_set *set = light.maps->stable;
  gn_name_maps(set, source->id, 0);
  for (int i = fit.count; i < set->count; i++) set->maps[i].is_drawn = false;
  set->count = fit.count;
  int together = source->emitter.is_sun ? 1 : fit.count;
  for (int first = 0; first < fit.count; first += together)
    if (!check_maps(&fit, first, together, scratch)) return false;
  return true;
}

static void refit_maps(const map_frame *frame, const stable_refresh *refresh) {
  frame->atlas->lamp_refits += refresh->is_refit && !refresh->subjects->emitter.is_sun;
  for (int i = 0; i < refresh->count; i++) {
    shadow_map *map = &refresh->maps[i];
    gn_map_refit(map, &refresh->subjects[i], &refresh->cascades[i]);
    if (!map->is_drawn || frame->view->broad_masks) map->frames_late = 0;
  }
}

// A map that is late keeps its window and its light, and still follows the casters.
static void put_off(const map_frame *frame, const stable_refresh *refresh) {
  refresh->maps->frames_late++;
  refresh->stats->late_cascades += (uint32_t)refresh->count;
  for (shadow_map *map = refresh->maps; map < refresh->maps + refresh->count; map++) {
    light_space space = subject_space(&map->subject, frame->camera->eye);
    if (map->is_drawn) gn_cascade_follow(&map->cascade, &space);
  }
}

static void draw_changes(const map_frame *frame, const stable_refresh *refresh, bool is_late) {
  cell_mask all = gn_all_cells();
  for (shadow_map *map = refresh->maps; map < refresh->maps + refresh->count; map++) {
    bool is_unused = is_late ? !map->is_drawn : rect_is_empty(map->cascade.atlas);
    if (is_unused || gn_map_is_current(frame, map, &all)) continue;
    gn_map_update(frame, map, &all, false, refresh->stats);
    refresh->stats->kept_cascades--;
  }
}

// Returns the most urgent that is left, and takes it out of the running.
static stable_refresh *take_most_urgent(map_scratch *scratch, double *urgency) {
  stable_refresh *best = scratch->refreshes.items;
  FOR_EACH (stable_refresh, refresh, scratch->refreshes)
    if (refresh->urgency > best->urgency) best = refresh;
  *urgency = best->urgency;
  best->urgency = -1;
  return best;
}

void gn_refresh_stable_maps(const map_frame *frame, map_scratch *scratch) {
  size_t refits = 0;
  for (size_t done = 0; done < scratch->refreshes.count; done++) {
    double urgency = 0;
    const stable_refresh *refresh = take_most_urgent(scratch, &urgency);
    bool is_late = refresh->is_refit && !isinf(urgency) && refits++ >= frame->view->maps_per_frame;
    (is_late ? put_off : refit_maps)(frame, refresh);
    draw_changes(frame, refresh, is_late);
  }
  scratch->refreshes.count = 0;
}
