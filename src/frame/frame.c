// One frame of the GL back end, from top to bottom. By here its arguments have been validated and
// each light has a plan. Every step records its passes for all lights at once, and then all are
// submitted. Only a view that waits submits earlier too, to hear from the GPU, and must then stream
// its camera again.
#include "frame/frame.h"

// What the planned lights need between them.
typedef struct needs {
  bool meshes, glass, surfaces, facets, receivers, rays, pages;
} needs;

static needs find_needs(view_call call, const frame *frame) {
  const view_plan *plan = call.plan;
  needs n = {0};
  FOR_EACH (const light_plan, light, plan->lights) {
    n.surfaces |= plan_has_gl_mask(light);
    n.facets |= plan_has_gl_mask(light) && light->technique != GN_TECHNIQUE_PLANAR;
    n.glass |= light->is_resolved;
    n.receivers |= light->is_fitted;
    n.rays |= plan_uses(light, GN_TECHNIQUE_EXACT);
    n.pages |= plan_uses(light, GN_TECHNIQUE_VIRTUAL);
    n.meshes |= plan_has_gl_mask(light) || light->has_stable_maps;
  }
  n.receivers |= n.surfaces && frame->is_unverified;
  n.surfaces |= call.desc->output != GN_OUTPUT_MASKS && plan->mask_count && !frame->depth_pixels;
  n.meshes |= n.surfaces;
  return n;
}

// 1. The GPU's copies of the meshes and the casters take in what has changed.
static bool update_casters(const frame_context *f, view_call call, needs needs) {
  shared_state *shared = f->shared;
  size_t table = gn_most_lookup_texels(call);
  return (!(needs.glass || table) ||
          gn_glass_update(f->gpu, &call.view->glass, f->scene, &f->frame->camera, table)) &&
         (!needs.meshes || gn_update_meshes(f, needs.rays)) &&
         (!(needs.rays || needs.pages) ||
          gn_instances_update(f->gpu, &shared->instances, &shared->heap, &f->scene->caster_set,
                              &f->frame->camera));
}

// 2. Each pixel's surface is found, and then reduced for the CPU. A view that waits hears of this
// frame's surfaces; any other goes by an earlier frame's, so its own reduction comes last.
static bool record_reduction(const frame_context *f, gl_view *view) {
  gpu_time(f->gpu, 0, TIME_SURFACES);
  return gn_record_reduction(f->gpu, &view->reduction, &view->surfaces, &f->frame->camera,
                             f->camera);
}

static bool find_surfaces(frame_context *f, gl_view *view, needs needs) {
  caster_drawer drawer = drawer_of(f);
  bool waits = f->view->wait_for_gpu;
  gpu_time(f->gpu, 0, TIME_SURFACES);
  if (needs.surfaces &&
      !gn_record_surfaces(&drawer, &view->surfaces, f->frame, f->camera, needs.facets))
    return false;
  if (!needs.receivers) return true;
  if (waits && (!record_reduction(f, view) || !gn_submit(f->gpu))) return false;
  if (waits) f->camera = gn_stream_camera(f->gpu, f->frame);
  return gn_find_receivers(f->gpu, &view->reduction, &f->scene->caster_set, &f->frame->camera,
                           waits);
}

// 3. Every light's cascades are fitted, and what they lack is drawn into the atlas.
static mapped_light mapped(const gl_view *view, const light_plan *plan) {
  light_state *state = context_of(view, plan).state;
  return (mapped_light){plan, &state->maps, &state->stats};
}

static bool draw_maps(const frame_context *f, view_call call) {
  caster_drawer drawer = drawer_of(f);
  map_frame maps = {&drawer, &f->shared->atlas, &f->frame->camera, f->view};
  map_scratch *scratch = &f->shared->maps;
  const reduction *reduction = &call.view->reduction;
  FOR_EACH (const light_plan, plan, call.plan->lights) {
    mapped_light light = mapped(call.view, plan);
    light.stats->pool_share = plan->pool_share;
    if ((plan->is_fitted && !gn_fit_maps(&maps, scratch, light, reduction)) ||
        (plan->has_stable_maps &&
         !gn_check_stable_maps(&maps, scratch, light, reduction->is_quiet)))
      return false;
  }
  gn_refresh_stable_maps(&maps, scratch);
  gpu_time(f->gpu, 0, TIME_CASTERS);
  if (!gn_record_maps(&maps)) return false;
  FOR_EACH (const light_plan, plan, call.plan->lights)
    if (!gn_record_moments(&maps, mapped(call.view, plan))) return false;
  return true;
}

// 4. Virtual maps request their pages, and draw those that are missing.
static bool draw_pages(frame_context *f, view_call call) {
  if (!gn_begin_pages(f->gpu, f->pages, f->view->page_pool_texels)) return false;
  FOR_EACH (const light_plan, plan, call.plan->lights)
    if (plan_uses(plan, GN_TECHNIQUE_VIRTUAL) && !gn_record_pages(f, context_of(call.view, plan)))
      return false;
  return true;
}

static bool record_and_submit(view_call call, view_plan *plan) {
  gl_view *view = call.view;
  frame_context f = gn_frame_context(call, &view->frame);
  needs needs = find_needs(call, &view->frame);
  if (!update_casters(&f, call, needs)) return false;
  view->has_surfaces = needs.surfaces;
  if (!find_surfaces(&f, view, needs)) return false;
  gn_share_texels(f.gpu->host, call.desc, f.frame,
                  needs.receivers ? &view->reduction.receivers : NULL, plan);
  if (!draw_maps(&f, call)) return false;
  if (needs.pages && !draw_pages(&f, call)) return false;

  // 5. Each light's technique turns surfaces into its mask.
  if (needs.surfaces && !gn_record_masks(&f, call)) return false;
  if (needs.receivers && !call.desc->wait_for_gpu && !record_reduction(&f, view)) return false;
  return gn_record_lookup_table(call) && gn_submit(f.gpu);
}

// Caches count work as done once it is recorded, so after a failure none can be trusted.
static void forget_caches(renderer *renderer, gl_view *view) {
  shared_state *shared = &renderer->shared;
  gn_forget_meshes(shared);
  gn_heap_forget(&view->glass.heap);
  gn_reduction_forget(&renderer->gpu, &view->reduction);
  gn_page_scratch_destroy(&renderer->gpu, &shared->pages);
  shared->maps.refreshes.count = 0;
  view->surfaces.facets.is_drawn = false;
  FOR_EACH (light_state *, state, view->lights)
    if (*state) gn_paged_light_destroy(&renderer->gpu, &(*state)->paged);
}

bool gn_draw_frame(view_call call, view_plan *plan, const frame *frame, tracer *tracer,
                   traced_view *traced) {
  gpu *gpu = &call.renderer->gpu;
  gl_view *view = call.view;
  view->frame = *frame;
  view->passes.count = 0;
  gpu->commands->notes = &view->passes;
  if (call.desc->times_passes) gn_stopwatch_start(gpu, &view->stopwatch);
  bool drawn = gn_ensure_light_states(call) &&
               gn_scene_prepare(gpu->host, call.scene, frame->camera.eye) &&
               (!call.plan->mask_count || gn_ensure_masks(gpu, &view->targets, plan, frame)) &&
               (!call.plan->traced_count || gn_trace_to_masks(call, tracer, traced)) &&
               record_and_submit(call, plan);
  gn_atlas_end_frame(gpu, &call.renderer->shared.atlas, drawn);
  if (!drawn) forget_caches(call.renderer, view);
  return drawn;
}
