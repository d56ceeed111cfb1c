#include "shadow/map/digest.h"

#include "gl/draw.h"
#include "gl/program.h"
#include "shaders.h"
#include "shadow/map/resolve.h"

enum { TILE_TEXELS = 16 };  // As in tiles.glsl.
enum { ALONG_Y = 1 };

static const program_source EDGES = {gn_cover_vert, gn_edges_frag, {0}, {FRAME_TEXTURES, "atlas"}};
static const program_source SPREAD = {
    gn_cover_vert, gn_spread_frag, {"ALONG_Y"}, {FRAME_TEXTURES, "tiles"}};
static const program_source MOMENTS = {
    gn_cover_vert, gn_moments_frag, {0}, {FRAME_TEXTURES, "atlas"}};

typedef struct step {
  const program_source *program;
  unsigned options;
  const texture *from, *to;
  rect area;
} step;

static bool run(const job *job, digest_scratch *scratch, step step) {
  gn_bind_texture(job->device, FIRST_PASS_UNIT, step.from->name, SAMPLE_TEXELS);
  if (!gn_draw_to(job->device, &scratch->framebuffer, (attachments){.color = step.to}) ||
      !gn_use_program(job->device, step.program, step.options))
    return false;
  gn_set_channels(job->device, ~0U);
  gn_set_scissor(job->device, step.area);
  gn_draw_cover(job->device);
  return true;
}

// `low` and `high` are added before rounding down.
static rect tiles_of(rect texels, int low, int high) {
  return (rect){(texels.x0 + low) / TILE_TEXELS, (texels.y0 + low) / TILE_TEXELS,
                (texels.x1 + high) / TILE_TEXELS, (texels.y1 + high) / TILE_TEXELS};
}

// A tile on the border of two cascades goes to the one that has more of it. The other's receivers
// are further in than that, behind its guard.
static bool mask_penumbras(const job *job, const atlas *atlas, rect texels, digest_scratch *scratch,
                           const texture *mask) {
  rect touched = tiles_of(texels, 0, TILE_TEXELS - 1);
  rect owned = tiles_of(texels, TILE_TEXELS / 2, TILE_TEXELS / 2);
  return run(job, scratch, (step){&EDGES, 0, &atlas->depth, &scratch->edges, touched}) &&
         run(job, scratch, (step){&SPREAD, 0, &scratch->edges, &scratch->half_spread, touched}) &&
         run(job, scratch, (step){&SPREAD, ALONG_Y, &scratch->half_spread, mask, owned});
}

static bool make_room(const job *job, int atlas_size, digest_scratch *scratch, texture *target) {
  device *device = job->device;
  if (!light_is_soft(job->light))
    return gn_texture_ensure(device, target,
                             (texture_shape){FORMAT_RGBA32F, atlas_size, atlas_size});
  int tiles = (atlas_size - 1) / TILE_TEXELS + 1,
      most = (int)greater(tiles, scratch->edges.shape.width);
  return gn_texture_ensure(device, target, (texture_shape){FORMAT_RG32F, tiles, tiles}) &&
         gn_texture_ensure(device, &scratch->half_spread,
                           (texture_shape){FORMAT_RG32F, most, most}) &&
         gn_texture_ensure(device, &scratch->edges, (texture_shape){FORMAT_RG32F, most, most});
}

bool gn_digest_update(const job *job, const map_cache *cache, const cascade_plan *plan,
                      digest_scratch *scratch, digest *digest) {
  const atlas *atlas = &cache->atlases.atlas;
  double size = light_is_soft(job->light) ? job->light->size : 0;
  if (!plan->count || (size == 0 && job->light->filter != GN_FILTER_EVSM)) {
    if (digest->texture.name) gn_texture_destroy(job->device, &digest->texture);
    return true;
  }
  uint32_t stale = digest->texture.name && digest->light_size == size ? cache->drawn : ~0U;
  digest->light_size = NAN;  // It is worth nothing if a step fails.
  if (!make_room(job, atlas->depth.shape.width, scratch, &digest->texture)) return false;
  for (int i = 0; i < plan->count; i++) {
    rect texels = plan->cascades[i].atlas;
    if (!(stale >> i & 1)) continue;
    if (!gn_cascade_bind(job, atlas, &plan->cascades[i], i) ||
        !(size > 0
              ? mask_penumbras(job, atlas, texels, scratch, &digest->texture)
              : run(job, scratch, (step){&MOMENTS, 0, &atlas->depth, &digest->texture, texels})))
      return false;
  }
  digest->light_size = size;
  return true;
}

void gn_digest_scratch_destroy(device *device, digest_scratch *scratch) {
  device->gl.DeleteFramebuffers(1, &scratch->framebuffer);
  gn_texture_destroy(device, &scratch->edges);
  gn_texture_destroy(device, &scratch->half_spread);
}
