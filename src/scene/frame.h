// What the host's camera saw in one frame. scene/frame.glsl is its other half.
#pragma once

#include "geometry/camera.h"
#include "gl/host_texture.h"

// The units that hold the host's textures and the panes throughout. Passes use those after them.
enum { UNIT_DEPTH, UNIT_NORMALS, UNIT_PANES, FIRST_PASS_UNIT };
#define FRAME_TEXTURES "depth_buffer", "normal_buffer", "pane_runs"

typedef struct frame {
  camera camera;
  double eye_error;  // The step of the floats in which the host gave the eye, or 0.
  GLuint depth_texture, normal_texture;  // The latter may be 0.
  struct frame_source {
    int x, y;
    bool is_multisampled, is_casters;
  } source;  // All zeros if passes can read the host's textures as they are.
  depth_format depth_format;
  bool reversed_depth, clip_zero_to_one;
  bool has_plain_normals;  // In world space, stored as n * 0.5 + 0.5.
  mat4 normal_from_texel;  // Decodes the normal texture into eye space.
} frame;

// Binds the textures and the Camera block.
bool gn_frame_bind(device *device, const frame *frame);
