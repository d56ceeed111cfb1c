#include <assimp/material.h>
#include <string.h>

#include "common/messages.h"
#include "common/paths.h"
#include "load/import/import.h"

static const float USUAL_CUTOFF = 0.5F;

// Where a texture says which parts transmit, most do not.
static float read_transmission(const struct aiMaterial *from) {
  float transmission = 0;
  aiGetMaterialFloatArray(from, AI_MATKEY_TRANSMISSION_FACTOR, &transmission, NULL);
  return aiGetMaterialTextureCount(from, aiTextureType_TRANSMISSION)
             ? 0
             : fminf(fmaxf(transmission, 0), 1);
}

// A cutoff is for the image's and the vertices' alpha alone. It is over 1 if the material is
// nowhere solid.
static material read_opacity(const struct aiMaterial *from, bool has_opacity_map) {
  float cutoff = USUAL_CUTOFF, opacity = 1;
  aiGetMaterialFloatArray(from, AI_MATKEY_OPACITY, &opacity, NULL);
  opacity = fmaxf(fminf(opacity, 1), 0);
  struct aiString mode;
  // Outside glTF, exporters disagree on which way round opacity is, so a full 0 is not believed.
  if (aiGetMaterialString(from, "$mat.gltf.alphaMode", 0, 0, &mode))
    return (material){.blends = has_opacity_map,
                      .transparency = opacity > 0 && !has_opacity_map ? 1 - opacity : 0};
  if (!strcmp(mode.data, "BLEND"))
    return (material){
        .cutoff = opacity > 0 ? 0 : INFINITY, .blends = true, .transparency = 1 - opacity};
  if (strcmp(mode.data, "MASK") != 0) return (material){0};
  aiGetMaterialFloatArray(from, "$mat.gltf.alphaCutoff", 0, 0, &cutoff, 0);
  return (material){.cutoff = cutoff > 0 ? cutoff / fmaxf(opacity, FLT_MIN) : 0};
}

static struct aiString texture_name(const struct aiMaterial *from, enum aiTextureType type) {
  struct aiString name = {0};
  aiGetMaterialString(from, _AI_MATKEY_TEXTURE_BASE, type, 0, &name);
  return name;
}

static int texture_option(const struct aiMaterial *from, const char *key) {
  int value = 0;
  aiGetMaterialIntegerArray(from, key, aiTextureType_DIFFUSE, 0, &value, NULL);
  return value;
}

static gn_wrap read_wrap(const struct aiMaterial *from, const char *key) {
  int mode = texture_option(from, key);
  if (mode == aiTextureMapMode_Mirror) return GN_WRAP_MIRROR;
  return mode == aiTextureMapMode_Clamp ? GN_WRAP_CLAMP : GN_WRAP_REPEAT;
}

static mat3s scale_turn_shift(const float scale[2], float angle, const float shift[2]) {
  return (mat3s){{{scale[0] * cosf(angle), scale[0] * sinf(angle), 0},
                  {-scale[1] * sinf(angle), scale[1] * cosf(angle), 0},
                  {shift[0], shift[1], 1}}};
}

// KHR_texture_transform is for v running down, and Assimp has turned v over.
static mapping gltf_mapping(const cJSON *material) {
  const cJSON *use =
      json_at(material, "extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture");
  if (!use) use = json_at(material, "pbrMetallicRoughness/baseColorTexture");
  const cJSON *change = json_at(use, "extensions/KHR_texture_transform");
  float scale[2] = {1, 1}, shift[2] = {0};
  json_floats(change, "scale", 2, scale);
  json_floats(change, "offset", 2, shift);
  mat3s flip = {{{1, 0, 0}, {0, -1, 0}, {0, 1, 1}}};
  mat3s own = scale_turn_shift(scale, -(float)json_number(change, "rotation", 0), shift);
  return (mapping){(unsigned)json_size(json_at(change, "texCoord") ? change : use, "texCoord"),
                   change ? glms_mat3_mul(flip, glms_mat3_mul(own, flip)) : glms_mat3_identity()};
}

static mapping read_mapping(const import *import, const struct aiMaterial *from) {
  struct aiString name = {0};
  aiGetMaterialString(from, AI_MATKEY_NAME, &name);
  if (import->gltf) return gltf_mapping(import_gltf_part(import->gltf->materials, name.data));
  float change[5] = {0, 0, 1, 1, 0};  // An aiUVTransform.
  aiGetMaterialFloatArray(from, AI_MATKEY_UVTRANSFORM_DIFFUSE(0), change, &(unsigned){5});
  return (mapping){(unsigned)texture_option(from, _AI_MATKEY_UVWSRC_BASE),
                   scale_turn_shift(change + 2, change[4], change)};
}

