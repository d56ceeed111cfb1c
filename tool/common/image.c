#include "common/image.h"

#include <errno.h>
#include <libgen.h>
#include <signal.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/messages.h"
#include "common/paths.h"

enum { JPEG_QUALITY = 92 };

image image_create(int width, int height, int channels) {
  return (image){allocate((size_t)width * (size_t)height, (size_t)channels), width, height,
                 channels};
}

bool image_is_jpeg(const char *path) { return path_has_extension(path, ".jpg .jpeg"); }

// Such as /dev/stdout, which must be written to and not replaced.
static bool is_stream(const char *path) {
  struct stat info;
  return !stat(path, &info) && !S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode);
}

static bool cannot_write(const char *path, int error) {
  if (error == ENOMEM)
    return complain("cannot write %s: out of memory; use a smaller --size", path);
  if (error == EFBIG)
    return complain("cannot write %s: it is past the limit on a file's size; raise `ulimit -f`",
                    path);
  return complain("cannot write %s (%s); choose another path", path, strerror(error));
}

bool image_check_output(const char *path) {
  struct stat info;
  if (is_stream(path)) return true;
  if (!stat(path, &info) && S_ISDIR(info.st_mode)) return cannot_write(path, EISDIR);
  if (!access(path, F_OK) && access(path, W_OK)) return cannot_write(path, errno);
  if (!path_has_extension(path, ".png .jpg .jpeg"))
    return complain("cannot tell the format of \"%s\"; end its name in .png or .jpg", path);
  char *copy = text_of("%s", path), *folder = text_of("%s/.", dirname(copy));
  bool writable = !access(folder, W_OK) || cannot_write(path, errno);
  free(folder);
  free(copy);
  return writable;
}

static void append(void *file, void *data, int size) { fwrite(data, 1, (size_t)size, file); }

static bool encode(const image *image, bool as_jpeg, const char *path) {
  FILE *file = fopen(path, "wb");
  if (!file) return false;
  stbi_flip_vertically_on_write(1);
  int width = image->width, height = image->height, channels = image->channels;
  bool encoded =
      as_jpeg ? stbi_write_jpg_to_func(append, file, width, height, channels, image->pixels,
                                       JPEG_QUALITY)
              : stbi_write_png_to_func(append, file, width, height, channels, image->pixels, 0);
  encoded = encoded && !ferror(file);
  return !fclose(file) && encoded;
}

// The encoder aborts when memory runs out.
static const int ENDING_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGABRT};

static char *partial_path;  // The file that a signal must not leave behind.
static struct sigaction usual_actions[NSIG];

static void remove_partial_file(int number) {
  unlink(partial_path);
  sigaction(number, &usual_actions[number], NULL);
  raise(number);
}

static void catch_ending_signals(void) {
  for (size_t i = 0; i < COUNT_OF(ENDING_SIGNALS); i++) {
    struct sigaction *usual = &usual_actions[ENDING_SIGNALS[i]];
    sigaction(ENDING_SIGNALS[i], NULL, usual);
    if (usual->sa_handler != SIG_IGN) signal(ENDING_SIGNALS[i], remove_partial_file);
  }
}

static void release_ending_signals(void) {
  for (size_t i = 0; i < COUNT_OF(ENDING_SIGNALS); i++)
    sigaction(ENDING_SIGNALS[i], &usual_actions[ENDING_SIGNALS[i]], NULL);
}

bool image_write(const image *image, const char *path) {
  if (is_stream(path)) return encode(image, false, path) || cannot_write(path, errno);
  char *linked = realpath(path, NULL);
  const char *target = linked ? linked : path;
  partial_path = text_of("%s.%d.part", target, (int)getpid());
  catch_ending_signals();
  bool written =
      (encode(image, image_is_jpeg(path), partial_path) && !rename(partial_path, target)) ||
      cannot_write(path, errno);
  if (!written) unlink(partial_path);
  release_ending_signals();
  free(partial_path);
  free(linked);
  return written;
}
