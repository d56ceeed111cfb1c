#include "shadow/broad/lookup.h"

#include <string.h>

#include "geometry/page_levels.h"
#include "gl/draw.h"
#include "shaders.h"
#include "shadow/common/answers.h"
#include "shadow/common/overlay.h"
#include "shadow/map/smoothing.h"

enum { SHOWS = FIRST_RESOLVE_OPTION };

// As in lookup.part.glsl.
enum { ROWS_PER_FACE = FACE_TEXELS / ROW_TEXELS };
_Static_assert(FACE_TEXELS % ROW_TEXELS == 0, "A face takes whole rows");
typedef enum lookup_filter { LOOKUP_HARD, LOOKUP_TENT, LOOKUP_PENUMBRA } lookup_filter;

static const program_source MASK = {gn_screen_vert,
                                    gn_broad_mask_frag,
                                    {RESOLVE_OPTIONS, "SHOWS"},
                                    {FRAME_TEXTURES, LOOKUP_TEXTURES}};

static lookup_row map_row(const broad_map *map, vec3 eye) {
  lookup_row row = {0};
  if (!map->is_drawn) return row;
  cascade c = gn_broad_cascade_from(map, eye);
  light_space space = broad_space(&map->subject.emitter, eye);
  mat4_store(&c.map_from_eye, row.texels);
  vec4_store(vec4_from(vec3_sub(map->served.center, eye), 1 / map->served.radius), row.texels[4]);
  vec4_store((vec4){c.atlas.x0, c.atlas.y0, rect_width(c.atlas), rect_height(c.atlas)},
             row.texels[5]);
  vec4_store((vec4){c.texel[0], c.texel[1], c.first_texel[0], c.first_texel[1]}, row.texels[6]);
  vec4_store(vec4_from(vec4_xyz(light_space_point(&space)), c.depth_per_key), row.texels[7]);
  return row;
}

static lookup_filter filter_of(const light *light) {
  if (light_is_soft(light)) return LOOKUP_PENUMBRA;
  return light->filter == GN_FILTER_HARD ? LOOKUP_HARD : LOOKUP_TENT;
}

static lookup_row light_row(const view *view, const light *light, size_t first_map, int maps) {
  const camera *camera = &view->camera;
  light_space space = broad_space(&light->emitter, camera->eye);
  mat4 screen_rows = gn_mat4_transpose(&camera->screen_from_eye);
  lookup_row row = {0};
  vec4_store(light_space_point(&space), row.texels[0]);
  vec4_store(emitter_cone(&light->emitter), row.texels[1]);
  vec4_store((vec4){(double)first_map, maps, 1 / light->emitter.range, light->transparency},
             row.texels[2]);
  vec4_store((vec4){filter_of(light), light->size, filter_pixels(light), view->eye_error},
             row.texels[3]);
  vec4_store(vec4_scale(screen_rows.column[3], camera->pixel_per_w), row.texels[4]);
  return row;
}

static bool add_pages(lookup l, size_t number, const view_light *entry) {
  const technique *technique = gn_technique_table(entry->technique);
  indexed_pages pages =
      technique->find_pages ? technique->find_pages(entry->kept) : (indexed_pages){0};
  if (!pages.slot) return true;
  size_t first = l.broad->rows.count, count = (size_t)pages.face_count * ROWS_PER_FACE;
  if (!RESERVE(l.device->host, l.broad->rows, first + count)) return false;
  memcpy(l.broad->rows.items + first, pages.faces, count * sizeof(lookup_row));
  l.broad->rows.count += count;
  lookup_row *row = &l.broad->rows.items[number];
  vec4_store((vec4){(double)first, pages.face_count, pages.levels, pages.slot}, row->texels[5]);
  row->texels[6][0] = (float)pages.texel_pixels;
  return true;
}

// A light that was not drawn keeps a row of zeros.
static bool add_light(lookup l, size_t number, uint64_t id) {
  const view_light *entry = NULL;
  const light *light = gn_pool_find(&l.scene->lights, id);
  FOR_EACH (const view_light, other, l.view->lights)
    if (other->light_id == id && other->is_enabled) entry = other;
  l.broad->rows.items[number] = (lookup_row){0};
  if (!entry || !light) return true;
  int maps = entry->broad && !rect_is_empty(entry->area) ? entry->broad->count : 0;
  l.broad->rows.items[number] = light_row(l.view, light, l.broad->rows.count, maps);
  for (int i = 0; i < maps; i++)
    if (!APPEND(l.device->host, l.broad->rows, map_row(&entry->broad->maps[i], l.view->camera.eye)))
      return false;
  return !maps || add_pages(l, number, entry);
}

// Long tables wrap into columns, since ES promises a height of only 2048.
bool gn_write_lookup_table(lookup lookup, const gn_light *lights, size_t count) {
  enum { ROWS_ACROSS = 16 };  // As in lookup.part.glsl.
  broad_maps *broad = lookup.broad;
  if (!RESERVE(lookup.device->host, broad->rows, count)) return false;
  broad->rows.count = count;
  for (size_t i = 0; i < count; i++)
    if (!add_light(lookup, i, lights[i].id)) return false;
  texture *table = &lookup.view->lookup_table;
  int height = (int)greater(table->shape.height, ceil((double)broad->rows.count / ROWS_ACROSS));
  if (!gn_texture_ensure(lookup.device, table,
                         (texture_shape){FORMAT_RGBA32F, ROWS_ACROSS * ROW_TEXELS, height}))
    return false;
  gn_texture_write_run(lookup.device, table, 0, broad->rows.count * ROW_TEXELS, broad->rows.items);
  return true;
}

// WebGL wants a texture behind every sampler, read or not.
void gn_bind_lookup_textures(lookup lookup, int first_unit) {
  GLuint table = lookup.view->lookup_table.name;
  GLuint names[GN_LOOKUP_TEXTURE_UNITS] = {table, lookup.broad->atlases.atlas.depth.name,
                                           lookup.view->pages.index.name,
                                           lookup.view->pages.depths.name};
  for (int i = 0; i < GN_LOOKUP_TEXTURE_UNITS; i++)
    gn_bind_texture(lookup.device, first_unit + i, names[i] ? names[i] : table, SAMPLE_TEXELS);
}

static bool resolve(const job *job) {
  if (!gn_begin_answers(job) ||
      !gn_use_program(job->device, &MASK, gn_resolve_options(job) | (job->shown ? SHOWS : 0U)))
    return false;
  gn_draw_cover(job->device);
  return true;
}

static bool bind_for_job(const job *job, broad_maps *broad) {
  lookup lookup = {job->device, broad, job->scene, job->view};
  if (!gn_write_lookup_table(lookup, &(gn_light){job->light->id}, 1)) return false;
  gn_bind_lookup_textures(lookup, FIRST_PASS_UNIT);
  return true;
}

bool gn_draw_broad_mask(const job *job, broad_maps *broad) {
  return bind_for_job(job, broad) && resolve(job);
}

bool gn_draw_broad_debug(const job *job, broad_maps *broad, gn_debug what) {
  if (what == GN_DEBUG_ATLAS) return gn_show_depth(job, &broad->atlases.atlas.depth);
  if (what != GN_DEBUG_CASCADES || !job->frame->depth_texture) return true;
  const camera *camera = &job->frame->camera;
  return (view_has_masks(job->view) ||
          gn_masks_begin(job->device, &job->view->masks, 1, camera, 0)) &&
         bind_for_job(job, broad) && gn_show_tints(job, what, resolve);
}
