#include "shaders.h"
#include "technique/technique.h"

enum {
  IS_LAMP = 2,
  CUBE = 4,
  HARD = 8,
  BLURRED = 16,
  SOFT = 32,
  LOW_QUALITY = 64,
  HIGH_QUALITY = 128,
  RESOLVED = 256,
  GLASS = FIRST_PIXEL_OPTION,
  COLORED = GLASS << 1
};

static const shader RESOLVE = {"resolve",
                               gn_pixel_vert,
                               gn_resolve_frag,
                               {PIXEL_OPTIONS, "GLASS", "COLORED"},
                               {"surfaces", "penumbras", "gn_table"}};

static const shader UNREACHED = {
    "unreached", gn_pixel_vert, gn_unreached_frag, {PIXEL_OPTIONS}, {"surfaces"}};

// Only maps tell a cube's faces apart, or filter an edge.
static unsigned options_of(const light_plan *plan) {
  const unsigned qualities[] = {[GN_QUALITY_LOW] = LOW_QUALITY, [GN_QUALITY_HIGH] = HIGH_QUALITY};
  const light *light = &plan->light;
  unsigned options =
      (light->emitter.is_sun ? 0U : IS_LAMP) | (light->filter == GN_FILTER_HARD ? HARD : 0U);
  if (technique_has_only_hard_edges(plan->technique)) return options;
  return options | (plan->is_resolved ? RESOLVED : 0U) |
         (emitter_needs_cube(&light->emitter) ? CUBE : 0U) |
         (light_is_blurred(light) ? BLURRED : 0U) |
         (light_is_soft(light) ? SOFT | qualities[light->quality] : 0U);
}

// What two sets of casters each let through multiplies, but a shadow's transparency counts once.
static blending blending_of(const light_plan *plan) {
  if (!plan->is_overlay) return BLEND_OFF;
  return plan->light.transparency > 0 ? BLEND_LEAST : BLEND_PRODUCT;
}

draw gn_mask_draw(const frame_context *frame, light_context light, const shader *shader,
                  unsigned options) {
  return (draw){{shader, options | options_of(light.plan), DEPTH_LESS, .writes_depth = true,
                 .blending = light.plan->is_resolved ? BLEND_OFF : blending_of(light.plan),
                 .masked_channels = ALL_CHANNELS & ~channels_of(light.plan)},
                {&frame->surfaces->texels},
                {frame->camera, light.state->table},
                .scissor = light.plan->area};
}

void gn_record_unreached(const frame_context *frame, light_context light) {
  const light_plan *plan = light.plan;
  if (emitter_reaches_everywhere(&plan->light.emitter) ||
      technique_has_only_hard_edges(plan->technique))
    return;
  draw draw = gn_mask_draw(frame, light, &UNREACHED, 0);
  draw.pipeline.options &= RESOLVED;
  gn_record_cover(frame->gpu, draw);
}

draw gn_as_debug_view(draw draw) {
  draw.pipeline = (pipeline){draw.pipeline.shader, draw.pipeline.options | OPTION_SHOWS,
                             .blending = BLEND_OVER};
  draw.scissor = (rect){0};
  return draw;
}

// It writes every pixel, and marks none as done: that would close them to lights in earlier
// channels.
void gn_record_resolve(const frame_context *frame, light_context light) {
  draw draw = gn_mask_draw(frame, light, &RESOLVE, 0);
  draw.pipeline.options &= IS_LAMP | HARD | SOFT;
  draw.pipeline.blending = blending_of(light.plan);
  if (frame->glass->header && !light.plan->is_overlay)
    draw.pipeline.options |= GLASS | (light.plan->light.is_colored ? COLORED : 0U);
  draw.pipeline.depth_test = DEPTH_ANY;
  draw.pipeline.writes_depth = false;
  draw.textures[1] = &frame->targets->penumbras;
  draw.textures[2] = &frame->glass->heap.texels;
  gn_record_cover(frame->gpu, draw);
}

// Maps that are kept for a light that is idle are not its to use.
table_source gn_table_source(const frame *frame, light_context light) {
  const light_plan *plan = light.plan;
  const light_state *state = light.state;
  return (table_source){plan,
                        plan->is_fitted ? state->maps.fitted : NULL,
                        plan->has_stable_maps ? state->maps.stable : NULL,
                        plan->page_share > 0 && state->paged ? &state->paged->faces : NULL,
                        frame,
                        state->maps.casters};
}

void gn_stream_light(const frame_context *frame, light_context light) {
  table_source source = gn_table_source(frame->frame, light);
  source.glass_header = frame->glass->header;
  light.state->table = gn_stream_table(frame->gpu, &source);
}
