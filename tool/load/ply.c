#include "load/ply.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "common/list.h"
#include "common/memory.h"
#include "common/messages.h"
#include "load/wholeness.h"
#include "load/within_limits.h"

typedef struct property {
  size_t count_size, item_size;  // It has a count only if it is a list.
} property;

typedef struct element {
  size_t count;
  property *properties;  // A list.
} element;

typedef struct header {
  bool is_text, is_big_endian;
  size_t faces;
  element *elements;  // A list.
  bytes *textures;    // A list of names.
  char *layout;       // A list: the lines on the format, elements and properties.
} header;

static size_t size_of_type(const char *name) {
  if (strstr(name, "char") || strstr(name, "8")) return 1;
  if (strstr(name, "short") || strstr(name, "16")) return 2;
  return strstr(name, "double") || strstr(name, "64") ? 8 : 4;
}

static void read_comment(bytes rest, header *header) {
  bytes word = bytes_take_word(&rest);
  if (word.size != strlen("TextureFile") || strncasecmp(word.at, "TextureFile", word.size) != 0)
    return;
  if (rest.size > 2 && *rest.at == '"') rest = (bytes){rest.at + 1, rest.size - 2};
  if (rest.size) arrput(header->textures, rest);
}

static void read_layout(const char *line, header *header) {
  char words[4][32] = {""};
  sscanf(line, "%31s %31s %31s %31s", words[0], words[1], words[2], words[3]);
  if (!strcmp(words[0], "format")) {
    header->is_text = !strcmp(words[1], "ascii");
    header->is_big_endian = !strcmp(words[1], "binary_big_endian");
  } else if (!strcmp(words[0], "element")) {
    arrput(header->elements, ((element){strtoul(words[2], NULL, 10)}));
    if (!strcmp(words[1], "face")) header->faces = arrlast(header->elements).count;
  } else if (!strcmp(words[0], "property") && header->elements) {
    property list = {size_of_type(words[2]), size_of_type(words[3])};
    property single = {0, size_of_type(words[1])};
    arrput(arrlast(header->elements).properties, strcmp(words[1], "list") ? single : list);
  } else {
    return;
  }
  memcpy(arraddnptr(header->layout, strlen(line)), line, strlen(line));
}

// Takes the header off the front of `rest`. Its lines end as its first does, since a line feed
// after a return may be binary data.
static bool take_header(bytes *rest, header *header) {
  bytes first = *rest;
  bytes_take_line(&first);
  const char *end_of_line = first.at[-1] == '\r' ? "\r" : "\n";
  while (rest->size) {
    bytes line = bytes_trim(bytes_take_until(rest, end_of_line)), words = line;
    bytes keyword = bytes_take_word(&words);
    if (bytes_are(keyword, "end_header")) return true;
    char *text = text_of("%.*s\n", (int)line.size, line.at);
    if (bytes_are(keyword, "comment")) read_comment(words, header);
    read_layout(text, header);
    free(text);
  }
  return false;
}

static bool skip_binary_record(const header *header, const element *element, bytes *rest) {
  FOR_EACH (const property, p, element->properties) {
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

static bool has_every_number(const element *element, bytes line) {
  FOR_EACH (const property, p, element->properties) {
    bytes word = bytes_take_word(&line);
    if (!word.size) return false;
    for (size_t count = p->count_size ? bytes_to_size(word) : 0; count; count--)
      if (!bytes_take_word(&line).size) return false;
  }
  return true;
}

// Only a line with no end can have been cut.
static bool skip_text_record(const element *element, bytes *rest) {
  *rest = bytes_skip_spaces(*rest);
  bytes line = bytes_take_line(rest);
  return line.at + line.size < rest->at || has_every_number(element, line);
}

static bool is_whole(const header *header, bytes body) {
  FOR_EACH (const element, e, header->elements)
    for (size_t i = 0; e->properties && i < e->count; i++)
      if (!(header->is_text ? skip_text_record(e, &body) : skip_binary_record(header, e, &body)))
        return false;
  return true;
}

// Assimp drops the property that follows a comment, and takes a blank line for a record.
static bytes copy_line(bytes text, FILE *out) {
  bytes line = bytes_trim(bytes_take_line(&text));
  if (line.size) fprintf(out, "%.*s\n", (int)line.size, line.at);
  return text;
}

// Assimp swallows a line feed after the header even if it is binary data, so it is given a spare.
static bytes rewrite(const header *header, bytes body) {
  bytes texture = header->textures ? header->textures[0] : (bytes){"", 0};
  if (header->is_text) body = bytes_rewrite(body, copy_line);
  char *text = text_of("ply\n%.*s%s%.*s%send_header\n%s", (int)arrlen(header->layout),
                       header->layout, texture.size ? "comment TextureFile " : "",
                       (int)texture.size, texture.at, texture.size ? "\n" : "",
                       !header->is_text && bytes_start_with(body, "\n") ? "\n" : "");
  size_t size = strlen(text);
  char *all = allocate(size + body.size, 1);
  memcpy(mempcpy(all, text, size), body.at, body.size);
  free(text);
  return (bytes){all, size + body.size};
}

bool ply_prepare(const char *path, bytes *file) {
  bytes body = *file;
  header header = {0};
  if (!take_header(&body, &header) || !header.layout) return cut_short(path);
  if (!within_limit(path, LIMIT_STORED_TRIANGLES, (double)header.faces)) return false;
  if (!is_whole(&header, body)) return cut_short(path);
  if (arrlen(header.textures) > 1)
    warning("%s has %td textures, and the first is used for all; export it as OBJ or glTF", path,
            arrlen(header.textures));
  *file = rewrite(&header, body);
  return true;
}
