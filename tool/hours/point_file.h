// A CSV file of points, as spreadsheets save it, and the same file with their hours of sun.
#pragma once

#include "hours/csv_table.h"
#include "sun/hours.h"

// The columns that mean something.
enum { COLUMN_X, COLUMN_NX = 3, COLUMN_HOURS = 6, COLUMN_COUNT };

typedef struct point_file {
  const char *path;
  csv_table table;
  size_t header, width;             // Its row, and how many columns it names.
  ptrdiff_t columns[COLUMN_COUNT];  // Each is -1 if the file lacks it.
  size_t *rows;                     // A list of those that have a point.
  spot *spots;                      // A list, beside that.
  int decimals;                     // The most that any coordinate has.

  // It is written back as it came, so that the program that saved it can open it.
  char delimiter, decimal_mark;
  bool has_byte_order_mark;
} point_file;

// It must be destroyed even if this fails.
bool point_file_read(const char *path, point_file *out);
void point_file_destroy(point_file *file);

// `hours` is beside the spots.
void point_file_print(const point_file *file, const double *hours, FILE *to);
