// Gives a host's program what gn_shadow reads.
#include <string.h>

#include "frame/frame.h"

// A host may list a light many times, but its maps are written once.
size_t gn_most_lookup_texels(view_call call) {
  if (call.desc->output == GN_OUTPUT_MASKS) return 0;
  return (size_t)MAX_LIGHTS * LIGHT_TEXELS +
         call.scene->lights.live * (MAX_STABLE_MAPS * MAP_TEXELS + MAX_FACES * FACE_TEXELS);
}

// A penumbra in the lookup needs no fine texels, and would read past the pages that were marked. A
// light that was not drawn keeps texels of zeros.
static bool add_light(view_call call, const gn_light *lights, size_t number) {
  struct lookup_table *table = &call.view->lookup;
  const light_plan *plan = gn_find_light_plan(call.plan, lights[number].id);
  size_t earliest = 0;
  while (lights[earliest].id != lights[number].id) earliest++;
  memmove(table->texels.items + number * LIGHT_TEXELS,
          table->texels.items + earliest * LIGHT_TEXELS, LIGHT_TEXELS * sizeof(texel));
  if (!plan || earliest < number) return true;
  table_source source = gn_table_source(&call.view->frame, context_of(call.view, plan));
  source.fitted = NULL;
  source.glass_header = call.view->glass.header;
  if (light_is_soft(&plan->light)) source.pages = NULL;
  size_t first = table->texels.count, end = first + gn_count_table_texels(&source);
  if (!RESERVE(call.renderer->gpu.host, table->texels, end)) return false;
  gn_write_table(&source, table->texels.items, number * LIGHT_TEXELS, first);
  table->texels.count = end;
  return true;
}

static bool write_table(view_call call, const gn_light *lights, size_t count) {
  struct lookup_table *table = &call.view->lookup;
  if (!RESERVE(call.renderer->gpu.host, table->texels, count * LIGHT_TEXELS)) return false;
  table->texels.count = count * LIGHT_TEXELS;
  memset(table->texels.items, 0, table->texels.count * sizeof(texel));
  for (size_t i = 0; i < count; i++)
    if (!add_light(call, lights, i)) return false;
  return true;
}

static bool upload_table(renderer *renderer, gl_view *view) {
  gpu *gpu = &renderer->gpu;
  struct lookup_table *table = &view->lookup;
  size_t count = table->texels.count;
  table->sent.count = 0;
  if (!RESERVE(gpu->host, table->sent, count) ||
      !gn_texture_ensure(gpu, &renderer->blank, "blank", (texture_shape){FORMAT_R8, 1, 1}))
    return false;
  void *room = gn_record_upload(gpu, &view->glass.heap.texels, 0, count);
  if (room) memcpy(room, table->texels.items, count * sizeof(texel));
  if (!gn_submit(gpu)) return false;
  memcpy(table->sent.items, table->texels.items, count * sizeof(texel));
  table->sent.count = count;
  table->layout = view->glass.heap.layout;
  return true;
}

// A frame's later programs find the table as they want it.
static bool send_table(renderer *renderer, gl_view *view) {
  const struct lookup_table *table = &view->lookup;
  if (table->layout == view->glass.heap.layout && table->sent.count == table->texels.count &&
      !memcmp((const char *)table->sent.items, (const char *)table->texels.items,
              table->sent.count * sizeof(texel)))
    return true;
  return gn_gpu_enter(&renderer->gpu) && gn_gpu_leave(&renderer->gpu, upload_table(renderer, view));
}

// WebGL wants a texture of the right kind behind every sampler, read or not.
bool gn_bind_lookup_table(view_call call, const gn_lookup_desc *desc) {
  static const char *const SAMPLERS[GN_LOOKUP_TEXTURE_UNITS] = {"gn_table", "gn_maps",
                                                                "gn_page_index", "gn_pages"};
  renderer *renderer = call.renderer;
  gl_view *view = call.view;
  const texture *table = &view->glass.heap.texels, *blank = &renderer->blank,
                *maps = &renderer->shared.atlas.depth;
  const texture *textures[] = {table, maps->name ? maps : blank,
                               view->pages.index.name ? &view->pages.index : table,
                               view->pages.depths.name ? &view->pages.depths : blank};
  host_binding binding = {desc->program, desc->texture_unit, SAMPLERS, textures,
                          GN_LOOKUP_TEXTURE_UNITS};
  if (!gn_check_host_binding(&renderer->gpu, &binding) ||
      !write_table(call, desc->lights, desc->light_count) || !send_table(renderer, view))
    return false;
  gn_bind_for_host(&renderer->gpu, &binding);
  return true;
}
