// The two passes that draw casters into the atlas.
#include "shaders.h"
#include "shadowmap/cache.h"

enum {
  CLIPS = FIRST_CASTER_OPTION,
  WRITES_DEPTH = CLIPS << 1,
  FROM_FAR = CLIPS << 2,
  CLIP_DISTANCES = 5
};

static const shader DEPTH = {"map depth",
                             gn_depth_vert,
                             gn_depth_frag,
                             {CASTER_OPTIONS, "CLIPS", "WRITES_DEPTH", "FROM_FAR"},
                             {CASTER_TEXTURES}};
static const shader CLEAR = {"clear maps", gn_rectangles_vert, gn_nothing_frag, {"AT_ZERO"}};

// What is thinner than this many texels may be missed by all four that a pixel tests.
static const double THIN_TEXELS = 1;

typedef struct map_query {
  const shadow_map *map;
  const cell_mask *cells;
} map_query;

static overlap overlap_map(const void *user, box in_face) {
  const map_query *query = user;
  return gn_map_overlap(query->map, query->cells, in_face);
}

// The scale and the offset from a map's clip space to that of the viewport that it is drawn
// through.
static void store_placement(rect map, rect viewport, float out[4]) {
  double x = 1.0 / rect_width(viewport), y = 1.0 / rect_height(viewport);
  rect r = rect_moved(map, -viewport.x0, -viewport.y0);
  vec4_store(
      (vec4){rect_width(r) * x, rect_height(r) * y, (r.x0 + r.x1) * x - 1, (r.y0 + r.y1) * y - 1},
      out);
}

// Its z is 0 at the far end, where a lamp's receivers are, so that it loses nothing when it is
// interpolated.
static caster_target target_for(const map_frame *frame, const map_update *update,
                                const map_query *query, rect viewport) {
  const map_subject *subject = &update->map->subject;
  const cascade *c = &update->map->cascade;
  vec3 eye = frame->camera->eye, lamp = subject->emitter.position;
  mat4 clip_from_map = mat4_scale_offset(
      (vec3){2.0 / rect_width(c->atlas), 2.0 / rect_height(c->atlas), 2}, (vec3){-1, -1, -2});
  caster_target target = {
      {eye, subject_space(subject, eye).faces[c->face].face_from_eye, overlap_map, query,
       subject->group_bit},
      .target_from_eye = mat4_multiply(&clip_from_map, &c->map_from_eye),
      .values = {[1] = {(float)c->texel[0], (float)c->texel[1], (float)c->depth_per_key,
                        c->clips_front            ? -1.0F
                        : subject->emitter.is_sun ? 0.0F
                                                  : 1.0F}},
      .push = 2 * c->push,
      .orientation = -gn_mat4_handedness(&c->map_from_eye),
      .viewpoint = subject->emitter.is_sun ? box_empty() : (box){lamp, lamp},
      .thickness = subject->edge_offset ? THIN_TEXELS * greater(c->texel[0], c->texel[1]) : 0,
      .stats = update->stats};
  store_placement(c->atlas, viewport, target.values[0]);
  bool clips = frame->drawer->gpu->limits.has_clip_distances;
  store_placement(rect_moved(c->atlas, clips ? subject->edge_offset : 0, 0), viewport,
                  target.edge_values);
  return target;
}

// Casters nearer the light than a map's window are clamped to its front, so they still cast. A
// lamp's also need clipping where they touch it, and a z that is 0 at the far end, or large ones
// round badly. What the device cannot do of this, the fragment shader does.
static draw style_for(const map_frame *frame) {
  const gpu_limits *limits = &frame->drawer->gpu->limits;
  bool has_lamps = false, has_fronts = false;
  FOR_EACH (const map_update, update, frame->atlas->updates) {
    has_lamps |= !update->map->subject.emitter.is_sun;
    has_fronts |= update->map->cascade.clips_front;
  }
  bool from_far = limits->has_depth_clamp && limits->has_clip_control;
  bool clamps = from_far || (limits->has_depth_clamp && !has_lamps &&
                             (limits->has_clip_distances || !has_fronts));
  unsigned options = (limits->has_clip_distances ? CLIPS : 0U) | (clamps ? 0U : WRITES_DEPTH) |
                     (from_far ? FROM_FAR : 0U);
  return (draw){{&DEPTH, options, DEPTH_LESS, .writes_depth = true, .clamps_depth = clamps,
                 .clips_from_zero = from_far, .flips_depth = from_far,
                 .clip_distances = limits->has_clip_distances ? CLIP_DISTANCES : 0}};
}

// Without clip distances, only a viewport keeps casters within their map, and each is drawn alone.
static void draw_update(const map_frame *frame, const map_update *update, unsigned groups,
                        draw style) {
  const caster_drawer *drawer = frame->drawer;
  const gpu_limits *limits = &drawer->gpu->limits;
  const shadow_map *map = update->map;
  map_query query = {map, groups == 1U << STATIC_GROUP ? &update->missing : &map->drawn};
  if (gn_cells_are_empty(query.cells)) return;
  style.viewport = limits->has_clip_distances ? gn_pass_area(drawer->gpu) : map->cascade.atlas;
  caster_target target = target_for(frame, update, &query, style.viewport);
  target.query.groups = groups & map->subject.groups;
  gn_batch_add(drawer, &target);
  if (!limits->has_clip_distances)
    gn_batch_draw_edges(drawer, &style, rect_moved(style.viewport, map->subject.edge_offset, 0));
  if (!limits->has_clip_distances || drawer->scene->sections.count) gn_batch_draw(drawer, &style);
  mat4 clip_from_target = mat4_scale_offset((vec3){1, 1, 1}, (vec3){0, 0, 1});
  target.target_from_eye = mat4_multiply(&clip_from_target, &target.target_from_eye);
  gn_draw_host_casters(
      drawer, &target,
      &(draw){{.depth_test = DEPTH_LESS,
               .writes_depth = true,
               .clamps_depth = limits->has_depth_clamp && !map->cascade.clips_front},
              .viewport = map->cascade.atlas},
      GN_DESC(gn_caster_pass, .light = map->light, .map = map->number,
              .width = (uint32_t)rect_width(map->cascade.atlas),
              .height = (uint32_t)rect_height(map->cascade.atlas)));
}

static void draw_groups(const map_frame *frame, unsigned groups) {
  draw style = style_for(frame);
  FOR_EACH (const map_update, update, frame->atlas->updates)
    draw_update(frame, update, groups, style);
  gn_batch_draw(frame->drawer, &style);
}

bool gn_record_maps(const map_frame *frame) {
  gpu *gpu = frame->drawer->gpu;
  atlas *atlas = frame->atlas;
  if (!atlas->updates.count) return true;
  if (!gn_atlas_grow(gpu, atlas,
                     gn_groups_in_use(&frame->drawer->scene->caster_set, MOVING_GROUPS)))
    return false;
  bool has_two_layers = atlas->static_depth.name;
  gn_record_pass(gpu, (pass){"static casters",
                             .depth = has_two_layers ? &atlas->static_depth : &atlas->depth});
  gn_record_rectangles(gpu, (draw){{&CLEAR, .writes_depth = true}}, atlas->cleared.items,
                       atlas->cleared.count);
  draw_groups(frame, 1U << STATIC_GROUP);
  if (!has_two_layers) return true;
  gn_record_pass(gpu, (pass){"dynamic casters", .depth = &atlas->depth});
  gn_record_depth_copy(gpu, &atlas->static_depth, atlas->restored.items, atlas->restored.count);
  draw_groups(frame, MOVING_GROUPS);
  return true;
}
