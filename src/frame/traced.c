// Between GL and the CPU back end.
#include "frame/frame.h"
#include "shaders.h"

enum { MULTISAMPLED = 1 };

static const shader DEPTH_BITS = {
    "depth bits", gn_cover_vert, gn_depth_bits_frag, {"MULTISAMPLED"}, {"host_depth"}};

static rect area_of(const frame *frame) {
  return rect_moved(camera_rect(&frame->camera), frame->source.x, frame->source.y);
}
static size_t pixels_in(const camera *camera) { return (size_t)rect_area(camera_rect(camera)); }

// For depth that GL cannot read back as it is.
static bool read_depth_as_color(gpu *gpu, gl_view *view) {
  const frame *frame = &view->frame;
  texture *bits = &view->read_back.depth_bits;
  if (!frame_target_ensure(gpu, bits, "depth bits", FORMAT_RGBA8, frame)) return false;
  gn_record_pass(gpu, (pass){"depth bits", bits, .overwrites_color = true});
  gn_record_cover(gpu, (draw){{&DEPTH_BITS, frame->source.is_multisampled ? MULTISAMPLED : 0U},
                              {&view->surfaces.host.depth},
                              {[BLOCK_PASS] = gn_stream_host_depth(gpu, frame)}});
  if (!gn_submit(gpu)) return false;
  gn_read_pixels(gpu, bits, 0, bits->area, PIXELS_RGBA8, view->read_back.depth.items);
  return true;
}

static bool read_depth(gpu *gpu, gl_view *view, surface_pixels *out) {
  const frame *frame = &view->frame;
  if (!RESERVE(gpu->host, view->read_back.depth, pixels_in(&frame->camera))) return false;
  out->depth = view->read_back.depth.items;
  if (!gpu->limits.reads_depth || frame->source.is_multisampled)
    return read_depth_as_color(gpu, view);
  gn_read_pixels(gpu, &view->surfaces.host.depth, 0, area_of(frame), PIXELS_DEPTH,
                 view->read_back.depth.items);
  return true;
}

// Normals that GL cannot read back are taken from depth instead.
static bool read_normals(gpu *gpu, gl_view *view, surface_pixels *out) {
  static const normal_format FORMATS[] = {
      [PIXELS_RGBA8] = NORMALS_8, [PIXELS_RGB10] = NORMALS_10, [PIXELS_RGBA32F] = NORMALS_4F};
  const texture *normals = &view->surfaces.host.normals;
  pixel_type type = normals->name && !normals->is_multisampled ? gn_readable_type(gpu, normals)
                                                               : PIXELS_UNREADABLE;
  if (!type) return true;
  if (!RESERVE(gpu->host, view->read_back.normals,
               pixels_in(&view->frame.camera) * (type == PIXELS_RGBA32F ? 4 : 1)))
    return false;
  gn_read_pixels(gpu, normals, 0, area_of(&view->frame), type, view->read_back.normals.items);
  out->normals = view->read_back.normals.items;
  out->format = FORMATS[type];
  return true;
}

bool gn_trace_to_masks(view_call call, tracer *tracer, traced_view *traced) {
  gpu *gpu = &call.renderer->gpu;
  gl_view *view = call.view;
  surface_pixels given = pixels_in_memory(&view->frame);
  bool has_textures = !given.depth && !view->frame.source.is_casters;
  if ((has_textures && (!read_depth(gpu, view, &given) || !read_normals(gpu, view, &given))) ||
      !gn_trace_masks(gpu->host, tracer, call.scene, &view->frame, given, call.plan->channels,
                      traced))
    return false;
  gn_texture_write_layers(gpu, &view->targets.masks, traced->layers, traced->masks.items);
  return true;
}

// ES promises to read only whole pixels of four bytes.
bool gn_read_drawn_mask(gpu *gpu, gl_view *view, mask_span span, uint8_t *out) {
  const texture *masks = &view->targets.masks;
  size_t pixels = (size_t)rect_area(masks->area);
  if (!RESERVE(gpu->host, view->read_back.depth, pixels)) return false;
  gn_read_pixels(gpu, masks, span.first / MASKS_PER_LAYER, masks->area, PIXELS_RGBA8,
                 view->read_back.depth.items);
  copy_channels((const uint8_t *)view->read_back.depth.items, MASKS_PER_LAYER, pixels, span, out);
  return true;
}
