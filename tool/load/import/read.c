// Runs Assimp over files that this program opens for it.
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/messages.h"
#include "common/paths.h"
#include "load/import/import.h"
#include "load/wavefront.h"

typedef struct source {
  const char *path;
  char *alias;  // What Assimp knows the model's own file as, since it mangles some paths.
  bytes file;
  const gltf *gltf;
} source;

typedef struct open_file {
  struct aiFile calls;
  bytes data;
  size_t place;
} open_file;

static size_t read_items(struct aiFile *file, char *out, size_t size, size_t count) {
  open_file *f = (open_file *)file;
  size_t left = size ? (f->data.size - f->place) / size : 0, taken = count < left ? count : left;
  memcpy(out, f->data.at + f->place, taken * size);
  f->place += taken * size;
  return taken;
}

static size_t tell_place(struct aiFile *file) { return ((open_file *)file)->place; }
static size_t tell_size(struct aiFile *file) { return ((open_file *)file)->data.size; }

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
  open_file *f = (open_file *)file;
  size_t starts[] = {[aiOrigin_SET] = 0, [aiOrigin_CUR] = f->place, [aiOrigin_END] = f->data.size};
  if (starts[origin] + offset > f->data.size) return aiReturn_FAILURE;
  f->place = starts[origin] + offset;
  return aiReturn_SUCCESS;
}

// People rename a model and its materials together, and leave the old name in the model.
static bytes read_materials(const source *source, const char *name) {
  char *stem = path_stem(source->path), *namesake = text_of("%s.mtl", stem);
  bytes data = file_read_beside(source->path, name);
  if (!data.at) data = file_read_beside(source->path, namesake);
  if (!data.at) warning("the file %s is missing, so its materials are plain", name);
  free(namesake);
  free(stem);
  return data.at ? wavefront_for_assimp(data) : (bytes){"", 0};
}

static bytes find_data(const source *source, const char *name) {
  if (!strcmp(path_name(name), source->alias)) return source->file;
  if (source->gltf) return gltf_find_buffer(source->gltf, name);
  bool is_materials = path_has_extension(source->path, ".obj") || path_has_extension(name, ".mtl");
  return is_materials ? read_materials(source, name) : file_read_beside(source->path, name);
}

static struct aiFile *open_named(struct aiFileIO *io, const char *name, const char *mode) {
  bytes data = *mode == 'r' ? find_data((source *)(void *)io->UserData, name) : (bytes){0};
  if (!data.at) return NULL;
  open_file *file = allocate(1, sizeof *file);
  *file = (open_file){
      {.ReadProc = read_items, .TellProc = tell_place, .FileSizeProc = tell_size, .SeekProc = seek},
      data};
  return &file->calls;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
  (void)io;
  free(file);
}

// Assimp's validation is off, since it refuses a whole file for one empty mesh.
static const struct aiScene *run_assimp(source *source) {
  struct aiFileIO io = {open_named, close_file, (char *)source};
  struct aiPropertyStore *options = aiCreatePropertyStore();
  aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
  const struct aiScene *scene =
      aiImportFileExWithProperties(source->alias, aiProcess_Triangulate, &io, options);
  aiReleasePropertyStore(options);
  return scene;
}

const struct aiScene *import_read(const char *path, bytes file, gltf *gltf) {
  if (gltf && !(file = gltf_for_assimp(gltf)).at) return NULL;
  source source = {path, text_of("%s", gltf ? "model.gltf" : path_name(path)), file, gltf};
  const struct aiScene *scene = run_assimp(&source);
  if (!scene && strstr(aiGetErrorString(), "bad_alloc")) memory_ran_out();
  if (!scene)
    complain("%s cannot be read (%s); export it again, as glTF if you can", path,
             aiGetErrorString());
  free(source.alias);
  return scene;
}
