#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands/commands.h"
#include "commands/data_files.h"
#include "commands/mask_files.h"
#include "commands/numbering.h"
#include "common/memory.h"
#include "common/output.h"
#include "common/paths.h"
#include "common/progress.h"
#include "render/picture.h"

// The names of one frame's files, to free. Each is NULL if it is not wanted.
typedef struct outputs {
  char *paths[RENDER_FILE_COUNT];
} outputs;

static bool wants_picture(const settings *s) {
  for (render_file file = FILE_MASK; file < RENDER_FILE_COUNT; file++)
    if (given_path(s, file)) return s->output;
  return true;
}

static bool needs_gl(const settings *s) {
  return wants_picture(s) || s->depth_map || s->normal_map || s->id_map;
}

static char *path_for(const settings *s, const char *pattern, int frame) {
  if (!pattern) return NULL;
  return s->range.is_given ? numbered_path(pattern, frame) : text_of("%s", pattern);
}

static outputs name_outputs(const settings *s, int frame) {
  outputs o;
  for (render_file file = 0; file < RENDER_FILE_COUNT; file++)
    o.paths[file] = path_for(s, given_path(s, file), frame);
  if (s->output || !wants_picture(s)) return o;
  char *stem = path_stem(s->scene);
  o.paths[FILE_PICTURE] =
      s->range.is_given ? text_of("%s-%04d.png", stem, frame) : text_of("%s.png", stem);
  free(stem);
  return o;
}

static void free_outputs(outputs *outputs) {
  for (render_file file = 0; file < RENDER_FILE_COUNT; file++) free(outputs->paths[file]);
}

static bool check_outputs(const settings *s) {
  outputs first = name_outputs(s, s->range.first);
  bool writable = true;
  for (render_file file = 0; writable && file < RENDER_FILE_COUNT; file++)
    writable = !first.paths[file] ||
               (file <= FILE_MASK ? image_check_output : output_check)(first.paths[file]);
  free_outputs(&first);
  return writable;
}

// A list of all that a frame writes, with a mask for each light.
static char **list_files(const stage *stage, int frame) {
  outputs o = name_outputs(&stage->settings, frame);
  char **paths = NULL, *mask = o.paths[FILE_MASK];
  for (render_file file = 0; file < RENDER_FILE_COUNT; file++)
    if (o.paths[file] && file != FILE_MASK) arrput(paths, o.paths[file]);
  for (ptrdiff_t i = 0; mask && i < arrlen(stage->shot.lights); i++)
    arrput(paths, mask_path(stage, mask, i));
  free(mask);
  return paths;
}

static void free_files(char **paths) {
  FOR_EACH (char *, path, paths) free(*path);
  arrfree(paths);
}

static bool check_names_differ(const stage *stage, int frame) {
  char **paths = list_files(stage, frame);
  bool differ = true;
  for (ptrdiff_t i = 0; i < arrlen(paths); i++)
    for (ptrdiff_t k = 0; differ && k < i; k++)
      differ = strcmp(paths[i], paths[k]) != 0 ||
               complain("two of the files are both %s; give them different names", paths[i]);
  free_files(paths);
  return differ;
}

// A file is whole if it is there at all.
static bool is_finished(const stage *stage, int frame) {
  char **paths = list_files(stage, frame);
  bool finished = true;
  FOR_EACH (char *, path, paths) finished = finished && !access(*path, F_OK);
  free_files(paths);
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
  const char *picture = o.paths[FILE_PICTURE], *mask = o.paths[FILE_MASK];
  bool written = check_names_differ(stage, frame) &&
                 stage_seek(stage, s->seconds + frame / s->fps) &&
                 (!picture || write_picture(stage, picture)) &&
                 (!mask || (renderer_draw_masks(&stage->renderer, &stage->shot, (sample){0}) &&
                            write_masks(stage, mask))) &&
                 write_data_files(stage, o.paths);
  if (!picture) progress_advance(1);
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
  bool written = !wanted || !wants_picture(s) || stage_meter(stage);
  FOR_EACH (const int, frame, wanted) written = written && write_frame(stage, *frame);
  progress_end();
  arrfree(wanted);
  return written;
}

static bool run(const settings *s) {
  stage stage = {0};
  frame_range range;
  bool done = check_outputs(s) &&
              (needs_gl(s) ? stage_open(s, true, &stage) : stage_open_for_masks(s, &stage)) &&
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
    "  gnomon render house.ifc --ground 0 --place 48.21,16.37 --date 2026-06-21T14:00+02:00\n"
    "  gnomon render model.glb --eye 4,5,6 --target 0,1,0 --filter hard --mask mask.png\n"
    "  gnomon render model.glb --backend cpu --mask mask.png\n"
    "  gnomon render model.glb --mask m.png --depth-map d.npy --id-map i.npy --camera-json "
    "c.json\n",
    RENDER,
    run,
};
