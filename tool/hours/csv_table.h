// The cells of a CSV file as text, by libcsv.
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "common/list.h"

// Every pointer is a list. Rows are numbered from 0, and blank lines count.
typedef struct csv_table {
  char *text;        // Each cell's, and a NUL.
  size_t *cells;     // Where each starts in that.
  size_t *row_ends;  // In the cells.
  int last_ending;   // Of a row, while it is parsed.
} csv_table;

// False at a quote that is out of place, which is then in the row after the table's last. The table
// must be destroyed either way.
bool csv_table_parse(const char *text, size_t size, char delimiter, csv_table *out);
void csv_table_destroy(csv_table *table);

size_t csv_count_cells(const csv_table *table, size_t row);

// Empty past the row's end.
const char *csv_cell(const csv_table *table, size_t row, size_t column);

// With quotes if it needs them. A spreadsheet would run text such as =A1, so that gets an
// apostrophe.
void csv_put_cell(FILE *file, const char *text, char delimiter);
