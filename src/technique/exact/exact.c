// Exact shadows: a coarse map decides the pixels that it is sure of, and rays decide the rest
// (Story, "Hybrid Ray-Traced Shadows", 2015). Rays also take whatever the maps did not foresee.
#include "shaders.h"
#include "technique/map/map.h"

enum { CUT_OUTS = FIRST_PIXEL_OPTION, SECTIONED = CUT_OUTS << 1 };

static const shader CLASSIFY = {
    "classify", gn_pixel_vert, gn_classify_frag, {PIXEL_OPTIONS}, {"surfaces", "gn_maps"}};
static const shader RAYS = {"rays",
                            gn_pixel_vert,
                            gn_rays_frag,
                            {PIXEL_OPTIONS, "CUT_OUTS", "SECTIONED"},
                            {"surfaces", "heap", "instances"}};

static draw classifying_draw(const frame_context *frame, light_context light) {
  draw draw = gn_mask_draw(frame, light, &CLASSIFY, 0);
  draw.textures[1] = &frame->shared->atlas.depth;
  return draw;
}

// The Pass block of trace.glsl.
static stream_span stream_scene(const frame_context *frame, const light *light) {
  const instances *instances = &frame->shared->instances;
  const sections *sections = &frame->scene->sections;
  vec3 eye = frame->frame->camera.eye;
  struct {
    float planes[MAX_SECTIONS][4], eye[4];
    uint32_t first_node, end_node, light_bit;
  } block = {.first_node = instances->first_node, instances->end_node, light->group_bit};
  vec4_store(vec4_from(vec3_sub(eye, instances->origin), 0), block.eye);
  for (int i = 0; i < sections->count; i++)
    vec4_store(plane_from_origin(sections->planes[i], eye), block.planes[i]);
  return STREAM_BLOCK(frame->gpu, block);
}

static bool record_mask(const frame_context *frame, light_context light) {
  gpu *gpu = frame->gpu;
  gn_record_cover(gpu, classifying_draw(frame, light));

  draw rays = gn_mask_draw(
      frame, light, &RAYS,
      (frame->scene->cutouts ? CUT_OUTS : 0U) | (frame->scene->sections.count ? SECTIONED : 0U));
  rays.textures[1] = &frame->shared->heap.texels;
  rays.textures[2] = &frame->shared->instances.texels;
  rays.blocks[BLOCK_PASS] = stream_scene(frame, &light.plan->light);
  rays.counter = &light.state->ray_pixels;
  gpu_time(gpu, light.plan->light.id, TIME_RAYS);
  gn_record_cover(gpu, rays);

  draw abandoned = gn_fitted_draw(frame, light, true);
  abandoned.counter = &light.state->abandoned;
  gn_record_cover(gpu, abandoned);
  return true;
}

static bool record_debug(const frame_context *frame, light_context light, gn_debug what) {
  if (what == GN_DEBUG_RAYS)
    gn_record_cover(frame->gpu, gn_as_debug_view(classifying_draw(frame, light)));
  return true;
}

const technique gn_exact_technique = {record_mask, record_debug};
