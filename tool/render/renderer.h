// A small deferred renderer: surfaces, then shadows, then shading, then glass.
#pragma once

#include "render/glass.h"
#include "render/lookup.h"
#include "render/scout.h"
#include "render/shading.h"
#include "render/shadows.h"
#include "render/tracer.h"

// What kind of host the renderer is to the library.
typedef struct host_style {
  bool wait_for_gpu;
  bool normals_from_depth;  // It gives the library no face normals.
  bool uses_lookup;         // It calls gn_shadow on its triangles, and makes masks of that itself.
  int depth_bits;           // 16 or 24 for ordinary depth; otherwise reversed floats, if GL can.
  gn_view_desc view;        // The rest of what it asks of its view.
} host_style;

typedef enum shadow_source { FROM_LIBRARY, FROM_REFERENCE, NO_SHADOWS } shadow_source;

typedef struct shot {
  camera camera;
  light *lights;  // A list.
  int width, height;
  shadow_source source;
  gn_debug debug;     // Drawn over the picture, unless it is 0.
  bool transparent;   // The sky is clear, and so is the ground but for its shadows.
  float extra_stops;  // Of exposure.
} shot;

// The plain shot, with at most this many pixels along its longer side.
shot shot_shrunk(const shot *shot, int pixels);

enum {
  TARGET_COLORS,
  TARGET_NORMALS,
  TARGET_FACE_NORMALS,
  TARGET_DEPTH,
  TARGET_PICTURE,
  TARGET_COUNT
};

typedef struct targets {
  int width, height;
  GLuint textures[TARGET_COUNT];
  GLuint surfaces[2];       // Framebuffers, without and with face normals.
  GLuint picture, glazing;  // The second has the depth too.
} targets;

typedef struct renderer {
  gl_context gl;
  const model *model;
  host_style style;
  gpu_model gpu;
  model_program programs[2];  // Without and with face normals.
  targets targets;
  bool has_face_normals;  // In the latest frame.
  shading shading;
  glass_pass glass;
  shadows shadows;  // Made when first needed, and so is the tracer.
  lookup_pass lookup;
  tracer *tracer;
  place tracer_origin;
  GLuint traced_texture;
  gn_mask *traced_masks;  // A list.
  const gn_mask *masks;   // The latest frame's, or NULL.

  // If it is set, the library's part of each frame is added up, between two calls of glFinish.
  bool times_library;
  double library_ms;
} renderer;

// With none, it can only make the library's masks.
static inline bool renderer_has_gl(const renderer *renderer) { return renderer->gl.get_proc; }

// One of the frames that are averaged into a picture. All zeros is a plain real-time frame.
typedef struct sample {
  int number, count;
  vec2s jitter;
} sample;

// The renderer must be destroyed even if this fails.
bool renderer_create(const gl_context *gl, const model *model, host_style style, renderer *out);
void renderer_destroy(renderer *renderer);

lens renderer_lens(const renderer *renderer, const shot *shot);
GLenum renderer_depth_format(const renderer *renderer);
bool renderer_check_size(int width, int height);

// Forgets the library's context, so that the next frame takes the style afresh.
void renderer_restart(renderer *renderer);

// Draws the surfaces and then their masks, in two steps or in one.
bool renderer_draw_surfaces(renderer *renderer, const shot *shot, sample sample);
bool renderer_draw_shadows(renderer *renderer, const shot *shot, sample sample);
bool renderer_draw_masks(renderer *renderer, const shot *shot, sample sample);

// One of those masks, which is to free even if this fails.
bool renderer_read_mask(const renderer *renderer, const shot *shot, ptrdiff_t light, image *out);

bool renderer_scout(renderer *renderer, const shot *shot, sights *out);

// Then shades them into targets.picture, which it leaves bound.
bool renderer_shade(renderer *renderer, const shot *shot, sample sample);

// Call these after changing an instance's pose, or a mesh's vertices.
bool renderer_note_move(renderer *renderer, int instance);
bool renderer_note_reshape(renderer *renderer, int mesh);

// GPU memory that exists only for the shadows' sake, meshes aside.
size_t renderer_shadow_bytes(const renderer *renderer);
