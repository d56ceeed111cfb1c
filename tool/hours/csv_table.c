#include "hours/csv_table.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

enum { BUFFER_STEP = 1 << 20 };  // libcsv grows its buffer for a cell by so much at a time.

static void take_cell(void *text, size_t length, void *user) {
  csv_table *t = user;
  arrput(t->cells, arrlenu(t->text));
  if (length) memcpy(arraddnptr(t->text, length), text, length);
  arrput(t->text, 0);
  t->last_ending = 0;
}

// CR LF is reported as two endings.
static void end_row(int ending, void *user) {
  csv_table *t = user;
  if (ending != '\n' || t->last_ending != '\r') arrput(t->row_ends, arrlenu(t->cells));
  t->last_ending = ending;
}

bool csv_table_parse(const char *text, size_t size, char delimiter, csv_table *out) {
  *out = (csv_table){0};
  struct csv_parser parser;
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  csv_set_delim(&parser, (unsigned char)delimiter);
  csv_set_blk_size(&parser, BUFFER_STEP);
  bool parsed = csv_parse(&parser, text, size, take_cell, end_row, out) == size &&
                !csv_fini(&parser, take_cell, end_row, out);
  if (csv_error(&parser) == CSV_ENOMEM) memory_ran_out();
  csv_free(&parser);
  return parsed;
}

void csv_table_destroy(csv_table *table) {
  arrfree(table->text);
  arrfree(table->cells);
  arrfree(table->row_ends);
}

static size_t row_start(const csv_table *table, size_t row) {
  return row ? table->row_ends[row - 1] : 0;
}

size_t csv_count_cells(const csv_table *table, size_t row) {
  return table->row_ends[row] - row_start(table, row);
}

const char *csv_cell(const csv_table *table, size_t row, size_t column) {
  return column < csv_count_cells(table, row)
             ? table->text + table->cells[row_start(table, row) + column]
             : "";
}

// A signed number is harmless, and must stay a number.
static bool is_formula(const char *text) {
  text += strspn(text, " \t\r\n");
  if (*text == '+' || *text == '-') return text[strspn(text, "+-0123456789.,eE% ")];
  return *text == '=' || *text == '@';
}

void csv_put_cell(FILE *file, const char *text, char delimiter) {
  char *guarded = is_formula(text) ? text_of("'%s", text) : NULL;
  if (guarded) text = guarded;
  size_t length = strlen(text);
  bool is_padded = length && (strchr(" \t", *text) || strchr(" \t", text[length - 1]));
  if (is_padded || strpbrk(text, (char[]){delimiter, '"', '\r', '\n', 0}))
    csv_fwrite(file, text, length);
  else
    fputs(text, file);
  free(guarded);
}
