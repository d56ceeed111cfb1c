#include "load/load.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/messages.h"
#include "common/paths.h"
#include "load/built_in.h"
#include "load/ifc/ifc.h"
#include "load/import/import.h"
#include "load/isolation.h"
#include "load/posing.h"
#include "load/three_mf.h"
#include "load/tidy.h"
#include "load/wholeness.h"
#include "load/within_limits.h"

static const float VISIBLE_SHARE = 1e-3F;  // Of a model's radius: about a pixel.

static bool check_readable(const char *path) {
  struct stat info;
  if (stat(path, &info) || access(path, R_OK))
    return complain("cannot read %s (%s); give a model's path, or a scene that `gnomon info` lists",
                    path, strerror(errno));
  if (!S_ISREG(info.st_mode)) return complain("%s is not a file; give a model's path", path);
  if (!info.st_size) return complain("%s is empty; export or download it again", path);
  return within_limit(path, LIMIT_FILE_BYTES, (double)info.st_size);
}

static bool has_area(const mesh *mesh) {
  for (const uint32_t *t = mesh->indices; t < mesh->indices + arrlen(mesh->indices); t += 3) {
    vec3s corner = mesh->vertices[t[0]].position;
    vec3s face = glms_vec3_cross(glms_vec3_sub(mesh->vertices[t[1]].position, corner),
                                 glms_vec3_sub(mesh->vertices[t[2]].position, corner));
    if (!glms_vec3_eq(face, 0)) return true;
  }
  return false;
}

// A mesh that changes shape may come to have an area.
static bool has_surface(const model *model) {
  FOR_EACH (const mesh, mesh, model->meshes)
    if (model->instances && (model->animation.deformers || has_area(mesh))) return true;
  return false;
}

// Vertices are floats, which is too coarse for a building in a survey's coordinates.
static void warn_of_rounding(const char *path, const model *model) {
  float radius = extent_radius(model_bound(model, model->instances->pose.origin)), worst = 0;
  FOR_EACH (const instance, i, model->instances) {
    extent bounds = model->meshes[i->mesh].bounds;
    vec3s furthest = glms_vec3_maxv(glms_vec3_abs(bounds.low), glms_vec3_abs(bounds.high));
    worst =
        fmaxf(worst, FLT_EPSILON / 2 * glms_vec3_norm(glms_mat3_mulv(i->pose.linear, furthest)));
  }
  if (worst > VISIBLE_SHARE * radius)
    warning("%s lies so far out that its vertices are rounded by up to %.2g; move it to the origin",
            path, worst);
}

static bool convert(import *job) {
  sh_new_strdup(job->node_numbers);
  sh_new_strdup(job->image_numbers);
  if (!import_nodes(job) || !import_materials(job) || !import_meshes(job) || !import_clips(job))
    return false;
  import_cameras(job);
  import_lights(job);
  model_settle(job->model);
  return true;
}

static bool read_with_assimp(const char *path, bytes file, model *out) {
  gltf gltf;
  if (!gltf_open(path, file, &gltf)) return false;
  struct import job = {path, gltf.json ? &gltf : NULL, .model = out};
  job.scene = import_read(path, file, job.gltf);
  isolation_lift();
  return job.scene && convert(&job);
}

static bool read_by_format(const char *path, bytes file, model *out) {
  if (ifc_is(path, file)) return ifc_read(path, file, out);
  if (path_has_extension(path, ".3mf")) return three_mf_read(path, out);
  return read_with_assimp(path, file, out);
}

// It runs in a process that ends with it, and so frees nothing.
static bool read_model(const char *path, model *out) {
  bytes file = file_read(path);
  if (!file.at) return complain("cannot read %s (%s); try a copy of it", path, strerror(errno));
  file = tidy_file(path, file);
  if (!check_whole(path, &file)) return false;
  if (!read_by_format(path, file, out)) return false;
  if (!has_surface(out))
    return complain("%s has no visible triangles; points and lines cast no shadows", path);
  warn_of_rounding(path, out);
  return true;
}

bool model_load(const char *name, model *out) {
  *out = (model){0};
  for (const built_in_scene *scene = BUILT_IN_SCENES; scene->name; scene++) {
    struct stat info;
    if (strcasecmp(scene->name, name) != 0 || (!stat(name, &info) && S_ISREG(info.st_mode)))
      continue;
    scene->build(out);
    return true;
  }
  if (check_readable(name) && read_in_isolation(read_model, name, out)) return true;
  model_destroy(out);
  return false;
}
