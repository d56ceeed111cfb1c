#include "surface/surfaces.h"

#include "base/diagnostics.h"
#include "shaders.h"

enum { MULTISAMPLED = 1, HAS_DEPTH = 2, HAS_NORMALS = 4, HAS_FACETS = 8, FACETS_ARE_SEEN = 16 };

static const shader SURFACES = {
    "surfaces",
    gn_cover_vert,
    gn_surfaces_frag,
    {"MULTISAMPLED", "HAS_DEPTH", "HAS_NORMALS", "HAS_FACETS", "FACETS_ARE_SEEN"},
    {"host_depth", "host_normals", "facet_z", "facets"}};

stream_span gn_stream_camera(gpu *gpu, const frame *frame) {
  const camera *c = &frame->camera;
  struct {
    float eye_from_screen[4][4], clip_from_eye[4][4], size[2], pixel_per_w, snap_pixels;
  } block = {.size = {(float)c->width, (float)c->height},
             (float)c->pixel_per_w,
             (float)frame->snap_pixels};
  mat4 clip_from_eye = gn_camera_clip_from_eye(c, true);
  mat4_store(&c->eye_from_screen, block.eye_from_screen);
  mat4_store(&clip_from_eye, block.clip_from_eye);
  return STREAM_BLOCK(gpu, block);
}

stream_span gn_stream_host_depth(gpu *gpu, const frame *frame) {
  struct {
    float normal_from_texel[4][4], z_from_depth[2];
    int32_t corner[2];
    float fixed_error;
  } block = {.z_from_depth = {frame->reversed_depth ? 1 : -1, frame->reversed_depth ? 0 : 1},
             {frame->source.x, frame->source.y},
             (float)frame_fixed_error(frame)};
  mat4_store(&frame->normal_from_texel, block.normal_from_texel);
  return STREAM_BLOCK(gpu, block);
}

bool gn_take_in_textures(gpu *gpu, surfaces *surfaces, frame *frame) {
  if (frame->source.is_casters || frame->depth_pixels) return true;
  if (!REQUIRE(frame->depth_texture, gpu->host, GN_ERROR_BAD_TEXTURE,
               "Masks need a depth_texture, depth_pixels or depth_from_casters, and the frame has "
               "none. Only a view with GN_OUTPUT_LOOKUP does without") ||
      !gn_inspect_textures(gpu, frame, &surfaces->host))
    return false;
  const float *sample = surfaces->host.sample;
  frame->depth_format = surfaces->host.depth_format;
  // Passes take depth to be at a pixel's centre.
  if (frame->source.is_multisampled)
    gn_camera_shift(&frame->camera, 0.5 - sample[0], 0.5 - sample[1]);
  return true;
}

static draw read_host_textures(gpu *gpu, const surfaces *surfaces, const frame *frame) {
  unsigned options = HAS_DEPTH | (frame->source.is_multisampled ? MULTISAMPLED : 0U) |
                     (frame->normal_texture ? HAS_NORMALS : 0U);
  return (draw){{&SURFACES, options},
                {&surfaces->host.depth, &surfaces->host.normals},
                {[BLOCK_PASS] = gn_stream_host_depth(gpu, frame)}};
}

// With depth_from_casters, the depth of those that the host draws stands in for the host's own.
static draw read_callback_depth(const caster_drawer *drawer, const surfaces *surfaces) {
  return (draw){
      {&SURFACES, FACETS_ARE_SEEN | (drawer->scene->host_drawn_casters ? HAS_DEPTH : 0U)},
      {&surfaces->callback_depth},
      {[BLOCK_PASS] = gn_stream_host_depth(drawer->gpu, &(frame){.depth_format = {32, true}})}};
}

bool gn_record_surfaces(const caster_drawer *drawer, surfaces *surfaces, const frame *frame,
                        stream_span camera_block, bool needs_facets) {
  gpu *gpu = drawer->gpu;
  bool is_casters = frame->source.is_casters, has_facets = needs_facets || is_casters;
  surfaces->facets.triangles = surfaces->callbacks = 0;
  if ((has_facets && !gn_record_facets(drawer, &surfaces->facets, frame, camera_block)) ||
      (is_casters && drawer->scene->host_drawn_casters &&
       !gn_record_callback_depth(drawer, surfaces, frame)) ||
      !frame_target_ensure(gpu, &surfaces->texels, "surfaces", FORMAT_RG32UI, frame))
    return false;
  draw draw =
      is_casters ? read_callback_depth(drawer, surfaces) : read_host_textures(gpu, surfaces, frame);
  draw.pipeline.options |= has_facets ? HAS_FACETS : 0U;
  draw.textures[2] = &surfaces->facets.z;
  draw.textures[3] = &surfaces->facets.words;
  draw.blocks[BLOCK_CAMERA] = camera_block;
  gn_record_pass(gpu, (pass){"surfaces", &surfaces->texels, .overwrites_color = true});
  gn_record_cover(gpu, draw);
  return true;
}

uint64_t gn_surfaces_bytes(const surfaces *surfaces) {
  return gn_texture_bytes(&surfaces->texels) + gn_texture_bytes(&surfaces->callback_depth) +
         gn_texture_bytes(&surfaces->facets.z) + gn_texture_bytes(&surfaces->facets.words);
}

void gn_surfaces_destroy(gpu *gpu, surfaces *surfaces) {
  gn_texture_destroy(gpu, &surfaces->texels);
  gn_texture_destroy(gpu, &surfaces->callback_depth);
  gn_texture_destroy(gpu, &surfaces->facets.z);
  gn_texture_destroy(gpu, &surfaces->facets.words);
}
