// The second pass: every light's mask, tile by tile.
#pragma once

#include "trace/kernel/flat_tile.h"
#include "trace/kernel/tile_bytes.h"

// What a worker keeps from tile to tile.
typedef struct mask_work {
  tile tile;
  occlusion occlusion;
  sight sight;
  lighting lighting;
  flat_tile flat;
  bool is_flat, has_surfaces;
  leaf_cache leaves;
  penumbra penumbra;
  glass glass;
  uint16_t light_of_mask[MAX_LIGHTS * MASKS_PER_LAYER];  // Its number plus one; 0 for none.
  tile_bytes unreached;  // The mask of a light that reaches none of the tile.
  struct light_memory {
    leaf_place last_occluder;
    uint32_t traced_pixels;
  } lights[MAX_LIGHTS];
  reach reaches[MAX_LIGHTS];
} mask_work;

_Static_assert(sizeof(mask_work) <= WORKSPACE_BYTES, "A worker has room");

static bool may_reach(const tile *t, const traced_light *traced, const reach *reach) {
  vec3 lamp = vec3_sub(traced->light.emitter.position, t->job->frame->camera.eye);
  return t->seen_blocks && !rect_is_empty(rect_intersection(traced->area, t->area)) &&
         may_reach_box(reach, vec3_sub(vec3_from_floats(t->hull.center), lamp),
                       vec3_from_floats(t->hull.extent));
}

static void find_surfaces_once(mask_work *work) {
  if (!work->has_surfaces) find_tile_surfaces(&work->tile, &work->sight.clouds);
  work->has_surfaces = true;
}

// A coloured light's red, green and blue come before its mean.
INLINE int count_colors(const light *light) { return light->is_colored ? 3 : 0; }

static void trace_pixels(mask_work *work, struct light_memory *memory, tile_bytes *out) {
  lighting *l = &work->lighting;
  find_surfaces_once(work);
  work->occlusion.walk.distance = round_distance(work->tile.distance);
  work->occlusion.walk.light_bit = l->light->group_bit;
  work->occlusion.last_occluder = memory->last_occluder;
  mask_block mask[TILE_BLOCKS];
  memory->traced_pixels += light_tile(l, mask);
  memory->last_occluder = work->occlusion.last_occluder;
  FOR_EACH_LANE (block, work->tile.seen_blocks) {
    const mask_block *own = &mask[block];
    for (int k = -count_colors(l->light); k <= 0; k++) {
      if (own->is_binary)
        write_bits(own->ones, (int)block, out[k]);
      else
        write_bytes(k ? *axis_of(&own->color, k + 3) : mean_of(own->color), (int)block, out[k]);
    }
  }
}

static void find_light_mask(mask_work *work, size_t number, tile_bytes *out) {
  const frame_job *job = work->tile.job;
  struct light_memory *memory = &work->lights[number];
  lighting *l = &work->lighting;
  l->light = &job->lights[number].light;
  int colors = count_colors(l->light);
  for (int k = -colors; k <= 0; k++) memcpy(out[k], work->unreached, sizeof(tile_bytes));
  if (!may_reach(&work->tile, &job->lights[number], &work->reaches[number])) return;
  l->reach = &work->reaches[number];
  l->point = emitter_point(&l->light->emitter, job->frame->camera.eye);
  float value = work->is_flat ? light_flat_tile(&work->flat, l, &memory->last_occluder) : -1;
  if (value < 0)
    trace_pixels(work, memory, out);
  else
    memset(out - colors, (int)(255 * value + 0.5F), (size_t)(colors + 1) * sizeof(tile_bytes));
}

static void look_at_tile(mask_work *work) {
  tile *t = &work->tile;
  for (int y = t->area.y0; y < t->area.y1; y++)
    prefetch(reversed_z_at(t->job, t->area.x0 + 2 * TILE_SIDE, y));
  work->has_surfaces = false;
  work->is_flat = find_flat_tile(t, &work->flat);
  if (work->is_flat) {
    work->flat.walk.distance = round_distance(t->distance);
    t->seen_blocks = ALL_LANES;
    memset(work->unreached, 0, sizeof work->unreached);
  } else {
    find_surfaces_once(work);
    mark_sky(t, work->unreached);
  }
}

