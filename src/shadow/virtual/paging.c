// Marks the pages that pixels need, and gives them places in the pool.
#include "gl/draw.h"
#include "shaders.h"
#include "shadow/common/reach.h"
#include "shadow/virtual/work.h"

enum { IS_LAMP = 1, CUBE = 2, SOFT = 4 };

static const program_source NEEDS = {
    gn_screen_vert, gn_needs_frag, {RESOLVE_OPTIONS}, {FRAME_TEXTURES, [UNIT_BLOCKS] = "blocks"}};
static const program_source MARK = {
    .compute = gn_mark_comp,
    .options = {"IS_LAMP", "CUBE", "SOFT"},
    .textures = {FRAME_TEXTURES, NULL, "faces", [UNIT_BLOCKS] = "needs"}};
static const program_source ALLOCATE = {.compute = gn_allocate_comp,
                                        .textures = {[UNIT_FACES] = "faces"}};

// The pixels that one workgroup of mark.comp.glsl takes.
enum { GROUP_WIDTH = 64, GROUP_HEIGHT = 32 };

// More than any picture asks for before the pool has its say.
enum { MAX_REQUESTS = 1 << 16 };

// A first guess at the lists' lengths, for each page and for each caster or cluster.
enum { PAIRS_PER_PAGE = 32, CLUSTERS_PER_PAGE = 256, PAGES_PER_THING = 4, PAIR_TEXELS = 5 };

// What GL 4.3 promises to dispatch, and what a texture can list.
static const double MOST_PAIRS = 4e6, MOST_CLUSTERS = 4e7;

static bool make_lists(const turn *t, size_t pages) {
  device *device = t->job->device;
  page_work *work = t->work;
  const gpu_group *resting = &work->casters.groups[RESTING],
                  *moving = &work->casters.groups[MOVING];
  size_t casters = t->job->scene->casters.live, clusters = resting->clusters + moving->clusters;
  double pairs = greater((double)work->pair_room,
                         (double)(PAIRS_PER_PAGE * pages + PAGES_PER_THING * casters));
  double listed = greater((double)work->cluster_room,
                          (double)(CLUSTERS_PER_PAGE * pages + PAGES_PER_THING * clusters));
  size_t pair_count = (size_t)clamp(pairs, MAX_REQUESTS / 2.0, MOST_PAIRS);
  if (!gn_pool_texture_reserve(device, &work->pair_list, FORMAT_RGBA32F, PAIR_TEXELS * pair_count))
    return false;
  pair_count = (size_t)lesser((double)pool_capacity(&work->pair_list) / PAIR_TEXELS, MOST_PAIRS);
  return gn_storage_reserve(device, &work->pairs, pair_count * sizeof(uint32_t[2])) &&
         gn_pool_texture_reserve(device, &work->cluster_list, FORMAT_RG32UI,
                                 (size_t)lesser(listed, MOST_CLUSTERS));
}

static bool make_room(const turn *t) {
  device *device = t->job->device;
  page_work *work = t->work;
  size_t pages = (size_t)t->block.pool_side * (size_t)t->block.pool_side;
  int rows =
      (int)greater(t->block.face_count * t->block.levels * LEVEL_PAGES, work->table.shape.height);
  bool is_new = !t->light->report.name;
  if (!gn_texture_ensure(device, &t->light->report, (texture_shape){FORMAT_RGBA32F, 2, 1}))
    return false;
  if (is_new) gn_texture_write(device, &t->light->report, 1, &(page_report){0});
  return gn_texture_ensure(device, &work->table,
                           (texture_shape){FORMAT_RGBA8, LEVEL_PAGES, rows}) &&
         gn_storage_reserve(device, &work->marks, (size_t)rows * LEVEL_PAGES * sizeof(uint32_t)) &&
         gn_storage_reserve(device, &work->counts, sizeof(gpu_counts)) &&
         gn_storage_reserve(device, &work->requests, MAX_REQUESTS * sizeof(uint32_t)) &&
         gn_storage_reserve(device, &work->dirty, pages * sizeof(uint32_t[2])) &&
         make_lists(t, pages);
}

static void bind(const turn *t) {
  const device *device = t->job->device;
  const page_work *work = t->work;
  const buffer *stores[] = {[STORE_POOL] = &t->pool->pages, [STORE_COUNTS] = &work->counts,
                            [STORE_MARKS] = &work->marks,   [STORE_REQUESTS] = &work->requests,
                            [STORE_DIRTY] = &work->dirty,   [STORE_PAIRS] = &work->pairs,
                            [STORE_CASTERS] = &work->plan,  // Until a group's are bound.
                            [STORE_PLAN] = &work->plan};
  for (GLuint i = 0; i < COUNT_OF(stores); i++) gn_bind_storage(device, i, stores[i]);
  gn_bind_image(device, IMAGE_REPORT, &t->light->report);
  gn_bind_image(device, IMAGE_TABLE, &work->table);
  gn_bind_image(device, IMAGE_CLUSTERS, &work->cluster_list);
  if (t->block.lookup_slot) gn_bind_image(device, IMAGE_INDEX, &t->pool->index);
  gn_bind_texture(device, UNIT_FACES, t->light->faces.name, SAMPLE_TEXELS);
}

static bool find_needs(const turn *t) {
  device *device = t->job->device;
  const texture *shapes = &t->job->view->blocks.shapes;
  texture *needs = &t->pool->needs;
  if (!gn_blocks_update(device, &t->job->view->blocks, &t->job->frame->camera) ||
      !gn_texture_ensure(device, needs,
                         (texture_shape){FORMAT_R8, shapes->shape.width, shapes->shape.height}) ||
      !gn_draw_to(device, &t->work->framebuffer, (attachments){.color = needs}) ||
      !gn_use_program(device, &NEEDS, gn_resolve_options(t->job) & OPTION_IS_LAMP))
    return false;
  gn_bind_texture(device, UNIT_BLOCKS, shapes->name, SAMPLE_TEXELS);
  gn_draw_cover(device);
  gn_bind_texture(device, UNIT_BLOCKS, needs->name, SAMPLE_TEXELS);
  return true;
}

static bool empty_table(const turn *t) {
  device *device = t->job->device;
  if (!gn_draw_to(device, &t->work->framebuffer, (attachments){.color = &t->work->table}))
    return false;
  gn_set_channels(device, ~0U);
  device->gl.ClearBufferfv(GL_COLOR, 0, (GLfloat[4]){0});
  return true;
}

// Both programs are made before either runs, since the second clears the first one's marks.
bool gn_page_in(turn *turn) {
  const job *job = turn->job;
  device *device = job->device;
  const camera *camera = &job->frame->camera;
  unsigned options = (job->light->emitter.is_sun ? 0U : IS_LAMP) |
                     (turn->block.face_count > 1 ? CUBE : 0U) |
                     (light_is_soft(job->light) ? SOFT : 0U);
  turn->block.turn = ++turn->pool->turn;
  if (!make_room(turn) || !turn_bind_block(turn) || !empty_table(turn) || !find_needs(turn) ||
      !gn_use_program(device, &ALLOCATE, 0) || !gn_use_program(device, &MARK, options))
    return false;
  bind(turn);
  gn_dispatch(device, (camera->width - 1) / GROUP_WIDTH + 1,
              (camera->height - 1) / GROUP_HEIGHT + 1);
  gn_use_program(device, &ALLOCATE, 0);
  gn_dispatch(device, 1, 1);
  turn->light->changes_seen = job->scene->caster_set.changes.count;
  turn->block.change_count = 0;
  return true;
}
