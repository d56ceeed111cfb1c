// Tells the GPU where a light's levels are in this frame, and what has changed in them.
#include <float.h>
#include <string.h>

#include "shadow/virtual/work.h"

// lists.glsl's Plan.
typedef struct gpu_plan {
  mat4 face_from_world[MAX_FACES];
  int32_t finest[8];
  struct gpu_slice {
    double first_page[2], front;
    uint32_t first_place[2];
  } slices[MAX_SLICES];
  float changes[][4];
} gpu_plan;

static uint32_t modulo_32_bits(double whole) {
  return (uint32_t)(whole - 0x1p32 * floor(whole * 0x1p-32));
}

// From the anchor, and rounded outwards. Infinite sides stay within floats.
static void store_corners(box b, vec3 anchor, float out[4]) {
  vec3 low = vec3_sub(b.low, anchor), high = vec3_sub(b.high, anchor);
  vec3 pad = vec3_scale(vec3_max(vec3_abs(low), vec3_abs(high)), 8 * FLT_EPSILON);
  compact_box c = gn_box_compact(
      box_widened((box){low, high}, (vec3){lesser(pad.x, 1e20), lesser(pad.y, 1e20), 0}));
  memcpy(out, (float[4]){c.low[0], c.low[1], c.high[0], c.high[1]}, sizeof(float[4]));
  if (box_is_empty(b)) memcpy(out, (float[4]){1e20F, 1e20F, -1e20F, -1e20F}, sizeof(float[4]));
}

static void store_face(const job *job, const paged_face *f, int levels, face_row row) {
  mat4 world_from_eye = mat4_scale_offset((vec3){1, 1, 1}, job->frame->camera.eye);
  mat4 m = mat4_multiply(&f->face_from_world, &world_from_eye);
  for (int i = 0; i < 4; i++) {
    m.column[i].x -= f->anchor.x * m.column[i].w;
    m.column[i].y -= f->anchor.y * m.column[i].w;
  }
  m.column[3].z -= f->anchor.z;
  mat4_store(&m, row);
  store_corners(f->casters, f->anchor, row[4]);
  if (box_is_empty(f->casters)) return;
  vec4_store((vec4){ldexp(1, -f->finest), 1 / f->scale, f->anchor.x, f->anchor.y}, row[5]);
  row[6][0] =
      (float)greater(f->casters.low.z - (job->light->emitter.is_sun ? f->anchor.z : 0), -1e30);
  for (int i = 0; i < levels; i++) {
    const page_level *level = &f->levels[i];
    vec3 anchor = vec3_scale(f->anchor, ldexp(1, -f->finest - i));
    vec4_store((vec4){anchor.x - PAGE_TEXELS * level->first_page[0],
                      anchor.y - PAGE_TEXELS * level->first_page[1], f->anchor.z - level->front, 0},
               row[FIRST_LEVEL + i]);
  }
}

static void store_slices(const paged_face *f, int levels, struct gpu_slice *out) {
  for (const page_level *level = f->levels; level < f->levels + levels; level++) {
    const double *first = level->first_page;
    *out++ = (struct gpu_slice){
        {first[0], first[1]}, level->front, {modulo_32_bits(first[0]), modulo_32_bits(first[1])}};
  }
}

static void store_changes(const turn *t, const paged_face *f, float (*out)[4]) {
  const change_log *log = &t->job->scene->caster_set.changes;
  for (uint64_t i = t->light->changes_seen; i < log->count; i++)
    store_corners(gn_box_transform(change_log_at(log, i, (vec3){0}), &f->face_from_world),
                  f->anchor, *out++);
}

// A light that has changed becomes a new owner, and leaves its old pages to age.
static void settle_owner(turn *t) {
  const change_log *log = &t->job->scene->caster_set.changes;
  paged_light *light = t->light;
  map_subject now = {t->job->light->emitter, t->job->light->group_bit};
  if (!light->owner || !gn_subjects_equal(&light->subject, &now) ||
      !change_log_remembers(log, light->changes_seen)) {
    if (!++t->pool->owners) t->pool->owners++;
    light->owner = t->pool->owners;
    light->subject = now;
    light->changes_seen = log->count;
  }
  t->block.owner = light->owner;
  t->block.change_count = (int32_t)(log->count - light->changes_seen);
}

static void fill(const turn *t, const light_space *space, gpu_plan *plan, face_row *rows) {
  const job *job = t->job;
  box casters = gn_casters_bound(&job->scene->caster_set, (vec3){0});
  for (int i = 0; i < space->face_count; i++) {
    paged_face f;
    gn_level_face(space, i, &job->frame->camera, casters, &f);
    plan->face_from_world[i] = f.face_from_world;
    plan->finest[i] = f.finest;
    store_face(job, &f, t->block.levels, rows[i]);
    store_slices(&f, t->block.levels, plan->slices + (size_t)i * (size_t)t->block.levels);
    store_changes(t, &f, plan->changes + (size_t)i * (size_t)t->block.change_count);
  }
}

bool gn_plan_levels(turn *turn) {
  device *device = turn->job->device;
  page_work *work = turn->work;
  light_space space = gn_askew_light_space(&turn->job->light->emitter, (vec3){0});
  turn->block.levels = count_levels(&space);
  turn->block.face_count = space.face_count;
  settle_owner(turn);
  size_t changes = (size_t)space.face_count * (size_t)turn->block.change_count;
  size_t bytes = sizeof(gpu_plan) + (changes + 2) * sizeof(float[4]);
  size_t most =
      sizeof(gpu_plan) + ((size_t)space.face_count * REMEMBERED_CHANGES + 2) * sizeof(float[4]);
  if (!RESERVE(device->host, work->plan_bytes, most) ||
      !gn_texture_ensure(device, &turn->light->faces,
                         (texture_shape){FORMAT_RGBA32F, FACE_TEXELS, MAX_FACES}))
    return false;
  face_row *rows = memset(turn->light->rows, 0, sizeof turn->light->rows);
  memset(work->plan_bytes.items, 0, bytes);
  fill(turn, &space, (gpu_plan *)(void *)work->plan_bytes.items, rows);
  gn_texture_write(device, &turn->light->faces, MAX_FACES, rows);
  return gn_buffer_fill(device, &work->plan, GL_SHADER_STORAGE_BUFFER, work->plan_bytes.items,
                        bytes, GL_STREAM_DRAW);
}
