// A frame, on either back end.
#include "api/frames.h"
#include "api/gl_side.h"

static const char *why_gl_is_needed(const gn_context *gn, const api_view *view,
                                    const light *light) {
  gn_technique chosen = gn_choose_technique(&gn->policy, &gn->scene, &view->desc, light);
  bool has_callbacks = gn_groups_in_use(&gn->scene.caster_set, 1U << CALLBACK_GROUP);
  if (!light->enabled || (policy_traces(&gn->policy, chosen) && !has_callbacks)) return NULL;
  if (gn->policy.backend == GN_BACKEND_GL) return "The context's back end is GL";
  if (has_callbacks) return "A caster has a draw callback";
  if (light_is_blurred(light)) return "A light's filter is PCF or EVSM";
  if (light->technique != GN_TECHNIQUE_AUTO && light->technique != GN_TECHNIQUE_EXACT)
    return "A light's technique is not `auto` or `exact`";
  return view->desc.broad_masks ? "The view has broad_masks" : "The view has only the lookup";
}

// With no GL, or with its depth in memory, all of a frame must be traced.
static bool check_traceable(gn_context *gn, const api_view *view, const frame *frame) {
  if (gn->gl && !frame->depth_pixels) return true;
  const char *why =
      !gn->gl && view->desc.output != GN_OUTPUT_MASKS ? "The view has the lookup" : NULL;
  if (!frame->depth_pixels && !frame->source.is_casters)
    why = "The frame has neither depth_pixels nor depth_from_casters";
  FOR_EACH_LIVE (const light, light, gn->scene.lights)
    if (!why) why = why_gl_is_needed(gn, view, light);
  return REQUIRE(!why, &gn->host, GN_ERROR_NEEDS_GL, "%s, and %s", why,
                 gn->gl ? "the depth is in memory" : "the context has no GL");
}

static bool render_in_memory(gn_context *gn, api_view *view, const frame *frame) {
  traced_view *traced = &view->traced;
  return gn_begin_frame(gn, view, frame) &&
         gn_scene_prepare(&gn->host, &gn->scene, frame->camera.eye) &&
         (!traced->lights.count ||
          gn_trace_masks(&gn->host, &gn->tracer, &gn->scene, frame, pixels_in_memory(frame),
                         view->plan.channels, traced));
}

// The views of one round share what callbacks have drawn into a lamp's maps. A view that waits must
// not depend on others.
static void join_round(gn_context *gn, api_view *view) {
  if (view->round == gn->round || view->desc.wait_for_gpu) {
    gn->round++;
    if (gn->gl) gn_gl_review_programs(gn);
    gn_casters_note_callbacks(&gn->scene.caster_set);
  }
  view->round = gn->round;
}

// A view that has only the lookup takes nothing from the host but its camera.
static frame frame_of_casters(const frame *given) {
  return (frame){given->camera,
                 given->room,
                 given->eye_error,
                 given->snap_pixels,
                 .source.is_casters = true,
                 .reversed_depth = given->reversed_depth,
                 .clip_zero_to_one = given->clip_zero_to_one};
}

gn_result gn_render(gn_context *gn, gn_view view, const gn_frame_desc *desc) {
  if (!gn) return GN_ERROR_NULL_ARGUMENT;
  api_view *found = find_view(gn, view);
  frame frame;
  if (!found || !gn_read_frame(gn, found, desc, &frame)) return gn->host.last_error;
  if (found->desc.output == GN_OUTPUT_LOOKUP) frame = frame_of_casters(&frame);
  frame.is_unverified = gn_convention_is_unverified(&found->convention, &frame);
  join_round(gn, found);
  gn_weigh_scene(&gn->policy, &gn->scene, &frame);
  depth_evidence evidence = {0};
  if (!check_traceable(gn, found, &frame) ||
      !(gn->gl ? gn_gl_render(gn, found, &frame, &evidence) : render_in_memory(gn, found, &frame)))
    return gn->host.last_error;
  gn_finish_frame(found, &frame);
  if (found->traced.lights.count) evidence = gn_traced_evidence(&found->traced, &frame.camera);
  gn_check_depth_convention(&gn->host, &gn->scene.caster_set, &frame, &evidence,
                            &found->convention);
  return GN_OK;
}
