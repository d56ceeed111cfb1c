#include "base/diagnostics.h"
#include "gpu/gpu.h"

// An array that outgrows its texture gets half as much again, so that growth is seldom needed.
bool gn_array_reserve(gpu *gpu, texture *texture, const char *label, int bits, size_t texels) {
  if (texture->name && texels <= texture_texels(texture)) return true;
  int width = 1 << bits, most = gpu->limits.max_size;
  size_t rows = texels / (size_t)width + 1;
  if (rows > (size_t)most)
    return FAIL(gpu->host, GN_ERROR_TOO_LARGE, "The %s would need a texture of %dx%zu", label,
                width, rows);
  int height = (int)clamp(1.5 * texture->shape.height, (double)rows, most);
  return gn_texture_ensure(gpu, texture, label, (texture_shape){FORMAT_RGBA32UI, width, height});
}
