#include "shadowmap/table.h"

#include <string.h>

_Static_assert(LIGHT_TEXELS + MAX_STABLE_MAPS * MAP_TEXELS +
                           MAX_CASCADES * (MAP_TEXELS + CELL_TEXELS) <=
                       TABLE_TEXELS &&
                   LIGHT_TEXELS + MAX_STABLE_MAPS * MAP_TEXELS + MAX_FACES * FACE_TEXELS <=
                       TABLE_TEXELS,
               "A light has fitted cascades or pages, and stable cascades");

// As in light.glsl and maps.glsl.
enum {
  AT_POINT,
  AT_CONE,
  AT_NUMBERS,
  AT_PIXEL,
  AT_KIND,
  AT_PAGES,
  AT_SIZES,
  AT_STABLE,
  AT_FITTED,
  AT_EYE = 10,
  AT_GLASS,
  AT_CASTERS
};
enum { AT_ORIGIN = 4, AT_AREA, AT_TEXEL, AT_LIGHT, AT_SERVED };
typedef enum table_filter { TABLE_HARD, TABLE_SHARP, TABLE_BLURRED, TABLE_SOFT } table_filter;

static table_filter filter_of(const light *light) {
  if (light_is_soft(light)) return TABLE_SOFT;
  if (light_is_blurred(light)) return TABLE_BLURRED;
  return light->filter == GN_FILTER_HARD ? TABLE_HARD : TABLE_SHARP;
}

static int count_of(const map_set *set) { return set ? set->count : 0; }

size_t gn_count_table_texels(const table_source *source) {
  return (size_t)count_of(source->stable) * MAP_TEXELS +
         (size_t)count_of(source->fitted) * (MAP_TEXELS + CELL_TEXELS) +
         (source->pages ? (size_t)source->pages->face_count * FACE_TEXELS : 0);
}

// Positions are measured from an origin that keeps depth exact in floats. For a window that is deep
// beside its distance from the lamp, that is the lamp, so that z and w round alike. For a thin one,
// as under a distant lamp, it is the eye.
static vec3 origin_of(const cascade *c, const light_space *space) {
  bool is_deep = !space->emitter.is_sun && c->window.low.z < 2 * c->window.high.z;
  return is_deep ? space->position_from_eye : (vec3){0, 0, 0};
}

// A map that has not been drawn keeps texels of zeros, and covers nothing.
static void write_map(const shadow_map *map, vec3 eye, bool is_stable, texel *out) {
  memset(out, 0, MAP_TEXELS * sizeof *out);
  if (!map->is_drawn) return;
  light_space space = subject_space(&map->subject, eye);
  cascade c = map->cascade;
  gn_cascade_follow(&c, &space);
  vec3 origin = origin_of(&c, &space);
  c.map_from_eye.column[3] = mat4_apply_point(&c.map_from_eye, origin);
  for (int i = 0; i < 4; i++) out[i] = texel_from(c.map_from_eye.column[i]);
  out[AT_ORIGIN] = texel_from(vec4_from(origin, c.reach));
  out[AT_AREA] =
      texel_from((vec4){c.atlas.x0, c.atlas.y0, rect_width(c.atlas), rect_height(c.atlas)});
  out[AT_TEXEL] = texel_from((vec4){c.texel[0], c.texel[1], c.first_texel[0], c.first_texel[1]});
  out[AT_LIGHT] = texel_from(vec4_from(vec4_xyz(light_space_point(&space)), c.depth_per_key));
  out[AT_SERVED] =
      texel_from(is_stable ? vec4_from(vec3_sub(map->sphere.center, eye), 1 / map->sphere.radius)
                           : (vec4){c.least_pixel, map->subject.edge_offset});
}

// Fitted cascades are in the order of their faces. Each face's first is noted, and then the end.
static size_t write_fitted(const map_set *set, vec3 eye, texel *table, size_t first,
                           texel starts[2]) {
  int face = 0;
  for (int i = 0; i <= count_of(set); i++, first += MAP_TEXELS + CELL_TEXELS) {
    for (; face <= (i < count_of(set) ? set->maps[i].cascade.face : MAX_FACES); face++)
      starts[face / 4].at[face % 4].number = (float)first;
    if (i == count_of(set)) break;
    write_map(&set->maps[i], eye, false, table + first);
    memcpy(table + first + MAP_TEXELS, &set->maps[i].served, sizeof(cell_mask));
  }
  return first;
}

static void write_light(const light_plan *plan, const frame *frame, texel *out) {
  const light *light = &plan->light;
  const camera *camera = &frame->camera;
  light_space space = gn_light_space(&light->emitter, camera->eye, 1);
  mat4 screen_rows = gn_mat4_transpose(&camera->screen_from_eye);
  memset(out, 0, LIGHT_TEXELS * sizeof *out);
  out[AT_POINT] = texel_from(light_space_point(&space));
  out[AT_CONE] = texel_from(emitter_cone(&light->emitter));
  out[AT_NUMBERS] = texel_from(
      (vec4){1 / light->emitter.range, light->transparency, light->size, light->filter_width / 2});
  out[AT_PIXEL] = texel_from(vec4_scale(screen_rows.column[3], camera->pixel_per_w));
  out[AT_KIND] =
      texel_from((vec4){filter_of(light), space.face_count, frame->eye_error, frame->snap_pixels});
  out[AT_STABLE] =
      texel_from((vec4){.z = mask_depth(plan->mask), .w = plan->mask % MASKS_PER_LAYER});
  out[AT_EYE] = texel_from(camera->eye_from_screen.column[2]);
}

void gn_write_table(const table_source *source, texel *table, size_t own, size_t first) {
  const camera *camera = &source->frame->camera;
  const paged_faces *pages = source->pages;
  const light_plan *plan = source->plan;
  int layer = plan->mask == NO_MASK ? -1 : plan->mask / MASKS_PER_LAYER;
  texel *light = table + own;
  write_light(plan, source->frame, light);
  light[AT_GLASS] = texel_from(
      (vec4){source->glass_header, plan->light.group_bit, layer, plan->light.is_colored});
  light[AT_CASTERS] =
      texel_from(vec4_from(vec3_max(source->casters.low, (vec3){-1e30, -1e30, -1e30}), 0));
  light[AT_CASTERS + 1] =
      texel_from(vec4_from(vec3_min(source->casters.high, (vec3){1e30, 1e30, 1e30}),
                           technique_has_only_hard_edges(plan->technique)));
  light[AT_STABLE].at[0].number = (float)first;
  light[AT_STABLE].at[1].number = (float)count_of(source->stable);
  for (int i = 0; i < count_of(source->stable); i++, first += MAP_TEXELS)
    write_map(&source->stable->maps[i], camera->eye, true, table + first);
  first = write_fitted(source->fitted, camera->eye, table, first, light + AT_FITTED);
  if (!pages) return;
  light[AT_PAGES] = texel_from((vec4){(double)first, pages->levels, pages->slot});
  light[AT_SIZES] = texel_from((vec4){pages->texel_pixels, FINE_REACH * camera->height});
  memcpy(table + first, pages->faces, (size_t)pages->face_count * sizeof(face_texels));
}

stream_span gn_stream_table(gpu *gpu, const table_source *source) {
  stream_span span;
  texel *table = gn_stream_allocate(
      gpu, (LIGHT_TEXELS + gn_count_table_texels(source)) * sizeof *table, &span);
  if (table) gn_write_table(source, table, 0, LIGHT_TEXELS);
  return span;
}
