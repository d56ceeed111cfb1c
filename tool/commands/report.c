#include "commands/report.h"

#include <math.h>
#include <stdio.h>

void report_figure(cJSON *report, const char *key, double value) {
  cJSON_AddNumberToObject(report, key, round(1000 * value) / 1000);
}

static void print_value(const cJSON *value) {
  char *json = cJSON_PrintUnformatted(value);
  puts(cJSON_IsString(value) ? cJSON_GetStringValue(value) : json);
  cJSON_free(json);
}

void report_print(cJSON *report, bool as_json) {
  if (as_json) print_value(report);
  for (const cJSON *item = report->child; item && !as_json; item = item->next) {
    bool is_list = cJSON_IsArray(item);
    for (const cJSON *value = is_list ? item->child : item; value;
         value = is_list ? value->next : NULL) {
      printf("%-18s", item->string);
      print_value(value);
    }
  }
  cJSON_Delete(report);
}
