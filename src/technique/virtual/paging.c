// Brings one light's pages up to date. The CPU says where the levels are and what has moved; the
// GPU marks the pages that pixels need, gives them places, culls the casters against those that are
// new and draws them, and tells afterwards what it did.
#include <stddef.h>

#include "base/diagnostics.h"
#include "shaders.h"
#include "technique/technique.h"

enum { HAS_MATERIAL = 1, PAGE_SIDES = 4 };

#define DRAWN_TEXTURES "heap", "instances", "list"
static const shader MARK = {"mark pages", .options = {PIXEL_OPTIONS}, {"surfaces"}, gn_mark_comp};
static const shader ALLOCATE = {"allocate pages", .compute = gn_allocate_comp};
static const shader CULL = {"cull for pages", .textures = {"heap", "instances"}, gn_cull_comp};
static const shader FINISH = {"finish list", .compute = gn_finish_comp};
static const shader EMPTY = {
    "empty pages", gn_empty_pages_vert, gn_nothing_frag, {0}, {DRAWN_TEXTURES}};
static const shader CASTERS = {
    "page depth", gn_pages_vert, gn_pages_frag, {"HAS_MATERIAL", "SECTIONED"}, {DRAWN_TEXTURES}};

// As in the shaders: the pixels of a workgroup that marks, each way; the entries that can be
// marked; the triangles in a group; and a page's texels at the start of the list.
enum { GROUP_PIXELS = 32, MAX_REQUESTS = 1 << 16, GROUP_TRIANGLES = 16, TEXELS_PER_PAGE = 2 };

// For each page, the casters' BVH is shared out among workgroups.
enum { NODES_PER_WORKGROUP = 4096, MOST_WORKGROUPS = 64 };

// A first guess at the list's length, for each page and for each group; and what it may grow to.
enum { GROUPS_PER_PAGE = 256, PAGES_PER_GROUP = 4 };
static const double MOST_LISTED = 4e7;

enum {
  COARSEST_PAGES_PER_FACE = 4,
  BIAS_TO_WARN_OF = 7
};  // From there, texels are larger than pixels.

// The largest that a texel is on screen, in pixels. The smallest is half of that.
static const double TEXEL_PIXELS = 0.35, SOFT_TEXEL_PIXELS = 0.85, TEXELS_PER_BLUR = 3.5;

// These two are lists.glsl's Counts and Pass.
typedef struct gpu_counts {
  uint32_t empty_draw[4], caster_draw[4], cull_dispatch[4], mark_again[4], allocate_again[4],
      others[4];
} gpu_counts;

typedef struct page_block {
  float eye[3];
  uint32_t light_bit, owner, lru_stamp, frame, quota;
  int32_t face_count, change_count, keeps_bias, pool_side;
  uint32_t first_node, end_node, cull_groups, list_room, mark_groups[2], is_second_round;
} page_block;

static double texel_pixels(const light *light) {
  if (light_is_soft(light)) return SOFT_TEXEL_PIXELS;
  return greater(TEXEL_PIXELS, light_is_blurred(light) ? light->filter_width / TEXELS_PER_BLUR : 0);
}

static size_t count_pages(const page_pool *pool) {
  return texture_texels(&pool->depths) / PAGE_TEXELS / PAGE_TEXELS;
}

static size_t list_room(const frame_context *frame) {
  return texture_texels(&frame->shared->pages.list) - TEXELS_PER_PAGE * count_pages(frame->pages);
}

// The list is sized once for all of a frame's lights, since they share it.
static bool make_room(const frame_context *frame, paged_light *paged) {
  gpu *gpu = frame->gpu;
  page_scratch *s = &frame->shared->pages;
  size_t pages = count_pages(frame->pages);
  double groups =
      (double)frame->scene->placed_triangles / GROUP_TRIANGLES + (double)frame->scene->casters.live;
  double listed =
      greater((double)s->list_room, GROUPS_PER_PAGE * (double)pages + PAGES_PER_GROUP * groups);
  bool is_new = !paged->report.name, is_first = !frame->pages->lights || frame->view->wait_for_gpu;
  if (!gn_texture_ensure(gpu, &paged->report, "pages' report",
                         (texture_shape){FORMAT_RGBA32UI, 2, 1}))
    return false;
  if (is_new) gn_texture_write(gpu, &paged->report, 0, 2, &(page_report){0});
  return gn_buffer_reserve(gpu, &s->marks, "pages' marks",
                           sizeof(uint32_t) * MAX_SLICES * LEVEL_PAGES * LEVEL_PAGES) &&
         gn_buffer_reserve(gpu, &s->counts, "pages' counts", sizeof(gpu_counts)) &&
         gn_buffer_reserve(gpu, &s->requests, "pages' requests",
                           sizeof(uint32_t) * 2 * MAX_REQUESTS) &&
         gn_buffer_reserve(gpu, &s->dirty, "dirty pages", pages * sizeof(uint32_t[2])) &&
         (!is_first ||
          gn_array_reserve(gpu, &s->list, "pages' list", gpu->limits.array_bits,
                           TEXELS_PER_PAGE * pages + (size_t)lesser(listed, MOST_LISTED)));
}

