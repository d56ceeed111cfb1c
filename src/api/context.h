// The context, and the checks that all entry points share.
#pragma once

#include "base/diagnostics.h"
#include "shadow/renderer.h"

struct gn_context {
  host host;
  device device;
  scene scene;
  pool views;
  renderer renderer;
  bool restores_state;
};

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
