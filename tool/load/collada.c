#include "load/collada.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What follows the first `word`; empty if there is none.
static bytes after(bytes text, const char *word) {
  const char *at = memmem(text.at, text.size, word, strlen(word)), *end = text.at + text.size;
  return at ? (bytes){at + strlen(word), (size_t)(end - at) - strlen(word)} : (bytes){end, 0};
}

static bytes up_to(bytes text, bytes rest) { return (bytes){text.at, text.size - rest.size}; }

static double number_in(bytes element, const char *tag, double otherwise) {
  bytes content = after(after(element, tag), ">");
  return after(content, "<").size ? strtod(content.at, NULL) : otherwise;
}

// Each of these writes what replaces the start of the text, and returns the rest.

// Assimp skips the lens of a camera that has no name.
static bytes mend_camera(bytes text, FILE *out) {
  bool is_named = after(up_to(text, after(text, ">")), "name=").size;
  fputs(is_named ? "<camera " : "<camera name=\"camera\" ", out);
  return after(text, " ");
}

static bytes mend_orthographic(bytes text, FILE *out) {
  bytes rest = after(text, "</orthographic>"), lens = up_to(text, rest);
  double half_height =
      number_in(lens, "<ymag", number_in(lens, "<xmag", 0) / number_in(lens, "<aspect_ratio", 1));
  fprintf(out, "<perspective><xfov>%.9g</xfov></perspective>", -2 * half_height);
  return rest;
}

// Assimp refuses, or never finishes, a list of numbers that starts with a space.
static bytes copy_tag(bytes text, FILE *out) {
  bytes rest = after(text, ">");
  fwrite(text.at, 1, up_to(text, rest).size, out);
  return bytes_skip_spaces(rest);
}

static bytes mend_next(bytes text, FILE *out) {
  if (bytes_start_with(text, "<camera ")) return mend_camera(text, out);
  if (bytes_start_with(text, "<orthographic>")) return mend_orthographic(text, out);
  return copy_tag(text, out);
}

bytes collada_for_assimp(bytes file) { return bytes_rewrite(file, mend_next); }
