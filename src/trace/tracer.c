#include "trace/tracer.h"

#include "base/platform.h"
#include "base/workers.h"

enum { BORDER = 2 };

static bool prepare(host *host, tracer *tracer, const scene *scene, uint32_t workers,
                    traced_scene *out) {
  if (!RESERVE(host, tracer->workspaces, (size_t)workers * WORKSPACE_BYTES + WORKSPACE_ALIGNMENT))
    return false;
  char *room = tracer->workspaces.items;
  *out = (traced_scene){tracer->levels, &scene->sections,
                        room + (0 - (uintptr_t)room) % WORKSPACE_ALIGNMENT};
  for (int i = 0; i < MESH_GROUP_COUNT; i++)
    if (!gn_top_level_update(host, &scene->caster_set.groups[i], &tracer->levels[i])) return false;
  return true;
}

static size_t in_whole_tiles(int pixels) {
  return TILE_SIDE * (size_t)count_chunks((size_t)pixels, TILE_SIDE);
}

// One row's right border is the next one's left.
static size_t stride_for(int width) { return in_whole_tiles(width) + TILE_SIDE; }

static bool make_room(host *host, traced_view *view, frame_job *job) {
  const camera *camera = &job->frame->camera;
  size_t stride = stride_for(camera->width);
  size_t floats = stride * (in_whole_tiles(camera->height) + 2 * (size_t)BORDER);
  size_t bytes =
      (size_t)camera->width * (size_t)camera->height * (size_t)(job->masks.channels * view->layers);
  if (!RESERVE(host, view->reversed_z, floats) || !RESERVE(host, view->masks, bytes)) return false;
  if (view->width != camera->width || view->height != camera->height)
    memset(view->reversed_z.items, 0, floats * sizeof(float));
  view->width = camera->width;
  view->height = camera->height;
  view->channels = job->masks.channels;
  job->reversed_z = view->reversed_z.items + BORDER * stride;
  job->reversed_z_stride = stride;
  job->masks.bytes = view->masks.items;
  return true;
}

bool gn_trace_masks(host *host, tracer *tracer, const scene *scene, const frame *frame,
                    surface_pixels given, int channels, traced_view *view) {
  double start = gn_clock_ms();
  frame_job job = {.frame = frame,
                   .given = given,
                   .lights = view->lights.items,
                   .light_count = view->lights.count,
                   .masks = {.channels = channels, .layers = view->layers}};
  uint32_t workers = gn_count_threads(host);
  if (!prepare(host, tracer, scene, workers, &job.scene) || !make_room(host, view, &job))
    return false;
  gn_parallel_for(host, workers, tracer->kernel->find_surfaces, &job);
  job.next_strip = 0;
  gn_parallel_for(host, workers, tracer->kernel->find_masks, &job);
  view->frames++;
  view->surface_triangles = job.surface_triangles;
  view->ms = gn_clock_ms() - start;
  return true;
}

bool gn_trace_points(host *host, tracer *tracer, const scene *scene, point_job job) {
  uint32_t workers =
      (uint32_t)lesser(gn_count_threads(host), count_chunks(job.count, POINTS_PER_STEP));
  if (!prepare(host, tracer, scene, workers, &job.scene)) return false;
  gn_parallel_for(host, workers, tracer->kernel->query_points, &job);
  return true;
}

// The four pixels about a tile's middle.
static tile tile_of_pixels(const depth_evidence *evidence, int column, int row) {
  const traced_view *view = evidence->source;
  size_t size = (size_t)evidence->tile_size, stride = stride_for(view->width);
  const float *at = view->reversed_z.items + (BORDER + (size_t)row * size + size / 2 - 1) * stride +
                    (size_t)column * size + size / 2 - 1;
  float low = fminf(fminf(at[0], at[1]), fminf(at[stride], at[stride + 1]));
  float high = fmaxf(fmaxf(at[0], at[1]), fmaxf(at[stride], at[stride + 1]));
  return (tile){low, high, low, high};
}

depth_evidence gn_traced_evidence(const traced_view *view, const camera *camera) {
  enum { MOST_TILES_ACROSS = 32 };
  int size =
      2 * ((view->width > view->height ? view->width : view->height) / (2 * MOST_TILES_ACROSS) + 1);
  return (depth_evidence){
      camera, view->frames,   view->frames, view->width / size, view->height / size,
      size,   tile_of_pixels, view};
}

void gn_copy_traced_mask(const traced_view *view, mask_span span, uint8_t *out) {
  size_t pixels = (size_t)view->width * (size_t)view->height, channels = (size_t)view->channels;
  const uint8_t *layer =
      view->masks.items + (size_t)span.first / MASKS_PER_LAYER * pixels * channels;
  if (channels == 1)
    memcpy(out, layer, pixels);
  else
    copy_channels(layer, channels, pixels, span, out);
}

void gn_traced_view_destroy(host *host, traced_view *view) {
  gn_free(host, view->lights.items);
  gn_free(host, view->reversed_z.items);
  gn_free(host, view->masks.items);
}

void gn_tracer_destroy(host *host, tracer *tracer) {
  for (int i = 0; i < MESH_GROUP_COUNT; i++) gn_top_level_destroy(host, &tracer->levels[i]);
  gn_free(host, tracer->workspaces.items);
}
