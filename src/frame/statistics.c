// Gathers what gn_view_query reports.
#include "frame/frame.h"

static void add_times(view_call call, uint64_t owner, gn_stats *stats) {
  float *times[] = {[TIME_SURFACES] = &stats->survey_ms,
                    [TIME_CASTERS] = &stats->casters_ms,
                    [TIME_MASKS] = &stats->masks_ms,
                    [TIME_RAYS] = &stats->rays_ms};
  const lap_list *laps =
      gn_stopwatch_read(&call.renderer->gpu, &call.view->stopwatch, call.desc->wait_for_gpu);
  FOR_EACH (const lap, lap, *laps)
    if (lap->owner == owner) *times[lap->part] += (float)lap->ms;
}

static uint64_t light_bytes(view_call call, const light_state *state) {
  const atlas *atlas = &call.renderer->shared.atlas;
  return gn_set_bytes(atlas, state->maps.fitted) + gn_set_bytes(atlas, state->maps.stable) +
         gn_texture_bytes(&state->maps.moments) +
         (state->paged ? gn_texture_bytes(&state->paged->report) : 0);
}

static gn_stats own_statistics(view_call call, const light_plan *plan) {
  gpu *gpu = &call.renderer->gpu;
  light_state *state = context_of(call.view, plan).state;
  gn_stats stats = state->stats;
  stats.gpu_bytes = light_bytes(call, state);
  if (plan_uses(plan, GN_TECHNIQUE_EXACT)) {
    stats.traced_pixels = gn_counter_read(gpu, &state->ray_pixels, call.desc->wait_for_gpu);
    stats.abandoned_pixels = gn_counter_read(gpu, &state->abandoned, call.desc->wait_for_gpu);
  }
  if (!plan->is_overlay) add_times(call, plan->light.id, &stats);
  return stats;
}

static double triangles_in_atlas(view_call call, const light_plan *plan) {
  return plan->is_fitted || plan->has_stable_maps
             ? (double)context_of(call.view, plan).state->stats.triangles
             : 0;
}

// All lights' maps are drawn together, so each has a share of that time by its triangles.
static gn_stats light_statistics(view_call call, const light_plan *plan) {
  gn_stats stats = own_statistics(call, plan), shared = {0};
  double all = 0;
  FOR_EACH (const light_plan, other, call.plan->lights) all += triangles_in_atlas(call, other);
  add_times(call, 0, &shared);
  stats.casters_ms += shared.casters_ms * (float)(triangles_in_atlas(call, plan) / greater(all, 1));
  return stats;
}

static void add(gn_stats *sum, const gn_stats *part) {
#define ADD(field) sum->field += part->field
  ADD(cascades), ADD(kept_cascades), ADD(late_cascades), ADD(texels), ADD(gpu_bytes);
  ADD(triangles), ADD(draws), ADD(lines), ADD(z_pass_volumes), ADD(z_fail_volumes);
  ADD(silhouettes), ADD(traced_pixels), ADD(abandoned_pixels), ADD(pages), ADD(drawn_pages);
  ADD(survey_ms), ADD(casters_ms), ADD(masks_ms), ADD(rays_ms), ADD(callbacks);
#undef ADD
  sum->pool_share = fminf(sum->pool_share, part->pool_share);
}

static uint64_t view_bytes(const gl_view *view) {
  const mask_targets *t = &view->targets;
  return gn_texture_bytes(&t->masks) + gn_texture_bytes(&t->done) +
         gn_texture_bytes(&t->penumbras) + gn_texture_bytes(&t->sparse) +
         gn_texture_bytes(&view->glass.heap.texels) + gn_texture_bytes(&t->depth_and_stencil) +
         gn_texture_bytes(&t->counts) + gn_surfaces_bytes(&view->surfaces) +
         gn_texture_bytes(&view->reduction.texels) + gn_page_pool_bytes(&view->pages);
}

gn_stats gn_gather_statistics(view_call call, const light_plan *plan) {
  if (plan) {
    gn_stats own = light_statistics(call, plan);
    if (!plan->has_overlay) return own;
    gn_stats overlay = light_statistics(call, plan_overlay(plan));
    add(&own, &overlay);
    return own;
  }
  gn_stats sum =
      GN_DESC(gn_stats, .pool_share = 1, .surface_triangles = call.view->surfaces.facets.triangles,
              .callbacks = call.view->surfaces.callbacks);
  add_times(call, 0, &sum);
  FOR_EACH (const light_plan, light, call.plan->lights) {
    gn_stats part = own_statistics(call, light);
    add(&sum, &part);
  }
  sum.gpu_bytes = view_bytes(call.view);  // Lights that have no plan hold memory too.
  FOR_EACH (light_state *, state, call.view->lights)
    if (*state) sum.gpu_bytes += light_bytes(call, *state);
  return sum;
}
