// Shadow volumes (Crow, "Shadow Algorithms for Computer Graphics", 1977), counted by z-pass where
// that is safe and else by z-fail (Everitt and Kilgard, "Practical and Robust Stenciled Shadow
// Volumes", 2002).
#include <float.h>

#include "shaders.h"
#include "technique/technique.h"

enum { STENCIL_VALUES = 256 };
enum { BLENDS = 1, WRITES_DEPTH = 2, IS_Z_FAIL = 4, READS_COUNTS = FIRST_PIXEL_OPTION };

static const shader START = {
    "start volumes", gn_pixel_vert, gn_start_frag, {PIXEL_OPTIONS}, {"surfaces"}};
static const shader COUNT = {
    "count volumes", gn_volume_vert, gn_volume_frag, {"BLENDS", "WRITES_DEPTH", "IS_Z_FAIL"}};
static const shader DARKEN = {"darken in volumes",
                              gn_pixel_vert,
                              gn_darken_frag,
                              {PIXEL_OPTIONS, "READS_COUNTS"},
                              {"surfaces", "counts"}};
static const shader OUTLINE = {
    "outline volumes", gn_outline_vert, gn_outline_frag, {0}, {"surfaces"}};

// An orthographic camera has no place on its screen for a point at infinity, so there a lamp's
// z-fail volumes end this many times as far from it as they begin.
static const double LAMP_EXTRUSION = 1e4;

// Caps are set back by this many steps of the depth buffer, and of the rasteriser's grid.
static const double CAP_STEPS = 4;

// The Pass block of extrude.glsl.
typedef struct volume_block {
  float clip_from_eye[4][4], light[4];
  float setback, setback_per_depth, setback_per_slope, far_w;
} volume_block;

// Where the counts go.
typedef struct counting {
  bool in_stencil;  // Otherwise they are blended into a float target, which cannot wrap.
  bool reversed_depth;
  depth_format depth_format;
  rect scissor;
} counting;

static volume_source source_of(const frame_context *frame, light_context light) {
  return (volume_source){frame->gpu->host,   &frame->scene->caster_set, &frame->frame->camera,
                         &light.plan->light, &light.state->silhouettes, &light.state->stats};
}

// The w of an extruded vertex. A sun's volumes go past all the casters and all the frustum.
static double far_w(const volume_source *source) {
  const camera *camera = source->camera;
  if (!camera_is_orthographic(camera)) return 0;
  if (!source->light->emitter.is_sun) return 1 / LAMP_EXTRUSION;
  box frustum = gn_box_transform((box){{0, 0, 0}, {camera->width, camera->height, 1}},
                                 &camera->eye_from_screen);
  return 0.5 / vec3_length(box_size(box_union(
                   frustum, gn_casters_bound(source->casters, OPAQUE_GROUPS, camera->eye))));
}

static volume_block block_for(const volume_source *source, bool reversed_depth) {
  mat4 clip_from_eye = gn_camera_clip_from_eye(source->camera, reversed_depth);
  volume_block block = {0};
  mat4_store(&clip_from_eye, block.clip_from_eye);
  vec4_store(emitter_point(&source->light->emitter, source->camera->eye), block.light);
  return block;
}

static void record_vertices(const frame_context *frame, draw draw, const volume_block *block) {
  const vertex_list *vertices = &frame->shared->volumes.vertices;
  if (!vertices->count) return;
  draw.blocks[BLOCK_PASS] = STREAM_BLOCK(frame->gpu, *block);
  draw.attributes =
      gn_stream_copy(frame->gpu, vertices->items, vertices->count * sizeof(volume_vertex));
  draw.attribute_count = 1;
  draw.vertex_count = (uint32_t)vertices->count;
  gn_record_draw(frame->gpu, &draw);
}

// Z-pass counts the faces in front of the surface, and z-fail those behind it, out to infinity.
// Reversed depth is fine only if it never passes through -1, so without clip control the shader
// writes it.
static pipeline counting_pipeline(const gpu_limits *limits, counting c, bool is_z_fail) {
  const depth_test tests[2][2] = {{DEPTH_LESS, DEPTH_GREATER},
                                  {DEPTH_GREATER_OR_EQUAL, DEPTH_LESS_OR_EQUAL}};
  bool writes_depth = !limits->has_clip_control || !limits->has_depth_clamp;
  pipeline p = {&COUNT, (writes_depth ? WRITES_DEPTH : 0U) | (is_z_fail ? IS_Z_FAIL : 0U),
                tests[is_z_fail][c.reversed_depth], .clamps_depth = is_z_fail && !writes_depth,
                .clips_from_zero = !writes_depth};
  if (c.in_stencil) {
    p.stencil = is_z_fail ? STENCIL_SUBTRACT : STENCIL_ADD;
    p.masked_channels = ALL_CHANNELS;
  } else {
    p.options |= BLENDS;
    p.blending = BLEND_ADD;
  }
  return p;
}

