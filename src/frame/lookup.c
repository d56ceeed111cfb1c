// Gives a host's program what gn_shadow reads.
//
// The table starts with the camera, as shadowmap/seen.glsl reads it, and a light of zeros for those
// that were not drawn. Then come each plan's light, and their stable cascades.
#include <string.h>

#include "base/diagnostics.h"
#include "frame/frame.h"

enum { CAMERA_TEXELS = 9, UNDRAWN_LIGHT = CAMERA_TEXELS };

static size_t place_of_light(size_t plan_number) {
  return UNDRAWN_LIGHT + (plan_number + 1) * LIGHT_TEXELS;
}

// Each light may have an overlay.
size_t gn_most_lookup_texels(view_call call) {
  size_t lights = call.scene->lights.live;
  if (call.desc->output == GN_OUTPUT_MASKS) return 0;
  return place_of_light(2 * lights) + lights * MAX_STABLE_MAPS * MAP_TEXELS;
}

static table_source source_for(view_call call, const light_plan *plan) {
  table_source source = gn_table_source(&call.view->frame, context_of(call.view, plan));
  source.fitted = NULL;
  source.pages = NULL;
  if (!plan->has_broad_maps || plan->is_overlay) source.stable = NULL;
  source.glass_header = call.view->glass.header;
  return source;
}

static void write_camera(const camera *camera, bool has_surfaces, texel *out) {
  for (int i = 0; i < 4; i++) {
    out[i] = texel_from(camera->screen_from_eye.column[i]);
    out[4 + i] = texel_from(camera->eye_from_screen.column[i]);
  }
  out[8] = texel_from((vec4){camera->width, camera->height, has_surfaces});
}

// WebGL wants a texture of the right kind behind every sampler, read or not.
static bool ensure_blanks(renderer *r) {
  return gn_texture_ensure(&r->gpu, &r->blank, "blank", (texture_shape){FORMAT_R8, 1, 1}) &&
         gn_texture_ensure(&r->gpu, &r->blank_layers, "blank", (texture_shape){FORMAT_R8, 1, 1, 1});
}

bool gn_record_lookup_table(view_call call) {
  if (call.desc->output == GN_OUTPUT_MASKS) return true;
  const light_plan *plans = call.plan->lights.items;
  size_t count = call.plan->lights.count, first = place_of_light(count), end = first;
  for (size_t i = 0; i < count; i++) {
    table_source source = source_for(call, &plans[i]);
    end += gn_count_table_texels(&source);
  }
  texel *table = gn_record_upload(&call.renderer->gpu, &call.view->glass.heap.texels, 0, end);
  if (!table) return false;
  write_camera(&call.view->frame.camera, call.view->has_surfaces, table);
  call.view->lamp_refits = call.renderer->shared.atlas.lamp_refits;
  memset(table + UNDRAWN_LIGHT, 0, LIGHT_TEXELS * sizeof *table);
  for (size_t i = 0; i < count; i++) {
    table_source source = source_for(call, &plans[i]);
    gn_write_table(&source, table, place_of_light(i), first);
    first += gn_count_table_texels(&source);
  }
  return ensure_blanks(call.renderer);
}

// Another view may have moved the maps that this one shares with it.
static bool renew_table(view_call call) {
  gpu *gpu = &call.renderer->gpu;
  return call.view->lamp_refits == call.renderer->shared.atlas.lamp_refits ||
         (gn_gpu_enter(gpu) && gn_gpu_leave(gpu, gn_record_lookup_table(call) && gn_submit(gpu)));
}

static const texture *either(const texture *own, const texture *blank) {
  return own->name ? own : blank;
}

bool gn_bind_lookup_table(view_call call, const gn_lookup_desc *desc) {
  static const char *const UNIFORMS[HOST_UNIFORMS] = {"gn_table", "gn_maps", "gn_surfaces",
                                                      "gn_masks", "gn_lights"};
  renderer *renderer = call.renderer;
  const texture *table = &call.view->glass.heap.texels;
  uint32_t places[MAX_LIGHTS / 2] = {0};
  for (size_t i = 0; i < desc->light_count; i++) {
    const light_plan *plan = gn_find_light_plan(call.plan, desc->lights[i].id);
    size_t place = plan ? place_of_light((size_t)(plan - call.plan->lights.items)) : UNDRAWN_LIGHT;
    places[i / 2] |= (uint32_t)place << i % 2 * 16;
  }
  host_binding binding = {desc->program,
                          desc->texture_unit,
                          desc->relinked,
                          UNIFORMS,
                          {table, either(&renderer->shared.atlas.depth, &renderer->blank),
                           either(&call.view->surfaces.texels, table),
                           either(&call.view->targets.masks, &renderer->blank_layers)},
                          places,
                          (int)(desc->light_count + 7) / 8};
  const host_program *program = gn_find_host_program(&renderer->gpu, &binding);
  if (!program ||
      !REQUIRE(view_has_lookup(call.desc) || program->locations[1] < 0, renderer->gpu.host,
               GN_ERROR_NO_LOOKUP, "The program reads broad maps, and the view has only masks"))
    return false;
  if (!renew_table(call)) return false;
  gn_bind_for_host(&renderer->gpu, program, &binding);
  return true;
}
