#include "draft.h"

#include <cjson/cJSON.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <zip.h>

#include "common/memory.h"
#include "common/messages.h"
#include "load/load.h"
#include "support/check.h"

static const char LOADING[] = "Loading";  // It stays the latest message if a load says nothing.

static struct draft {
  char folder[32];
  cJSON *json;
  char *data;  // A list.
  model model;
} draft;

cJSON *draft_parse(const char *text) {
  char *quoted = text_of("%s", text);
  for (char *at = quoted; (at = strchr(at, '\''));) *at = '"';
  cJSON *json = cJSON_Parse(quoted);
  free(quoted);
  assert_non_null(json);
  return json;
}

int draft_set_up(void **state) {
  (void)state;
  draft = (struct draft){"/tmp/gnomon-test-XXXXXX",
                         draft_parse("{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], "
                                     "'scene': 0, 'accessors': [], 'bufferViews': [], "
                                     "'buffers': [{'uri': 'data.bin', 'byteLength': 0}]}")};
  return !mkdtemp(draft.folder) || chdir(draft.folder);
}

static int remove_one(const char *path, const struct stat *info, int type, struct FTW *place) {
  (void)info, (void)type, (void)place;
  return remove(path);
}

int draft_tear_down(void **state) {
  (void)state;
  cJSON_Delete(draft.json);
  arrfree(draft.data);
  model_destroy(&draft.model);
  return chdir("/") || nftw(draft.folder, remove_one, 1, FTW_DEPTH | FTW_PHYS);
}

cJSON *draft_latest(const char *array) {
  return cJSON_GetObjectItem(draft.json, array)->child->prev;
}

// Frees the text.
static void append(const char *array, char *text) {
  cJSON_AddItemToArray(cJSON_GetObjectItem(draft.json, array), draft_parse(text));
  free(text);
}

void draft_accessor(const char *type, int component, int count, const void *data, size_t size) {
  int number = cJSON_GetArraySize(cJSON_GetObjectItem(draft.json, "accessors"));
  append("bufferViews",
         text_of("{'buffer': 0, 'byteOffset': %td, 'byteLength': %zu}", arrlen(draft.data), size));
  append("accessors", text_of("{'bufferView': %d, 'type': '%s', 'componentType': %d, 'count': %d}",
                              number, type, component, count));
  for (size_t i = 0; i < size || i % 4; i++)
    arrput(draft.data, i < size ? ((const char *)data)[i] : (char)0);
  cJSON_SetNumberValue(cJSON_GetObjectItem(draft_latest("buffers"), "byteLength"),
                       (double)arrlen(draft.data));
}

void draft_write(const char *name, const void *data, size_t size) {
  FILE *file = fopen(name, "wb");
  assert_non_null(file);
  assert_int_equal(fwrite(data, 1, size, file), size);
  assert_int_equal(fclose(file), 0);
}

void draft_write_zip(const char *name, const char *const *entries) {
  zipFile zip = zipOpen(name, APPEND_STATUS_CREATE);
  for (; *entries; entries += 2) {
    zipOpenNewFileInZip(zip, *entries, NULL, NULL, 0, NULL, 0, NULL, Z_DEFLATED, Z_BEST_SPEED);
    zipWriteInFileInZip(zip, entries[1], (unsigned)strlen(entries[1]));
  }
  assert_int_equal(zipClose(zip, NULL), ZIP_OK);
}

model *draft_load(const char *name) {
  model_destroy(&draft.model);
  relay(LOADING);
  return model_load(name, &draft.model) ? &draft.model : NULL;
}

model *draft_load_text(const char *name, const char *text) {
  draft_write(name, text, strlen(text));
  return draft_load(name);
}

model *draft_load_gltf(const char *members) {
  char *braced = text_of("{%s}", members);
  cJSON *whole = draft_parse(braced);
  for (const cJSON *item = draft.json->child; item; item = item->next)
    cJSON_AddItemToObject(whole, item->string, cJSON_Duplicate(item, true));
  char *text = cJSON_PrintUnformatted(whole);
  draft_write("model.gltf", text, strlen(text));
  draft_write("data.bin", draft.data, arrlenu(draft.data));
  cJSON_free(text);
  cJSON_Delete(whole);
  free(braced);
  return draft_load("model.gltf");
}

void assert_said(const char *text) {
  if (!strstr(latest_message(), text)) fail_msg("no \"%s\" in \"%s\"", text, latest_message());
}

void assert_silent(void) { assert_string_equal(latest_message(), LOADING); }

measures measure(const model *model) {
  assert_non_null(model);
  measures sum = {0};
  FOR_EACH (const instance, i, model->instances) {
    const mesh *mesh = &model->meshes[i->mesh];
    for (const uint32_t *t = mesh->indices; t < mesh->indices + arrlen(mesh->indices); t += 3) {
      vec3s p[3];
      for (int k = 0; k < 3; k++)
        p[k] = glms_mat3_mulv(i->pose.linear, mesh->vertices[t[k]].position);
      vec3s normal = glms_vec3_cross(glms_vec3_sub(p[1], p[0]), glms_vec3_sub(p[2], p[0]));
      sum.area += glms_vec3_norm(normal) / 2;
      sum.volume += glms_vec3_dot(normal, p[0]) / 6;
    }
  }
  return sum;
}

void assert_bounds(const model *model, vec3s low, vec3s high) {
  assert_non_null(model);
  extent bounds = model_bound(model, (place){{0}});
  for (int i = 0; i < 3; i++) {
    assert_near((double)bounds.low.raw[i], low.raw[i], 1e-4);
    assert_near((double)bounds.high.raw[i], high.raw[i], 1e-4);
  }
}
