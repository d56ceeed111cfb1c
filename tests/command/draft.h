// Writes small model files into a scratch folder, and loads them. One at a time.
#pragma once

#include "load/model.h"

int draft_set_up(void **state);
int draft_tear_down(void **state);

#define DRAFT_TEST(name) cmocka_unit_test_setup_teardown(name, draft_set_up, draft_tear_down)

enum {
  DRAFT_UNSIGNED_BYTE = 5121,
  DRAFT_UNSIGNED_SHORT = 5123,
  DRAFT_UNSIGNED_INT = 5125,
  DRAFT_FLOAT
};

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

// Each entry's name and then its text, ending in NULL.
void draft_write_zip(const char *name, const char *const *entries);

// NULL if it is refused. The model lasts until the next is loaded.
model *draft_load(const char *name);
model *draft_load_text(const char *name, const char *text);

// The members, with ' for ", go beside the accessors. The scene is node 0.
model *draft_load_gltf(const char *members);

// Of the last thing that the latest load said.
void assert_said(const char *text);
void assert_silent(void);

// What a model's triangles add up to. The volume is a closed surface's, if it is wound outwards.
typedef struct measures {
  double area, volume;
} measures;

measures measure(const model *model);
void assert_bounds(const model *model, vec3s low, vec3s high);
