// A frame is recorded as data, and then submitted. A pass has a name, a target and draws; a draw
// has a pipeline with all of its state, and its bindings. None depends on what another left.
//
// Recording does not fail: if memory runs out, gn_submit does.
#pragma once

#include "gpu/readback.h"

// The library binds nothing outside these, so the state guard saves nothing else.
enum { TEXTURE_UNITS = 5, STORAGE_BINDINGS = 6, IMAGE_UNITS = 3, MAX_ATTRIBUTES = 8 };
typedef enum block_binding { BLOCK_CAMERA, BLOCK_LIGHT, BLOCK_PASS, BLOCK_COUNT } block_binding;

enum { MAX_OPTIONS = 12, MAX_BLOCK_BYTES = 16384 };

// Compiled when it is first submitted, once for each set of options.
typedef struct shader {
  const char *name;
  const char *vertex, *fragment;        // From the generated shaders.h.
  const char *options[MAX_OPTIONS];     // Macros, defined as 1 or 0 by a pipeline's bits.
  const char *textures[TEXTURE_UNITS];  // The sampler that reads each of a draw's textures.
  const char *compute;                  // In place of the other two stages.
} shader;

typedef enum depth_test {
  DEPTH_ANY,
  DEPTH_LESS,
  DEPTH_LESS_OR_EQUAL,
  DEPTH_GREATER,
  DEPTH_GREATER_OR_EQUAL
} depth_test;

typedef enum stencil_use {
  STENCIL_OFF,
  STENCIL_ADD,       // Front faces add one, and back faces take one away.
  STENCIL_SUBTRACT,  // The other way round.
  STENCIL_CONSUME,   // Passes where it is not zero, and leaves zero.
} stencil_use;

// The last two keep the target's alpha.
typedef enum blending {
  BLEND_OFF,
  BLEND_ADD,
  BLEND_PRODUCT,
  BLEND_LEAST,
  BLEND_MULTIPLY,
  BLEND_OVER
} blending;

enum { ALL_CHANNELS = 0xF };

typedef struct pipeline {
  const shader *shader;
  unsigned options;
  depth_test depth_test;
  bool writes_depth, clamps_depth, culls_back_faces, draws_lines;
  bool clips_from_zero;  // Clip space's z runs from 0 to w. It needs `has_clip_control`.
  bool flips_depth;      // The depth range is from 1 to 0. Starts as all zeros.
  int clip_distances;
  float slope_offset;  // The factor of a polygon offset.
  stencil_use stencil;
  blending blending;
  unsigned masked_channels;  // Bit i keeps colour channel i from being written.
} pipeline;

// A place in the frame's one stream, which holds uniform blocks, vertices and uploads.
typedef struct stream_span {
  size_t offset, bytes;
} stream_span;

// What only OpenGL 4.3 has. A storage binding is a buffer, or else a span.
typedef struct compute_bindings {
  const buffer *buffers[STORAGE_BINDINGS];
  stream_span spans[STORAGE_BINDINGS];
  const texture *images[IMAGE_UNITS];
  const buffer *indirect_args;  // If given, it has the draw's counts or the dispatch's groups.
  size_t indirect_offset;
} compute_bindings;

// A draw or, with a compute shader, a dispatch. What it points to must last until it is submitted.
typedef struct draw {
  pipeline pipeline;
  const texture *textures[TEXTURE_UNITS];
  stream_span blocks[BLOCK_COUNT];
  rect viewport, scissor;  // Default: the pass's area, and the viewport.

  stream_span attributes;  // So many uvec4s for each instance; with no instances, for each vertex.
  int attribute_count;
  uint32_t vertex_count, instance_count;

  int groups[2];
  compute_bindings compute;

  sample_counter *counter;    // Counts its fragments.
  gn_draw_callback callback;  // In place of the shader and the vertices.
  void *user;
  stream_span callback_pass;  // A gn_caster_pass.
  lap lap;                    // Set as it is recorded.
} draw;

