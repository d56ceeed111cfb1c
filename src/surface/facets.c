// Draws the casters from the camera.
#include "shaders.h"
#include "surface/surfaces.h"

enum { AT_ZERO = 1 };

static const shader FACETS = {
    "facets", gn_facets_vert, gn_facets_frag, {CASTER_OPTIONS}, {CASTER_TEXTURES}};
static const shader ERASE = {"erase facets", gn_rectangles_vert, gn_nothing_frag, {"AT_ZERO"}};

// In a scene with more triangles than this, a host draws distant things from coarser meshes, if at
// all. Casters that are finer than the pixels are then left to the host's depth.
static const double MANY_TRIANGLES = 8e6;

typedef struct facet_view {
  const camera *camera;
  cell_mask cells;  // That are to be drawn.
  bool is_all_seen, skips_fine_casters;
} facet_view;

static rect cells_under(const camera *camera, box on_screen) {
  if (box_is_empty(on_screen) || on_screen.high.z < 0 || on_screen.low.z > 1) return (rect){0};
  return gn_cells_under(box_widened(on_screen, (vec3){1, 1, 0}), camera->width, camera->height);
}

static overlap overlap_view(const void *user, box on_screen) {
  const facet_view *p = user;
  return gn_cells_overlap(&p->cells, cells_under(p->camera, on_screen));
}

// A mesh with a deviation is not the surface that the host draws.
static bool is_worth_drawing(const void *user, const caster *caster, box on_screen) {
  const facet_view *p = user;
  vec3 size = box_size(on_screen);
  bool is_too_fine = p->skips_fine_casters && size.x * size.y < caster->mesh->shape.triangle_count;
  return p->is_all_seen || !(caster->mesh->deviation > 0 || is_too_fine);
}

static caster_target target_for(const facet_view *facet_view, gn_stats *stats) {
  const camera *camera = facet_view->camera;
  return (caster_target){
      {camera->eye, camera->screen_from_eye, overlap_view, facet_view, .groups = MAPPED_GROUPS},
      is_worth_drawing,
      mat4_identity(),
      .orientation = gn_mat4_handedness(&camera->screen_from_eye),
      .viewpoint = box_from_origin(gn_camera_near_bounds(camera), vec3_scale(camera->eye, -1)),
      .stats = stats};
}

static bool has_lasted(const struct facets *facets, const scene *scene, const frame *frame) {
  return facets->is_drawn && rects_equal(facets->room, frame->room) &&
         gn_cameras_equal(&facets->camera, &frame->camera) &&
         facets->is_all_seen == frame->source.is_casters &&
         facets->sections_version == scene->sections.version &&
         change_log_remembers(&scene->caster_set.changes, facets->changes_seen);
}

static cell_mask changed_cells(const change_log *log, uint64_t seen, const camera *camera) {
  cell_mask cells = {0};
  for (; seen < log->count; seen++) {
    if (!change_log_concerns(log, seen, OPAQUE_GROUPS)) continue;
    box on_screen =
        gn_box_transform(change_log_at(log, seen, camera->eye), &camera->screen_from_eye);
    gn_cells_set(&cells, cells_under(camera, on_screen), true);
  }
  return cells;
}

// A facet whose z is 0 is none, whatever its other words.
static void erase_cells(gpu *gpu, const facet_view *p) {
  rect runs[CELLS * CELLS / 2];
  size_t count = 0;
  int width = p->camera->width, height = p->camera->height;
  for (int y = 0; y < CELLS; y++) {
    for (int x = 0; x < CELLS; x++) {
      if (!(p->cells.rows[y] >> x & 1)) continue;
      if (!x || !(p->cells.rows[y] >> (x - 1) & 1))
        runs[count++] = (rect){x * width / CELLS, y * height / CELLS, 0, (y + 1) * height / CELLS};
      runs[count - 1].x1 = (x + 1) * width / CELLS;
    }
  }
  gn_record_rectangles(
      gpu, (draw){{&ERASE, AT_ZERO, .writes_depth = true, .masked_channels = ALL_CHANNELS}}, runs,
      count);
}

bool gn_record_facets(const caster_drawer *drawer, struct facets *facets, const frame *frame,
                      stream_span camera_block) {
  gpu *gpu = drawer->gpu;
  const scene *scene = drawer->scene;
  const camera *camera = &frame->camera;
  const change_log *log = &scene->caster_set.changes;
  if (!frame_target_ensure(gpu, &facets->z, "facets' z", FORMAT_DEPTH32F, frame) ||
      !frame_target_ensure(gpu, &facets->words, "facets", FORMAT_RG32UI, frame))
    return false;
  bool lasts = has_lasted(facets, scene, frame);
  facet_view facet_view = {
      camera, lasts ? changed_cells(log, facets->changes_seen, camera) : gn_all_cells(),
      frame->source.is_casters, (double)scene->placed_triangles > MANY_TRIANGLES};
  gn_stats stats = {0};
  caster_target target = target_for(&facet_view, &stats);
  gn_record_pass(gpu, (pass){"facets", &facets->words, &facets->z, .clears_depth = !lasts,
                             .overwrites_color = !lasts});
  if (lasts) erase_cells(gpu, &facet_view);
  gn_batch_add(drawer, &target);
  gn_batch_draw(drawer, &(draw){{&FACETS, 0, DEPTH_GREATER, true}, .blocks = {camera_block}});
  *facets = (struct facets){facets->z,
                            facets->words,
                            true,
                            facet_view.is_all_seen,
                            *camera,
                            log->count,
                            scene->sections.version,
                            stats.triangles,
                            frame->room};
  return true;
}

// Clip space has the far plane at 1 and the near one at -1, as draw callbacks expect.
bool gn_record_callback_depth(const caster_drawer *drawer, surfaces *surfaces, const frame *frame) {
  const camera *camera = &frame->camera;
  texture *depth = &surfaces->callback_depth;
  if (!frame_target_ensure(drawer->gpu, depth, "callbacks' depth", FORMAT_DEPTH32F, frame))
    return false;
  facet_view facet_view = {camera, gn_all_cells()};
  gn_stats stats = {0};
  caster_target target = target_for(&facet_view, &stats);
  mat4 from_zero = gn_camera_clip_from_eye(camera, false),
       widen = mat4_scale_offset((vec3){1, 1, 2}, (vec3){0, 0, -1});
  target.target_from_eye = mat4_multiply(&widen, &from_zero);
  gn_record_pass(drawer->gpu, (pass){"callbacks' depth", .depth = depth, .clears_depth = true,
                                     .clear_depth = 1});
  gn_draw_host_casters(drawer, &target, &(draw){{.depth_test = DEPTH_LESS, .writes_depth = true}},
                       GN_DESC(gn_caster_pass, .width = (uint32_t)camera->width,
                               .height = (uint32_t)camera->height));
  surfaces->callbacks = stats.callbacks;
  return true;
}
