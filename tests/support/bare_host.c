#include "support/bare_host.h"

#include <malloc.h>
#include <string.h>

static void *reallocate(void *user, void *block, size_t size) {
  bare_host *host = user;
  if (size && ++host->allocations == host->failing_allocation) return NULL;
  host->live_bytes -= malloc_usable_size(block);
  if (!size) {
    free(block);
    return NULL;
  }
  block = realloc(block, size);
  host->live_bytes += malloc_usable_size(block);
  return block;
}

static void note(void *user, gn_result result, const char *message) {
  bare_host *host = user;
  assert_non_null(strstr(message, gn_result_advice(result)));
  host->last_logged = result;
  ++*(GN_IS_WARNING(result) ? &host->warnings : &host->errors);
}

void bare_open(bare_host *host, rig *rig) {
  *host = (bare_host){rig};
  rig_add_floor(rig, 30);
  rig->style.depth_bits = 24;
  rig_draw(rig);
  lens lens = renderer_lens(&rig->renderer, &rig->shot);
  double view[16];
  lens_view_from_world(&lens, view);
  for (int i = 0; i < 16; i++) host->view_from_world[i] = (float)view[i];
  memcpy(host->clip_from_view, lens_clip_from_view(&lens).raw, sizeof host->clip_from_view);
}

gn_context *bare_context(bare_host *host, gn_loader get_proc) {
  const gl_context *gl = &host->rig->headless.gl;
  return gn_create(&GN_DESC(gn_context_desc, .get_proc = get_proc ? get_proc : gl->get_proc,
                            .log = note, .reallocate = reallocate, .user = host,
                            .max_gl_level = gl->cap,
                            .skip_state_restore = host->skips_state_restore));
}

gn_frame_desc bare_frame(const bare_host *host) {
  const targets *targets = &host->rig->renderer.targets;
  return GN_DESC(gn_frame_desc, .view_from_world = host->view_from_world,
                 .clip_from_view = host->clip_from_view,
                 .depth_texture = targets->textures[TARGET_DEPTH],
                 .width = (uint32_t)targets->width, .height = (uint32_t)targets->height);
}

gn_mesh_desc bare_mesh(void) {
  static const float POSITIONS[] = {-2, 2, -2, 2, 2, -2, 0, 2, 2}, UVS[] = {0, 0, 1, 0, 0, 1};
  static const uint16_t INDICES[] = {0, 1, 2};
  static const uint8_t ALPHA[] = {255, 255, 0, 255, 255, 255};
  return GN_DESC(gn_mesh_desc, .positions = POSITIONS, .vertex_count = 3, .indices = INDICES,
                 .index_count = 3, .index_type = GN_INDEX_UINT16, .alpha = ALPHA, .alpha_width = 3,
                 .alpha_height = 2, .uvs = UVS);
}

gn_light bare_fill(gn_context *gn) {
  gn_mesh_desc mesh = bare_mesh();
  gn_caster_create(gn, &GN_DESC(gn_caster_desc, .mesh = gn_mesh_create(gn, &mesh)));
  gn_context_info info = GN_DESC(gn_context_info);
  gn_context_query(gn, &info);
  gn_light first = {0};
  for (int i = 0; i < 5; i++) {
    gn_light light = gn_light_create(
        gn, &GN_DESC(gn_light_desc, .type = (gn_light_type)(i % 3),
                     .technique = (gn_technique)(1 + i % (info.gl_level == GN_GL_43 ? 5 : 4)),
                     .position = {0, 5, 0}, .direction = {0.2, -1, 0}, .cone_degrees = 80,
                     .texel_budget = 512 * 512));
    if (!i) first = light;
  }
  return first;
}
