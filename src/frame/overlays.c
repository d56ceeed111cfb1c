// What is drawn into the host's own framebuffer.
#include "frame/frame.h"
#include "shaders.h"

static const shader DARKEN = {"darken", gn_cover_vert, gn_multiply_frag, {0}, {"masks"}};

// The Pass block of multiply.frag.glsl.
static stream_span stream_darkening(gpu *gpu, const view_plan *plan, rect area,
                                    const light_plan *only, const float removed[3]) {
  size_t layers = (size_t)count_layers((size_t)plan->mask_count);
  stream_span span;
  texel *block = gn_stream_allocate(gpu, (2 + layers) * sizeof *block, &span);
  if (!block) return span;
  block[0] = texel_from(vec4_from(vec3_from_floats(removed), (double)layers));
  block[1] = texel_from((vec4){area.x1, area.y1});
  for (size_t i = 0; i < layers; i++) block[2 + i] = (texel){0};
  float count = 0;
  FOR_EACH (const light_plan, light, plan->lights) count += light->is_overlay ? 0.0F : 1.0F;
  float weight = only ? 1 : 1 / count;
  FOR_EACH (const light_plan, light, plan->lights)
    if (only ? light == only : !light->is_overlay)
      block[2 + light->mask / MASKS_PER_LAYER].at[light->mask % MASKS_PER_LAYER].number +=
          light->light.is_colored ? -weight : weight;
  return span;
}

bool gn_darken_picture(view_call call, const light_plan *only, const float removed[3]) {
  gpu *gpu = &call.renderer->gpu;
  gn_record_pass(gpu, (pass){"darken", .draws_to_host = true, .area = gn_aim_at_host(gpu)});
  gn_record_cover(gpu, (draw){{&DARKEN, .blending = BLEND_MULTIPLY},
                              {&call.view->targets.masks},
                              {[BLOCK_PASS] = stream_darkening(
                                   gpu, call.plan, call.view->targets.masks.area, only, removed)}});
  return gn_submit(gpu);
}

bool gn_draw_stencil_volumes(view_call call, frame *frame, const light *light) {
  gpu *gpu = &call.renderer->gpu;
  rect area = gn_aim_at_host(gpu);
  if (!gn_read_host_depth_format(gpu, &frame->depth_format)) return false;
  light_plan plan = {*light};
  light_state *state = gn_ensure_light_state(call, &plan);
  if (!state || !gn_scene_prepare(gpu->host, call.scene, frame->camera.eye)) return false;
  frame_context f = gn_frame_context(call, frame);
  gn_record_pass(
      gpu, (pass){"stencil volumes", .draws_to_host = true, .area = area, .clears_stencil = true});
  return gn_record_stencil_volumes(&f, (light_context){&plan, state}) && gn_submit(gpu);
}

// A view that has drawn no mask on GL has found no surfaces, and finds them now if it is given a
// depth.
static bool find_surfaces(view_call call, frame_context *f, frame *frame) {
  if (call.plan->mask_count > call.plan->traced_count) return true;
  if (!frame->depth_texture && !frame->source.is_casters) {
    f->surfaces = NULL;
    return true;
  }
  caster_drawer drawer = drawer_of(f);
  return gn_update_meshes(f, false) &&
         gn_record_surfaces(&drawer, &call.view->surfaces, frame, f->camera, false);
}

bool gn_draw_debug_view(view_call call, frame *frame, const light_plan *plan, gn_debug what) {
  gpu *gpu = &call.renderer->gpu;
  rect area = gn_aim_at_host(gpu);
  bool has_depth = call.desc->output != GN_OUTPUT_LOOKUP || frame->depth_texture;
  if ((has_depth && !gn_take_in_textures(gpu, &call.view->surfaces, frame)) ||
      !gn_scene_prepare(gpu->host, call.scene, frame->camera.eye))
    return false;
  if (!plan || rect_is_empty(plan->area) || (plan->is_on_cpu && !plan->has_broad_maps)) return true;
  frame_context f = gn_frame_context(call, frame);
  light_context light = context_of(call.view, plan);
  const technique *technique = plan_has_gl_mask(plan) ? gn_technique_of(plan) : &gn_map_technique;
  bool drawn = find_surfaces(call, &f, frame);
  gn_stream_light(&f, light);
  gn_record_pass(gpu, (pass){"debug view", .draws_to_host = true, .area = area});
  drawn = drawn && (!technique->record_debug || technique->record_debug(&f, light, what)) &&
          gn_submit(gpu);
  if (drawn) return true;
  gn_forget_meshes(f.shared);
  call.view->surfaces.facets.is_drawn = false;
  return false;
}
