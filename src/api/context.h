// The context, and the checks that all entry points share.
#pragma once

#include "base/diagnostics.h"
#include "plan/plan.h"
#include "trace/tracer.h"

struct gn_context {
  host host;
  scene scene;
  pool views;  // Of api_view.
  policy policy;
  tracer tracer;
  uint32_t max_size;
  double snap_pixels;
  struct renderer *gl;  // NULL with no GL.
  bool has_warned_of_callbacks;
  uint64_t round;  // The host's frame, in which it renders each view once.
};

// What a gn_view stands for.
typedef struct api_view {
  gn_view_desc desc;      // With the defaults filled in.
  bool is_finished;       // Its latest frame.
  uint64_t pixels;        // In that.
  unsigned small_frames;  // In a row, that have used little of the room.
  rect room;              // Its targets'.
  uint64_t round;         // The context's, then.
  view_plan plan;
  convention_check convention;
  traced_view traced;
  struct gl_view *drawn;  // Its GL side; NULL with no GL.
} api_view;

static inline gn_result outcome(const gn_context *gn, bool succeeded) {
  return succeeded ? GN_OK : gn->host.last_error;
}

// Reading a struct or a handle checks this too.
bool gn_check_outside_callback(host *host);

// Copies a struct from a header of any release, with zeros for the fields that it lacks.
bool gn_read_struct(host *host, const char *type, const void *given, void *out, size_t size);

// Fills as much of the host's struct as it has.
bool gn_write_struct(host *host, const char *type, void *given, const void *value, size_t size);

#define READ_STRUCT(host, type, given, out) gn_read_struct(host, #type, given, out, sizeof(type))
#define WRITE_STRUCT(host, type, given, value) \
  gn_write_struct(host, #type, given, value, sizeof(type))

// The object, or NULL after a complaint about a `kind` of handle.
void *gn_look_up(host *host, const pool *pool, const char *kind, uint64_t id);

// From (N, D) to a plane whose dot product with a point is that point's height.
bool gn_read_plane(host *host, const char *name, const double given[4], vec4 *out);

// Reads whichever of the two is given; the identity if neither is.
bool gn_read_affine(host *host, const char *field, const float *floats, const double *doubles,
                    mat4 *out);

static inline api_view *find_view(gn_context *gn, gn_view handle) {
  return gn_look_up(&gn->host, &gn->views, "view", handle.id);
}

static inline caster *find_caster(gn_context *gn, gn_caster handle) {
  return gn_look_up(&gn->host, &gn->scene.casters, "caster", handle.id);
}

static inline light *find_light(gn_context *gn, gn_light handle) {
  return gn_look_up(&gn->host, &gn->scene.lights, "light", handle.id);
}

static inline size_t or_default(size_t value, size_t fallback) { return value ? value : fallback; }

bool gn_read_light(gn_context *gn, const gn_light_desc *desc, light *out);

// skins.c: the first leaves the skin as zeros if the mesh has none. Call the second before a caster
// gets another mesh, or NULL for none.
bool gn_read_skin(host *host, const gn_mesh_desc *desc, skin *out);
void gn_fit_pose_to(gn_context *gn, caster *caster, const mesh *next);

// Frees the scene, the views and what the CPU has built for them.
void gn_release_contents(gn_context *gn);

// Each frees what the object holds, and leaves its place in the pool.
void gn_release_view(gn_context *gn, api_view *view);
void gn_release_mesh(gn_context *gn, mesh *mesh);
