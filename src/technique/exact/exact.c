// Exact shadows: a coarse map decides the pixels that it is sure of, and rays decide the rest
// (Story, "Hybrid Ray-Traced Shadows", 2015). Rays also take whatever the maps did not foresee. A
// soft light has no map: sparse cones decide what they can, then each pixel's own cone, and then
// rays.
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

static const shader SPARSE_CONES = {"sparse cones",
                                    gn_pixel_vert,
                                    gn_sparse_cones_frag,
                                    {PIXEL_OPTIONS, "CUT_OUTS", "SECTIONED"},
                                    {"surfaces", "heap", "instances"}};
static const shader CONES = {"cones",
                             gn_pixel_vert,
                             gn_cones_frag,
                             {PIXEL_OPTIONS, "CUT_OUTS", "SECTIONED"},
                             {"surfaces", "heap", "instances", "sparse"}};

static draw classifying_draw(const frame_context *frame, light_context light) {
  draw draw = gn_mask_draw(frame, light, &CLASSIFY, 0);
  draw.textures[1] = &frame->shared->atlas.depth;
  return draw;
}

// The Pass block of scene.glsl.
static stream_span stream_scene(const frame_context *frame, const light *light) {
  const instances *instances = &frame->shared->instances;
  const sections *sections = &frame->scene->sections;
  vec3 eye = vec3_sub(frame->frame->camera.eye, instances->origin);
  struct {
    float planes[MAX_SECTIONS][4], eye[3];
    uint32_t plane_count, first_node, end_node, light_bit;
  } block = {.eye = {(float)eye.x, (float)eye.y, (float)eye.z},
             .plane_count = (uint32_t)sections->count,
             instances->first_node,
             instances->end_node,
             light->group_bit};
  for (int i = 0; i < sections->count; i++)
    vec4_store(plane_from_origin(sections->planes[i], instances->origin), block.planes[i]);
  return STREAM_BLOCK(frame->gpu, block);
}

static draw tracing_draw(const frame_context *frame, light_context light, const shader *shader) {
  draw draw = gn_mask_draw(
      frame, light, shader,
      (frame->scene->cutouts ? CUT_OUTS : 0U) | (frame->scene->sections.count ? SECTIONED : 0U));
  draw.textures[1] = &frame->shared->heap.texels;
  draw.textures[2] = &frame->shared->instances.texels;
  draw.blocks[BLOCK_PASS] = stream_scene(frame, &light.plan->light);
  gpu_time(frame->gpu, light.plan->light.id, TIME_RAYS);
  return draw;
}

void gn_record_sparse_cones(const frame_context *frame, light_context light) {
  draw draw = tracing_draw(frame, light, &SPARSE_CONES);
  rect area = light.plan->area;
  draw.scissor = (rect){area.x0 / SPARSE_STRIDE, area.y0 / SPARSE_STRIDE,
                        area.x1 / SPARSE_STRIDE + 2, area.y1 / SPARSE_STRIDE + 2};
  draw.pipeline.depth_test = DEPTH_ANY;
  draw.pipeline.writes_depth = false;
  gn_record_cover(frame->gpu, draw);
}

static void record_penumbras(const frame_context *frame, light_context light) {
  draw cones = tracing_draw(frame, light, &CONES), rays = tracing_draw(frame, light, &RAYS);
  cones.textures[3] = &frame->targets->sparse;
  cones.counter = &light.state->ray_pixels;
  rays.counter = &light.state->abandoned;
  gn_record_cover(frame->gpu, cones);
  gn_record_cover(frame->gpu, rays);
}

static bool record_mask(const frame_context *frame, light_context light) {
  gpu *gpu = frame->gpu;
  if (light_is_soft(&light.plan->light)) {
    record_penumbras(frame, light);
    return true;
  }
  gn_record_cover(gpu, classifying_draw(frame, light));

  draw rays = tracing_draw(frame, light, &RAYS);
  rays.counter = &light.state->ray_pixels;
  gn_record_cover(gpu, rays);

  draw abandoned = gn_fitted_draw(frame, light, true);
  abandoned.counter = &light.state->abandoned;
  gn_record_cover(gpu, abandoned);
  return true;
}

static bool record_debug(const frame_context *frame, light_context light, gn_debug what) {
  if (what == GN_DEBUG_RAYS && !light_is_soft(&light.plan->light))
    gn_record_cover(frame->gpu, gn_as_debug_view(classifying_draw(frame, light)));
  return true;
}

const technique gn_exact_technique = {record_mask, record_debug};