typedef struct pass {
  const char *name;
  const texture *color, *depth;  // Either may be NULL, and a pass of dispatches has neither.
  int layer;                     // Of the colour texture.
  bool draws_to_host;            // In their place, to the framebuffer of gn_aim_at_host.
  rect area;                     // Default: all of the target.

  bool clears_color, clears_depth, clears_stencil;  // To 0, `clear_depth` and 0.
  float clear_depth;
  bool overwrites_color;  // So a tiled GPU need not load it.
  readback *readback;     // Starts to read the colour back afterwards.

  size_t draw_count;  // These three are set as it is recorded.
  bool discards_depth;
  lap lap;
} pass;

typedef struct upload {
  const texture *texture;
  size_t first, count;
  stream_span texels;
} upload;

// What is left of a pass once it has been submitted.
typedef struct pass_note {
  const char *name;
  int width, height;
  size_t draws;
} pass_note;

typedef ARRAY(pass_note) pass_notes;

typedef struct gpu_commands {
  ARRAY(char) stream;
  ARRAY(upload) uploads;  // They come before all passes.
  ARRAY(pass) passes;
  ARRAY(draw) draws;
  bool has_failed;
  bool only_compiles;  // Submitting starts to compile the draws' shaders, and executes nothing.
  lap lap;             // What is being recorded counts towards this.
  // Until gn_gpu_leave, these two follow what is submitted. Either may be NULL.
  stopwatch *stopwatch;
  pass_notes *notes;
} gpu_commands;

// Room in the stream, to fill before the next call that records. NULL if there is no memory.
void *gn_stream_allocate(gpu *gpu, size_t bytes, stream_span *out);
stream_span gn_stream_copy(gpu *gpu, const void *data, size_t bytes);

// A uniform block, from a struct or an array that is laid out as std140.
#define STREAM_BLOCK(gpu, block) gn_stream_copy(gpu, &(block), sizeof(block))

// Room for a run of an RGBA32UI texture's texels. The GPU copies them from the stream, in order
// with its draws, so the CPU never touches a texture that is in use.
void *gn_record_upload(gpu *gpu, const texture *texture, size_t first, size_t count);

// Later draws belong to it. A pass with no draws, and nothing to clear or read, is skipped.
void gn_record_pass(gpu *gpu, pass pass);
void gn_record_draw(gpu *gpu, const draw *draw);

// Nothing will read the depth of the pass that is being recorded, so a tiled GPU need not store it.
void gn_discard_depth(gpu *gpu);

// The area of the pass that is being recorded.
rect gn_pass_area(const gpu *gpu);

// One triangle over the viewport, for a vertex shader that has gpu/cover.glsl.
void gn_record_cover(gpu *gpu, draw draw);

// Rectangles of the pass's pixels, for gpu/rectangles.vert.glsl.
void gn_record_rectangles(gpu *gpu, draw draw, const rect *rectangles, size_t count);

static inline void gpu_time(gpu *gpu, uint64_t owner, int part) {
  gpu->commands->lap = (lap){owner, part};
}

// For whoever records and runs out of memory.
static inline bool gpu_require(gpu *gpu, bool succeeded) {
  gpu->commands->has_failed |= !succeeded;
  return succeeded;
}

// Executes all that has been recorded, and starts again.
bool gn_submit(gpu *gpu);

// Waits for the shaders that have started to compile.
bool gn_finish_programs(gpu *gpu);

// For gl/: forgets what has been recorded, and executes it.
void gn_commands_clear(gpu_commands *commands);
bool gn_execute(gpu *gpu, const gpu_commands *commands);
void gn_commands_destroy(host *host, gpu_commands *commands);

static inline bool pass_has_work(const pass *p) {
  return p->draw_count || p->clears_color || p->clears_depth || p->clears_stencil || p->readback;
}
