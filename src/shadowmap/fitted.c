#include "shaders.h"
#include "shadowmap/light_maps.h"

static const shader MOMENTS = {"moments", gn_cover_vert, gn_moments_frag, {0}, {"gn_maps"}};

// The mean size on screen that texels are given, in pixels. Finer ones no longer move an edge. A
// penumbra is as sharp as a texel only where its caster touches the surface, and maps that only
// find where to trace can be coarser still.
static const double TEXEL_PIXELS = 0.55, SOFT_TEXEL_PIXELS = 0.6, CLASSIFYING_TEXEL_PIXELS = 1;

// A blurred edge needs only a few texels across it, and EVSM's blur is of a fixed number.
static const double TEXELS_PER_BLUR = 5, TEXELS_PER_EVSM_BLUR = 3.3;

// How much of the side of its budget's square a light takes. A sun's cascades are packed and turned
// to waste little, and filling the rest would cost more than it shows; those that are kept have
// room to spare, and take more to be as fine. Moments take four times a depth's memory, and thin
// edges as much again as their map.
static const double SUN_SIDE = 0.72, KEPT_SUN_SIDE = 0.85, EVSM_SIDE = 0.5;
static const double CLASSIFYING_SUN_SIDE = 0.5, CLASSIFYING_SIDE = 0.7;

static bool classifies(const light_plan *plan) { return plan->technique == GN_TECHNIQUE_EXACT; }

static double share_of_side(const map_frame *frame, const light_plan *plan) {
  const light *light = &plan->light;
  if (light->filter == GN_FILTER_EVSM) return EVSM_SIDE;
  if (classifies(plan)) return light->emitter.is_sun ? CLASSIFYING_SUN_SIDE : CLASSIFYING_SIDE;
  if (!light->emitter.is_sun) return 1;
  return light->has_moved || frame->view->wait_for_gpu ? SUN_SIDE : KEPT_SUN_SIDE;
}

static double texel_pixels(const light_plan *plan) {
  const light *light = &plan->light;
  if (classifies(plan)) return CLASSIFYING_TEXEL_PIXELS;
  if (light_is_soft(light)) return SOFT_TEXEL_PIXELS;
  double across = light->filter == GN_FILTER_EVSM ? TEXELS_PER_EVSM_BLUR : TEXELS_PER_BLUR;
  return greater(TEXEL_PIXELS, light_is_blurred(light) ? light->filter_width / across : 0);
}

static bool place_set(const map_frame *frame, mapped_light light) {
  gpu *gpu = frame->drawer->gpu;
  const light_plan *plan = light.plan;
  double wanted =
      lesser(share_of_side(frame, plan) * sqrt(plan->texels.mask), sqrt(plan->fitted_texels));
  int side = (int)greater(wanted, MIN_ATLAS_SIZE);
  return gn_atlas_place(gpu, frame->atlas, light.maps->fitted, classifies(plan) ? 2 * side : side,
                        side);
}

// The cascades take a square. For exact shadows, their thin edges take another beside it.
static rect square_of(const map_set *set) {
  rect r = set->region;
  int side =
      (int)lesser(rect_height(r), rect_width(r) > rect_height(r) ? rect_width(r) / 2.0 : INFINITY);
  return (rect){r.x0, r.y0, r.x0 + side, r.y0 + side};
}

static void update_maps(const map_frame *frame, mapped_light light, const map_subject *subject,
                        const cascade_plan *plan, bool will_last) {
  map_set *set = light.maps->fitted;
  for (int i = plan->count; i < set->count; i++) set->maps[i].is_drawn = false;
  set->count = plan->count;
  for (int i = 0; i < plan->count; i++) {
    shadow_map *map = &set->maps[i];
    gn_map_refit(map, subject, &plan->cascades[i]);
    note_map(light.stats, &map->cascade);
    if (!gn_map_is_current(frame, map, &plan->cells[i])) {
      gn_map_update(frame, map, &plan->cells[i], will_last, light.stats);
      light.stats->kept_cascades--;
      light.maps->moments_are_current = false;
    }
    map->served = frame->view->wait_for_gpu ? plan->cells[i] : map->drawn;
  }
}

// A view that waits has the same fit for the same input, and its maps last only while that does.
bool gn_fit_maps(const map_frame *frame, map_scratch *scratch, mapped_light light,
                 const reduction *reduction) {
  const scene *scene = frame->drawer->scene;
  const struct light *source = &light.plan->light;
  if (!gn_atlas_join(frame->drawer->gpu, frame->atlas, &light.maps->fitted, 0)) return false;
  map_set *set = light.maps->fitted;
  if (plan_is_hidden(light.plan)) {
    gn_atlas_vacate(frame->drawer->gpu, frame->atlas, &light.maps->fitted);
    return true;
  }
  if (!place_set(frame, light)) return false;
  gn_name_maps(set, source->id, MAX_STABLE_MAPS);
  map_subject subject = subject_of(scene, source, light.plan->groups, reduction->main_axis);
  subject.edge_offset = classifies(light.plan) ? rect_width(square_of(set)) : 0;
  light_space space = subject_space(&subject, frame->camera->eye);
  bool waits = frame->view->wait_for_gpu;
  bool holds_still = !set->count || gn_subjects_equal(&set->maps[0].subject, &subject);
  if (reduction->starts_afresh) light.maps->fit.count = 0;
  fit_request request = {
      &space,
      &reduction->receivers,
      texel_pixels(light.plan),
      square_of(set),
      frame->camera->height,
      {subject.size, gn_casters_bound(&scene->caster_set, subject.groups, frame->camera->eye)},
      light.maps->fit.count && holds_still};
  if (!gn_fit_to_receivers(frame->drawer->gpu->host, &request, &light.maps->fit, &scratch->grouping,
                           &scratch->plan))
    return false;
  update_maps(frame, light, &subject, &scratch->plan, holds_still && !waits);
  return true;
}

// Exponential variance shadow maps (Lauritzen and McCool, "Layered Variance Shadow Maps", 2008).
bool gn_record_moments(const map_frame *frame, mapped_light light) {
  gpu *gpu = frame->drawer->gpu;
  light_maps *maps = light.maps;
  if (!maps->fitted || light.plan->light.filter != GN_FILTER_EVSM) {
    gn_texture_destroy(gpu, &maps->moments);
    return true;
  }
  if (!maps->fitted->count) return true;
  if (maps->moments.name && maps->moments_are_current) return true;
  rect region = maps->fitted->region;
  if (!gn_texture_ensure(gpu, &maps->moments, "moments",
                         (texture_shape){FORMAT_RGBA32UI, rect_width(region), rect_height(region)}))
    return false;
  int32_t corner[2] = {region.x0, region.y0};
  draw draw = {{&MOMENTS}, {&frame->atlas->depth}, {[BLOCK_PASS] = STREAM_BLOCK(gpu, corner)}};
  gn_record_pass(gpu, (pass){"moments", &maps->moments, .overwrites_color = true});
  for (int i = 0; i < maps->fitted->count; i++) {
    draw.viewport = rect_moved(maps->fitted->maps[i].cascade.atlas, -region.x0, -region.y0);
    gn_record_cover(gpu, draw);
  }
  maps->moments_are_current = true;
  return true;
}
