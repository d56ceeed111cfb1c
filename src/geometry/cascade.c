#include "geometry/cascade.h"

#include "geometry/outline.h"

// A lamp's key runs to minus infinity at the lamp. Stopping at this share of the far distance
// leaves steps of depth that are finer than texels.
static const double MIN_NEAR_TO_FAR = 1e-4;

// A lamp's push is right at one distance and grows beyond it, so that distance is not too near.
static const double MIN_PUSH_TO_FAR = 1.0 / 32;

// Keeps receivers clear of the depths 0 and 1, to which casters outside the window are clamped.
static const double DEPTH_MARGIN = 1.0 / 64;

// The texel, counted from the face's origin, at which the cascade starts.
static double first_texel(double low, double texel) { return floor(low / texel) - GUARD_TEXELS; }

static double texel_count(double low, double high, double texel) {
  return ceil(high / texel) + GUARD_TEXELS - first_texel(low, texel);
}

static void project(cascade *c, const light_space *space) {
  c->depth_per_key = (1 - 2 * DEPTH_MARGIN) / (c->window.high.z - c->window.low.z);
  mat4 turned_from_face = gn_turned_from_plain(c->turn);
  mat4 map_from_turned =
      mat4_scale_offset((vec3){1 / c->texel[0], 1 / c->texel[1], c->depth_per_key},
                        (vec3){-c->first_texel[0], -c->first_texel[1],
                               DEPTH_MARGIN - c->window.low.z * c->depth_per_key});
  c->map_from_face = mat4_multiply(&map_from_turned, &turned_from_face);
  gn_cascade_follow(c, space);
}

void gn_cascade_follow(cascade *cascade, const light_space *space) {
  cascade->map_from_eye =
      mat4_multiply(&cascade->map_from_face, &space->faces[cascade->face].face_from_eye);
}

void gn_cascade_soften(cascade *cascade, const light_space *space, const softness *softness,
                       double screen_height) {
  cascade->clips_front = softness->size > 0;
  if (!(softness->size > 0) || box_is_empty(softness->casters)) return;
  box *window = &cascade->window;
  double nearest =
      gn_box_transform(softness->casters, &space->faces[cascade->face].face_from_eye).low.z;
  double reach = cascade->reach =
      clamp(softness->size * (window->high.z - nearest), 0, FINE_REACH * screen_height);
  window->low = vec3_sub(window->low, (vec3){reach, reach, 0});
  window->high = vec3_add(window->high, (vec3){reach, reach, 0});
  double beyond_all = nearest - (window->high.z - nearest);
  window->low.z =
      clamp(beyond_all, window->low.z - FINE_DEPTH * screen_height / softness->size, window->low.z);
}

void gn_cascade_place(cascade *cascade, const light_space *space, rect room) {
  struct cascade *c = cascade;
  box *window = &c->window;
  double push_distance = 1;
  if (!space->emitter.is_sun) {
    window->low.z = greater(window->low.z, window->high.z / MIN_NEAR_TO_FAR);
    push_distance = greater(-1 / window->low.z, -MIN_PUSH_TO_FAR / window->high.z);
  }
  c->first_texel[0] = first_texel(window->low.x, c->texel[0]);
  c->first_texel[1] = first_texel(window->low.y, c->texel[1]);
  double width = texel_count(window->low.x, window->high.x, c->texel[0]);
  double height = texel_count(window->low.y, window->high.y, c->texel[1]);
  c->atlas = (rect){room.x0, room.y0, room.x0 + (int)lesser(width, rect_width(room)),
                    room.y0 + (int)lesser(height, rect_height(room))};
  project(c, space);
  c->push = c->depth_per_key / push_distance;
}

static rect cells_under(const cascade *c, box in_map, double margin_texels) {
  return gn_cells_under(box_widened(in_map, (vec3){margin_texels, margin_texels, 0}),
                        rect_width(c->atlas), rect_height(c->atlas));
}

static double reach_in_texels(const cascade *c) {
  return GUARD_TEXELS + c->reach / lesser(c->texel[0], c->texel[1]);
}

// A lamp's box can be unbounded, so it is first cut to what can matter. Only its nearest key does.
static box front_in_map(const cascade *c, box in_face) {
  vec3 low = c->window.low, high = c->window.high;
  double limit = 2 * (greater(fabs(low.x), fabs(high.x)) + greater(fabs(low.y), fabs(high.y)) +
                      MARGIN_TEXELS * (c->texel[0] + c->texel[1]));
  box finite =
      box_intersection(in_face, (box){{-limit, -limit, -INFINITY}, {limit, limit, INFINITY}});
  bool is_clipped = c->clips_front && in_face.high.z < low.z - 2 * DEPTH_MARGIN / c->depth_per_key;
  if (box_is_empty(finite) || is_clipped) return box_empty();
  finite.low.z = finite.high.z = greater(in_face.low.z, low.z);
  return gn_box_transform(finite, &c->map_from_face);
}

void gn_cascade_mark(const cascade *cascade, box bounds, cell_mask *cells) {
  gn_cells_set(cells, cells_under(cascade, front_in_map(cascade, bounds), 0), true);
}

overlap gn_cascade_overlap(const cascade *cascade, const cell_mask *cells, box bounds) {
  box in_map = front_in_map(cascade, bounds);
  if (!(in_map.low.z <= 1)) return OVERLAP_NONE;
  overlap across = gn_cells_overlap(cells, cells_under(cascade, in_map, reach_in_texels(cascade)));
  return across == OVERLAP_WHOLE && bounds.high.z > cascade->window.high.z ? OVERLAP_PART : across;
}

rect gn_cascade_texels_under(const cascade *cascade, box bounds) {
  box in_map = front_in_map(cascade, bounds);
  if (!(in_map.low.z <= 1)) return (rect){0};
  rect own = cascade->atlas;
  return rect_moved(
      rect_around(box_widened(in_map, (vec3){2, 2, 0}), rect_width(own), rect_height(own)), own.x0,
      own.y0);
}

rect gn_cascade_cells_reading(const cascade *cascade, rect texels) {
  rect r = rect_moved(texels, -cascade->atlas.x0, -cascade->atlas.y0);
  return cells_under(cascade, (box){{r.x0, r.y0}, {r.x1, r.y1}}, reach_in_texels(cascade));
}

bool gn_cascades_equal(const cascade *a, const cascade *b) {
  return a->face == b->face && a->reach == b->reach && a->clips_front == b->clips_front &&
         gn_mat4_equal(&a->map_from_face, &b->map_from_face) && rects_equal(a->atlas, b->atlas);
}
