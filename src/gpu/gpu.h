// The GPU as the rest of the library sees it: what it can do, and its textures and buffers. gl/
// implements this header and readback.h, and executes what commands.h records.
#pragma once

#include "base/memory.h"
#include "geometry/frame.h"

typedef struct gpu_limits {
  gn_gl_level level;  // May be capped below what the context has.
  int max_size;       // Of a texture.
  int array_bits;     // A texture that is used as an array is 2^array_bits texels wide.
  int subpixel_bits;
  bool is_software;
  // ES can read back no depth, and sample no multisampled texture.
  bool reads_depth, reads_samples;
  bool has_depth_clamp, has_clip_distances, has_clip_control;
  bool blends_floats;  // Otherwise only half floats.
} gpu_limits;

typedef struct gpu {
  host *host;
  gpu_limits limits;
  uint64_t bytes;  // In all textures and buffers.
  struct gpu_commands *commands;
  struct gl_device *device;
} gpu;

// Changes no GL state. A `gpu` stays at its address.
bool gn_gpu_open(gpu *gpu, host *host, const gn_context_desc *desc);
void gn_gpu_close(gpu *gpu);

// All that allocates, records, submits or reads back happens between these two, which guard the
// host's GL state. The first fails if the context is lost; the second returns `succeeded`.
bool gn_gpu_enter(gpu *gpu);
bool gn_gpu_leave(gpu *gpu, bool succeeded);

// ---- Textures and buffers -----------------------------------------------------------------------

// Floats are drawn as their bits, into integer formats, which every device can draw to.
typedef enum texture_format {
  FORMAT_R8,
  FORMAT_RG8,
  FORMAT_RGBA8,
  FORMAT_R16F,
  FORMAT_R32F,
  FORMAT_R32UI,
  FORMAT_RG32UI,
  FORMAT_RGBA16UI,
  FORMAT_RGBA32UI,
  FORMAT_DEPTH16,
  FORMAT_DEPTH32F,
  FORMAT_DEPTH32F_STENCIL,
} texture_format;

typedef struct texture_shape {
  texture_format format;
  int width, height;
  int layers;  // 0 for a texture that is not an array.
} texture_shape;

// Both start as all zeros.
typedef struct texture {
  uint32_t name;
  texture_shape shape;
  rect area;             // The part that is in use.
  bool is_multisampled;  // Only the host's, which have no shape, can be.
} texture;

typedef struct buffer {
  uint32_t name;
  size_t bytes;
} buffer;

// Gives the texture new storage unless it has that shape already. It keeps its name, which the host
// may have bound. The label is for debuggers.
bool gn_texture_ensure(gpu *gpu, texture *texture, const char *label, texture_shape shape);

// The same for a target of which only `area` is in use, so that it serves smaller frames too.
bool gn_target_ensure(gpu *gpu, texture *texture, const char *label, texture_shape shape,
                      rect area);

static inline bool frame_target_ensure(gpu *gpu, texture *texture, const char *label,
                                       texture_format format, const frame *frame) {
  return gn_target_ensure(gpu, texture, label,
                          (texture_shape){format, frame->room.x1, frame->room.y1},
                          camera_rect(&frame->camera));
}

// The same for an array of at least this many texels, which gpu/array.glsl indexes if its
// `bits` are the limits' `array_bits`.
bool gn_array_reserve(gpu *gpu, texture *texture, const char *label, int bits, size_t texels);

// Fills texels at once, counted along the rows: for those that no draw has read yet. Others are
// changed through gn_record_upload.
void gn_texture_write(gpu *gpu, const texture *texture, size_t first, size_t count,
                      const void *texels);
void gn_texture_write_layers(gpu *gpu, const texture *texture, int layers, const void *texels);

void gn_texture_destroy(gpu *gpu, texture *texture);
size_t gn_texture_bytes(const texture *texture);

static inline size_t texture_texels(const texture *texture) {
  return (size_t)texture->shape.width * (size_t)texture->shape.height;
}

// A storage buffer. It is made anew, full of zeros, if it is smaller than this.
bool gn_buffer_reserve(gpu *gpu, buffer *buffer, const char *label, size_t bytes);
void gn_buffer_destroy(gpu *gpu, buffer *buffer);

// ---- The host's own -----------------------------------------------------------------------------

// What was last learnt of a view's textures. Starts as all zeros.
typedef struct host_textures {
  texture depth, normals;
  int width, height;  // That they were found to reach.
  depth_format depth_format;
  float sample[2];  // Where in a pixel the depth was taken.
} host_textures;

// Checks the frame's textures. Under skip_state_restore, only if they are not the known ones.
bool gn_inspect_textures(gpu *gpu, const frame *frame, host_textures *known);

// Notes the bound framebuffer, for passes that draw to the host, and returns its viewport.
rect gn_aim_at_host(gpu *gpu);

// Of that framebuffer. Fails unless it has both depth and stencil.
bool gn_read_host_depth_format(gpu *gpu, depth_format *out);

// What a host's program is given: textures on units in a row, and an array of uvec4s.
enum { HOST_UNIFORMS = GN_LOOKUP_TEXTURE_UNITS + 1 };

typedef struct host_binding {
  uint32_t program, first_unit;
  bool is_relinked;
  const char *const *uniforms;  // The samplers, and then the array. The program must use the first.
  const texture *textures[GN_LOOKUP_TEXTURE_UNITS];
  const uint32_t *words;
  int vector_count;
} host_binding;

typedef struct host_program {
  uint32_t name;
  const char *const *uniforms;
  int locations[HOST_UNIFORMS];  // Below 0 for one that it does not use.
  unsigned idle_reviews;         // Since it was last bound.
} host_program;

// Neither needs gn_gpu_enter. The first asks GL only of a program that is new to it, and returns
// NULL if the binding is bad.
const host_program *gn_find_host_program(gpu *gpu, const host_binding *binding);
void gn_bind_for_host(gpu *gpu, const host_program *program, const host_binding *binding);

// Once a frame, while GL is being asked for its state anyway: learns of the programs that the host
// has deleted or linked again.
void gn_review_host_programs(gpu *gpu);
