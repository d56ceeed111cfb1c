#include "load/ifc/step.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/limits.h"
#include "common/list.h"
#include "common/memory.h"

enum { MAX_DEPTH = 4 * MAX_NODE_DEPTH };  // A level of mapped items takes four steps.

static const double MAX_NUMBER = 1e15;  // Past any length on Earth, in micrometres.

// A copy in capitals, with no spaces or comments. Strings stay as they are.
static char *compact(bytes rest) {
  char *text = allocate(rest.size + 1, 1), *out = text;
  for (bool is_quoted = false; rest.size;) {
    char letter = *rest.at;
    rest = bytes_skip(rest, 1);
    is_quoted ^= letter == '\'';
    if (!is_quoted && letter == '/' && bytes_start_with(rest, "*"))
      bytes_take_until(&rest, "*/");
    else if (is_quoted || !isspace((unsigned char)letter))
      *out++ = (char)(is_quoted ? letter : toupper((unsigned char)letter));
  }
  return text;
}

// The first of `marks` that is in no string, or the text's end. The first mark is the quote.
static const char *find_mark(const char *at, const char *marks) {
  while (*(at += strcspn(at, marks)) == '\'') {
    at = strchrnul(at + 1, '\'');
    at += *at != 0;
  }
  return at;
}

static int compare_ids(const void *a, const void *b) {
  size_t left = ((const step_entity *)a)->id, right = ((const step_entity *)b)->id;
  return (left > right) - (left < right);
}

bool step_open(bytes text, step_file *out) {
  *out = (step_file){0};
  const char *at = compact(text);
  for (; *at && strncmp(at, "END-ISO-10303-21", strlen("END-ISO-10303-21")) != 0; at += *at != 0) {
    char *end = NULL;
    size_t id = *at == '#' ? strtoul(at + 1, &end, 10) : 0;
    if (id && *end == '=') arrput(out->entities, ((step_entity){id, end + 1}));
    at = find_mark(at, "';");
  }
  if (out->entities) qsort(out->entities, arrlenu(out->entities), sizeof(step_entity), compare_ids);
  return *at;
}

step step_entity_at(step_file *file, size_t index) {
  return (step){file, file->entities[index].text, .id = file->entities[index].id};
}

static step read_slot(step_file *file, const char *slot, int depth) {
  step value = {file, strchr("$*", *slot) ? NULL : slot, slot, .depth = depth};
  if (*slot != '#') return value;
  value.id = strtoul(slot + 1, NULL, 10);
  const step_entity *found = bsearch(&(step_entity){value.id}, file->entities,
                                     arrlenu(file->entities), sizeof *found, compare_ids);
  file->faults += !found;
  file->is_too_deep |= depth > MAX_DEPTH;
  value.text = found && !file->is_too_deep ? found->text : NULL;
  return value;
}

bytes step_name(step value) {
  if (!value.text) return (bytes){"", 0};
  return (bytes){value.text, (size_t)(find_mark(value.text, "'(,);") - value.text)};
}

step step_first(step of) {
  bytes name = step_name(of);
  const char *open = name.at + name.size;
  if (*open != '(' || open[1] == ')') return (step){of.file};
  return read_slot(of.file, open + 1, of.depth + 1);
}

// The next item's slot, or NULL.
static const char *skip_slot(const char *at) {
  for (ptrdiff_t depth = 0; at; at++) {
    at = find_mark(at, "'(,);");
    depth += (*at == '(') - (*at == ')');
    if (!*at || *at == ';' || depth < 0) break;
    if (*at == ',' && !depth) return at + 1;
  }
  return NULL;
}

static step advance(step item, int count) {
  if (!count) return item;
  const char *slot = item.slot;
  while (count--) slot = skip_slot(slot);
  return slot ? read_slot(item.file, slot, item.depth) : (step){item.file};
}

step step_next(step item) { return advance(item, 1); }

step step_at(step of, int index) { return advance(step_first(of), index); }

bool step_is(step value, const char *names) {
  bytes name = step_name(value);
  for (const char *word = names; *word; word += strspn(word, " ")) {
    size_t length = strcspn(word, " *");
    bool is_prefix = word[length] == '*';
    if ((is_prefix ? name.size >= length : name.size == length) &&
        !strncasecmp(word, name.at, length))
      return true;
    word += length + is_prefix;
  }
  return false;
}

double step_number(step value, double otherwise) {
  if (value.text && !value.id && isalpha((unsigned char)*value.text)) value = step_first(value);
  char *end = NULL;
  double number = value.text && !value.id ? strtod(value.text, &end) : 0;
  if (!end || end == value.text) return otherwise;
  if (fabs(number) <= MAX_NUMBER) return number;
  value.file->faults++;
  return otherwise;
}
