// Virtual shadow maps. The CPU says where the levels are and what has moved; the GPU does the rest,
// and tells afterwards what it did.
#include "base/diagnostics.h"
#include "geometry/cluster_pack.h"
#include "gl/draw.h"
#include "shaders.h"
#include "shadow/common/answers.h"
#include "shadow/common/overlay.h"
#include "shadow/map/smoothing.h"
#include "shadow/virtual/work.h"

enum { CUBE = FIRST_FILTER_OPTION, SHOWS = CUBE << 1, BY_BLOCKS = CUBE << 2 };

static const program_source RESOLVE = {
    gn_paged_vert,
    gn_paged_frag,
    {FILTER_OPTIONS, "CUBE", "SHOWS", "BY_BLOCKS"},
    {FRAME_TEXTURES, "report", "faces", "table", "pool", "blocks"}};

// The largest that a texel is on screen, in pixels. The smallest is half of that.
static const double TEXEL_PIXELS = 0.35, SOFT_TEXEL_PIXELS = 0.85, TEXELS_PER_BLUR = 3.5;

// From this bias on, texels are larger than pixels.
enum { BIAS_TO_WARN_OF = 7 };

enum { COARSEST_PAGES_PER_FACE = 4, MOST_INDEXED_LIGHTS = 255 };

static double texel_pixels(const light *light) {
  if (light_is_soft(light)) return SOFT_TEXEL_PIXELS;
  return greater(TEXEL_PIXELS, light_is_blurred(light) ? light->filter_width / TEXELS_PER_BLUR : 0);
}

static turn begin_turn(const job *job) {
  page_pool *pool = &job->view->pages;
  int side = pool->depths.shape.width / PAGE_TEXELS;
  double quota =
      greater(side * side * job->page_share, COARSEST_PAGES_PER_FACE * job->space.face_count);
  return (turn){job,
                job->shared,
                job->kept,
                pool,
                {.texel_pixels = (float)texel_pixels(job->light),
                 .light_size = (float)job->light->size,
                 .penumbra_pixels = (float)(MAX_PENUMBRA * job->frame->camera.height),
                 .filter_pixels = filter_pixels(job->light),
                 .frame = pool->frame,
                 .quota = (uint32_t)quota,
                 .keeps_bias = !job->view->desc.wait_for_gpu,
                 .pool_side = side,
                 .light_bit = job->light->group_bit}};
}

// Returns whether a list was too short, and can be made longer.
static bool lengthen_lists(page_work *work, const page_report *report) {
  bool lacks_pairs = report->most_pairs > (double)work->pairs.bytes / sizeof(uint32_t[2]);
  bool lacks_clusters = report->most_clusters > (double)pool_capacity(&work->cluster_list);
  size_t before = work->pair_room + work->cluster_room;
  if (lacks_pairs)
    work->pair_room = (size_t)greater((double)work->pair_room, 1.25 * report->most_pairs);
  if (lacks_clusters)
    work->cluster_room = (size_t)greater((double)work->cluster_room, 1.25 * report->most_clusters);
  return work->pair_room + work->cluster_room > before;
}

// A view that waits hears of this frame; any other, of an earlier one.
static bool hear_report(const turn *t, bool *was_short) {
  device *device = t->job->device;
  paged_light *light = t->light;
  bool waits = t->job->view->desc.wait_for_gpu,
       has_news = gn_readback_has_arrived(device, &light->readback);
  if (has_news && !gn_readback_finish(device, &light->readback, &light->latest)) return false;
  if (!light->readback.fence &&
      !(gn_draw_to(device, &t->work->framebuffer, (attachments){.color = &light->report}) &&
        gn_readback_start(device, &light->readback, 2, 1)))
    return false;
  if (waits && !gn_readback_finish(device, &light->readback, &light->latest)) return false;
  *was_short = (has_news || waits) && lengthen_lists(t->work, &light->latest);
  return true;
}

static void note_work(const turn *t, bool was_short) {
  const page_report *report = &t->light->latest;
  gn_stats *stats = t->job->stats;
  view *view = t->job->view;
  stats->pages = (uint32_t)report->pages;
  stats->drawn_pages = (uint32_t)report->drawn_pages;
  stats->texels += (uint64_t)stats->pages * PAGE_TEXELS * PAGE_TEXELS;
  stats->triangles += (uint64_t)report->all_clusters * CLUSTER_SIZE;
  stats->pool_share = fminf(stats->pool_share, exp2f(-report->bias / 2));
  if (report->bias >= BIAS_TO_WARN_OF && !view->pool_was_full)
    gn_report(t->job->device->host, GN_WARNING_POOL_FULL,
              "A light wants %.0f pages, and its share of the view's pool is %u",
              report->wanted_pages, t->block.quota);
  view->pool_was_full |= report->bias >= BIAS_TO_WARN_OF;
  if (was_short && !t->work->has_warned)
    gn_report(t->job->device->host, GN_WARNING_PAGES_LATE,
              "A frame had more to draw than there was room to list");
  t->work->has_warned |= was_short;
  if (was_short) view->history.is_current = false;  // Its answers may lack casters.
}