// Outside glTF, a texture takes the colour's place. STL and PLY have no colour but Assimp's white.
static vec3s read_color(const import *import, const struct aiMaterial *from, bool is_textured) {
  struct aiColor4D color = {0.7F, 0.7F, 0.7F, 1};
  if (is_textured && !import->gltf) return glms_vec3_one();
  if (!path_has_extension(import->path, ".stl .ply"))
    aiGetMaterialColor(from, AI_MATKEY_COLOR_DIFFUSE, &color);
  return VEC3(color.r, color.g, color.b);
}

static bool add_material(import *import, const struct aiMaterial *from) {
  struct aiString color = texture_name(from, aiTextureType_DIFFUSE),
                  opacity = texture_name(from, aiTextureType_OPACITY);
  if (!color.length) color = texture_name(from, aiTextureType_BASE_COLOR);
  material m = read_opacity(from, opacity.length);
  m.transmission = read_transmission(from);
  if (!import_image(import, color.data, opacity.data, &m.image)) return false;
  m.color = read_color(import, from, color.length && m.image != NO_IMAGE);
  m.wraps[0] = read_wrap(from, _AI_MATKEY_MAPPINGMODE_U_BASE);
  m.wraps[1] = read_wrap(from, _AI_MATKEY_MAPPINGMODE_V_BASE);
  arrput(import->model->materials, m);
  arrput(import->mappings, read_mapping(import, from));
  return true;
}

static bool lacks_its_image(const material *m) {
  return m->image == NO_IMAGE && (m->blends || m->cutoff > 0) && m->cutoff <= 1;
}

static bool is_half_clear(const image *image, int x, int y) {
  enum { MARGIN = 12 };
  size_t at = (size_t)(y % image->height) * (size_t)image->width + (size_t)(x % image->width);
  return image->pixels[4 * at + 3] > MARGIN && image->pixels[4 * at + 3] < 255 - MARGIN;
}

// A leaf is half clear only along its outline, and a pane is so in patches.
static bool has_panes(const image *image) {
  enum { PATCH_PIXELS = 4, PIXELS_PER_PATCH = 256 };
  size_t patches = 0;
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      patches += is_half_clear(image, x, y) && is_half_clear(image, x + PATCH_PIXELS, y) &&
                 is_half_clear(image, x, y + PATCH_PIXELS) &&
                 is_half_clear(image, x + PATCH_PIXELS, y + PATCH_PIXELS);
  return patches > image_area(image) / PIXELS_PER_PATCH;
}

static bool has_vertex_alpha(const import *import, const material *m) {
  for (unsigned i = 0; i < import->scene->mNumMeshes; i++) {
    const struct aiMesh *mesh = import->scene->mMeshes[i];
    if (&import->model->materials[mesh->mMaterialIndex] == m &&
        import_has_vertex_alpha(import, mesh))
      return true;
  }
  return false;
}

// Exporters blend leaves and whole opaque models too. As cut-outs, those receive shadows all over
// and cost less.
static void settle_blending(const import *import) {
  FOR_EACH (material, m, import->model->materials) {
    if (!m->blends || m->cutoff > 1 || has_panes(&import->model->images[m->image]) ||
        has_vertex_alpha(import, m))
      continue;
    m->blends = false;
    m->cutoff = USUAL_CUTOFF;
  }
}

// Every cut-out has an image, so one that only its vertices cut gets a white pixel.
static void settle_cut_outs(const import *import) {
  model *model = import->model;
  for (unsigned i = 0; i < import->scene->mNumMeshes; i++) {
    const struct aiMesh *mesh = import->scene->mMeshes[i];
    material *m = &model->materials[mesh->mMaterialIndex];
    if (!lacks_its_image(m) || !import_has_vertex_alpha(import, mesh)) continue;
    m->image = (int)arrlen(model->images);
    arrput(model->images, image_create(1, 1, 4));
    memset(arrlast(model->images).pixels, 255, 4);
  }
  FOR_EACH (material, m, model->materials)
    if (lacks_its_image(m)) {
      m->cutoff = 0;
      m->blends = false;
    }
}

// A model that is all invisible is drawn solid, since that is better than nothing.
static void keep_something(const import *import) {
  for (unsigned i = 0; i < import->scene->mNumMeshes; i++)
    if (import->model->materials[import->scene->mMeshes[i]->mMaterialIndex].cutoff <= 1) return;
  FOR_EACH (material, m, import->model->materials)
    *m = (material){m->color, m->image, .wraps = {m->wraps[0], m->wraps[1]}};
}

bool import_materials(import *import) {
  for (unsigned i = 0; i < import->scene->mNumMaterials; i++)
    if (!add_material(import, import->scene->mMaterials[i])) return false;
  for (unsigned i = 0; i < import->scene->mNumMeshes; i++)
    if (import->scene->mMeshes[i]->mMaterialIndex >= import->scene->mNumMaterials)
      return complain("%s has a mesh with a missing material; export it again", import->path);
  settle_cut_outs(import);
  settle_blending(import);
  import_hide_outlines(import);
  keep_something(import);
  return true;
}
