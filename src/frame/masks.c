// A layer of four masks takes one pass. Lights that are resolved need one or two before it, and
// volumes one after. Overlays then take as many again.
#include "frame/frame.h"
#include "shaders.h"

static const shader SKY = {"sky", gn_cover_vert, gn_sky_frag, {0}, {"surfaces"}};

// The lights whose masks GL draws in one layer.
typedef struct layer {
  int number, count;
  light_context lights[MASKS_PER_LAYER];
  bool is_begun;  // By the CPU, or by the lights that these are the overlays of.
} layer;

bool gn_ensure_masks(gpu *gpu, mask_targets *targets, const view_plan *plan, const frame *frame) {
  static const texture_format FORMATS[] = {[1] = FORMAT_R8, [2] = FORMAT_RG8, [4] = FORMAT_RGBA8};
  texture_shape shape = {FORMATS[plan->channels], frame->room.x1, frame->room.y1, plan->layers};
  return gn_target_ensure(gpu, &targets->masks, "masks", shape, camera_rect(&frame->camera));
}

static bool ensure_target(const frame_context *f, texture *texture, const char *label,
                          texture_format format) {
  return frame_target_ensure(f->gpu, texture, label, format, f->frame);
}

static bool is_volume(const light_plan *plan) { return plan_uses(plan, GN_TECHNIQUE_VOLUME); }
static bool is_resolved(const light_plan *plan) { return plan->is_resolved; }
static bool has_cones(const light_plan *plan) {
  return plan_uses(plan, GN_TECHNIQUE_EXACT) && light_is_soft(&plan->light);
}
static bool is_direct(const light_plan *plan) {
  return !rect_is_empty(plan->area) && !is_volume(plan) && !is_resolved(plan);
}

static bool has_any(const layer *layer, bool (*is_of_kind)(const light_plan *)) {
  for (int i = 0; i < layer->count; i++)
    if (is_of_kind(layer->lights[i].plan)) return true;
  return false;
}

// In the order of their channels, which mask_depth relies on.
static bool record_lights(const frame_context *f, const layer *layer,
                          bool (*is_of_kind)(const light_plan *)) {
  for (const light_context *light = layer->lights; light < layer->lights + layer->count; light++) {
    if (!is_of_kind(light->plan)) continue;
    gpu_time(f->gpu, light->plan->light.id, TIME_MASKS);
    gn_record_unreached(f, *light);
    if (!gn_technique_of(light->plan)->record_mask(f, *light)) return false;
  }
  gn_discard_depth(f->gpu);
  return true;
}

// Lamps are drawn only where they can reach. Elsewhere their masks are 0, but for the sky.
static void record_sky(const frame_context *f, const layer *layer) {
  unsigned kept = ALL_CHANNELS;
  for (const light_context *light = layer->lights; light < layer->lights + layer->count; light++)
    if (!light->plan->is_overlay && !rects_equal(light->plan->area, f->targets->masks.area))
      kept &= ~channels_of(light->plan);
  if (kept != ALL_CHANNELS)
    gn_record_cover(f->gpu, (draw){{&SKY, .masked_channels = kept}, {&f->surfaces->texels}});
}

static rect sparse_pixels_of(rect area) {
  return (rect){0, 0, area.x1 / SPARSE_STRIDE + 2, area.y1 / SPARSE_STRIDE + 2};
}

static bool record_sparse_cones(const frame_context *f, const layer *layer) {
  texture *sparse = &f->targets->sparse;
  rect room = sparse_pixels_of(f->frame->room);
  if (!gn_target_ensure(f->gpu, sparse, "sparse cones",
                        (texture_shape){FORMAT_RGBA16UI, room.x1, room.y1},
                        sparse_pixels_of(camera_rect(&f->frame->camera))))
    return false;
  gn_record_pass(f->gpu, (pass){"sparse cones", sparse, .clears_color = true});
  for (const light_context *light = layer->lights; light < layer->lights + layer->count; light++)
    if (has_cones(light->plan)) gn_record_sparse_cones(f, *light);
  return true;
}

static bool record_penumbras(const frame_context *f, const layer *layer) {
  mask_targets *t = f->targets;
  if (has_any(layer, has_cones) && !record_sparse_cones(f, layer)) return false;
  if (!ensure_target(f, &t->penumbras, "penumbras", FORMAT_RGBA16UI)) return false;
  gn_record_pass(f->gpu, (pass){"penumbras", &t->penumbras, &t->done, .clears_color = true,
                                .clears_depth = true, .clear_depth = 1});
  return record_lights(f, layer, is_resolved);
}

static bool record_volumes(const frame_context *f, const layer *layer) {
  if (!ensure_target(f, &f->targets->depth_and_stencil, "volumes' depth", FORMAT_DEPTH32F_STENCIL))
    return false;
  pass pass = gn_volume_pass(f->targets, layer->number);
  pass.clears_depth = pass.clears_stencil = true;
  gn_record_pass(f->gpu, pass);
  return record_lights(f, layer, is_volume);
}

static bool record_layer(const frame_context *f, const layer *layer) {
  mask_targets *t = f->targets;
  bool has_penumbras = has_any(layer, is_resolved);
  gpu_time(f->gpu, 0, TIME_MASKS);
  if (!ensure_target(f, &t->done, "pixels that are done", FORMAT_DEPTH16) ||
      (has_penumbras && !record_penumbras(f, layer)))
    return false;
  gn_record_pass(f->gpu, (pass){"masks", &t->masks, &t->done, layer->number,
                                .clears_depth = has_any(layer, is_direct), .clear_depth = 1,
                                .overwrites_color = !layer->is_begun});
  record_sky(f, layer);
  for (const light_context *light = layer->lights; light < layer->lights + layer->count; light++) {
    gpu_time(f->gpu, light->plan->light.id, TIME_MASKS);
    if (is_resolved(light->plan)) gn_record_resolve(f, *light);
  }
  return record_lights(f, layer, is_direct) &&
         (!has_any(layer, is_volume) || record_volumes(f, layer));
}

// Its lights are sorted by channel.
static bool record_plans(const frame_context *frame, view_call call, int number,
                         bool are_overlays) {
  layer layer = {number,
                 .is_begun = are_overlays || MASKS_PER_LAYER * number < call.plan->traced_count};
  FOR_EACH (const light_plan, plan, call.plan->lights) {
    if (!plan_has_gl_mask(plan) || plan->shares_mask || plan->mask / MASKS_PER_LAYER != number ||
        plan->is_overlay != are_overlays)
      continue;
    int at = layer.count++;
    for (; at && layer.lights[at - 1].plan->mask > plan->mask; at--)
      layer.lights[at] = layer.lights[at - 1];
    layer.lights[at] = context_of(call.view, plan);
    gn_stream_light(frame, layer.lights[at]);
  }
  return !layer.count || record_layer(frame, &layer);
}

bool gn_record_masks(const frame_context *frame, view_call call) {
  for (int i = 0; i < count_layers((size_t)call.plan->mask_count); i++)
    if (!record_plans(frame, call, i, false) || !record_plans(frame, call, i, true)) return false;
  return true;
}
