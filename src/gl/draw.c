#include "gl/draw.h"

void gn_set_enabled(const device *device, GLenum capability, bool enabled) {
  (enabled ? device->gl.Enable : device->gl.Disable)(capability);
}

// The indexed calls, here and below, leave the host's other draw buffers alone.
void gn_set_blending(const device *device, bool enabled) {
  if (device->gl.Enablei)
    (enabled ? device->gl.Enablei : device->gl.Disablei)(GL_BLEND, 0);
  else
    gn_set_enabled(device, GL_BLEND, enabled);
}

void gn_set_blend_factors(const device *device, GLenum source, GLenum picture, GLenum source_alpha,
                          GLenum picture_alpha) {
  if (device->gl.BlendFuncSeparatei)
    device->gl.BlendFuncSeparatei(0, source, picture, source_alpha, picture_alpha);
  else
    device->gl.BlendFuncSeparate(source, picture, source_alpha, picture_alpha);
}

void gn_set_channels(const device *device, unsigned channels) {
  GLboolean r = channels & 1, g = channels >> 1 & 1, b = channels >> 2 & 1, a = channels >> 3 & 1;
  if (device->gl.ColorMaski)
    device->gl.ColorMaski(0, r, g, b, a);
  else
    device->gl.ColorMask(r, g, b, a);
}

void gn_set_viewport(const device *device, rect area) {
  device->gl.Viewport(area.x0, area.y0, rect_width(area), rect_height(area));
  gn_set_scissor(device, area);
}

void gn_set_scissor(const device *device, rect area) {
  device->gl.Scissor(area.x0, area.y0, rect_width(area), rect_height(area));
}

void gn_bind_texture(const device *device, int unit, GLuint texture, sampling sampling) {
  device->gl.ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
  device->gl.BindTexture(GL_TEXTURE_2D, texture);
  device->gl.BindSampler((GLuint)unit, device->samplers[sampling]);
}

void gn_draw_cover(const device *device) {
  device->gl.BindVertexArray(device->no_vertices);
  device->gl.DrawArrays(GL_TRIANGLES, 0, 3);
}

void gn_draw_rectangles(const device *device, int count) {
  device->gl.BindVertexArray(device->no_vertices);
  device->gl.DrawArrays(GL_TRIANGLES, 0, 6 * count);
}

void gn_begin_count(const device *device, GLuint *query) {
  const gl_functions *gl = &device->gl;
  if (!*query) gl->GenQueries(1, query);
  gn_set_channels(device, 0);
  gl->DepthMask(GL_FALSE);
  gl->BeginQuery(GL_ANY_SAMPLES_PASSED, *query);
}

void gn_end_count(const device *device) {
  device->gl.EndQuery(GL_ANY_SAMPLES_PASSED);
  device->gl.DepthMask(GL_TRUE);
}

host_target gn_host_target(const device *device) {
  host_target target = {0};
  device->gl.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target.framebuffer);
  device->gl.GetIntegerv(GL_VIEWPORT, target.viewport);
  return target;
}
