// Tells the GPU where a light's levels are in this frame, and what has changed in them.
#include <float.h>
#include <string.h>

#include "technique/virtual/pages.h"

// The levels span 2^31 in size. Casters further than this many of the finest pixels are left out of
// their layout, or one that is vast would leave none fine enough.
static const double MOST_PIXELS_AWAY = 0x1p34;

// lists.glsl's Plan.
typedef struct gpu_plan {
  int32_t finest[8];
  struct gpu_slice {
    uint32_t first_place[2];
    double front;  // The GPU only compares its bits.
  } slices[MAX_SLICES];
  texel changes[];
} gpu_plan;

static uint32_t modulo_32_bits(double whole) {
  return (uint32_t)(whole - 0x1p32 * floor(whole * 0x1p-32));
}

// From the anchor, and rounded outwards. Infinite sides stay within floats.
static texel corners_of(box b, vec3 anchor) {
  if (box_is_empty(b)) return texel_from((vec4){1e20, 1e20, -1e20, -1e20});
  vec3 low = vec3_sub(b.low, anchor), high = vec3_sub(b.high, anchor);
  vec3 pad = vec3_scale(vec3_max(vec3_abs(low), vec3_abs(high)), 8 * FLT_EPSILON);
  compact_box c = gn_box_compact(
      box_widened((box){low, high}, (vec3){lesser(pad.x, 1e20), lesser(pad.y, 1e20), 0}));
  return texel_from((vec4){c.low[0], c.low[1], c.high[0], c.high[1]});
}

static void store_face(const paged_face *f, const light_space *space, vec3 eye, face_texels out) {
  mat4 world_from_eye = mat4_scale_offset((vec3){1, 1, 1}, eye);
  mat4 m = mat4_multiply(&f->face_from_world, &world_from_eye);
  m.column[3].z -= f->anchor.z;
  memset(out, 0, sizeof(face_texels));
  for (int i = 0; i < 4; i++) {
    vec4 c = m.column[i];
    out[i] = texel_from((vec4){c.x - f->anchor.x * c.w, c.y - f->anchor.y * c.w, c.z, c.w});
  }
  out[4] = corners_of(f->casters, f->anchor);
  if (box_is_empty(f->casters)) return;
  out[5] = texel_from((vec4){ldexp(1, -f->finest), 1 / f->scale, f->anchor.x, f->anchor.y});
  out[6] = texel_from((vec4){
      greater(f->casters.low.z - (space->emitter.is_sun ? f->anchor.z : 0), -1e30), f->front_step});
  for (int i = 0; i < count_levels(space); i++) {
    const page_level *level = &f->levels[i];
    vec3 anchor = vec3_scale(f->anchor, ldexp(1, -f->finest - i));
    out[FIRST_LEVEL + i] = texel_from((vec4){anchor.x - PAGE_TEXELS * level->first_page[0],
                                             anchor.y - PAGE_TEXELS * level->first_page[1],
                                             f->anchor.z - level->front});
  }
}

static void store_slices(const paged_face *f, int levels, struct gpu_slice *out) {
  for (const page_level *level = f->levels; level < f->levels + levels; level++)
    *out++ = (struct gpu_slice){
        {modulo_32_bits(level->first_page[0]), modulo_32_bits(level->first_page[1])}, level->front};
}

// A light that has changed becomes a new owner, and leaves its old pages to age.
static void settle_owner(const scene *scene, const light *light, page_pool *pool,
                         paged_light *paged) {
  const change_log *log = &scene->caster_set.rigid_changes;
  map_subject now = subject_of(scene, light, RIGID_GROUPS, 0);
  now.range = 0;  // Pages hold the casters past it too.
  if (paged->owner && gn_subjects_equal(&paged->subject, &now) &&
      change_log_remembers(log, paged->changes_seen))
    return;
  if (!++pool->owners) pool->owners++;
  paged->owner = pool->owners;
  paged->subject = now;
  paged->changes_seen = log->count;
}

static box casters_within_reach(const scene *scene, const camera *camera) {
  double reach = MOST_PIXELS_AWAY * camera->pixel_per_w / fabs(camera_unproject(camera, 0, 0, 1).w);
  return box_intersection(
      gn_casters_bound(&scene->caster_set, RIGID_GROUPS, (vec3){0}),
      box_widened((box){camera->eye, camera->eye}, (vec3){reach, reach, reach}));
}

stream_span gn_plan_levels(gpu *gpu, const scene *scene, const camera *camera, const light *light,
                           page_pool *pool, paged_light *paged, int32_t *change_count) {
  const change_log *log = &scene->caster_set.rigid_changes;
  light_space space = gn_askew_light_space(&light->emitter, (vec3){0});
  int levels = paged->faces.levels = count_levels(&space);
  paged->faces.face_count = space.face_count;
  settle_owner(scene, light, pool, paged);
  size_t changes = (size_t)(log->count - paged->changes_seen);
  size_t bytes = sizeof(gpu_plan) + ((size_t)space.face_count * changes + 1) * sizeof(texel);
  stream_span span;
  gpu_plan *plan = gn_stream_allocate(gpu, bytes, &span);
  if (!plan) return span;
  texel *change = ((gpu_plan *)memset(plan, 0, bytes))->changes;
  for (int i = 0; i < space.face_count; i++) {
    paged_face f;
    gn_level_face(&space, i, camera, casters_within_reach(scene, camera),
                  light_penumbra_size(light), &f);
    plan->finest[i] = f.finest;
    store_face(&f, &space, camera->eye, paged->faces.faces[i]);
    store_slices(&f, levels, plan->slices + (size_t)i * (size_t)levels);
    for (uint64_t k = paged->changes_seen; k < log->count; k++)
      *change++ = corners_of(gn_box_transform(change_log_at(log, k, (vec3){0}), &f.face_from_world),
                             f.anchor);
  }
  paged->changes_seen = log->count;
  *change_count = (int32_t)changes;
  return span;
}
