#include "frame/view.h"

// A light keeps its maps through so many frames with no use for them, so that one which blinks, or
// leaves the screen for a moment, is not drawn afresh.
enum { MOST_IDLE_FRAMES = 64 };

static void release_light(renderer *renderer, light_state **state) {
  gpu *gpu = &renderer->gpu;
  if (!*state) return;
  gn_atlas_leave(gpu, &renderer->shared.atlas, &(*state)->maps.fitted);
  gn_atlas_leave(gpu, &renderer->shared.atlas, &(*state)->maps.stable);
  gn_texture_destroy(gpu, &(*state)->maps.moments);
  gn_paged_light_destroy(gpu, &(*state)->paged);
  gn_silhouette_cache_destroy(gpu->host, &(*state)->silhouettes);
  gn_counter_destroy(gpu, &(*state)->ray_pixels);
  gn_counter_destroy(gpu, &(*state)->abandoned);
  gn_free(gpu->host, *state);
  *state = NULL;
}

light_state *gn_ensure_light_state(view_call call, const light_plan *plan) {
  uint64_t light_id = plan->light.id;
  gl_view *view = call.view;
  host *host = call.renderer->gpu.host;
  size_t slot = state_number(plan);
  while (view->lights.count <= slot)
    if (!APPEND(host, view->lights, NULL)) return NULL;
  light_state **state = &view->lights.items[slot];
  if (*state && (*state)->light_id != light_id) release_light(call.renderer, state);
  if (!*state) *state = NEW(host, light_state, 1);
  if (*state) (*state)->light_id = light_id;
  return *state;
}

static void vacate_maps(renderer *renderer, light_state *state) {
  gn_atlas_vacate(&renderer->gpu, &renderer->shared.atlas, &state->maps.fitted);
  gn_atlas_vacate(&renderer->gpu, &renderer->shared.atlas, &state->maps.stable);
}

// A light that is shining has no use for maps that its plan leaves out.
static void tidy_light(renderer *renderer, light_state *state, const light_plan *plan) {
  bool is_idle = !plan || rect_is_empty(plan->area);
  state->idle_frames = is_idle ? state->idle_frames + 1 : 0;
  if (state->idle_frames > MOST_IDLE_FRAMES) vacate_maps(renderer, state);
  if (is_idle) return;
  if (!plan->is_fitted)
    gn_atlas_leave(&renderer->gpu, &renderer->shared.atlas, &state->maps.fitted);
  if (!plan->has_stable_maps)
    gn_atlas_leave(&renderer->gpu, &renderer->shared.atlas, &state->maps.stable);
}

// Idle lights keep their maps only while all fit the pool, and half of GL's largest texture, which
// leaves room to pack new ones. Returns the one that must go first, or NULL.
static light_state *find_light_to_evict(view_call call) {
  double side = call.renderer->gpu.limits.max_size, held = 0;
  light_state *idlest = NULL;
  FOR_EACH (light_state *, state, call.view->lights) {
    if (!*state) continue;
    double texels = set_texels((*state)->maps.fitted) + set_texels((*state)->maps.stable);
    if (texels > 0 && (*state)->idle_frames > (idlest ? idlest->idle_frames : 0)) idlest = *state;
    held += texels;
  }
  return held > lesser(call.desc->pool_texels, side * side / 2) ? idlest : NULL;
}

bool gn_ensure_light_states(view_call call) {
  FOR_EACH (light_state *, state, call.view->lights) {
    if (*state && !gn_pool_find(&call.scene->lights, (*state)->light_id))
      release_light(call.renderer, state);
    if (!*state) continue;
    const light_plan *plan = gn_find_light_plan(call.plan, (*state)->light_id);
    bool is_overlay = (state - call.view->lights.items) % 2;
    tidy_light(call.renderer, *state, plan && is_overlay ? plan_overlay(plan) : plan);
  }
  for (light_state *idle; (idle = find_light_to_evict(call));) vacate_maps(call.renderer, idle);
  FOR_EACH (const light_plan, plan, call.plan->lights) {
    light_state *state = gn_ensure_light_state(call, plan);
    if (!state) return false;
    state->stats = GN_DESC(gn_stats, .pool_share = 1);
  }
  return true;
}