static page_block block_for(const frame_context *frame, light_context light, int32_t change_count) {
  const instances *instances = &frame->shared->instances;
  const paged_light *paged = light.state->paged;
  page_pool *pool = frame->pages;
  const camera *camera = &frame->frame->camera;
  vec3 eye = vec3_sub(camera->eye, instances->origin);
  double quota = greater((double)count_pages(pool) * light.plan->page_share,
                         COARSEST_PAGES_PER_FACE * paged->faces.face_count);
  double workgroups =
      ceil((instances->end_node - instances->first_node) / 2.0 / NODES_PER_WORKGROUP);
  return (page_block){{(float)eye.x, (float)eye.y, (float)eye.z},
                      light.plan->light.group_bit,
                      paged->owner,
                      ++pool->lru_stamp,
                      pool->frame,
                      (uint32_t)quota,
                      paged->faces.face_count,
                      change_count,
                      !frame->view->wait_for_gpu,
                      pool->depths.shape.width / PAGE_TEXELS,
                      instances->first_node,
                      instances->end_node,
                      (uint32_t)clamp(workgroups, 1, MOST_WORKGROUPS),
                      (uint32_t)list_room(frame),
                      {(uint32_t)(camera->width - 1) / GROUP_PIXELS + 1,
                       (uint32_t)(camera->height - 1) / GROUP_PIXELS + 1}};
}

// What all of the light's steps bind.
static draw step_for(const frame_context *frame, light_context light, page_block *block) {
  gpu *gpu = frame->gpu;
  const page_scratch *s = &frame->shared->pages;
  paged_light *paged = light.state->paged;
  int32_t change_count = 0;
  stream_span plan = gn_plan_levels(gpu, frame->scene, &frame->frame->camera, &light.plan->light,
                                    frame->pages, paged, &change_count);
  *block = block_for(frame, light, change_count);
  gn_stream_light(frame, light);
  return (draw){
      .textures = {&frame->shared->heap.texels, &frame->shared->instances.texels, &s->list},
      {frame->camera, light.state->table, STREAM_BLOCK(gpu, *block)},
      .groups = {1, 1},
      .compute = {{&frame->pages->pages, &s->counts, &s->marks, &s->requests, &s->dirty},
                  {[5] = plan},
                  {&paged->report, &s->list, &frame->pages->index}}};
}

static void record_step(gpu *gpu, draw step, pipeline pipeline, const buffer *indirect_args,
                        size_t offset) {
  step.pipeline = pipeline;
  step.compute.indirect_args = indirect_args;
  step.compute.indirect_offset = offset;
  gn_record_draw(gpu, &step);
}

// The GPU gives a second round no workgroups unless the first one's list was too short.
static void record_round(const frame_context *frame, light_context light, draw step,
                         const page_block *block) {
  gpu *gpu = frame->gpu;
  const buffer *counts = &frame->shared->pages.counts,
               *again = block->is_second_round ? counts : NULL;
  draw marking = step;
  marking.textures[0] = &frame->surfaces->texels;
  marking.groups[0] = (int)block->mark_groups[0];
  marking.groups[1] = (int)block->mark_groups[1];
  gpu_time(gpu, light.plan->light.id, TIME_SURFACES);
  record_step(gpu, marking, gn_mask_draw(frame, light, &MARK, 0).pipeline, again,
              offsetof(gpu_counts, mark_again));
  record_step(gpu, step, (pipeline){&ALLOCATE}, again, offsetof(gpu_counts, allocate_again));
  gpu_time(gpu, light.plan->light.id, TIME_CASTERS);
  record_step(gpu, step, (pipeline){&CULL}, counts, offsetof(gpu_counts, cull_dispatch));
  record_step(gpu, step, (pipeline){&FINISH}, NULL, 0);
}

