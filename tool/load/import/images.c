#include <errno.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <webp/decode.h>

#include "common/memory.h"
#include "common/messages.h"
#include "load/import/import.h"
#include "load/within_limits.h"

static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
  for (unsigned i = 0; i < scene->mNumTextures; i++)
    if (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                       : !strcmp(name, scene->mTextures[i]->mFilename.data))
      return scene->mTextures[i];
  return NULL;
}

static image copy_texels(const struct aiTexture *texture) {
  image out = image_create((int)texture->mWidth, (int)texture->mHeight, 4);
  for (size_t i = 0; i < image_area(&out); i++) {
    struct aiTexel t = texture->pcData[i];
    memcpy(out.pixels + 4 * i, (uint8_t[]){t.r, t.g, t.b, t.a}, 4);
  }
  return out;
}

static uint8_t *decode_webp(bytes file, int width, int height) {
  image out = image_create(width, height, 4);
  WebPDecoderConfig config;
  WebPInitDecoderConfig(&config);
  config.options.flip = 1;
  config.output.colorspace = MODE_RGBA;
  config.output.is_external_memory = 1;
  config.output.u.RGBA = (WebPRGBABuffer){out.pixels, 4 * width, 4 * image_area(&out)};
  if (WebPDecode((const uint8_t *)file.at, file.size, &config) == VP8_STATUS_OK) return out.pixels;
  free(out.pixels);
  return NULL;
}

// False only if it is too large, which its header tells.
static bool decode(import *import, bytes file, image *out) {
  const uint8_t *data = (const uint8_t *)file.at;
  int size = (int)fmin((double)file.size, INT32_MAX), width = 0, height = 0;
  bool is_webp = bytes_start_with(file, "RIFF") && WebPGetInfo(data, file.size, &width, &height);
  if (!data || !(is_webp || stbi_info_from_memory(data, size, &width, &height, NULL))) return true;
  import->texels += (double)width * height;
  if (!within_limit(import->path, LIMIT_TEXTURE_SIDE, fmax(width, height)) ||
      !within_limit(import->path, LIMIT_TEXELS, import->texels))
    return false;
  stbi_set_flip_vertically_on_load(1);
  errno = 0;
  out->pixels = is_webp ? decode_webp(file, width, height)
                        : stbi_load_from_memory(data, size, &width, &height, NULL, 4);
  if (!out->pixels && errno == ENOMEM) memory_ran_out();
  out->width = width;
  out->height = height;
  return true;
}

static bytes find_file(const import *import, const struct aiTexture *embedded, const char *name) {
  if (embedded) return (bytes){(const char *)embedded->pcData, embedded->mWidth};
  return file_read_beside(import->path, name);
}

// It has no pixels if it is missing.
static bool load(import *import, const char *name, image *out) {
  *out = (image){.channels = 4};
  if (!*name) return true;
  const struct aiTexture *embedded = find_embedded(import->scene, name);
  if (embedded && embedded->mHeight) {
    *out = copy_texels(embedded);
    return true;
  }
  bytes file = find_file(import, embedded, name);
  if (!decode(import, file, out)) return false;
  if (!out->pixels)
    warning("the texture %s is %s, so its surfaces are plain", name,
            file.at ? "damaged or not PNG, JPEG, WebP, TGA or BMP" : "missing");
  return true;
}

static bool has_alpha(const image *image) {
  for (size_t i = 0; i < image_area(image); i++)
    if (image->pixels[4 * i + 3] < 255) return true;
  return false;
}

static const uint8_t *pixel_like(const image *from, const image *like, size_t i) {
  size_t x = i % (size_t)like->width * (size_t)from->width / (size_t)like->width;
  size_t y = i / (size_t)like->width * (size_t)from->height / (size_t)like->height;
  return from->pixels + 4 * (y * (size_t)from->width + x);
}

// An opacity map is its own alpha if it has any, and else its grey. Frees both.
static image combine(image color, image opacity) {
  const image *larger =
      color.pixels && image_area(&color) > image_area(&opacity) ? &color : &opacity;
  image out = image_create(larger->width, larger->height, 4);
  int channel = has_alpha(&opacity) ? 3 : 1;
  for (size_t i = 0; i < image_area(&out); i++) {
    for (size_t k = 0; k < 3; k++)
      out.pixels[4 * i + k] = color.pixels ? pixel_like(&color, &out, i)[k] : 255;
    out.pixels[4 * i + 3] = pixel_like(&opacity, &out, i)[channel];
  }
  free(color.pixels);
  free(opacity.pixels);
  return out;
}

static bool add_image(import *import, const char *color_name, const char *opacity_name, int *out) {
  image color = {0}, opacity = {0};
  bool is_same = !strcmp(color_name, opacity_name);
  if (!load(import, color_name, &color) || !load(import, is_same ? "" : opacity_name, &opacity)) {
    free(color.pixels);
    return false;
  }
  if (opacity.pixels) color = combine(color, opacity);
  *out = color.pixels ? (int)arrlen(import->model->images) : NO_IMAGE;
  if (color.pixels) arrput(import->model->images, color);
  return true;
}

bool import_image(import *import, const char *color_name, const char *opacity_name, int *out) {
  char *key = text_of("%s\n%s", color_name, opacity_name);
  bool is_new = shgeti(import->image_numbers, key) < 0;
  bool found = !is_new || add_image(import, color_name, opacity_name, out);
  if (is_new) shput(import->image_numbers, key, *out);
  *out = shget(import->image_numbers, key);
  free(key);
  return found;
}
