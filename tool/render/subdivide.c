#include "render/subdivide.h"

static const float MAX_SIZE_RATIO = 1024;
enum { MAX_SPLIT_TRIANGLES = 4096 };

int *choose_subdivisions(const model *model) {
  float log_sum = 0, *sizes = NULL;
  int *halvings = NULL;
  FOR_EACH (const mesh, mesh, model->meshes) arrput(halvings, 0);
  FOR_EACH (const instance, i, model->instances) {
    arrput(sizes, fmaxf(extent_radius(instance_bound(model, i, i->pose.origin)), FLT_MIN));
    log_sum += log2f(arrlast(sizes));
  }
  for (ptrdiff_t i = 0; halvings && i < arrlen(sizes) && arrlen(sizes) > 1; i++) {
    float others = exp2f((log_sum - log2f(sizes[i])) / (float)(arrlen(sizes) - 1));
    int number = model->instances[i].mesh;
    float wanted = log2f(sizes[i] / others / MAX_SIZE_RATIO);
    float affordable =
        log2f(3.0F * MAX_SPLIT_TRIANGLES / (float)arrlen(model->meshes[number].indices)) / 2;
    halvings[number] = (int)fmaxf((float)halvings[number], fminf(wanted, affordable));
  }
  arrfree(sizes);
  return halvings;
}

// The same whichever way round the two are, so that neighbours still meet.
static vertex between(vertex a, vertex b) {
  vertex middle = {glms_vec3_center(a.position, b.position), glms_vec3_center(a.normal, b.normal),
                   (a.bend + b.bend) / 2, glms_vec2_scale(glms_vec2_add(a.uv, b.uv), 0.5F)};
  for (int i = 0; i < 4; i++) middle.color[i] = (uint8_t)((a.color[i] + b.color[i]) / 2);
  return middle;
}

mesh subdivide(const mesh *coarse) {
  const uint32_t pattern[] = {0, 1, 5, 1, 2, 3, 3, 4, 5, 1, 3, 5};
  mesh fine = {.material = coarse->material, .bounds = coarse->bounds};
  for (const uint32_t *t = coarse->indices; t < coarse->indices + arrlen(coarse->indices); t += 3) {
    for (size_t i = 0; i < sizeof pattern / sizeof *pattern; i++)
      arrput(fine.indices, (uint32_t)arrlen(fine.vertices) + pattern[i]);
    for (int k = 0; k < 3; k++) {
      arrput(fine.vertices, coarse->vertices[t[k]]);
      arrput(fine.vertices, between(coarse->vertices[t[k]], coarse->vertices[t[(k + 1) % 3]]));
    }
  }
  return fine;
}
