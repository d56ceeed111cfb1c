#include "load/load.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/messages.h"
#include "load/built_in.h"
#include "load/gltf_check.h"
#include "load/import.h"

static bool check_readable(const char *path) {
  struct stat info;
  if (stat(path, &info) || access(path, R_OK))
    return complain("cannot read %s (%s); give a model's path, or a scene that `gnomon info` lists",
                    path, strerror(errno));
  if (!S_ISREG(info.st_mode)) return complain("%s is not a file; give a model's path", path);
  return info.st_size > 0 || complain("%s is empty; export or download it again", path);
}

static bool load_file(const char *path, model *out) {
  if (!check_readable(path) || !gltf_check(path)) return false;
  const struct aiScene *scene = aiImportFile(
      path, aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_ValidateDataStructure);
  if (!scene)
    return complain(
        "%s is damaged or in an unknown format (%s); export it again, as glTF if you can", path,
        aiGetErrorString());
import import = {.path = path, .scene = scene, .model = out };
  import_materials(&import);
  bool imported = import_meshes(&import) && import_nodes(&import);
  arrfree(import.material_numbers);
  arrfree(import.mesh_numbers);
  aiReleaseImport(scene);
  return imported &&
         (arrlen(out->instances) > 0 ||
          complain("%s has no visible triangles; points and lines cast no shadows", path));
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
  if (load_file(name, out)) return true;
  model_destroy(out);
  return false;
}
