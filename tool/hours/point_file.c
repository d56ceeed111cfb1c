#include "hours/point_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/limits.h"
#include "common/memory.h"
#include "common/messages.h"
#include "common/scan.h"
#include "hours/point_numbers.h"

enum { CHUNK_BYTES = 1 << 16, HEADER_WITHIN_BYTES = 1 << 20 };

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
static const char *const NAMES[COLUMN_COUNT] = {"x", "y", "z", "nx", "ny", "nz", "sun_hours"};

// Into a list. It may come from a pipe.
static bool read_text(const char *path, char **out) {
  FILE *file = fopen(path, "rb");
  bool is_text = true;
  for (size_t got = CHUNK_BYTES;
       file && got == CHUNK_BYTES && is_text && arrlen(*out) <= MAX_CSV_BYTES;) {
    char *chunk = arraddnptr(*out, CHUNK_BYTES);
    got = fread(chunk, 1, CHUNK_BYTES, file);
    is_text = !memchr(chunk, 0, got);
    arrsetlen(*out, (size_t)(chunk - *out) + got);
  }
  int error = !file || ferror(file) ? errno : 0;
  if (file) fclose(file);
  if (error) return complain("cannot read %s (%s); check its path", path, strerror(error));
  if (!is_text)
    return complain("%s is a workbook, UTF-16 or no text at all; save it as \"CSV UTF-8\"", path);
  return arrlen(*out) <= MAX_CSV_BYTES ||
         complain("%s is past the limit of %.0f MB; split it", path, megabytes(MAX_CSV_BYTES));
}

// In either case, and with any unit in brackets, as in X (m).
static bool is_named(const char *heading, const char *name) {
  if (!scan_any(&heading, name)) return false;
  return !*skip_spaces(heading) || scan_any(&heading, "( [");
}

static size_t count_named(const csv_table *table, size_t row, const char *name, ptrdiff_t *last) {
  size_t count = 0;
  *last = -1;
  for (size_t i = 0; i < csv_count_cells(table, row); i++)
    if (is_named(csv_cell(table, row, i), name)) count++, *last = (ptrdiff_t)i;
  return count;
}

static bool is_header(const csv_table *table, size_t row) {
  for (int i = COLUMN_X; i < COLUMN_NX; i++)
    if (!count_named(table, row, NAMES[i], &(ptrdiff_t){0})) return false;
  return true;
}

// The delimiter is the one that makes a header of some row. Rows above that are a title.
static bool find_header(const char *text, size_t size, point_file *f) {
  for (const char *delimiter = ",;\t|"; *delimiter && !f->delimiter; delimiter++) {
    csv_table top;
    csv_table_parse(text, size < HEADER_WITHIN_BYTES ? size : HEADER_WITHIN_BYTES, *delimiter,
                    &top);
    for (size_t row = 0; row < arrlenu(top.row_ends) && !f->delimiter; row++)
      if (is_header(&top, row)) f->header = row, f->delimiter = *delimiter;
    csv_table_destroy(&top);
  }
  return f->delimiter ||
         complain("%s has no row that names the columns x, y and z; start it with the line x,y,z",
                  f->path);
}

static bool is_blank(const char *cell) { return !*skip_spaces(cell); }

// Up to its last that is not blank.
static size_t count_filled(const csv_table *table, size_t row) {
  size_t count = csv_count_cells(table, row);
  while (count && is_blank(csv_cell(table, row, count - 1))) count--;
  return count;
}

static bool find_columns(point_file *f) {
  f->width = count_filled(&f->table, f->header);
  for (int i = 0; i < COLUMN_COUNT; i++)
    if (count_named(&f->table, f->header, NAMES[i], &f->columns[i]) > 1)
      return complain("%s has two columns named %s; rename one", f->path, NAMES[i]);
  const ptrdiff_t *normal = &f->columns[COLUMN_NX];
  for (int i = 0; i < 3; i++)
    if (normal[i] < 0 && normal[(i + 1) % 3] >= 0)
      return complain("%s has no column %s; give all of nx, ny and nz, or none", f->path,
                      NAMES[COLUMN_NX + i]);
  return true;
}

// A column may have no name, but the header must reach it.
static bool find_rows(point_file *f) {
  for (size_t row = f->header + 1; row < arrlenu(f->table.row_ends); row++) {
    size_t filled = count_filled(&f->table, row);
    if (filled > csv_count_cells(&f->table, f->header))
      return complain(
          "row %zu of %s has more cells than its header; put quotes round any cell with a \"%c\" "
          "in it",
          row + 1, f->path, f->delimiter);
    if (filled > f->width) f->width = filled;
    if (filled) arrput(f->rows, row);
  }
  return f->rows || complain("%s has no points; put one in each row under its header", f->path);
}

static bool parse(const char *text, size_t size, point_file *f) {
  size_t mark = strlen(BYTE_ORDER_MARK);
  f->has_byte_order_mark = size >= mark && !memcmp(text, BYTE_ORDER_MARK, mark);
  if (f->has_byte_order_mark) text += mark, size -= mark;
  if (!find_header(text, size, f)) return false;
  return csv_table_parse(text, size, f->delimiter, &f->table) ||
         complain(
             "row %zu of %s has a quote that is not closed, or is inside a cell; put that cell in "
             "quotes, and double its own",
             arrlenu(f->table.row_ends) + 1, f->path);
}

bool point_file_read(const char *path, point_file *out) {
  *out = (point_file){path};
  char *text = NULL;
  bool parsed = read_text(path, &text) && text && parse(text, arrlenu(text), out);
  arrfree(text);
  return parsed && find_columns(out) && find_rows(out) && read_spots(out);
}

void point_file_destroy(point_file *file) {
  csv_table_destroy(&file->table);
  arrfree(file->rows);
  arrfree(file->spots);
}

// The hours take the place of any that the file has.
static void print_row(const point_file *f, size_t row, const char *hours, FILE *to) {
  size_t own = f->columns[COLUMN_HOURS] < 0 ? f->width : (size_t)f->columns[COLUMN_HOURS];
  for (size_t i = 0; i < f->width || i == own; i++) {
    if (i) fputc(f->delimiter, to);
    csv_put_cell(to, i == own ? hours : csv_cell(&f->table, row, i), f->delimiter);
  }
  fputc('\n', to);
}

void point_file_print(const point_file *file, const double *hours, FILE *to) {
  if (file->has_byte_order_mark) fputs(BYTE_ORDER_MARK, to);
  print_row(file, file->header, NAMES[COLUMN_HOURS], to);
  for (size_t i = 0; i < arrlenu(file->rows); i++) {
    char text[16];
    long thousandths = lround(1000 * hours[i]);
    snprintf(text, sizeof text, "%d%c%03d", (int)(thousandths / 1000 % 100), file->decimal_mark,
             (int)(thousandths % 1000));
    print_row(file, file->rows[i], text, to);
  }
}
