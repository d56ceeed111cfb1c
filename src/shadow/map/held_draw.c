#include "shadow/map/held_draw.h"

#include "gl/buffer.h"

// Fewer are culled and uploaded in the time that drawing the movers apart from them would take.
enum { LEAST_HELD = 512 };

static const uint32_t GONE = ~0U;

static const caster_group *resting_of(const job *job) {
  return &job->scene->caster_set.groups[RESTING];
}

static bool holds(const job *job, const cascade *c, const held_draw *held) {
  map_subject now = gn_map_subject(job);
  return group_can_be_patched(resting_of(job), held->read) &&
         held->layout == job->small_meshes->corners.layout &&
         gn_subjects_equal(&held->subject, &now) && held->face == c->face &&
         held->main_axis == job->view->survey.main_axis && held->width == rect_width(c->atlas) &&
         held->height == rect_height(c->atlas) &&
         gn_mat4_equal(&held->map_from_face, &c->map_from_face);
}

static void swap_streams(caster_pass *a, caster_pass *b) {
  buffer stream = a->stream;
  a->stream = b->stream;
  b->stream = stream;
}

static bool copy_list(host *host, const draw_list *list, held_draw *held) {
  draw_list *copy = &held->pass.list;
  if (!RESERVE(host, copy->batches, list->batches.count) ||
      !RESERVE(host, held->slots, list->casters.count))
    return false;
  copy->batches.count = held->slots.count = 0;
  FOR_EACH (const batch, batch, list->batches) copy->batches.items[copy->batches.count++] = *batch;
  FOR_EACH (const caster *const, caster, list->casters)
    held->slots.items[held->slots.count++] = (uint32_t)(*caster)->slot;
  return true;
}

static bool record(const job *job, atlas *atlas, const atlas_draw *draw, held_draw *held) {
  const cascade *c = draw->cascade;
  held->read = (group_reader){0};
  swap_streams(job->caster_pass, &held->pass);
  bool drawn = gn_atlas_draw(job, atlas, draw);
  swap_streams(job->caster_pass, &held->pass);
  if (!drawn || !copy_list(job->device->host, &job->caster_pass->list, held)) return false;
  held->pass.is_held = true;
  held->map_from_face = c->map_from_face;
  held->layout = job->small_meshes->corners.layout;
  held->face = c->face;
  held->main_axis = job->view->survey.main_axis;
  held->width = rect_width(c->atlas);
  held->height = rect_height(c->atlas);
  held->subject = gn_map_subject(job);
  held->read = group_read(resting_of(job));
  return true;
}

// Shrinks the casters that have left to a point outside the map.
static void hide_leavers(const job *job, held_draw *held) {
  static const caster_instance HIDDEN = {.clip_from_mesh = {[3] = {2, 2, 0, 1}}};
  const caster_group *resting = resting_of(job);
  if (held->read.vacancies == resting->vacant_leaves.count) return;
  for (size_t i = 0; i < held->slots.count; i++) {
    uint32_t *slot = &held->slots.items[i];
    if (*slot == GONE || resting->members.items[*slot]) continue;
    *slot = GONE;
    gn_buffer_write(job->device, &held->pass.stream, GL_ARRAY_BUFFER, i * sizeof HIDDEN, &HIDDEN,
                    sizeof HIDDEN);
  }
  held->read = group_read(resting);
}

static bool replay(const job *job, atlas *atlas, const atlas_draw *draw, held_draw *held) {
  struct job again = *job;
  again.caster_pass = &held->pass;
  hide_leavers(job, held);
  return gn_atlas_draw(&again, atlas, draw);
}

bool gn_held_draw(const job *job, atlas *atlas, const atlas_draw *draw, held_draw *held) {
  if (resting_of(job)->members.count < LEAST_HELD) return gn_atlas_draw(job, atlas, draw);
  atlas_draw resting = {draw->cascade, draw->cells, 1U << MOVING},
             moving = {draw->cascade, draw->cells, 1U << RESTING};
  return (holds(job, draw->cascade, held) ? replay : record)(job, atlas, &resting, held) &&
         (!job->scene->caster_set.groups[MOVING].members.count ||
          gn_atlas_draw(job, atlas, &moving));
}

void gn_held_draw_destroy(device *device, held_draw *held) {
  gn_caster_pass_destroy(device, &held->pass);
  gn_free(device->host, held->slots.items);
}
