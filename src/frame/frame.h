// What the entry points ask of the GL back end, once they have validated their arguments.
#pragma once

#include "frame/view.h"

// frame.c: draws the planned frame. The lights that the CPU traces are listed in `traced`.
// It shares out the plan's texels, once it knows what is seen.
bool gn_draw_frame(view_call call, view_plan *plan, const frame *frame, tracer *tracer,
                   traced_view *traced);

// masks.c: records the masks that GL draws.
bool gn_record_masks(const frame_context *frame, view_call call);
bool gn_ensure_masks(gpu *gpu, mask_targets *targets, const view_plan *plan, const frame *frame);

// traced.c: reads the host's textures, traces on the CPU, and uploads the view's first masks.
bool gn_trace_to_masks(view_call call, tracer *tracer, traced_view *traced);

// Copies any of the view's masks to memory, a byte for each channel of each pixel.
bool gn_read_drawn_mask(gpu *gpu, gl_view *view, mask_span span, uint8_t *out);

// overlays.c: these draw into the framebuffer that the host has bound.
bool gn_darken_picture(view_call call, const light_plan *only, const float removed[3]);
bool gn_draw_stencil_volumes(view_call call, frame *frame, const light *light);
bool gn_draw_debug_view(view_call call, frame *frame, const light_plan *plan, gn_debug what);

// lookup.c: the last needs no gn_gpu_enter.
size_t gn_most_lookup_texels(view_call call);
bool gn_record_lookup_table(view_call call);
bool gn_bind_lookup_table(view_call call, const gn_lookup_desc *desc);

// statistics.c: nor does this. With no plan, the statistics are the whole frame's.
gn_stats gn_gather_statistics(view_call call, const light_plan *plan);
