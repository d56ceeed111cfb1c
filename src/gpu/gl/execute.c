// Turns recorded commands into GL calls.
#include "gpu/gl/device.h"

static const GLbitfield READERS =
    GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
    GL_TEXTURE_FETCH_BARRIER_BIT | GL_COMMAND_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT;

// When the stream outgrows what GL is known to have room for, it is asked for twice as much, so
// that a steady frame need not ask whether it had the memory.
static bool check_room(gpu *gpu, size_t bytes) {
  gl_device *device = gpu->device;
  if (bytes <= device->checked_stream_bytes) return true;
  gn_buffer_orphan(gpu, &device->stream, GL_ARRAY_BUFFER, NULL, 2 * bytes, GL_STREAM_DRAW);
  if (!gn_had_memory(gpu, "frame's stream", 2 * bytes)) return false;
  gn_label(gpu, GL_BUFFER, device->stream.name, "stream");
  device->checked_stream_bytes = 2 * bytes;
  return true;
}

static bool send_stream(gpu *gpu, const gpu_commands *commands) {
  gl_device *device = gpu->device;
  if (!check_room(gpu, commands->stream.count)) return false;
  gn_buffer_orphan(gpu, &device->stream, GL_ARRAY_BUFFER, commands->stream.items,
                   commands->stream.count, GL_STREAM_DRAW);
  device->bindings.has_stream = true;
  for (int i = 0; i < BLOCK_COUNT; i++) device->bindings.blocks_plus_one[i] = 0;
  return true;
}

// A browser queues an upload from memory by itself, and may stall for one from a buffer.
static void copy_uploads(gpu *gpu, const gpu_commands *commands) {
#ifdef __EMSCRIPTEN__
  FOR_EACH (const upload, u, commands->uploads)
    gn_texture_write(gpu, u->texture, u->first, u->count,
                     commands->stream.items + u->texels.offset);
#else
  if (!commands->uploads.count) return;
  gl_of(gpu)->BindBuffer(GL_PIXEL_UNPACK_BUFFER, gpu->device->stream.name);
  FOR_EACH (const upload, u, commands->uploads)
    gn_texture_write(gpu, u->texture, u->first, u->count, gl_offset(u->texels.offset));
  gl_of(gpu)->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
#endif
}

// ---- Draws --------------------------------------------------------------------------------------

// WebGL wants a buffer for every block that is declared, so those that a draw lacks get one too.
static void bind_inputs(gpu *gpu, const draw *draw) {
  gl_device *device = gpu->device;
  for (int unit = 0; unit < TEXTURE_UNITS; unit++)
    if (draw->pipeline.shader->textures[unit]) gn_bind_texture(gpu, unit, draw->textures[unit]);
  for (GLuint i = 0; i < BLOCK_COUNT; i++) {
    size_t *known = &device->bindings.blocks_plus_one[i], offset = draw->blocks[i].offset;
    if (*known == offset + 1 || (*known && !draw->blocks[i].bytes)) continue;
    device->gl.BindBufferRange(GL_UNIFORM_BUFFER, i, device->stream.name, (GLintptr)offset,
                               MAX_BLOCK_BYTES);
    *known = offset + 1;
  }
}

static void bind_vertex_array(gl_device *device, int attributes, bool is_per_instance) {
  GLuint *array = &device->vertex_arrays[attributes][is_per_instance];
  bool is_new = !*array;
  if (is_new) device->gl.GenVertexArrays(1, array);
  if (device->bindings.vertex_array != *array) device->gl.BindVertexArray(*array);
  device->bindings.vertex_array = *array;
  for (GLuint i = 0; is_new && i < (GLuint)attributes; i++) {
    device->gl.EnableVertexAttribArray(i);
    device->gl.VertexAttribDivisor(i, is_per_instance);
  }
}

