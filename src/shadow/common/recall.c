#include "shadow/common/recall.h"

#include "gl/buffer.h"
#include "gl/draw.h"
#include "shaders.h"
#include "shadow/common/answers.h"
#include "shadow/common/reach.h"

enum { CHANGE_BOXES = 4 };

static const program_source RECALL = {
    gn_recall_vert,
    gn_recall_frag,
    {RESOLVE_OPTIONS},
    {FRAME_TEXTURES, [UNIT_BLOCKS] = "blocks", [UNIT_HISTORY] = "ages"}};

static const program_source LIGHTEN = {gn_open_panes_vert, gn_lit_frag, {0}, {FRAME_TEXTURES}};

typedef struct changes_block {
  float lows[CHANGE_BOXES][4], highs[CHANGE_BOXES][4];
} changes_block;

// A wider edge reaches past its caster, and transparency would be applied twice.
static bool suits_recall(const light *light) {
  return light_is_crisp(light) && !(light->transparency > 0);
}

static bool draw_alike(const light *a, const light *b) {
  return emitters_equal(&a->emitter, &b->emitter) && a->emitter.range == b->emitter.range &&
         a->filter == b->filter && a->group_bit == b->group_bit;
}

bool gn_can_recall(const scene *scene, const view *view, const view_light *entry) {
  const light *light = gn_pool_find(&scene->lights, entry->light_id);
  const struct drawn_mask *drawn = &entry->drawn;
  return gn_technique_table(entry->technique)->recalls && drawn->is_latest &&
         drawn->mask == entry->mask && drawn->mask_count == view->mask_count &&
         entry->mask < MASKS_PER_LAYER && suits_recall(light) && suits_recall(&drawn->light) &&
         draw_alike(light, &drawn->light) && drawn->texels == entry->texels &&
         drawn->page_share == entry->page_share &&
         drawn->sections_version == scene->sections.version &&
         change_log_remembers(&scene->caster_set.changes, drawn->changes_seen);
}

// A light's first maps can be coarse, so it is drawn afresh as a block is, in history.glsl.
static bool is_due(uint64_t age) { return !(age & (age - 1)) && !(age & 0xAAAAAAAAAAAAAAAA); }

bool gn_should_recall(const scene *scene, const view *view, const view_light *entry) {
  return view->history.is_current && gn_can_recall(scene, view, entry) && !is_due(entry->drawn.age);
}

void gn_note_drawn(const scene *scene, const view *view, view_light *entry) {
  entry->drawn = (struct drawn_mask){
      true,
      gn_can_recall(scene, view, entry) ? entry->drawn.age + 1 : 0,
      entry->mask,
      view->mask_count,
      *(const light *)gn_pool_find(&scene->lights, entry->light_id),
      entry->texels,
      entry->page_share,
      scene->sections.version,
      scene->caster_set.changes.count,
  };
}

static double girth(box b) { return box_is_empty(b) ? 0 : vec3_dot(box_size(b), (vec3){1, 1, 1}); }

// Into the box that it widens least.
static void merge(box boxes[CHANGE_BOXES], box change) {
  int best = 0;
  double least = INFINITY;
  for (int i = 0; i < CHANGE_BOXES; i++) {
    double growth = girth(box_union(boxes[i], change)) - girth(boxes[i]);
    if (growth < least) best = i;
    least = lesser(least, growth);
  }
  boxes[best] = box_union(boxes[best], change);
}

static changes_block list_changes(const job *job, uint64_t changes_seen) {
  const change_log *log = &job->scene->caster_set.changes;
  box boxes[CHANGE_BOXES];
  for (int i = 0; i < CHANGE_BOXES; i++) boxes[i] = box_empty();
  for (uint64_t i = changes_seen; i < log->count; i++)
    merge(boxes, change_log_at(log, i, job->frame->camera.eye));
  changes_block block = {0};
  for (int i = 0; i < CHANGE_BOXES; i++) {
    if (box_is_empty(boxes[i])) continue;
    vec4_store(vec4_from(boxes[i].low, 1), block.lows[i]);
    vec4_store(vec4_from(boxes[i].high, 1), block.highs[i]);
  }
  return block;
}

// The blocks that keep their answers get a 1, and the rest none.
static bool pick_blocks(const job *job, uint64_t changes_seen) {
  device *device = job->device;
  view *view = job->view;
  changes_block block = list_changes(job, changes_seen);
  if (!gn_blocks_update(device, &view->blocks, &job->frame->camera) ||
      !gn_blocks_begin_answers(device, &view->blocks, view->masks.area) ||
      !gn_use_program(device, &RECALL, gn_resolve_options(job) & OPTION_IS_LAMP) ||
      !SET_BLOCK(device, BLOCK_PASS, block))
    return false;
  gn_bind_texture(device, UNIT_HISTORY, view->history.ages.name, SAMPLE_TEXELS);
  gn_draw_cover(device);
  return true;
}

// Out of a lamp's range too, a surface can turn to sky.
bool gn_recall_mask(const job *job, const view_light *entry) {
  view *view = job->view;
  view->masks.area = (rect){0, 0, view->camera.width, view->camera.height};
  if (!pick_blocks(job, entry->drawn.changes_seen) ||
      !gn_panes_sum_up(job->device, &view->panes, &view->blocks, true))
    return false;
  job->device->gl.Disable(GL_DEPTH_TEST);
  bool drawn = gn_answer(job, &LIGHTEN, 0);
  job->device->gl.Enable(GL_DEPTH_TEST);
  return drawn;
}
