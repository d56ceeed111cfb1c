#include "common/output.h"

#include <errno.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/messages.h"

bool output_is_stream(const char *path) {
  struct stat info;
  return !stat(path, &info) && !S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode);
}

static bool cannot_write(const char *path, int error) {
  if (error == EFBIG)
    return complain("cannot write %s: it is past the limit on a file's size; raise `ulimit -f`",
                    path);
  return complain("cannot write %s (%s); choose another path", path, strerror(error));
}

bool output_check(const char *path) {
  struct stat info;
  if (output_is_stream(path)) return true;
  if (!stat(path, &info) && S_ISDIR(info.st_mode)) return cannot_write(path, EISDIR);
  if (!access(path, F_OK) && access(path, W_OK)) return cannot_write(path, errno);
  char *copy = text_of("%s", path), *folder = text_of("%s/.", dirname(copy));
  bool writable = !access(folder, W_OK) || cannot_write(path, errno);
  free(folder);
  free(copy);
  return writable;
}

static bool fill(const char *path, encoder encode, const void *what) {
  FILE *file = fopen(path, "wb");
  if (!file) return false;
  bool encoded = encode(file, what) && !ferror(file);
  return !fclose(file) && encoded;
}

static char *partial_path;  // The file that a signal must not leave behind.

static void remove_partial_file(int number) {
  unlink(partial_path);
  signal(number, SIG_DFL);
  raise(number);
}

static void on_ending_signals(void (*handler)(int)) {
  const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGXFSZ};
  for (size_t i = 0; i < COUNT_OF(numbers); i++)
    if (signal(numbers[i], handler) == SIG_IGN) signal(numbers[i], SIG_IGN);
}

bool output_write(const char *path, encoder encode, const void *what) {
  if (output_is_stream(path)) return fill(path, encode, what) || cannot_write(path, errno);
  char *linked = realpath(path, NULL);
  const char *target = linked ? linked : path;
  partial_path = text_of("%s.%d.part", target, (int)getpid());
  on_ending_signals(remove_partial_file);
  bool written = (fill(partial_path, encode, what) && !rename(partial_path, target)) ||
                 cannot_write(path, errno);
  if (!written) unlink(partial_path);
  on_ending_signals(SIG_DFL);
  free(partial_path);
  free(linked);
  return written;
}
