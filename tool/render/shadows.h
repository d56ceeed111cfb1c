// The command's use of the library.
#pragma once

#include "render/gl.h"
#include "render/lens.h"

typedef struct shadows {
  gn_context *gn;
  gn_view view;
  gn_mesh *meshes;     // A list, beside the model's.
  gn_caster *casters;  // A list, beside the model's instances.
  gn_light *lights;    // A list.
  gn_mask *masks;      // A list, beside the lights.
  bool are_colored;

  // GL gives a posed caster maps, even under `exact`. So while a light asks for that, each skinned
  // instance has a mesh of its own, and the command skins it.
  gn_mesh *baked;  // A list beside the model's instances, or NULL.

  const model *model;
  double update_ms;  // The time so far in shadows_move and shadows_reshape.
} shadows;

typedef struct shadow_inputs {
  const lens *lens;
  const light *lights;         // A list.
  GLuint depth, face_normals;  // With no depth, the library finds the surfaces.
} shadow_inputs;

// False if the technique needs a higher level of GL.
bool shadows_can_draw(const gl_context *gl, gn_technique technique);

// What the library makes of this context.
bool shadows_describe(const gl_context *gl, gn_context_info *out);

bool shadows_create(const gl_context *gl, const model *model, const gn_view_desc *view,
                    shadows *out);

// Tells the library where an instance and its joints now are, or where a mesh's vertices are.
bool shadows_move(shadows *shadows, int instance);
bool shadows_reshape(shadows *shadows, int mesh);

bool shadows_draw(shadows *shadows, const shadow_inputs *inputs);

// Then fills `masks` with the library's.
bool shadows_find_masks(shadows *shadows);

// Over the picture in the bound framebuffer.
bool shadows_draw_debug(const shadows *shadows, gn_debug what, const shadow_inputs *inputs);

// One channel, to free.
image shadows_read_mask(const gn_mask *mask, int width, int height);

void shadows_destroy(shadows *shadows);
