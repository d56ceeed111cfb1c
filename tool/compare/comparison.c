#include "compare/comparison.h"

#include <stdio.h>
#include <stdlib.h>

#include "commands/choices.h"
#include "commands/timing.h"
#include "common/clock.h"
#include "common/memory.h"
#include "common/paths.h"
#include "common/progress.h"
#include "compare/truth.h"
#include "render/floor.h"
#include "render/picture.h"

static bool has_soft_light(const shot *shot) {
  bool is_soft = false;
  FOR_EACH (const light, light, shot->lights) is_soft |= light_is_soft(light);
  return is_soft;
}

static bool has_cut_outs(const model *model) {
  bool found = false;
  FOR_EACH (const mesh, mesh, model->meshes) found |= model->materials[mesh->material].cutoff > 0;
  return found;
}

// A list: every technique, and then maps with every other filter and path. The reference has one
// sample at each pixel, so lights with no size are drawn hard unless the flags say otherwise.
static settings *list_ways(const stage *stage) {
  settings base = stage->settings, *ways = NULL;
  bool is_soft = has_soft_light(&stage->shot);
  if (!is_soft && base.filter == GN_FILTER_AUTO) base.filter = GN_FILTER_HARD;
  arrput(ways, base);
  ways->source = FROM_REFERENCE;
  for (int i = GN_TECHNIQUE_AUTO + 1; i < choice_count(CHOICE_TECHNIQUE); i++) {
    settings way = with_choice(base, CHOICE_TECHNIQUE, i);
    if (way.source == FROM_LIBRARY) arrput(ways, way);
  }
  base.technique = GN_TECHNIQUE_MAP;
  for (int i = GN_FILTER_AUTO + 1; i < choice_count(CHOICE_FILTER); i++)
    if (i != (int)base.filter && (i != GN_FILTER_PCSS || (is_soft && base.filter)))
      arrput(ways, with_choice(base, CHOICE_FILTER, i));
  for (int i = 1; i < choice_count(CHOICE_PATH); i++)
    arrput(ways, with_choice(base, CHOICE_PATH, i));
  return ways;
}

static const char *find_obstacle(const stage *stage, const settings *way) {
  bool is_blurred = way->filter == GN_FILTER_PCF || way->filter == GN_FILTER_EVSM;
  if (way->technique == GN_TECHNIQUE_EXACT && is_blurred) return "blurred lights get maps";
  if (way->technique == GN_TECHNIQUE_PLANAR && !has_plane(way) &&
      !has_floor(&stage->model, &stage->shot.camera))
    return "there is no floor; give --ground or --plane";
  return stage_can_draw(stage, way) ? NULL : "it needs OpenGL 4.3";
}

static const char *find_note(const stage *stage, const settings *way) {
  if (way->technique == GN_TECHNIQUE_PLANAR) return "only on the floor";
  if (way->technique == GN_TECHNIQUE_VOLUME && model_has_glass(&stage->model))
    return "glass is left out";
  if (way->filter == GN_FILTER_PCF || way->filter == GN_FILTER_EVSM) return "blurred on purpose";
  if (way->technique != GN_TECHNIQUE_VOLUME) return NULL;
  if (has_cut_outs(&stage->model)) return "cut-outs cast whole";
  return way->filter != GN_FILTER_HARD && has_soft_light(&stage->shot) ? "no penumbra" : NULL;
}

static entry describe(const stage *stage, const settings *way, gn_filter usual_filter) {
  entry e = {chosen_word(way, CHOICE_TECHNIQUE), chosen_word(way, CHOICE_FILTER),
             chosen_word(way, CHOICE_PATH), .left_out = find_obstacle(stage, way)};
  const label *extra = way->filter != usual_filter ? &e.filter : &e.path;
  bool is_plain = way->filter == usual_filter && !way->style.uses_lookup;
  char *name =
      is_plain ? text_of("%s", e.technique.text) : text_of("%s, %s", e.technique.text, extra->text);
  e.name = label_of(name);
  e.note = way->source == FROM_REFERENCE ? "on the CPU" : find_note(stage, way);
  free(name);
  return e;
}

static bool draw_once(stage *stage, shot shot, shadow_source source, double *ms) {
  double start = clock_seconds();
  bool drawn = draw_whole_frame(&stage->renderer, shot, source);
  *ms = 1e3 * (clock_seconds() - start);
  return drawn;
}

// It can take minutes, so it is timed over one frame. The frames before it build the tracer's tree
// and compile shaders.
static bool time_reference(stage *stage, timing *out) {
  shot one_pixel = stage->shot;
  one_pixel.width = one_pixel.height = 1;
  bool drawn = draw_once(stage, one_pixel, FROM_REFERENCE, &out->frame_ms);
  for (int i = 0; drawn && i < 2; i++)
    drawn = draw_once(stage, stage->shot, NO_SHADOWS, &out->base_ms);
  drawn = drawn && draw_once(stage, stage->shot, FROM_REFERENCE, &out->frame_ms);
  progress_advance(1);
  return drawn;
}

// Restyling starts the library afresh, so each way's memory is its own.
static bool measure(stage *stage, const settings *way, truth *truth, entry *entry) {
  stage_restyle(stage, way);
  timing timing = {0};
  bool is_reference = way->source == FROM_REFERENCE;
  if (is_reference ? !time_reference(stage, &timing)
                   : !time_frames(stage, way->motion, way->frames, &timing))
    return false;
  entry->picture = picture_read(&stage->shot);
  entry->frame_ms = timing.frame_ms;
  entry->shadow_ms = fmax(timing.frame_ms - timing.base_ms, 0);  // Less is only noise.
  entry->memory_mb = megabytes(renderer_shadow_bytes(&stage->renderer));
  if (is_reference) *truth = truth_take(&stage->renderer, &stage->shot);
  entry->error_percent = truth_judge(truth, &stage->renderer, &entry->errors);
  return gl_check("comparing");
}

bool comparison_run(stage *stage, comparison *out) {
  *out = (comparison){NULL, label_of(path_name(stage->settings.scene)),
                      label_of((const char *)glGetString(GL_RENDERER)), stage->shot.width,
                      stage->shot.height};
  settings *ways = list_ways(stage);
  int runnable = 0;
  FOR_EACH (const settings, way, ways) {
    arrput(out->entries, describe(stage, way, ways->filter));
    runnable += !arrlast(out->entries).left_out;
  }
  truth truth = {0};
  progress_begin("techniques", runnable);
  bool done = stage_meter(stage);
  for (ptrdiff_t i = 0; done && i < arrlen(out->entries); i++)
    done = out->entries[i].left_out || measure(stage, &ways[i], &truth, &out->entries[i]);
  progress_end();
  truth_destroy(&truth);
  arrfree(ways);
  return done;
}

void comparison_destroy(comparison *comparison) {
  FOR_EACH (entry, entry, comparison->entries) {
    free(entry->picture.pixels);
    free(entry->errors.pixels);
  }
  arrfree(comparison->entries);
}