// GL 3.3 has no base instance, so the attributes are pointed at the draw's own.
static void bind_attributes(gl_device *device, const draw *draw) {
  bind_vertex_array(device, draw->attribute_count, draw->instance_count);
  if (!device->bindings.has_stream) device->gl.BindBuffer(GL_ARRAY_BUFFER, device->stream.name);
  device->bindings.has_stream = true;
  size_t size = sizeof(uint32_t[4]);
  for (GLuint i = 0; i < (GLuint)draw->attribute_count; i++)
    device->gl.VertexAttribIPointer(i, 4, GL_UNSIGNED_INT, (GLsizei)size * draw->attribute_count,
                                    gl_offset(draw->attributes.offset + i * size));
}

// What a dispatch writes may be read by anything, and what an indirect draw reads may be written
// next, so both end with a barrier.
static void draw_vertices(gpu *gpu, const draw *draw) {
  const gl_functions *gl = gl_of(gpu);
  GLenum mode = draw->pipeline.draws_lines ? GL_LINES : GL_TRIANGLES;
  bind_attributes(gpu->device, draw);
  if (draw->compute.indirect_args) {
    gn_state_claim(&gpu->device->guard, STATE_COMPUTE);
    gl->BindBuffer(GL_DRAW_INDIRECT_BUFFER, draw->compute.indirect_args->name);
    gl->DrawArraysIndirect(mode, gl_offset(draw->compute.indirect_offset));
    gl->Barrier(READERS);
  } else if (draw->instance_count) {
    gl->DrawArraysInstanced(mode, 0, (GLsizei)draw->vertex_count, (GLsizei)draw->instance_count);
  } else {
    gl->DrawArrays(mode, 0, (GLsizei)draw->vertex_count);
  }
}

static void bind_storage(gpu *gpu, const compute_bindings *c) {
  const gl_functions *gl = gl_of(gpu);
  gn_state_claim(&gpu->device->guard, STATE_COMPUTE);
  for (GLuint i = 0; i < STORAGE_BINDINGS; i++) {
    if (c->buffers[i]) gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, i, c->buffers[i]->name);
    if (c->spans[i].bytes)
      gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, i, gpu->device->stream.name,
                          (GLintptr)c->spans[i].offset, (GLsizeiptr)c->spans[i].bytes);
  }
  for (GLuint i = 0; i < IMAGE_UNITS; i++)
    if (c->images[i])
      gl->BindImageTexture(i, c->images[i]->name, 0, GL_FALSE, 0, GL_READ_WRITE,
                           gn_internal_format(c->images[i]));
}

static void dispatch(gpu *gpu, const draw *draw) {
  const gl_functions *gl = gl_of(gpu);
  bind_storage(gpu, &draw->compute);
  if (draw->compute.indirect_args) {
    gl->BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, draw->compute.indirect_args->name);
    gl->DispatchComputeIndirect((GLintptr)draw->compute.indirect_offset);
  } else {
    gl->DispatchCompute((GLuint)draw->groups[0], (GLuint)draw->groups[1], 1);
  }
  gl->Barrier(READERS);
}

// The host's textures keep their own filters. It may bind programs, arrays, buffers and textures,
// so those are forgotten; it must leave other state alone.
static void call_host(gpu *gpu, const draw *draw) {
  gl_device *device = gpu->device;
  for (GLuint unit = 0; unit < TEXTURE_UNITS; unit++)
    if (device->bindings.units[unit].has_sampler) device->gl.BindSampler(unit, 0);
  gpu->host->is_in_callback = true;
  draw->callback(draw->user,
                 (const void *)(gpu->commands->stream.items + draw->callback_pass.offset));
  gpu->host->is_in_callback = false;
  device->bindings = (known_bindings){0};
}

static bool execute_draw(gpu *gpu, const draw *draw) {
  const shader *shader = draw->pipeline.shader;
  gn_stopwatch_lap(gpu, draw->lap);
  if (draw->callback || !shader->compute) {
    gn_set_pipeline(gpu, &draw->pipeline);
    gn_set_area(gpu, draw->viewport, draw->scissor);
  }
  if (draw->callback) {
    call_host(gpu, draw);
    return true;
  }
  if (!gn_use_program(gpu, shader, draw->pipeline.options)) return false;
  bind_inputs(gpu, draw);
  if (draw->counter) gn_counter_begin(gpu, draw->counter);
  (shader->compute ? dispatch : draw_vertices)(gpu, draw);
  if (draw->counter) gn_counter_end(gpu);
  return true;
}

