// Culls the casters and draws them in instanced batches. caster.glsl is its other half.
#pragma once

#include "gl/program.h"
#include "scene/draw_list.h"
#include "shadow/common/small_meshes.h"
#include "shadow/technique.h"

// A caster program's first options, which are set for the meshes and the scenes that need them.
enum {
  OPTION_CUT_OUT = 1,
  OPTION_DEVIATES = 2,
  OPTION_PULLED = 4,  // For a batch of small meshes, which have neither of those.
  OPTION_SECTIONED = 8,
  FIRST_CASTER_OPTION = 16
};
#define CASTER_OPTIONS "CUT_OUT", "DEVIATES", "PULLED", "SECTIONED"
#define CASTER_TEXTURES FRAME_TEXTURES, "alpha_texture"
#define BATCH_TEXTURES CASTER_TEXTURES, "small_meshes"

typedef struct caster_instance {
  float clip_from_mesh[4][4];
  float alpha_cutoff, deviation, rounding, small_mesh_place;
} caster_instance;

// Starts as all zeros.
typedef struct caster_pass {
  draw_list list;
  ARRAY(caster_instance) instances;
  buffer stream;
  bool is_held;  // It has the batches and the stream of an earlier draw, and repeats that.
} caster_pass;

typedef struct caster_draw {
  sieve sieve;
  mat4 clip_from_space;
  double push;       // What to add to clip z to move a caster one world unit away from the light.
  GLenum far_side;   // The face that a solid turns from the light, as GL will see it; or 0.
  double thickness;  // For gn_draw_thin_edges. For a lamp, it is at a distance of 1 and grows with
                     // distance.
  const program_source *program;
  unsigned options;
} caster_draw;

// How far apart the host and the library may draw the same triangle. It is the caster's own, so a
// floor of four kilometres does not loosen the shadow of a toy that stands on it.
double gn_caster_rounding(const caster *caster, const mat4 *eye_from_mesh);

// Binds the Sections block of sections.glsl, with the scene's planes in the given space.
bool gn_sections_bind(const job *job, const mat4 *space_from_eye);

// Draws to the bound framebuffer.
bool gn_draw_casters(const job *job, const caster_draw *draw);

// After gn_draw_casters, draws as lines the edges of those casters' parts that are thinner than
// the draw's thickness.
bool gn_draw_thin_edges(const job *job, const caster_draw *draw);

void gn_caster_pass_destroy(device *device, caster_pass *pass);
