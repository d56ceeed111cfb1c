#include "load/wholeness.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/list.h"
#include "common/memory.h"
#include "common/messages.h"
#include "common/paths.h"
#include "load/stl.h"
#include "load/within_limits.h"

enum { TAIL_BYTES = 1024 };

typedef struct ply_property {
  size_t count_size, item_size;  // It has a count only if it is a list.
} ply_property;

typedef struct ply_element {
  size_t count;
  ply_property *properties;  // A list.
} ply_element;

typedef struct ply_header {
  bool is_text, is_big_endian;
  size_t faces;
  ply_element *elements;  // A list.
} ply_header;

static bool cut_short(const char *path) {
  return complain("%s is damaged or cut short (it ends too soon); export or download it again",
                  path);
}

static bool has_near_end(bytes file, const char *word) {
  char tail[TAIL_BYTES + 1] = "";
  size_t size = file.size < TAIL_BYTES ? file.size : TAIL_BYTES;
  memcpy(tail, file.at + file.size - size, size);
  return strcasestr(tail, word);
}

static bool check_stl(const char *path, bytes *file) {
  if (stl_is_text(*file) &&
      memmem(file->at, file->size < TAIL_BYTES ? file->size : TAIL_BYTES, "solid", 5))
    return has_near_end(*file, "endsolid") || has_near_end(*file, "end solid") || cut_short(path);
  size_t count = stl_triangles(*file), size = stl_binary_size(count);
  if (file->size < size) return cut_short(path);
  if (!count)
    return complain("%s has no triangles; export it again, with something selected", path);
  file->size = size;
  return within_limit(path, LIMIT_STORED_TRIANGLES, (double)count);
}

// Takes a line off the front of `rest`, with its end. A lone return may be binary data.
static bytes take_line(bytes *rest) {
  const char *end = memchr(rest->at, '\n', rest->size);
  bytes line = {rest->at, end ? (size_t)(end + 1 - rest->at) : rest->size};
  *rest = bytes_skip(*rest, line.size);
  return line;
}

static size_t size_of_type(const char *name) {
  if (strstr(name, "char") || strstr(name, "8")) return 1;
  if (strstr(name, "short") || strstr(name, "16")) return 2;
  return strstr(name, "double") || strstr(name, "64") ? 8 : 4;
}

static void read_header_line(bytes line, ply_header *header) {
  char text[128], words[4][32] = {""};
  snprintf(text, sizeof text, "%.*s", (int)(line.size < sizeof text ? line.size : sizeof text),
           line.at);
  sscanf(text, "%31s %31s %31s %31s", words[0], words[1], words[2], words[3]);
  if (!strcmp(words[0], "format")) {
    header->is_text = !strcmp(words[1], "ascii");
    header->is_big_endian = !strcmp(words[1], "binary_big_endian");
  } else if (!strcmp(words[0], "element")) {
    arrput(header->elements, ((ply_element){strtoul(words[2], NULL, 10)}));
    if (!strcmp(words[1], "face")) header->faces = arrlast(header->elements).count;
  } else if (!strcmp(words[0], "property") && header->elements) {
    ply_property list = {size_of_type(words[2]), size_of_type(words[3])};
    ply_property single = {0, size_of_type(words[1])};
    arrput(arrlast(header->elements).properties, strcmp(words[1], "list") ? single : list);
  }
}

static bool skip_record(const ply_header *header, const ply_element *element, bytes *rest) {
  if (header->is_text) return take_line(rest).size;
  FOR_EACH (const ply_property, p, element->properties) {
    if (p->count_size > rest->size) return false;
    uint32_t count = !p->count_size;
    for (size_t i = 0; i < p->count_size; i++)
      count = count << 8 | (uint8_t)rest->at[header->is_big_endian ? i : p->count_size - 1 - i];
    size_t size = p->count_size + count * p->item_size;
    if (size > rest->size) return false;
    *rest = bytes_skip(*rest, size);
  }
  return true;
}

// Assimp swallows a line feed after the header even if it is binary data, so it is given a spare.
static bytes with_spare_line_feed(bytes file, size_t header_size) {
  char *copy = allocate(file.size + 1, 1);
  memcpy(copy, file.at, header_size);
  memcpy(copy + header_size, file.at + header_size - 1, file.size - header_size + 1);
  return (bytes){copy, file.size + 1};
}

static bool check_ply(const char *path, bytes *file) {
  bytes rest = *file;
  ply_header header = {0};
  bytes line = take_line(&rest);
  for (; line.size && !bytes_start_with(line, "end_header"); line = take_line(&rest))
    read_header_line(line, &header);
  if (!header.is_text && bytes_start_with(rest, "\n") && !memchr(line.at, '\r', line.size))
    *file = with_spare_line_feed(*file, file->size - rest.size);
  bool fits = within_limit(path, LIMIT_STORED_TRIANGLES, (double)header.faces), whole = line.size;
  FOR_EACH (ply_element, element, header.elements) {
    for (size_t i = 0; fits && whole && element->properties && i < element->count; i++)
      whole = skip_record(&header, element, &rest);
    arrfree(element->properties);
  }
  arrfree(header.elements);
  return fits && (whole || cut_short(path));
}

// Assimp takes minutes over a file that is past the limit, and each face is a triangle at least.
static bool check_obj(const char *path, bytes rest) {
  size_t faces = 0;
  while (rest.size) faces += bytes_start_with(take_line(&rest), "f ");
  return within_limit(path, LIMIT_STORED_TRIANGLES, (double)faces);
}

bool check_whole(const char *path, bytes *file) {
  if (bytes_start_with(*file, "version https://git-lfs"))
    return complain("%s is only a Git LFS pointer; fetch the model with `git lfs pull`", path);
  if (path_has_extension(path, ".stl")) return check_stl(path, file);
  if (path_has_extension(path, ".obj")) return check_obj(path, *file);
  if (path_has_extension(path, ".ply")) return check_ply(path, file);
  return !path_has_extension(path, ".ifc") || has_near_end(*file, "END-ISO-10303-21") ||
         cut_short(path);
}
