#include "load/gltf/json.h"

#include <stdio.h>
#include <string.h>

#include "common/list.h"

static const double MAX_SIZE = 1e12;  // Products of sizes and strides cannot overflow.

cJSON *json_at(const cJSON *object, const char *path) {
  char key[64];
  size_t length = strcspn(path, "/");
  snprintf(key, sizeof key, "%.*s", (int)length, path);
  cJSON *member = cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
  return member && path[length] ? json_at(member, path + length + 1) : member;
}

double json_number(const cJSON *object, const char *path, double otherwise) {
  const cJSON *number = json_at(object, path);
  return number && cJSON_IsNumber(number) ? number->valuedouble : otherwise;
}

size_t json_size(const cJSON *object, const char *path) {
  double number = json_number(object, path, 0);
  return number > 0 && number < MAX_SIZE ? (size_t)number : 0;
}

const char *json_text(const cJSON *object, const char *path) {
  const char *text = cJSON_GetStringValue(json_at(object, path));
  return text ? text : "";
}

void json_floats(const cJSON *object, const char *path, size_t most, float *out) {
  const cJSON *number = json_first(json_at(object, path));
  for (size_t i = 0; number && i < most; i++, number = number->next)
    out[i] = (float)number->valuedouble;
}

void json_set(cJSON *object, const char *key, cJSON *value) {
  cJSON_DeleteItemFromObjectCaseSensitive(object, key);
  if (value) cJSON_AddItemToObject(object, key, value);
}

void json_set_size(cJSON *object, const char *key, size_t value) {
  json_set(object, key, cJSON_CreateNumber((double)value));
}

cJSON **json_list(const cJSON *array) {
  cJSON **list = NULL;
  JSON_EACH(item, array) arrput(list, item);
  return list;
}

cJSON *json_pick(cJSON **list, const cJSON *number) {
  return number && cJSON_IsNumber(number) && number->valueint >= 0 &&
                 number->valueint < arrlen(list)
             ? list[number->valueint]
             : NULL;
}