static void find_tile_masks(mask_work *work) {
  tile *t = &work->tile;
  look_at_tile(work);
  size_t channels = (size_t)t->job->masks.channels;
  for (size_t layer = 0; layer < (size_t)t->job->masks.layers; layer++) {
    tile_bytes masks[MASKS_PER_LAYER];
    for (size_t i = 0; i < channels; i++) {
      size_t light = work->light_of_mask[layer * MASKS_PER_LAYER + i];
      if (light)
        find_light_mask(work, light - 1, &masks[i]);
      else
        memset(masks[i], 255, sizeof(tile_bytes));
    }
    if (channels == 1) interleave(t, masks, 1, layer);
    if (channels == 2) interleave(t, masks, 2, layer);
    if (channels == MASKS_PER_LAYER) interleave(t, masks, MASKS_PER_LAYER, layer);
  }
}

// The slack holds what the host's floats lose of the eye's place, and under an orthographic camera
// what reversed Z loses of the whole depth range.
static void open_tile(const frame_job *job, const lens *lens, tile *out) {
  const camera *camera = &job->frame->camera;
  double range =
      camera_is_orthographic(camera) ? vec3_length(vec4_xyz(camera->eye_from_screen.column[2])) : 0;
  out->job = job;
  out->lens = lens;
  out->tolerance = tolerance_of(job);
  out->fine_tolerance = fine_tolerance_of(job);
  out->longest = longest_in_scene(&job->scene);
  out->raster_error = raster_error_of(job->frame);
  out->fixed_error = job->given.depth ? (float)frame_fixed_error(job->frame) : 0;
  out->least_slack = (float)(job->frame->eye_error + RELATIVE_DEPTH_ERROR * range);
  mat4_store(&job->frame->normal_from_texel, out->normal_from_texel);
  for (const traced_light *traced = job->lights; traced < job->lights + job->light_count; traced++)
    out->needs_footprints |=
        traced->light.filter != GN_FILTER_HARD && !light_is_soft(&traced->light);
}

// Each strip starts with no occluder in mind, so that masks do not depend on who takes it.
static void find_strip_masks(mask_work *work, rect strip) {
  const frame_job *job = work->tile.job;
  memset(work->lights, 0, job->light_count * sizeof *work->lights);
  for (int x = strip.x0; x < strip.x1; x += TILE_SIDE) {
    work->tile.area = rect_intersection(strip, (rect){x, strip.y0, x + TILE_SIDE, strip.y1});
    find_tile_masks(work);
  }
  for (size_t i = 0; i < job->light_count; i++)
    if (work->lights[i].traced_pixels)
      gn_atomic_add(&job->lights[i].traced_pixels, work->lights[i].traced_pixels);
}

static void find_masks(void *data, uint32_t worker) {
  frame_job *job = data;
  mask_work *work = workspace_of(&job->scene, worker);
  lens lens = lens_of(&job->frame->camera);
  memset(work, 0, offsetof(mask_work, leaves));
  open_tile(job, &lens, &work->tile);
  open_sight(job, &lens, &work->leaves, &work->sight);
  work->occlusion.walk = work->sight.walk;
  work->occlusion.walk.is_sight = false;
  work->flat.walk = work->occlusion.walk;
  work->lighting.tile = &work->tile;
  work->lighting.occlusion = &work->occlusion;
  work->lighting.sight = &work->sight;
  work->lighting.penumbra = &work->penumbra;
  work->lighting.glass = &work->glass;
  attach_cones(&work->occlusion, &work->penumbra, &work->glass);
  memset(work->light_of_mask, 0, sizeof work->light_of_mask);
  for (size_t i = 0; i < job->light_count; i++) {
    work->reaches[i] = reach_of(&job->lights[i].light.emitter);
    work->light_of_mask[job->lights[i].mask] = (uint16_t)(i + 1);
  }
  for (rect strip; take_strip(job, &strip);) find_strip_masks(work, strip);
}