// Pages are recorded as drawn before they are, so after a failure none can be trusted.
static bool bring_up_to_date(turn *t) {
  job_time(t->job, TIME_SURVEY);
  if (!gn_page_in(t)) return false;
  job_time(t->job, TIME_CASTERS);
  bool drawn = gn_draw_pages(t);
  if (!drawn) t->light->owner = 0;
  job_time(t->job, TIME_MASKS);
  return drawn;
}

static bool draw_and_hear(turn *t) {
  bool was_short = false;
  do {
    if (!bring_up_to_date(t) || !hear_report(t, &was_short)) return false;
  } while (was_short && t->job->view->desc.wait_for_gpu);
  note_work(t, was_short);
  return true;
}

// Only a crisp light's edges are narrow enough for a block's few taps to rule out.
static bool answer_blocks(const turn *t, unsigned options) {
  const job *job = t->job;
  if (!gn_begin_blocks(job) || !turn_bind_block(t)) return false;
  if (light_is_crisp(job->light)) {
    if (!gn_use_program(job->device, &RESOLVE, options | BY_BLOCKS)) return false;
    gn_draw_cover(job->device);
  }
  return gn_end_blocks(job);
}

static bool answer(const turn *t) {
  const job *job = t->job;
  const texture *textures[] = {&t->light->report, &t->light->faces, &t->work->table,
                               &t->pool->depths};
  for (int i = 0; i < (int)COUNT_OF(textures); i++)
    gn_bind_texture(job->device, FIRST_PASS_UNIT + i, textures[i]->name, SAMPLE_TEXELS);
  unsigned options =
      gn_filter_options(job) | (t->block.face_count > 1 ? CUBE : 0U) | (job->shown ? SHOWS : 0U);
  return gn_begin_answers(job) && (job->shown || answer_blocks(t, options)) &&
         gn_draw_unreached(job) && gn_answer(job, &RESOLVE, options);
}

// A penumbra in the lookup needs no fine texels, and would read past the pages that were marked.
static bool join_index(turn *t) {
  const job *job = t->job;
  t->light->indexed.slot = 0;
  if (job->view->desc.output == GN_OUTPUT_MASKS || light_is_soft(job->light)) return true;
  if (!gn_page_pool_begin_index(job->device, t->pool)) return false;
  if (t->pool->indexed_lights < MOST_INDEXED_LIGHTS)
    t->block.lookup_slot = ++t->pool->indexed_lights;
  t->light->indexed = (indexed_pages){t->block.lookup_slot, t->block.face_count, t->block.levels,
                                      t->block.texel_pixels, t->light->rows};
  return true;
}

static indexed_pages find_pages(const void *kept) { return ((const paged_light *)kept)->indexed; }

static bool resolve(const job *job) {
  page_work *work = job->shared;
  if (!gn_page_pool_create(job->device, &job->view->pages, job->view->desc.page_pool_texels) ||
      !gn_gpu_casters_update(job->device, &work->casters, job->scene))
    return false;
  turn turn = begin_turn(job);
  return gn_plan_levels(&turn) &&
         (job->shown ? bring_up_to_date(&turn) : join_index(&turn) && draw_and_hear(&turn)) &&
         answer(&turn);
}

static bool draw(const job *job) { return gn_draw_smoothed(job, resolve); }

static bool draw_debug(const job *job, gn_debug what) {
  return what != GN_DEBUG_PAGES || gn_show_tints(job, what, resolve);
}

static uint64_t count_mesh_bytes(const void *shared) {
  return gn_texture_bytes(&((const page_work *)shared)->casters.meshes.texture);
}

static uint64_t count_kept_bytes(const void *kept) {
  const paged_light *light = kept;
  return gn_texture_bytes(&light->faces) + gn_texture_bytes(&light->report);
}

static void release_shared(device *device, void *shared) {
  page_work *w = shared;
  buffer *buffers[] = {&w->counts, &w->marks, &w->requests, &w->dirty, &w->pairs, &w->plan};
  texture *textures[] = {&w->table, &w->pair_list, &w->cluster_list};
  for (size_t i = 0; i < COUNT_OF(buffers); i++) gn_buffer_destroy(device, buffers[i]);
  for (size_t i = 0; i < COUNT_OF(textures); i++) gn_texture_destroy(device, textures[i]);
  gn_gpu_casters_destroy(device, &w->casters);
  gn_free(device->host, w->plan_bytes.items);
  device->gl.DeleteFramebuffers(1, &w->framebuffer);
}

static void release_kept(device *device, void *kept) {
  paged_light *light = kept;
  gn_texture_destroy(device, &light->faces);
  gn_texture_destroy(device, &light->report);
  gn_readback_destroy(device, &light->readback);
}

const technique gn_virtual_technique = {
    .shared_size = sizeof(page_work),
    .kept_size = sizeof(paged_light),
    .recalls = true,
    .texel_source = FROM_PAGE_POOL,
    .draw = draw,
    .draw_debug = draw_debug,
    .count_mesh_bytes = count_mesh_bytes,
    .count_kept_bytes = count_kept_bytes,
    .find_pages = find_pages,
    .release_shared = release_shared,
    .release_kept = release_kept,
};
