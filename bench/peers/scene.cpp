#include "scene.hpp"

#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <stdexcept>

namespace bench {
namespace {

Mesh copy_triangles(const aiMesh &from) {
  Mesh mesh;
  mesh.vertices.assign(from.mVertices, from.mVertices + from.mNumVertices);
  for (const aiFace *face = from.mFaces; face < from.mFaces + from.mNumFaces; face++)
    if (face->mNumIndices == 3)
      mesh.indices.insert(mesh.indices.end(), face->mIndices, face->mIndices + 3);
  return mesh;
}

void add_instances(Scene &scene, const aiNode &node, const Matrix &parent) {
  Matrix transform = parent * Matrix(node.mTransformation);
  for (unsigned i = 0; i < node.mNumMeshes; i++)
    if (!scene.meshes[node.mMeshes[i]].indices.empty())
      scene.instances.push_back({node.mMeshes[i], transform});
  for (unsigned i = 0; i < node.mNumChildren; i++)
    add_instances(scene, *node.mChildren[i], transform);
}

}  // namespace

Scene load_scene(const Options &options) {
  Assimp::Importer importer;
  const aiScene *file =
      importer.ReadFile(options.scene, aiProcess_Triangulate | aiProcess_SortByPType);
  if (file == nullptr) throw std::runtime_error(importer.GetErrorString());
  Scene scene;
  for (unsigned i = 0; i < file->mNumMeshes; i++)
    scene.meshes.push_back(copy_triangles(*file->mMeshes[i]));
  Matrix eye_from_world;
  add_instances(scene, *file->mRootNode, Matrix::Translation(-options.eye, eye_from_world));
  return scene;
}

}  // namespace bench
