#include "commands/data_files.h"

#include <stdlib.h>

#include "commands/camera_file.h"
#include "common/memory.h"
#include "common/npy.h"
#include "render/geometry.h"

static size_t area_of(const geometry *g) { return (size_t)g->width * (size_t)g->height; }

static bool write_depth(const geometry *g, const camera *camera, const char *path) {
  vec3s forward = camera_forward(camera);
  float *depths = allocate(area_of(g), sizeof *depths);
  for (size_t i = 0; i < area_of(g); i++)
    if (g->surfels[i].instance >= 0) depths[i] = glms_vec3_dot(g->surfels[i].point, forward);
  bool written = npy_write(&(npy_picture){depths, g->width, g->height, 1}, path);
  free(depths);
  return written;
}

static bool write_normals(const geometry *g, const char *path) {
  vec3s *normals = allocate(area_of(g), sizeof *normals);
  for (size_t i = 0; i < area_of(g); i++) normals[i] = glms_vec3(g->normals[i]);
  bool written = npy_write(&(npy_picture){normals, g->width, g->height, 3}, path);
  free(normals);
  return written;
}

static bool is_same_object(const attachment *a, const attachment *b) {
  const pose *p = &a->node_from_item, *q = &b->node_from_item;
  bool is_same = a->kind == b->kind && a->node == b->node;
  for (int i = 0; i < 3; i++)
    is_same &=
        glms_vec3_eqv(p->linear.col[i], q->linear.col[i]) && p->origin.at[i] == q->origin.at[i];
  return is_same;
}

// To free, beside the instances. A node has an instance for each of its materials, and those follow
// each other.
static int32_t *number_objects(const model *model) {
  int32_t *ids = allocate(arrlenu(model->instances), sizeof *ids), count = 0;
  const attachment *all = model->animation.attachments;
  for (ptrdiff_t i = 1; i < arrlen(all); i++)
    if (all[i].kind == ATTACHED_INSTANCE) ids[all[i].item] = is_same_object(&all[i - 1], &all[i]);
  for (ptrdiff_t i = 0; i < arrlen(model->instances); i++) ids[i] = ids[i] ? count : ++count;
  return ids;
}

static bool write_ids(const geometry *g, const model *model, const char *path) {
  int32_t *ids = number_objects(model), *pixels = allocate(area_of(g), sizeof *pixels);
  for (size_t i = 0; i < area_of(g); i++)
    if (g->surfels[i].instance >= 0) pixels[i] = ids[(size_t)g->surfels[i].instance];
  bool written = npy_write(&(npy_picture){pixels, g->width, g->height, 1, true}, path);
  free(pixels);
  free(ids);
  return written;
}

bool write_data_files(stage *stage, char *const paths[RENDER_FILE_COUNT]) {
  const char *depth = paths[FILE_DEPTH], *normals = paths[FILE_NORMALS], *ids = paths[FILE_IDS];
  geometry g = {0};
  bool written = (!(depth || normals || ids) ||
                  geometry_draw(&stage->renderer, &stage->shot, SMOOTH_NORMALS, &g)) &&
                 (!depth || write_depth(&g, &stage->shot.camera, depth)) &&
                 (!normals || write_normals(&g, normals)) &&
                 (!ids || write_ids(&g, &stage->model, ids)) &&
                 (!paths[FILE_CAMERA] || write_camera(&stage->shot, paths[FILE_CAMERA]));
  geometry_destroy(&g);
  return written;
}
