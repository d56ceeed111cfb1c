#include "compare/table.h"

#include <stdio.h>

#include "commands/report.h"

static label figure(double value, int decimals, const char *unit) {
  label out = {0};
  snprintf(out.text, sizeof out.text, "%.*f%s", decimals, value, unit);
  return out;
}

static table_row row_of(const entry *e) {
  table_row row = {{e->name, {"-"}, {"-"}, {"-"}}};
  if (e->left_out) {
    snprintf(row.cells[4].text, sizeof row.cells[4].text, "left out: %s", e->left_out);
    return row;
  }
  return (table_row){{e->name, figure(e->error_percent, 3, "%"), figure(e->shadow_ms, 1, " ms"),
                      figure(e->memory_mb, 1, " MB"), label_of(e->note)}};
}

table_row *table_rows(const comparison *comparison) {
  table_row *rows = NULL, headings = {{{"technique"}, {"error"}, {"time"}, {"memory"}}};
  arrput(rows, headings);
  FOR_EACH (const entry, entry, comparison->entries) arrput(rows, row_of(entry));
  return rows;
}

void table_print(const comparison *comparison) {
  table_row *rows = table_rows(comparison);
  FOR_EACH (const table_row, row, rows) {
    const label *c = row->cells;
    printf("%-12s %9s %11s %10s%s%s\n", c[0].text, c[1].text, c[2].text, c[3].text,
           *c[4].text ? "  " : "", c[4].text);
  }
  arrfree(rows);
}

static cJSON *describe(const entry *e) {
  cJSON *row = cJSON_CreateObject();
  cJSON_AddStringToObject(row, "technique", e->technique.text);
  cJSON_AddStringToObject(row, "filter", e->filter.text);
  cJSON_AddStringToObject(row, "path", e->path.text);
  if (e->left_out) {
    cJSON_AddStringToObject(row, "reason", e->left_out);
    return row;
  }
  report_figure(row, "error_percent", e->error_percent);
  report_figure(row, "shadow_ms", e->shadow_ms);
  report_figure(row, "frame_ms", e->frame_ms);
  report_figure(row, "memory_mb", e->memory_mb);
  if (e->note) cJSON_AddStringToObject(row, "note", e->note);
  return row;
}

void table_print_json(const comparison *comparison, const char *sheet_path) {
  cJSON *report = cJSON_CreateObject();
  cJSON_AddStringToObject(report, "renderer", comparison->renderer.text);
  cJSON_AddStringToObject(report, "sheet", sheet_path);
  cJSON *results = cJSON_AddArrayToObject(report, "results");
  cJSON *left_out = cJSON_AddArrayToObject(report, "left_out");
  FOR_EACH (const entry, entry, comparison->entries)
    cJSON_AddItemToArray(entry->left_out ? left_out : results, describe(entry));
  report_print(report, true);
}
