// A comparison's figures, for the sheet, the terminal and programs.
#pragma once

#include "compare/comparison.h"

enum { TABLE_COLUMNS = 5 };  // A name, three figures and a note.

typedef struct table_row {
  label cells[TABLE_COLUMNS];
} table_row;

// A list, with the headings first and then a row for each entry.
table_row *table_rows(const comparison *comparison);

void table_print(const comparison *comparison);
void table_print_json(const comparison *comparison, const char *sheet_path);
