#include "shaders.h"
#include "technique/technique.h"

enum {
  IS_LAMP = 2,
  CUBE = 4,
  HARD = 8,
  BLURRED = 16,
  SOFT = 32,
  LOW_QUALITY = 64,
  HIGH_QUALITY = 128
};

static const shader SMOOTH = {
    "smooth penumbras", gn_pixel_vert, gn_smooth_frag, {PIXEL_OPTIONS}, {"surfaces", "penumbras"}};

bool gn_is_smoothed(const light_plan *plan) {
  return light_is_soft(&plan->light) &&
         (plan_uses(plan, GN_TECHNIQUE_MAP) || plan_uses(plan, GN_TECHNIQUE_VIRTUAL));
}

// Only maps tell a cube's faces apart, or filter an edge.
static unsigned options_of(const light_plan *plan) {
  const unsigned qualities[] = {[GN_QUALITY_LOW] = LOW_QUALITY, [GN_QUALITY_HIGH] = HIGH_QUALITY};
  const light *light = &plan->light;
  unsigned options =
      (light->emitter.is_sun ? 0U : IS_LAMP) | (light->filter == GN_FILTER_HARD ? HARD : 0U);
  if (plan->technique == GN_TECHNIQUE_VOLUME || plan->technique == GN_TECHNIQUE_PLANAR)
    return options;
  return options | (emitter_needs_cube(&light->emitter) ? CUBE : 0U) |
         (light_is_blurred(light) ? BLURRED : 0U) |
         (light_is_soft(light) ? SOFT | qualities[light->quality] : 0U);
}

draw gn_mask_draw(const frame_context *frame, light_context light, const shader *shader,
                  unsigned options) {
  unsigned channel = 1U << (light.plan->mask & (MASKS_PER_LAYER - 1));
  return (draw){{shader, options | options_of(light.plan), DEPTH_LESS, .writes_depth = true,
                 .masked_channels = ALL_CHANNELS & ~channel},
                {&frame->surfaces->texels},
                {frame->camera, light.state->table},
                .scissor = light.plan->area};
}

draw gn_as_debug_view(draw draw) {
  draw.pipeline = (pipeline){draw.pipeline.shader, draw.pipeline.options | OPTION_SHOWS,
                             .blending = BLEND_OVER};
  draw.scissor = (rect){0};
  return draw;
}

// It writes every pixel, and marks none as done: that would close them to lights in earlier
// channels.
void gn_record_smoothing(const frame_context *frame, light_context light) {
  draw draw = gn_mask_draw(frame, light, &SMOOTH, 0);
  draw.pipeline.options &= IS_LAMP;
  draw.pipeline.depth_test = DEPTH_ANY;
  draw.pipeline.writes_depth = false;
  draw.textures[1] = &frame->targets->penumbras;
  gn_record_cover(frame->gpu, draw);
}

// Maps that are kept for a light that is idle are not its to use.
table_source gn_table_source(const frame *frame, light_context light) {
  const light_plan *plan = light.plan;
  const light_state *state = light.state;
  return (table_source){plan, plan->fitted_texels > 0 ? state->maps.fitted : NULL,
                        plan->stable_texels > 0 ? state->maps.stable : NULL,
                        plan->page_share > 0 && state->paged ? &state->paged->faces : NULL, frame};
}

void gn_stream_light(const frame_context *frame, light_context light) {
  table_source source = gn_table_source(frame->frame, light);
  light.state->table = gn_stream_table(frame->gpu, &source);
}
