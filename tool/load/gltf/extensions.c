// Which extensions are read, and those that come down to an edit of the JSON.
#include <string.h>

#include "common/memory.h"
#include "common/messages.h"
#include "load/gltf/gltf.h"

typedef enum support {
  UNREAD,
  READ,
  NOT_NEEDED,      // It changes nothing that casts: it is for shine, sound or metadata.
  UNREAD_TEXTURE,  // A texture that has nothing to fall back on gets a warning.
} support;

// By the starts of their names. The first that fits counts.
static const struct {
  const char *start;
  support support;
} EXTENSIONS[] = {
    {"EXT_mesh_gpu_instancing", READ},
    {"EXT_meshopt_compression", READ},
    {"EXT_texture_webp", READ},
    {"KHR_draco_mesh_compression", READ},
    {"KHR_lights_punctual", READ},
    {"KHR_materials_pbrSpecularGlossiness", READ},
    {"KHR_materials_transmission", READ},
    {"KHR_mesh_quantization", READ},
    {"KHR_node_visibility", READ},
    {"KHR_texture_transform", READ},
    {"EXT_texture_", UNREAD_TEXTURE},
    {"GOOGLE_texture_basis", UNREAD_TEXTURE},
    {"KHR_texture_basisu", UNREAD_TEXTURE},
    {"MSFT_texture_dds", UNREAD_TEXTURE},
    {"EXT_instance_features", NOT_NEEDED},
    {"EXT_lights_image_based", NOT_NEEDED},
    {"EXT_materials_bump", NOT_NEEDED},
    {"EXT_mesh_features", NOT_NEEDED},
    {"EXT_mesh_manifold", NOT_NEEDED},
    {"EXT_structural_metadata", NOT_NEEDED},
    {"KHR_audio", NOT_NEEDED},
    {"KHR_materials_", NOT_NEEDED},
    {"KHR_node_hoverability", NOT_NEEDED},
    {"KHR_node_selectability", NOT_NEEDED},
    {"KHR_technique", NOT_NEEDED},
    {"KHR_xmp", NOT_NEEDED},
    {"MSFT_lod", NOT_NEEDED},
    {"MSFT_packing_", NOT_NEEDED},
};

static support support_for(const char *name) {
  for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++)
    if (!strncmp(name, EXTENSIONS[i].start, strlen(EXTENSIONS[i].start)))
      return EXTENSIONS[i].support;
  return UNREAD;
}

static bool is_unread(const cJSON *name) {
  return cJSON_IsString(name) && support_for(name->valuestring) == UNREAD;
}

bool gltf_check_extensions(const gltf *gltf) {
  JSON_EACH(name, json_at(gltf->json, "extensionsRequired")) {
    if (is_unread(name))
      return complain("%s needs the extension %s, which gnomon cannot read; export it without that",
                      gltf->path, name->valuestring);
  }
  JSON_EACH(name, json_at(gltf->json, "extensionsUsed")) {
    if (is_unread(name))
      warning("%s uses the extension %s, which gnomon does not read, so its shadows may differ",
              gltf->path, name->valuestring);
  }
  return true;
}

static void choose_images(const gltf *gltf) {
  const char *lost = NULL;
  JSON_EACH(texture, json_at(gltf->json, "textures")) {
    const cJSON *webp = json_at(texture, "extensions/EXT_texture_webp/source");
    const cJSON *other = json_first(json_at(texture, "extensions"));
    if (webp) json_set(texture, "source", cJSON_Duplicate(webp, false));
    if (other && !json_at(texture, "source")) lost = other->string;
  }
  if (lost)
    warning(
        "%s has %s textures, so those surfaces are plain; export it with PNG, JPEG or WebP ones",
        gltf->path, lost);
}

// A hidden node keeps its camera, and can still be a joint.
static void hide(const gltf *gltf, cJSON *node) {
  json_set(node, "mesh", NULL);
  json_set(node, "skin", NULL);
  json_set(node, "extensions", NULL);
  JSON_EACH(child, json_at(node, "children")) hide(gltf, json_pick(gltf->nodes, child));
}

void gltf_apply_extensions(const gltf *gltf) {
  choose_images(gltf);
  FOR_EACH (cJSON *, node, gltf->nodes)
    if (cJSON_IsFalse(json_at(*node, "extensions/KHR_node_visibility/visible"))) hide(gltf, *node);
}
