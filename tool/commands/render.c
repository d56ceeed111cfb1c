#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands/commands.h"
#include "commands/mask_files.h"
#include "commands/numbering.h"
#include "common/memory.h"
#include "common/paths.h"
#include "common/progress.h"
#include "render/picture.h"

// The names of one frame's files, to free. Either is NULL if it is not wanted.
typedef struct outputs {
  char *picture, *mask;
} outputs;

static char *path_for(const settings *s, const char *pattern, int frame) {
  if (!pattern) return NULL;
  return s->range.is_given ? numbered_path(pattern, frame) : text_of("%s", pattern);
}

static outputs name_outputs(const settings *s, int frame) {
  if (s->output || s->mask)
    return (outputs){path_for(s, s->output, frame), path_for(s, s->mask, frame)};
  char *stem = path_stem(s->scene);
  char *picture = s->range.is_given ? text_of("%s-%04d.png", stem, frame) : text_of("%s.png", stem);
  free(stem);
  return (outputs){picture};
}

static void free_outputs(outputs *outputs) {
  free(outputs->picture);
  free(outputs->mask);
}

static bool check_outputs(const settings *s) {
  outputs first = name_outputs(s, s->range.first);
  bool writable = (!first.picture || image_check_output(first.picture)) &&
                  (!first.mask || image_check_output(first.mask));
  free_outputs(&first);
  return writable;
}

static bool check_names_differ(const stage *stage, outputs o) {
  bool differ = true;
  for (ptrdiff_t i = 0; o.picture && o.mask && differ && i < arrlen(stage->shot.lights); i++) {
    char *path = mask_path(stage, o.mask, i);
    differ = strcmp(path, o.picture) != 0;
    free(path);
  }
  return differ ||
         complain("the picture and a mask are both %s; give them different names", o.picture);
}

// A file is whole if it is there at all.
static bool is_finished(const stage *stage, int frame) {
  outputs o = name_outputs(&stage->settings, frame);
  bool finished = !o.picture || !access(o.picture, F_OK);
  for (ptrdiff_t i = 0; o.mask && finished && i < arrlen(stage->shot.lights); i++) {
    char *path = mask_path(stage, o.mask, i);
    finished = !access(path, F_OK);
    free(path);
  }
  free_outputs(&o);
  return finished;
}

static bool write_picture(stage *stage, const char *path) {
  image picture = {0};
  bool written =
      picture_draw(&stage->renderer, &stage->shot, &picture) && image_write(&picture, path);
  free(picture.pixels);
  if (written && !stage->settings.output) {
    progress_hide();
    puts(path);
    fflush(stdout);
  }
  return written;
}

static bool write_frame(stage *stage, int frame) {
  const settings *s = &stage->settings;
  outputs o = name_outputs(s, frame);
  bool written = check_names_differ(stage, o) && stage_seek(stage, s->seconds + frame / s->fps) &&
                 (!o.picture || write_picture(stage, o.picture)) &&
                 (!o.mask || (renderer_draw_masks(&stage->renderer, &stage->shot, (sample){0}) &&
                              write_masks(stage, o.mask)));
  if (!o.picture) progress_advance(1);
  free_outputs(&o);
  return written;
}

// The frame that would repeat the first is left out, so that the frames loop.
static bool find_range(const stage *stage, frame_range *out) {
  const settings *s = &stage->settings;
  double seconds = fmax(model_clip_seconds(&stage->model, stage->clip),
                        fmax(s->turntable_seconds, s->sun_orbit_seconds));
  *out = s->range;
  if (out->is_all) out->last = (int)fmin(fmax(round(seconds * s->fps), 1) - 1, MAX_FRAME_NUMBER);
  return seconds > 0 || (!out->is_all && out->last == out->first) ||
         complain("nothing in %s moves; give --turntable or --sun-orbit, or leave out --frames",
                  s->scene);
}

static bool write_frames(stage *stage, frame_range range) {
  const settings *s = &stage->settings;
  int *wanted = NULL;
  for (int frame = range.first; frame <= range.last; frame++)
    if (!s->skips_existing || !is_finished(stage, frame)) arrput(wanted, frame);
  progress_begin("frames", (int)arrlen(wanted));
  bool written = !wanted || (s->mask && !s->output) || stage_meter(stage);
  FOR_EACH (const int, frame, wanted) written = written && write_frame(stage, *frame);
  progress_end();
  arrfree(wanted);
  return written;
}

static bool run(const settings *s) {
  stage stage = {0};
  frame_range range;
  bool done =
      check_outputs(s) &&
      (s->mask && !s->output ? stage_open_for_masks(s, &stage) : stage_open(s, true, &stage)) &&
      find_range(&stage, &range) && write_frames(&stage, range);
  stage_close(&stage);
  return done;
}

const command RENDER_COMMAND = {
    "render",
    "SCENE [flags]",
    "Draw a picture of a scene with its shadows, or the shadows' masks",
    "  gnomon render model.glb\n"
    "  gnomon render two-suns --size 1920x1080 -o suns.png\n"
    "  gnomon render part.stl --z-up --transparent\n"
    "  gnomon render model.glb --ground --turntable 4 --frames all -o turn-###.png\n"
    "  gnomon render model.glb --sun 0.35,-1,0.25 --point 0,3,0,color=ffc080,range=8\n"
    "  gnomon render model.glb --eye 4,5,6 --target 0,1,0 --filter hard --mask mask.png\n"
    "  gnomon render model.glb --backend cpu --mask mask.png\n",
    RENDER,
    run,
};