// A cap lies in its caster's own surface, and is set back so as to be surely behind it.
static bool count_part(const frame_context *frame, const volume_source *source, counting c,
                       volume_part part) {
  volume_scratch *scratch = &frame->shared->volumes;
  const gpu_limits *limits = &frame->gpu->limits;
  if (!gn_extrude(source, scratch, part, c.in_stencil ? REPEATED_SIDES : WEIGHTED_SIDES))
    return false;
  bool is_z_fail = part == Z_FAIL_SIDES || part == Z_FAIL_CAPS;
  draw draw = {counting_pipeline(limits, c, is_z_fail), .scissor = c.scissor};
  volume_block block = block_for(source, c.reversed_depth);
  if (is_z_fail) block.far_w = (float)far_w(source);
  if (part >= Z_PASS_CAPS) {
    double away = c.reversed_depth ? -CAP_STEPS : CAP_STEPS;
    bool is_fine = c.depth_format.is_float && c.reversed_depth;
    block.setback =
        (float)(is_fine ? 0 : away * ldexp(1, -(int)lesser(c.depth_format.bits, FLT_MANT_DIG)));
    block.setback_per_depth = (float)(is_fine ? away * FLT_EPSILON : 0);
    block.setback_per_slope = draw.pipeline.slope_offset =
        (float)ldexp(away, -limits->subpixel_bits);
  }
  record_vertices(frame, draw, &block);
  source->stats->triangles += scratch->vertices.count / 3;
  source->stats->draws += scratch->vertices.count > 0;
  return true;
}

static bool count_volumes(const frame_context *frame, const volume_source *source, counting c) {
  for (int part = 0; part < VOLUME_PARTS; part++)
    if (!count_part(frame, source, c, (volume_part)part)) return false;
  return true;
}

pass gn_volume_pass(const mask_targets *targets, int layer) {
  return (pass){"volumes", &targets->masks, &targets->depth_and_stencil, layer};
}

// ES blends only half floats, which count exactly to 2048 and then stick there.
static bool count_by_blending(const frame_context *frame, const volume_source *source, counting c,
                              int layer) {
  gpu *gpu = frame->gpu;
  mask_targets *targets = frame->targets;
  texture_format format = gpu->limits.blends_floats ? FORMAT_R32F : FORMAT_R16F;
  if (!frame_target_ensure(gpu, &targets->counts, "volume counts", format, frame->frame))
    return false;
  gn_record_pass(gpu, (pass){"volume counts", &targets->counts, &targets->depth_and_stencil,
                             .clears_color = true});
  bool counted = count_volumes(frame, source, c);
  gn_record_pass(gpu, gn_volume_pass(targets, layer));
  return counted;
}

// Darkening leaves the stencil buffer at zero, ready for the next light.
static bool record_mask(const frame_context *frame, light_context light) {
  gpu *gpu = frame->gpu;
  volume_source source = source_of(frame, light);
  volume_list *list = &frame->shared->volumes.list;
  if (!gn_list_volumes(&source, list)) return false;
  counting c = {list->most_layers < STENCIL_VALUES, true, {32, true}, light.plan->area};

  draw start = gn_mask_draw(frame, light, &START, 0);
  start.pipeline.depth_test = DEPTH_ANY;
  gn_record_cover(gpu, start);

  gpu_time(gpu, light.plan->light.id, TIME_CASTERS);
  if (!(c.in_stencil ? count_volumes(frame, &source, c)
                     : count_by_blending(frame, &source, c, light.plan->mask / MASKS_PER_LAYER)))
    return false;

  gpu_time(gpu, light.plan->light.id, TIME_MASKS);
  draw darken = gn_mask_draw(frame, light, &DARKEN, c.in_stencil ? 0U : READS_COUNTS);
  darken.pipeline.depth_test = DEPTH_ANY;
  darken.pipeline.writes_depth = false;
  darken.pipeline.stencil = c.in_stencil ? STENCIL_CONSUME : STENCIL_OFF;
  darken.textures[1] = &frame->targets->counts;
  gn_record_cover(gpu, darken);
  return true;
}

// These two leave the frame's statistics as they are.
bool gn_record_stencil_volumes(const frame_context *frame, light_context light) {
  volume_source source = source_of(frame, light);
  source.stats = &GN_DESC(gn_stats);
  return gn_list_volumes(&source, &frame->shared->volumes.list) &&
         count_volumes(frame, &source,
                       (counting){true, frame->frame->reversed_depth, frame->frame->depth_format});
}

static bool record_debug(const frame_context *frame, light_context light, gn_debug what) {
  volume_scratch *scratch = &frame->shared->volumes;
  volume_source source = source_of(frame, light);
  source.stats = &GN_DESC(gn_stats);
  if (what != GN_DEBUG_VOLUMES) return true;
  if (!gn_list_volumes(&source, &scratch->list)) return false;
  volume_block block = block_for(&source, true);
  for (int part = Z_PASS_SIDES; part <= Z_FAIL_SIDES; part++) {
    if (!gn_extrude(&source, scratch, (volume_part)part, OUTLINES)) return false;
    record_vertices(
        frame, (draw){{&OUTLINE, .draws_lines = true}, {&frame->surfaces->texels}, {frame->camera}},
        &block);
  }
  return true;
}

const technique gn_volume_technique = {record_mask, record_debug};
