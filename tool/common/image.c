#include "common/image.h"

#include <stb_image_write.h>

#include "common/memory.h"
#include "common/messages.h"
#include "common/output.h"
#include "common/paths.h"

enum { JPEG_QUALITY = 92 };

image image_create(int width, int height, int channels) {
  return (image){allocate((size_t)width * (size_t)height, (size_t)channels), width, height,
                 channels};
}

bool image_is_jpeg(const char *path) { return path_has_extension(path, ".jpg .jpeg"); }

bool image_check_output(const char *path) {
  return output_check(path) &&
         (output_is_stream(path) || path_has_extension(path, ".png .jpg .jpeg") ||
          complain("cannot tell the format of \"%s\"; end its name in .png or .jpg", path));
}

static void append(void *file, void *data, int size) { fwrite(data, 1, (size_t)size, file); }

static bool encode_png(FILE *file, const void *what) {
  const image *i = what;
  return stbi_write_png_to_func(append, file, i->width, i->height, i->channels, i->pixels, 0);
}

static bool encode_jpeg(FILE *file, const void *what) {
  const image *i = what;
  return stbi_write_jpg_to_func(append, file, i->width, i->height, i->channels, i->pixels,
                                JPEG_QUALITY);
}

bool image_write(const image *image, const char *path) {
  stbi_flip_vertically_on_write(1);
  return output_write(path, image_is_jpeg(path) ? encode_jpeg : encode_png, image);
}
