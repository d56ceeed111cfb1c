// One call's worth of drawing, and the jobs that it makes for the lights.
#pragma once

#include "gl/draw.h"
#include "plan/choice.h"
#include "shadow/broad/broad.h"
#include "shadow/common/caster_pass.h"
#include "trace/tracer.h"

// What all views take turns with. Starts as all zeros.
typedef struct renderer {
  void *shared[TECHNIQUE_COUNT];
  caster_pass caster_pass;
  small_meshes small_meshes;
  broad_maps broad;
  GLuint probe_framebuffer;
} renderer;

// GL must be in the state that gn_state_enter leaves.
typedef struct errand {
  device *device;
  renderer *renderer;
  scene *scene;
  view *view;
  frame *frame;
  host_target host_target;
  const policy *policy;
  tracer *tracer;
  traced_view *traced;  // The lights that the CPU traces, which have the first masks.
} errand;

// It lacks the technique's own state.
static inline job errand_job(const errand *e, view_light *entry) {
  const light *light = gn_pool_find(&e->scene->lights, entry->light_id);
  return (job){
      .device = e->device,
      .scene = e->scene,
      .view = e->view,
      .frame = e->frame,
      .light = light,
      .space = gn_light_space(&light->emitter, e->frame->camera.eye, e->view->survey.main_axis),
      .mask = entry->mask,
      .texels = entry->texels,
      .page_share = entry->page_share,
      .stats = &entry->stats,
      .caster_pass = &e->renderer->caster_pass,
      .small_meshes = &e->renderer->small_meshes,
      .host_target = e->host_target,
      .kept = entry->kept,
  };
}
