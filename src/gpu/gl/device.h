// A GL context, and what the files of this folder share.
#pragma once

#include "gpu/commands.h"
#include "gpu/gl/functions.h"
#include "gpu/gl/state.h"

typedef struct linked_program {
  const shader *shader;
  unsigned options;
  GLuint name;
  GLuint stages[2];  // Until it is known to have linked.
} linked_program;

typedef struct framebuffer {
  GLuint color, depth;
  int layer;
  GLuint name;
} framebuffer;

// What is bound, so that a draw sets only what differs from the one before. Zero is "not known".
typedef struct known_bindings {
  GLuint program, vertex_array;
  struct known_unit {
    GLuint texture_plus_one;
    bool has_sampler;
  } units[TEXTURE_UNITS];
  size_t blocks_plus_one[BLOCK_COUNT];
  bool has_stream;
} known_bindings;

typedef struct gl_device {
  gl_functions gl;
  bool is_lost, restores_state;
  bool has_debug_output;  // The host listens to GL's messages.
  state_guard guard;

  ARRAY(linked_program) programs;
  ARRAY(host_program) host_programs;
  int texture_units;
  ARRAY(framebuffer) framebuffers;
  GLuint probe_framebuffer;  // To which the host's textures are attached for a moment.
  GLuint host_framebuffer;
  GLuint nearest_sampler;  // Makes any of the host's textures complete.
  GLuint vertex_arrays[MAX_ATTRIBUTES + 1]
                      [2];  // By attributes, and by whether they are instances'.
  buffer stream;
  size_t checked_stream_bytes;

  // As GL has them, between gn_gpu_enter and gn_gpu_leave.
  pipeline pipeline;
  known_bindings bindings;
  rect viewport, scissor;
  GLuint framebuffer;
} gl_device;

static inline const gl_functions *gl_of(const gpu *gpu) { return &gpu->device->gl; }

// Fails from the moment that GL tells of a reset, which it does only in a robust context.
bool gn_check_context(gpu *gpu);

// Clears GL's error flags, and tells whether one was GL_OUT_OF_MEMORY.
bool gn_take_gl_errors(gpu *gpu);

// Call it after asking GL for storage. GL's error flag is the only way to learn that it failed.
bool gn_had_memory(gpu *gpu, const char *what, size_t bytes);

void gn_label(const gpu *gpu, GLenum kind, GLuint name, const char *label);

// Replaces the storage, so that the call never waits for draws that still read the old one.
void gn_buffer_orphan(gpu *gpu, buffer *buffer, GLenum target, const void *data, size_t bytes,
                      GLenum usage);

// texture.c
GLenum gn_texture_target(const texture *texture);
GLenum gn_internal_format(const texture *texture);
void gn_bind_texture(gpu *gpu, int unit, const texture *texture);  // NULL binds none.

// framebuffer.c
bool gn_bind_target(gpu *gpu, const pass *pass);
void gn_forget_framebuffers(gpu *gpu, GLuint texture);

// Attaches one texture to the probe, and binds that for reading. Returns whether it is complete.
bool gn_probe_attach(gpu *gpu, GLenum point, const texture *texture, int layer);
void gn_probe_detach(gpu *gpu, GLenum point);

// program.c and pipeline.c
linked_program *gn_start_program(gpu *gpu, const shader *shader, unsigned options);
bool gn_use_program(gpu *gpu, const shader *shader, unsigned options);
void gn_program_destroy(const gl_functions *gl, linked_program *program);
void gn_set_pipeline(gpu *gpu, const pipeline *pipeline);
void gn_set_area(gpu *gpu, rect viewport, rect scissor);

// readback.c and queries.c
bool gn_readback_start(gpu *gpu, readback *readback, rect area);
void gn_counter_begin(gpu *gpu, sample_counter *counter);
void gn_counter_end(gpu *gpu);
void gn_stopwatch_lap(gpu *gpu, lap lap);
