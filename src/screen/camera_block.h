// Gives a frame to the shaders. screen/frame.glsl is its other half.
#pragma once

#include "gl/host_texture.h"

// The units that hold the host's textures and the panes throughout. Passes use those after them.
enum { UNIT_DEPTH, UNIT_NORMALS, UNIT_PANES, FIRST_PASS_UNIT };
#define FRAME_TEXTURES "depth_buffer", "normal_buffer", "pane_runs"

// Binds the textures and the Camera block.
bool gn_frame_bind(device *device, const frame *frame);
