#include "hours/point_numbers.h"

#include <stdlib.h>
#include <string.h>

#include "common/messages.h"
#include "common/scan.h"

static const char DIGITS[] = "0123456789";

typedef struct cell {
  size_t row, column;
  const char *text;  // NULL for none.
} cell;

static cell cell_at(const point_file *f, size_t row, int meaning) {
  size_t column = (size_t)f->columns[meaning];
  return (cell){row, column, f->columns[meaning] < 0 ? "" : csv_cell(&f->table, row, column)};
}

static bool refuse_cell(const point_file *f, cell c, const char *why) {
  return complain("row %zu of %s has \"%s\" for %s, %s", c.row + 1, f->path, label_of(c.text).text,
                  label_of(csv_cell(&f->table, f->header, c.column)).text, why);
}

// As 1,250 and 12.500 may.
static bool may_group_thousands(const char *text) {
  text += strcspn(text, DIGITS);
  size_t whole = strspn(text, DIGITS);
  return *text != '0' && whole >= 1 && whole <= 3 && text[whole] &&
         strspn(text + whole + 1, DIGITS) == 3 && !*skip_spaces(text + whole + 4);
}

typedef struct mark_use {
  cell first;
  bool is_decimal;  // Some cell can be read no other way.
} mark_use;

static mark_use find_use(const point_file *f, char mark) {
  mark_use use = {0};
  FOR_EACH (const size_t, row, f->rows)
    for (int i = 0; i < COLUMN_HOURS && !use.is_decimal; i++) {
      cell c = cell_at(f, *row, i);
      if (!strchr(c.text, mark)) continue;
      if (!use.first.text) use.first = c;
      use.is_decimal = !may_group_thousands(c.text);
    }
  return use;
}

// Spreadsheets part cells with semicolons where the comma is the decimal mark. The other mark is
// taken only if some number proves it.
static bool find_decimal_mark(point_file *f) {
  char usual = f->delimiter == ';' ? ',' : '.', other = f->delimiter == ';' ? '.' : ',';
  mark_use of_usual = find_use(f, usual), of_other = find_use(f, other);
  f->decimal_mark = (char)(of_other.first.text ? other : usual);
  if (!of_other.first.text) return true;
  if (of_usual.first.text)
    return refuse_cell(f, of_other.first,
                       "but the numbers have both points and commas; save them with one decimal "
                       "mark and no thousands separators");
  return of_other.is_decimal ||
         refuse_cell(f, of_other.first,
                     "whose mark may be for decimals or for thousands; save the numbers with no "
                     "thousands separators, or with more decimals");
}

static bool read_number(const point_file *f, cell c, double *out, int *decimals) {
  label plain = label_of(c.text);
  char *mark = strchr(plain.text, f->decimal_mark);
  if (mark) *mark = '.';
  const char *rest = plain.text, *exponent = strpbrk(plain.text, "eE");
  if (!scan_number(&rest, out) || *skip_spaces(rest) || strpbrk(plain.text, "xX"))
    return refuse_cell(f, c, "which is no plain, finite number; correct it, or remove the row");
  double places =
      (mark ? (double)strspn(mark + 1, DIGITS) : 0) - (exponent ? strtod(exponent + 1, NULL) : 0);
  *decimals = (int)fmin(fmax(*decimals, places), DBL_DIG);
  return true;
}

static bool read_spot(point_file *f, size_t row, spot *out) {
  bool has_normal = false;
  for (int i = 0; i < 3; i++) has_normal |= *skip_spaces(cell_at(f, row, COLUMN_NX + i).text) != 0;
  place along = {{0}};
  for (int i = 0; i < 3; i++)
    if (!read_number(f, cell_at(f, row, COLUMN_X + i), &out->position.at[i], &f->decimals) ||
        (has_normal && !read_number(f, cell_at(f, row, COLUMN_NX + i), &along.at[i], &(int){0})))
      return false;
  out->normal = glms_vec3_normalize(offset_from((place){{0}}, along));
  return true;
}

bool read_spots(point_file *file) {
  bool is_read = find_decimal_mark(file);
  FOR_EACH (const size_t, row, file->rows)
    is_read = is_read && read_spot(file, *row, arraddnptr(file->spots, 1));
  return is_read;
}
