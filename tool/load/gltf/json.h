// Reads JSON that may have anything missing, or of the wrong type.
#pragma once

#include <cJSON.h>
#include <stddef.h>

// Members by a path such as "extensions/KHR_lights_punctual/light". Any object may be NULL.
cJSON *json_at(const cJSON *object, const char *path);
double json_number(const cJSON *object, const char *path, double otherwise);
size_t json_size(const cJSON *object, const char *path);       // 0 unless it is one.
const char *json_text(const cJSON *object, const char *path);  // Empty unless it is one.
void json_floats(const cJSON *object, const char *path, size_t most, float *out);
void json_set(cJSON *object, const char *key, cJSON *value);
void json_set_size(cJSON *object, const char *key, size_t value);

// A list of an array's items, since cJSON finds them by walking.
cJSON **json_list(const cJSON *array);

// The item of a list that a number refers to, or NULL.
cJSON *json_pick(cJSON **list, const cJSON *number);

#define JSON_EACH(item, array) \
  for (cJSON *item = json_first(array); item; item = item->next)  // NOLINT(bugprone-macro-*)

static inline cJSON *json_first(const cJSON *array) { return array ? array->child : NULL; }