static void record_steps(const frame_context *frame, light_context light) {
  gpu *gpu = frame->gpu;
  const buffer *counts = &frame->shared->pages.counts;
  paged_light *paged = light.state->paged;
  page_block block;
  draw step = step_for(frame, light, &block);
  gn_record_pass(gpu, (pass){"request pages"});
  record_round(frame, light, step, &block);
  block.is_second_round = true;
  step.blocks[BLOCK_PASS] = STREAM_BLOCK(gpu, block);
  if (!frame->view->wait_for_gpu) record_round(frame, light, step, &block);

  bool has_materials = frame->scene->cutouts || frame->scene->deviating_meshes;
  gn_record_pass(gpu, (pass){"pages", .depth = &frame->pages->depths});
  record_step(gpu, step, (pipeline){&EMPTY, .writes_depth = true}, counts,
              offsetof(gpu_counts, empty_draw));
  record_step(gpu, step,
              (pipeline){&CASTERS, has_materials ? HAS_MATERIAL : 0U, DEPTH_LESS, true,
                         .clip_distances = PAGE_SIDES + 1},
              counts, offsetof(gpu_counts, caster_draw));
  light.state->stats.draws++;
  if (!paged->readback.fence)
    gn_record_pass(gpu, (pass){"pages' report", &paged->report, .readback = &paged->readback});
}

// Takes in a report. Tells whether the list was too short, and can be made longer.
static bool hear_report(const frame_context *frame, paged_light *paged, bool *was_short) {
  page_scratch *s = &frame->shared->pages;
  if (!gn_readback_finish(frame->gpu, &paged->readback, &paged->latest)) return false;
  size_t wanted = (size_t)(1.25 * paged->latest.groups);
  *was_short = paged->latest.groups > list_room(frame) && wanted > s->list_room;
  if (*was_short) s->list_room = wanted;
  return true;
}

static void note_work(const frame_context *frame, light_context light, bool was_short) {
  host *host = frame->gpu->host;
  const page_report *report = &light.state->paged->latest;
  gn_stats *stats = &light.state->stats;
  stats->pages = report->pages;
  stats->drawn_pages = report->drawn_pages;
  stats->texels += (uint64_t)report->pages * PAGE_TEXELS * PAGE_TEXELS;
  stats->triangles += (uint64_t)report->groups * GROUP_TRIANGLES;
  stats->pool_share = fminf(stats->pool_share, exp2f((float)report->lod_bias / -2));
  if (report->lod_bias >= BIAS_TO_WARN_OF && !frame->pages->has_warned)
    gn_report(host, GN_WARNING_POOL_FULL,
              "A light wants %u pages, and its share of the view's pool is %.0f",
              report->wanted_pages, (double)count_pages(frame->pages) * light.plan->page_share);
  frame->pages->has_warned |= report->lod_bias >= BIAS_TO_WARN_OF;
  if (was_short && !frame->shared->pages.has_warned)
    gn_report(host, GN_WARNING_PAGES_LATE, "A frame had more to draw than there was room to list");
  frame->shared->pages.has_warned |= was_short;
}

// A view that waits hears of this frame, and draws again if the list was too short.
static bool draw_and_wait(frame_context *frame, light_context light, bool *was_short) {
  do {
    if (!make_room(frame, light.state->paged)) return false;
    record_steps(frame, light);
    if (!gn_submit(frame->gpu) || !hear_report(frame, light.state->paged, was_short)) return false;
    frame->camera = gn_stream_camera(frame->gpu, frame->frame);
  } while (*was_short);
  return true;
}

bool gn_record_pages(frame_context *frame, light_context light) {
  paged_light **paged = &light.state->paged;
  bool was_short = false;
  if (!*paged) *paged = NEW(frame->gpu->host, paged_light, 1);
  if (!*paged) return false;
  (*paged)->faces.slot = frame->pages->lights;
  (*paged)->faces.texel_pixels = texel_pixels(&light.plan->light);
  if (frame->view->wait_for_gpu) {
    if (!draw_and_wait(frame, light, &was_short)) return false;
  } else {
    bool has_news = gn_readback_has_arrived(frame->gpu, &(*paged)->readback);
    if ((has_news && !hear_report(frame, *paged, &was_short)) || !make_room(frame, *paged))
      return false;
    record_steps(frame, light);
  }
  frame->pages->lights++;
  note_work(frame, light, was_short);
  return true;
}
