// Cartoon models wear a black shell that is turned inside out. With its near side culled, it shows
// as an outline; drawn from both sides, as everything is here, it would hide the model.
#include <assimp/material.h>

#include "common/messages.h"
#include "load/import/import.h"

static const float MAX_INK_BRIGHTNESS = 0.05F;

// The faces of a closed surface cancel out. This share of its area may be left over.
static const float MAX_OPENING = 0.1F;

static bool is_one_sided_ink(const import *import, unsigned number) {
  const material *material = &import->model->materials[number];
  int is_two_sided = 0;
  aiGetMaterialIntegerArray(import->scene->mMaterials[number], AI_MATKEY_TWOSIDED, &is_two_sided,
                            NULL);
  return !is_two_sided && !material_is_glass(material) && material->image == NO_IMAGE &&
         glms_vec3_max(material->color) < MAX_INK_BRIGHTNESS;
}

static vec3s middle_of(const struct aiMesh *mesh) {
  extent bounds = EMPTY_EXTENT;
  for (unsigned i = 0; i < mesh->mNumVertices; i++) {
    vec3s point = from_assimp(mesh->mVertices[i]);
    bounds = extent_union(bounds, (extent){point, point});
  }
  return extent_center(bounds);
}

static vec3s corner_of(const struct aiMesh *mesh, const struct aiFace *face, unsigned k) {
  bool exists = k < face->mNumIndices && face->mIndices[k] < mesh->mNumVertices;
  return exists ? from_assimp(mesh->mVertices[face->mIndices[k]]) : glms_vec3_zero();
}

static bool is_inside_out(const struct aiMesh *mesh) {
  vec3s middle = middle_of(mesh), opening = glms_vec3_zero();
  double volume = 0, area = 0;
  for (const struct aiFace *f = mesh->mFaces; f < mesh->mFaces + mesh->mNumFaces; f++) {
    vec3s corner = corner_of(mesh, f, 0);
    vec3s face = glms_vec3_cross(glms_vec3_sub(corner_of(mesh, f, 1), corner),
                                 glms_vec3_sub(corner_of(mesh, f, 2), corner));
    volume += glms_vec3_dot(face, glms_vec3_sub(corner, middle));
    area += glms_vec3_norm(face);
    opening = glms_vec3_add(opening, face);
  }
  return volume < 0 && glms_vec3_norm(opening) < MAX_OPENING * area;
}

// Only glTF says reliably which side is the front. Exporters cut large shells into open pieces, so
// one closed shell speaks for its whole material.
void import_hide_outlines(import *import) {
  const struct aiScene *scene = import->scene;
  material *materials = import->model->materials;
  bool has_colors = false, found = false;
  for (unsigned i = 0; import->gltf && i < scene->mNumMeshes; i++)
    has_colors |= !is_one_sided_ink(import, scene->mMeshes[i]->mMaterialIndex);
  for (unsigned i = 0; has_colors && i < scene->mNumMeshes; i++) {
    unsigned number = scene->mMeshes[i]->mMaterialIndex;
    if (!is_one_sided_ink(import, number) || !is_inside_out(scene->mMeshes[i])) continue;
    materials[number].cutoff = INFINITY;
    found = true;
  }
  if (found)
    warning("%s has black shells for cartoon outlines, which would hide it, so they are left out",
            import->path);
}
