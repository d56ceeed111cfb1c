#include "casters/glass.h"

enum { WIDTH_BITS = 11 };  // As in shadowmap/glass_array.glsl. Every device has textures so wide.
enum { HEADER_TEXELS = 2 + MAX_SECTIONS };

static void write_header(gpu *gpu, const glass_array *glass, const sections *sections, vec3 eye) {
  texel *out =
      gn_record_upload(gpu, &glass->heap.texels, glass->header, 2 + (size_t)sections->count);
  if (!out) return;
  out[0] =
      (texel){{{glass->header + HEADER_TEXELS}, {glass->end_node}, {(uint32_t)sections->count}}};
  vec4_store(vec4_from(vec3_sub(eye, glass->origin), 0), &out[1].at[0].number);
  for (int i = 0; i < sections->count; i++)
    vec4_store(plane_from_origin(sections->planes[i], glass->origin), &out[2 + i].at[0].number);
}

bool gn_glass_update(gpu *gpu, glass_array *glass, const scene *scene, const camera *camera,
                     size_t table_texels) {
  const caster_group *group = &scene->caster_set.groups[GLASS_GROUP];
  heap *heap = &glass->heap;
  uint32_t was = glass->header, header = (uint32_t)table_texels + 1;
  glass->header = group->members.count ? header : 0;
  if (!glass->header && !table_texels) return true;
  size_t reserved = header + HEADER_TEXELS + gn_count_group_texels(group);
  if (!group_can_be_patched(group, glass->read) || glass->header != was ||
      reserved > heap->reserved || glass->heap_epoch != heap->epoch ||
      gn_has_drifted(glass->origin, camera)) {
    if (!gn_heap_update_glass(gpu, heap, scene, WIDTH_BITS, reserved)) return false;
    glass->origin = camera->eye;
    glass->end_node = gn_upload_group(gpu, heap, group, glass->origin, header + HEADER_TEXELS);
    glass->read = group_read(group);
    glass->heap_epoch = heap->epoch;
  }
  if (glass->header) write_header(gpu, glass, &scene->sections, camera->eye);
  return true;
}
