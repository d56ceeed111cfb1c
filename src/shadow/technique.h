// The table of functions that every technique is behind.
#pragma once

#include "gl/draw.h"
#include "scene/draw_list.h"
#include "scene/scene.h"
#include "screen/view.h"

// Maps for the verdicts of common/verdict.glsl are coarser and mark thin edges. Those for the
// lookup cannot leave out the ground.
typedef enum map_purpose { FOR_MASK, FOR_VERDICTS, FOR_LOOKUP } map_purpose;

// One light's mask to draw. The frame and the Light block are bound. The mask is all 1, except that
// a lamp with a range starts with 0 on every surface.
typedef struct job {
  device *device;
  const scene *scene;
  view *view;
  const frame *frame;
  const light *light;
  light_space space;
  int mask;
  double texels;  // The most that its maps may take.
  double page_share;
  gn_stats *stats;
  struct caster_pass *caster_pass;
  struct small_meshes *small_meshes;
  host_target host_target;  // For what is drawn into the host's own framebuffer.
  void *shared;             // The technique's state for the whole context. It starts as all zeros.
  void *kept;               // Its state for this light in this view. So does that.
  bool is_recalled;         // The mask is right already, but for the open panes, where it is 1.
  map_purpose purpose;
  gn_debug shown;  // Unless it is 0, the mask is the draft, and gets common/tint.glsl's tints.
} job;

typedef enum texel_source { NO_TEXELS, FROM_MAP_POOL, FROM_PAGE_POOL } texel_source;

// What the lookup needs to find a light's pages in its view's index.
typedef struct indexed_pages {
  uint32_t slot;  // 0 if they are not there.
  int face_count, levels;
  double texel_pixels;
  const void *faces;  // As virtual/levels.glsl has them.
} indexed_pages;

// All but `draw` may be left out.
typedef struct technique {
  size_t shared_size, kept_size;
  bool uses_survey;
  bool recalls;  // It writes the mask only by panes, so common/recall.h can serve it.
  texel_source texel_source;
  bool (*draw)(const job *job);
  bool (*draw_debug)(const job *job, gn_debug what);
  uint64_t (*count_mesh_bytes)(const void *shared);  // GPU memory that holds meshes.
  uint64_t (*count_kept_bytes)(const void *kept);
  indexed_pages (*find_pages)(const void *kept);
  void (*release_shared)(device *device, void *shared);
  void (*release_kept)(device *device, void *kept);
} technique;

extern const technique gn_map_technique, gn_volume_technique, gn_planar_technique,
    gn_exact_technique, gn_virtual_technique;

enum { TECHNIQUE_COUNT = GN_TECHNIQUE_VIRTUAL + 1 };
const technique *gn_technique_table(gn_technique which);

// Counts the light's volumes in the host's stencil buffer. The job must be gn_volume_technique's.
bool gn_volumes_to_stencil(const job *job);

// What follows counts towards one of the light's times.
static inline void job_time(const job *job, timed_part part) {
  gn_stopwatch_lap(job->device, &job->view->stopwatch, job->light->id, (int)part);
}

// For the casters of the job's light.
static inline sieve job_sieve(const job *job, mat4 space_from_eye,
                              bool (*keeps)(const void *user, box bounds), const void *user) {
  return (sieve){job->frame->camera.eye, space_from_eye, keeps, user, job->light->group_bit};
}
