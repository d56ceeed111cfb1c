#include "load/files.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/messages.h"
#include "common/paths.h"
#include "load/isolation.h"

static const char TEXT_FORMATS[] = ".dae .fbx .gltf .ifc .mtl .obj .off .ply .stl";

static bytes map_file(const char *path) {
  int file = open(path, O_RDONLY | O_NONBLOCK);
  struct stat info;
  if (file < 0 || fstat(file, &info)) return (bytes){0};
  size_t size = (size_t)info.st_size;
  isolation_allow(size);
  const char *at = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0) : "";
  if (at == MAP_FAILED && errno == ENOMEM) memory_ran_out();
  close(file);
  return at == MAP_FAILED ? (bytes){0} : (bytes){at, size};
}

static bytes from_utf16(bytes wide) {
  size_t room = 2 * wide.size, unread = wide.size;
  char *text = allocate(room, 1), *out = text, *in = (char *)wide.at;
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  iconv(converter, &in, &unread, &out, &room);
  iconv_close(converter);
  return (bytes){text, (size_t)(out - text)};
}

bytes file_read(const char *path) {
  bytes all = map_file(path);
  if (!all.at || !path_has_extension(path, TEXT_FORMATS)) return all;
  if (bytes_start_with(all, "\xEF\xBB\xBF")) return bytes_skip(all, 3);
  if (bytes_start_with(all, "\xFF\xFE") || bytes_start_with(all, "\xFE\xFF"))
    return from_utf16(all);
  return all;
}

static bool is_file(const char *path) {
  struct stat info;
  return !stat(path, &info) && S_ISREG(info.st_mode);
}

// Corrects the case of the name between `start` and the end of the path, in place.
static void match_case(char *path, char *start) {
  if (!access(path, F_OK)) return;
  char *folder_path = text_of("%.*s.", (int)(start - path), path);
  DIR *folder = opendir(folder_path);
  for (const struct dirent *entry = NULL; folder && (entry = readdir(folder));)
    if (!strcasecmp(entry->d_name, start)) memcpy(start, entry->d_name, strlen(start));
  if (folder) closedir(folder);
  free(folder_path);
}

static char *find_in(const char *model_path, const char *subfolder, const char *name) {
  int kept = *name == '/' ? 0 : (int)(path_name(model_path) - model_path);
  char *path = text_of("%.*s%s%s", kept, model_path, subfolder, name);
  char *start = path + kept;
  for (char *slash = NULL; (slash = strchr(start, '/')); start = slash + 1) {
    *slash = 0;
    match_case(path, start);
    *slash = '/';
  }
  match_case(path, start);
  if (is_file(path)) return path;
  free(path);
  return NULL;
}

static char *unescape(const char *name) {
  char *plain = text_of("%s", name), *out = plain;
  for (const char *in = name; *in; in++) {
    if (in[0] == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2])) {
      *out++ = (char)strtol((char[]){in[1], in[2], 0}, NULL, 16);
      in += 2;
    } else {
      *out++ = (char)(*in == '\\' ? '/' : *in);
    }
  }
  *out = 0;
  return plain;
}

static char *find_beside(const char *model_path, const char *name) {
  char *plain = unescape(name);
  const char *const tries[][2] = {{"", name},
                                  {"", plain},
                                  {"", plain + strspn(plain, "/")},
                                  {"", path_name(plain)},
                                  {"textures/", path_name(plain)}};
  char *found = NULL;
  for (size_t i = 0; !found && i < COUNT_OF(tries); i++)
    found = find_in(model_path, tries[i][0], tries[i][1]);
  free(plain);
  return found;
}

bytes file_read_beside(const char *model_path, const char *name) {
  char *path = find_beside(model_path, name);
  bytes file = path ? file_read(path) : (bytes){0};
  free(path);
  return file;
}
