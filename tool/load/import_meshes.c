#include "common/messages.h"
#include "load/import.h"

static uint8_t to_byte(float share) { return (uint8_t)lroundf(255 * fminf(fmaxf(share, 0), 1)); }

static vertex read_vertex(const struct aiMesh *from, unsigned i) {
  vertex v = {.position = from_assimp(from->mVertices[i]), .color = {255, 255, 255, 255}};
  if (from->mNormals && glms_vec3_isvalid(from_assimp(from->mNormals[i])))
    v.normal = from_assimp(from->mNormals[i]);
  if (from->mTextureCoords[0] && glms_vec3_isvalid(from_assimp(from->mTextureCoords[0][i])))
    v.uv = glms_vec2(from_assimp(from->mTextureCoords[0][i]));
  if (from->mColors[0]) {
    struct aiColor4D c = from->mColors[0][i];
    v.color[0] = to_byte(c.r);
    v.color[1] = to_byte(c.g);
    v.color[2] = to_byte(c.b);
  }
  return v;
}

static bool check_finite(const import *import, const struct aiMesh *from) {
  for (unsigned i = 0; i < from->mNumVertices; i++)
    if (!glms_vec3_isvalid(from_assimp(from->mVertices[i])))
      return complain("%s has a vertex that is not a number, in the mesh \"%s\"; export it again",
                      import->path, from->mName.data);
  return true;
}

static int add_mesh(const import *import, const struct aiMesh *from) {
  mesh mesh = {.material = import->material_numbers[from->mMaterialIndex]};
  for (unsigned i = 0; mesh.material != LEFT_OUT && i < from->mNumFaces; i++)
    for (unsigned k = 0; from->mFaces[i].mNumIndices == 3 && k < 3; k++)
      arrput(mesh.indices, from->mFaces[i].mIndices[k]);
  if (!mesh.indices) return LEFT_OUT;
  arrsetlen(mesh.vertices, from->mNumVertices);
  for (unsigned i = 0; i < from->mNumVertices; i++) mesh.vertices[i] = read_vertex(from, i);
  return model_add_mesh(import->model, mesh);
}

bool import_meshes(import *import) {
  for (unsigned i = 0; i < import->scene->mNumMeshes; i++) {
    if (!check_finite(import, import->scene->mMeshes[i])) return false;
    int number = add_mesh(import, import->scene->mMeshes[i]);
    arrput(import->mesh_numbers, number);
  }
  return true;
}
