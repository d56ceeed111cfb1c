#include "load/zip.h"

#include <limits.h>
#include <strings.h>
#include <sys/param.h>
#include <unzip.h>

#include "common/memory.h"
#include "common/messages.h"
#include "common/paths.h"
#include "load/isolation.h"
#include "load/wholeness.h"
#include "load/within_limits.h"

enum { BLOCK_BYTES = 1 << 20 };

bool is_zip(bytes file) { return bytes_start_with(file, "PK\3\4"); }

static bool find_entry(unzFile zip, const char *pattern, unz_file_info64 *info) {
  for (int status = unzGoToFirstFile(zip); status == UNZ_OK; status = unzGoToNextFile(zip)) {
    char name[PATH_MAX] = "";
    unzGetCurrentFileInfo64(zip, info, name, sizeof name - 1, NULL, 0, NULL, 0);
    if (*pattern == '*' ? path_has_extension(name, pattern + 1) : !strcasecmp(name, pattern))
      return true;
  }
  return false;
}

static bytes inflate_entry(unzFile zip, size_t size) {
  isolation_allow(size);
  char *data = allocate(size, 1);
  size_t filled = 0;
  int count = unzOpenCurrentFile(zip) == UNZ_OK;
  while (count > 0 && filled < size) {
    count = unzReadCurrentFile(zip, data + filled, (unsigned)MIN(size - filled, BLOCK_BYTES));
    if (count > 0) filled += (size_t)count;
  }
  return unzCloseCurrentFile(zip) == UNZ_OK && filled == size ? (bytes){data, size} : (bytes){0};
}

bytes zip_read(const char *path, const char *pattern) {
  unzFile zip = unzOpen64(path);
  unz_file_info64 info;
  bytes entry = {0};
  if (zip && !find_entry(zip, pattern, &info))
    complain("%s has no %s in it; export it again", path, pattern);
  else if (!zip || (within_limit(path, LIMIT_FILE_BYTES, (double)info.uncompressed_size) &&
                    !(entry = inflate_entry(zip, info.uncompressed_size)).at))
    cut_short(path);
  if (zip) unzClose(zip);
  return entry;
}
