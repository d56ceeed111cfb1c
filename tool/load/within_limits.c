#include "load/within_limits.h"

#include "common/limits.h"
#include "common/messages.h"

static const struct {
  double most;
  const char *what, *cure;
} LIMITS[] = {
    [LIMIT_FILE_BYTES] = {MAX_FILE_BYTES, "bytes", "simplify or split it"},
    [LIMIT_STORED_TRIANGLES] = {MAX_STORED_TRIANGLES, "triangles", "simplify or split it"},
    [LIMIT_DRAWN_TRIANGLES] = {MAX_DRAWN_TRIANGLES, "triangles, counting every copy",
                               "simplify or split it"},
    [LIMIT_INSTANCES] = {MAX_INSTANCES, "objects", "join some, or split it"},
    [LIMIT_NODE_DEPTH] = {MAX_NODE_DEPTH, "levels of nested nodes", "flatten its hierarchy"},
    [LIMIT_TEXTURE_SIDE] = {MAX_TEXTURE_SIDE, "pixels along a texture's side", "scale it down"},
    [LIMIT_TEXELS] = {MAX_TEXELS, "pixels in all its textures", "scale them down"},
};

bool within_limit(const char *path, limit limit, double amount) {
  return amount <= LIMITS[limit].most ||
         complain("%s is past the limit of %.0f %s; %s", path, LIMITS[limit].most,
                  LIMITS[limit].what, LIMITS[limit].cure);
}
