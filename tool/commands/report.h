// Prints results, which are a JSON object, as JSON or as a table with a line for each value.
#pragma once

#include <cJSON.h>
#include <stdbool.h>

// Adds a figure, rounded to three decimals.
void report_figure(cJSON *report, const char *key, double value);

// Frees the report.
void report_print(cJSON *report, bool as_json);
