// Checks on the textures that the host passes in.
#pragma once

#include "geometry/frame.h"
#include "gl/device.h"

typedef struct host_texture {
  const char *field;  // Names it in a complaint.
  GLuint name;
  GLenum target;
} host_texture;

// Sizes can be checked only on desktop GL.
bool gn_check_host_texture(const device *device, host_texture texture, int width, int height);

// Fails unless the texture holds depth. `probe` is a framebuffer kept for this, or 0 at first.
// If it is multisampled, `sample` gets the first sample's place in a pixel.
bool gn_read_depth_format(const device *device, GLuint *probe, host_texture texture,
                          depth_format *out, float sample[2]);

// Of the framebuffer that is bound for drawing. Fails unless it has both depth and stencil.
bool gn_read_bound_depth_format(const device *device, depth_format *out);