frame_context gn_frame_context(view_call call, const frame *frame) {
  gpu *gpu = &call.renderer->gpu;
  gl_view *view = call.view;
  return (frame_context){gpu,
                         call.scene,
                         frame,
                         call.desc,
                         &call.renderer->shared,
                         &view->surfaces,
                         &view->targets,
                         &view->pages,
                         &view->glass,
                         gn_stream_camera(gpu, frame)};
}

bool gn_update_meshes(const frame_context *frame, bool for_rays) {
  shared_state *shared = frame->shared;
  return gn_heap_update(frame->gpu, &shared->heap, frame->scene, for_rays) &&
         gn_record_skinning(frame->gpu, &shared->skinning, &shared->heap,
                            &frame->scene->caster_set);
}

void gn_forget_meshes(shared_state *shared) {
  gn_heap_forget(&shared->heap);
  shared->skinning.read = (group_reader){0};
}

const technique *gn_technique_of(const light_plan *plan) {
  static const technique *const TECHNIQUES[] = {[GN_TECHNIQUE_MAP] = &gn_map_technique,
                                                [GN_TECHNIQUE_VOLUME] = &gn_volume_technique,
                                                [GN_TECHNIQUE_PLANAR] = &gn_planar_technique,
                                                [GN_TECHNIQUE_EXACT] = &gn_exact_technique,
                                                [GN_TECHNIQUE_VIRTUAL] = &gn_virtual_technique};
  return TECHNIQUES[plan->technique];
}

void gn_view_release(renderer *renderer, gl_view *view) {
  gpu *gpu = &renderer->gpu;
  mask_targets *t = &view->targets;
  texture *textures[] = {&t->masks,
                         &t->done,
                         &t->penumbras,
                         &t->sparse,
                         &t->depth_and_stencil,
                         &t->counts,
                         &view->read_back.depth_bits};
  void *arrays[] = {(void *)view->lights.items, view->passes.items, view->read_back.depth.items,
                    view->read_back.normals.items};
  FOR_EACH (light_state *, state, view->lights) release_light(renderer, state);
  for (size_t i = 0; i < COUNT_OF(textures); i++) gn_texture_destroy(gpu, textures[i]);
  for (size_t i = 0; i < COUNT_OF(arrays); i++) gn_free(gpu->host, arrays[i]);
  gn_surfaces_destroy(gpu, &view->surfaces);
  gn_reduction_destroy(gpu, &view->reduction);
  gn_page_pool_destroy(gpu, &view->pages);
  gn_heap_destroy(gpu, &view->glass.heap);
  gn_stopwatch_destroy(gpu, &view->stopwatch);
}

void gn_shared_release(gpu *gpu, shared_state *shared) {
  gn_heap_destroy(gpu, &shared->heap);
  gn_skinning_destroy(gpu, &shared->skinning);
  gn_texture_destroy(gpu, &shared->instances.texels);
  gn_batch_destroy(gpu->host, &shared->batch);
  gn_atlas_destroy(gpu->host, &shared->atlas);
  gn_free(gpu->host, shared->maps.grouping.footprints.items);
  gn_free(gpu->host, shared->maps.refreshes.items);
  gn_page_scratch_destroy(gpu, &shared->pages);
  gn_volume_scratch_destroy(gpu->host, &shared->volumes);
}

void gn_renderer_release(renderer *renderer) {
  gpu *gpu = &renderer->gpu;
  gn_shared_release(gpu, &renderer->shared);
  gn_texture_destroy(gpu, &renderer->blank);
  gn_texture_destroy(gpu, &renderer->blank_layers);
  gn_gpu_close(gpu);
}
