// The state that passes set, and the draws that need no vertices.
#pragma once

#include "gl/device.h"

void gn_set_enabled(const device *device, GLenum capability, bool enabled);

void gn_set_blending(const device *device, bool enabled);
void gn_set_blend_factors(const device *device, GLenum source, GLenum picture, GLenum source_alpha,
                          GLenum picture_alpha);

// Bit i lets colour channel i be written.
void gn_set_channels(const device *device, unsigned channels);

// Maps clip space to the rectangle, and draws and clears only there.
void gn_set_viewport(const device *device, rect area);
void gn_set_scissor(const device *device, rect area);

void gn_bind_texture(const device *device, int unit, GLuint texture, sampling sampling);

// Runs the fragment shader at every pixel of the viewport, with gl/cover.glsl.
void gn_draw_cover(const device *device);

// Draws pairs of triangles, which the vertex shader places by its vertex's number.
void gn_draw_rectangles(const device *device, int count);

// Draws between these write nothing, and count their fragments into a query, made if it is 0.
void gn_begin_count(const device *device, GLuint *query);
void gn_end_count(const device *device);

// Where the host was drawing when it called.
typedef struct host_target {
  GLint framebuffer;
  GLint viewport[4];
} host_target;

host_target gn_host_target(const device *device);
