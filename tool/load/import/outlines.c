// Cartoon models wear a black shell that is turned inside out. With its near side culled, it shows
// as an outline; drawn from both sides, as everything is here, it would hide the model.
#include <assimp/material.h>

#include "load/import/import.h"

static const float MAX_INK_BRIGHTNESS = 0.05F;

// The faces of a closed surface cancel out. This share of its area may be left over.
static const float MAX_OPENING = 0.1F;

static bool is_one_sided_ink(const import *import, unsigned number) {
  const material *material = &import->model->materials[number];
  int is_two_sided = 0;
  aiGetMaterialIntegerArray(import->scene->mMaterials[number], AI_MATKEY_TWOSIDED, &is_two_sided,
                            NULL);
  return !is_two_sided && material->image == NO_IMAGE &&
         glms_vec3_max(material->color) < MAX_INK_BRIGHTNESS;
}

static bool is_inside_out(const mesh *mesh) {
  vec3s middle = extent_center(mesh->bounds), opening = glms_vec3_zero();
  double volume = 0, area = 0;
  for (const uint32_t *t = mesh->indices; t < mesh->indices + arrlen(mesh->indices); t += 3) {
    vec3s corner = mesh->vertices[t[0]].position;
    vec3s face = glms_vec3_cross(glms_vec3_sub(mesh->vertices[t[1]].position, corner),
                                 glms_vec3_sub(mesh->vertices[t[2]].position, corner));
    volume += glms_vec3_dot(face, glms_vec3_sub(corner, middle));
    area += glms_vec3_norm(face);
    opening = glms_vec3_add(opening, face);
  }
  return volume < 0 && glms_vec3_norm(opening) < MAX_OPENING * area;
}

// Only glTF says reliably which side is the front.
bool import_is_outline(const import *import, mesh *mesh) {
  if (!import->gltf || import->scene->mNumMeshes < 2 ||
      !is_one_sided_ink(import, (unsigned)mesh->material))
    return false;
  mesh_find_bounds(mesh);
  return is_inside_out(mesh);
}
