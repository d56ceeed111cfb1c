// A GL context as the library sees it: its functions, its limits, and what all passes share.
#pragma once

#include "base/memory.h"
#include "geometry/bounds.h"
#include "gl/functions.h"
#include "gl/handles.h"

// The library binds nothing outside these, so the state guard saves nothing else.
enum { TEXTURE_UNITS = 9, STORAGE_BINDINGS = 8, IMAGE_UNITS = 4 };
typedef enum block_binding {
  BLOCK_CAMERA,
  BLOCK_LIGHT,
  BLOCK_PASS,
  BLOCK_SECTIONS,
  BLOCK_COUNT
} block_binding;

typedef enum sampling {
  SAMPLE_TEXELS,
  SAMPLE_BILINEAR,
  SAMPLE_WRAPPED,  // Bilinear. One for each pair of gn_wraps follows.
  SAMPLING_COUNT = SAMPLE_WRAPPED + 9
} sampling;

static inline sampling sample_wrapped(const gn_wrap wraps[2]) {
  return (sampling)(SAMPLE_WRAPPED + wraps[0] + 3 * wraps[1]);
}

typedef struct linked_program {
  const struct program_source *source;
  unsigned options;
  GLuint name;
} linked_program;

typedef struct device {
  host *host;
  gl_functions gl;
  gn_gl_level level;  // May be capped below what the context has.
  int max_size;
  int subpixel_bits;
  bool is_lost;
  struct saved_state *host_state;  // These two are gl/state.c's.
  unsigned claimed_groups;
  uint64_t bytes;  // In all textures and buffers.

  ARRAY(linked_program) programs;
  GLuint samplers[SAMPLING_COUNT];
  buffer blocks[BLOCK_COUNT];
  GLuint no_vertices;
} device;

// Changes no GL state.
bool gn_device_create(device *device, host *host, gn_loader get_proc, gn_gl_level cap);
void gn_device_destroy(device *device);

// Whether the driver says that it runs on the CPU.
bool gn_device_is_software(const device *device);

// Whether to use what ES lacks: depth clamping and conditional rendering.
static inline bool device_is_desktop(const device *device) { return device->level != GN_GL_ES3; }

// Fails from the moment that GL tells of a reset, which it does only in a robust context.
bool gn_check_context(device *device);

// Clears GL's error flags, and tells whether one was GL_OUT_OF_MEMORY.
bool gn_take_gl_errors(device *device);

// Call it after asking GL for storage. GL's error flag is the only way to learn that it failed.
bool gn_device_had_memory(device *device, const char *what, size_t bytes);