// ---- Passes -------------------------------------------------------------------------------------

static void invalidate(const gl_functions *gl, GLenum attachment) {
  if (gl->InvalidateFramebuffer) gl->InvalidateFramebuffer(GL_FRAMEBUFFER, 1, &attachment);
}

static void clear_color(const gl_functions *gl, texture_format format) {
  if (format >= FORMAT_R32UI)
    gl->ClearBufferuiv(GL_COLOR, 0, (GLuint[4]){0});
  else
    gl->ClearBufferfv(GL_COLOR, 0, (GLfloat[4]){0});
}

static void load_target(gpu *gpu, const pass *pass) {
  const gl_functions *gl = gl_of(gpu);
  if (pass->overwrites_color) invalidate(gl, GL_COLOR_ATTACHMENT0);
  if (!pass->clears_color && !pass->clears_depth && !pass->clears_stencil) return;
  gn_set_pipeline(gpu, &(pipeline){.writes_depth = true});
  gn_set_area(gpu, pass->area, pass->area);
  if (pass->clears_color) clear_color(gl, pass->color->shape.format);
  if (pass->clears_depth) gl->ClearBufferfv(GL_DEPTH, 0, &pass->clear_depth);
  if (!pass->clears_stencil) return;
  gn_state_claim(&gpu->device->guard, STATE_STENCIL);
  gl->ClearBufferiv(GL_STENCIL, 0, &(GLint){0});
}

static bool store_target(gpu *gpu, const pass *pass) {
  if (pass->discards_depth) {
    bool has_stencil = pass->depth->shape.format == FORMAT_DEPTH32F_STENCIL;
    invalidate(gl_of(gpu), has_stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT);
  }
  return !pass->readback || gn_readback_start(gpu, pass->readback, pass->area);
}

// Debuggers see the calls themselves. A host that listens to GL is spared two messages for each
// pass. With no name, the group ends.
static void mark_group(const gl_device *device, const char *name) {
  const gl_functions *gl = &device->gl;
  if (!gl->PushDebugGroup) return;
  if (device->has_debug_output) gl->Disable(GL_DEBUG_OUTPUT);
  if (name)
    gl->PushDebugGroup(GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, name);
  else
    gl->PopDebugGroup();
  if (device->has_debug_output) gl->Enable(GL_DEBUG_OUTPUT);
}

static bool execute_pass(gpu *gpu, const pass *pass, const draw *draws) {
  gn_stopwatch_lap(gpu, pass->lap);
  if (!gn_bind_target(gpu, pass)) return false;
  load_target(gpu, pass);
  for (size_t i = 0; i < pass->draw_count; i++)
    if (!execute_draw(gpu, &draws[i])) return false;
  return store_target(gpu, pass);
}

static bool start_programs(gpu *gpu, const gpu_commands *commands) {
  FOR_EACH (const draw, draw, commands->draws)
    if (!draw->callback && !gn_start_program(gpu, draw->pipeline.shader, draw->pipeline.options))
      return false;
  return true;
}

// All of a frame's new programs start before it waits for any.
bool gn_execute(gpu *gpu, const gpu_commands *commands) {
  if (!start_programs(gpu, commands)) return false;
  if (commands->only_compiles) return true;
  if (!send_stream(gpu, commands)) return false;
  copy_uploads(gpu, commands);
  size_t first_draw = 0;
  bool executed = true;
  FOR_EACH (const pass, pass, commands->passes) {
    if (!executed || !pass_has_work(pass)) continue;
    mark_group(gpu->device, pass->name);
    executed =
        execute_pass(gpu, pass, pass->draw_count ? commands->draws.items + first_draw : NULL);
    mark_group(gpu->device, NULL);
    first_draw += pass->draw_count;
  }
  gn_stopwatch_lap(gpu, (lap){.part = -1});
  return executed;
}
