// What each pixel shows, in one form for every technique: its z, its normal and how smooth it is.
//
// A host's depth is too coarse to tell a surface from its own shadow, and says nothing of
// smoothness. But most of what it shows are casters, whose triangles are known. So those are drawn
// from the camera, as in a visibility buffer (Burns and Hunt, 2013), and stand in wherever the
// depth agrees.
#pragma once

#include "casters/batch.h"

// One view's. Starts as all zeros.
typedef struct surfaces {
  texture texels;  // As surface.glsl reads them.
  host_textures host;
  texture callback_depth;  // Under depth_from_casters, of those that the host draws.
  uint64_t callbacks;      // That the latest frame made for that.

  // The casters' facets. While the camera holds still, they are drawn again only where one changes.
  struct facets {
    texture z, words;
    bool is_drawn, is_all_seen;
    camera camera;
    uint64_t changes_seen, sections_version;
    uint64_t triangles;  // In the latest frame.
    rect room;
  } facets;
} surfaces;

// The Camera block of camera.glsl.
stream_span gn_stream_camera(gpu *gpu, const frame *frame);

// The Pass block of host_depth.glsl.
stream_span gn_stream_host_depth(gpu *gpu, const frame *frame);

// Checks the host's textures, and tells the frame of their format and their sample's place.
bool gn_take_in_textures(gpu *gpu, surfaces *surfaces, frame *frame);

bool gn_record_surfaces(const caster_drawer *drawer, surfaces *surfaces, const frame *frame,
                        stream_span camera_block, bool needs_facets);

// facets.c
bool gn_record_facets(const caster_drawer *drawer, struct facets *facets, const frame *frame,
                      stream_span camera_block);
bool gn_record_callback_depth(const caster_drawer *drawer, surfaces *surfaces, const frame *frame);

uint64_t gn_surfaces_bytes(const surfaces *surfaces);
void gn_surfaces_destroy(gpu *gpu, surfaces *surfaces);
