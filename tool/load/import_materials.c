#include <assimp/material.h>
#include <ctype.h>
#include <libgen.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

#include "common/messages.h"
#include "load/import.h"

static const float BLEND_CUTOFF = 0.5F;

typedef struct known_image {
  char *key;
  int value;
} known_image;

static image decode_embedded(const struct aiTexture *texture) {
  image out = {.channels = 4};
  if (!texture->mHeight) {
    out.pixels = stbi_load_from_memory((const stbi_uc *)texture->pcData, (int)texture->mWidth,
                                       &out.width, &out.height, NULL, 4);
    return out;
  }
  out = image_create((int)texture->mWidth, (int)texture->mHeight, 4);
  for (size_t i = 0; i < image_area(&out); i++) {
    struct aiTexel t = texture->pcData[i];
    memcpy(out.pixels + 4 * i, (uint8_t[]){t.r, t.g, t.b, t.a}, 4);
  }
  return out;
}

static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
  for (unsigned i = 0; i < scene->mNumTextures; i++)
    if (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                       : !strcmp(name, scene->mTextures[i]->mFilename.data))
      return scene->mTextures[i];
  return NULL;
}

// Assimp leaves URIs escaped, and files from Windows have backslashes.
static void unescape(char *name) {
  char *out = name;
  for (const char *in = name; *in; in++) {
    if (in[0] == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2])) {
      *out++ = (char)strtol((char[]){in[1], in[2], 0}, NULL, 16);
      in += 2;
    } else {
      *out++ = (char)(*in == '\\' ? '/' : *in);
    }
  }
  *out = 0;
}

// Exporters also store paths of the author's machine, for files that now lie beside the model.
static image decode_file(const char *model_path, const char *name) {
  char *copy = text_of("%s", model_path), *plain = text_of("%s", name);
  const char *folder = dirname(copy);
  unescape(plain);
  const char *slash = strrchr(plain, '/');
  char *paths[] = {text_of("%s/%s", folder, name), text_of("%s/%s", folder, plain),
                   text_of("%s/%s", folder, slash ? slash + 1 : plain),
                   text_of("%s", plain[0] == '/' ? plain : "")};
  image out = {.channels = 4};
  for (size_t i = 0; i < COUNT_OF(paths); i++) {
    if (!out.pixels) out.pixels = stbi_load(paths[i], &out.width, &out.height, NULL, 4);
    free(paths[i]);
  }
  free(plain);
  free(copy);
  return out;
}

static int load_image(const import *import, const char *name) {
  stbi_set_flip_vertically_on_load(1);
  const struct aiTexture *embedded = find_embedded(import->scene, name);
  image image = embedded ? decode_embedded(embedded) : decode_file(import->path, name);
  if (!image.pixels) {
    warning("the texture %s is missing or unreadable, so its surfaces are plain", name);
    return NO_IMAGE;
  }
  arrput(import->model->images, image);
  return (int)arrlen(import->model->images) - 1;
}

static int find_image(const import *import, const struct aiMaterial *from, known_image **known) {
  struct aiString name;
  if (aiGetMaterialTexture(from, aiTextureType_DIFFUSE, 0, &name, 0, 0, 0, 0, 0, 0))
    return NO_IMAGE;
  if (shgeti(*known, name.data) < 0) {
    int number = load_image(import, name.data);
    shput(*known, name.data, number);
  }
  return shget(*known, name.data);
}

// The cutoff for the image's alpha alone. Over 1 if the material is nowhere solid.
static float read_cutoff(const struct aiMaterial *from) {
  struct aiString mode;
  if (aiGetMaterialString(from, "$mat.gltf.alphaMode", 0, 0, &mode) || !strcmp(mode.data, "OPAQUE"))
    return 0;
  float cutoff = BLEND_CUTOFF, opacity = 1;
  if (!strcmp(mode.data, "MASK"))
    aiGetMaterialFloatArray(from, "$mat.gltf.alphaCutoff", 0, 0, &cutoff, 0);
  aiGetMaterialFloatArray(from, AI_MATKEY_OPACITY, &opacity, NULL);
  return cutoff > 0 ? cutoff / fmaxf(opacity, FLT_MIN) : 0;
}

void import_materials(import *import) {
  known_image *known = NULL;
  sh_new_strdup(known);
  for (unsigned i = 0; i < import->scene->mNumMaterials; i++) {
    const struct aiMaterial *from = import->scene->mMaterials[i];
    struct aiColor4D color = {0.7F, 0.7F, 0.7F, 1};
    aiGetMaterialColor(from, AI_MATKEY_COLOR_DIFFUSE, &color);
    material m = {VEC3(color.r, color.g, color.b), find_image(import, from, &known),
                  read_cutoff(from)};
    arrput(import->material_numbers,
           m.cutoff > 1 ? LEFT_OUT : (int)arrlen(import->model->materials));
    if (m.image == NO_IMAGE) m.cutoff = 0;
    arrput(import->model->materials, m);
  }
  shfree(known);
}
