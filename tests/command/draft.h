// Writes small model files into a scratch folder, and loads them. One at a time.
#pragma once

#include "load/model.h"

int draft_set_up(void **state);
int draft_tear_down(void **state);

enum { DRAFT_UNSIGNED_BYTE = 5121, DRAFT_UNSIGNED_SHORT = 5123, DRAFT_FLOAT = 5126 };

// Accessors are numbered as they are added, each with a view of its own.
void draft_accessor(const char *type, int component, int count, const void *data, size_t size);
#define DRAFT_FLOATS(type, count, ...)                                   \
  draft_accessor(type, DRAFT_FLOAT, count, (const float[]){__VA_ARGS__}, \
                 sizeof((const float[]){__VA_ARGS__}))

// The latest accessor and its view, to change.
struct cJSON *draft_latest(const char *array);

// JSON, with ' for ".
struct cJSON *draft_parse(const char *text);

void draft_write(const char *name, const void *data, size_t size);

// NULL if it is refused. The model lasts until the next is loaded.
model *draft_load(const char *name);

// The members, with ' for ", go beside the accessors. The scene is node 0.
model *draft_load_gltf(const char *members);
