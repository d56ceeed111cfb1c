#include <stdlib.h>
#include <string.h>

#include "commands/commands.h"
#include "common/memory.h"
#include "common/output.h"
#include "common/paths.h"
#include "hours/heat_map.h"
#include "hours/legend.h"
#include "hours/seating.h"

typedef struct study {
  char *picture_path;  // To free. NULL if none is wanted.
  font *font;
  point_file points;
  double *hours;  // To free, beside the points.
  stage stage;
  sun_meter meter;
} study;

static char *picture_path(const settings *s) {
  if (s->output) return text_of("%s", s->output);
  if (s->points) return NULL;
  char *stem = path_stem(s->scene), *path = text_of("%s-sun-hours.png", stem);
  free(stem);
  return path;
}

// The stage has no sun of its own, since there is no one moment.
static bool open_study(const settings *s, study *out) {
  settings sunless = *s;
  sunless.has_place = false;
  const char *picture = out->picture_path = picture_path(s);
  if (picture && image_check_output(picture)) out->font = font_open();
  return (!picture || out->font) && (!s->csv || output_check(s->csv)) &&
         (!s->points || point_file_read(s->points, &out->points)) &&
         (picture ? stage_open(&sunless, true, &out->stage) : stage_load(&sunless, &out->stage)) &&
         sun_meter_open(&out->stage.model, &out->meter);
}

static void close_study(study *study) {
  sun_meter_close(&study->meter);
  stage_close(&study->stage);
  free(study->hours);
  point_file_destroy(&study->points);
  font_close(study->font);
  free(study->picture_path);
}

// Over many days the errors of long steps cancel out. A picture has far more spots than a file.
static sun_path_desc describe_path(const stage *stage, bool is_for_picture) {
  const double DAYS_PER_MINUTE = 10, LONGEST_STEP = 10, shortest_step = is_for_picture ? 5 : 1;
  const settings *s = &stage->settings;
  double step =
      fmin(fmax((s->days.last - s->days.first) / DAYS_PER_MINUTE, shortest_step), LONGEST_STEP);
  return (sun_path_desc){s->site, s->days, s->step_minutes > 0 ? s->step_minutes : step, stage->up,
                         is_for_picture};
}

static bool encode_points(FILE *file, const void *what) {
  const study *study = what;
  point_file_print(&study->points, study->hours, file);
  return true;
}

static void turn_spots(spot *spots, const pose *turn) {
  FOR_EACH (spot, spot, spots)
    *spot =
        (struct spot){pose_apply(turn, spot->position), glms_mat3_mulv(turn->linear, spot->normal)};
}

static bool measure_points(study *study, const sun_sample *path) {
  const settings *s = &study->stage.settings;
  point_file *points = &study->points;
  if (s->is_z_up) turn_spots(points->spots, &Y_UP_FROM_Z_UP);
  seat_spots(&study->stage, &study->meter, points);
  study->hours = allocate(arrlenu(points->spots), sizeof *study->hours);
  return sun_meter_sum(&study->meter, path, points->spots, study->hours) &&
         (s->csv ? output_write(s->csv, encode_points, study) : encode_points(stdout, study));
}

static bool draw_picture(study *study) {
  sun_path_desc desc = describe_path(&study->stage, true);
  sun_sample *path = sun_path(&desc);
  image picture = {0};
  bool drawn = heat_map_draw(&study->stage, &study->meter, path, &picture);
  if (drawn) legend_draw(study->font, &desc, sun_path_hours(path), &picture);
  drawn = drawn && image_write(&picture, study->picture_path);
  if (drawn && !study->stage.settings.output) puts(study->picture_path);
  free(picture.pixels);
  arrfree(path);
  return drawn;
}

static bool run(const settings *s) {
  study study = {0};
  bool done = open_study(s, &study);
  sun_path_desc desc = describe_path(&study.stage, false);
  sun_sample *path = done ? sun_path(&desc) : NULL;
  if (done && !path) warning("the sun stays below the horizon there for the whole of that time");
  done = done && (!s->points || measure_points(&study, path)) &&
         (!study.picture_path || draw_picture(&study));
  arrfree(path);
  close_study(&study);
  return done;
}

const command SUN_HOURS_COMMAND = {
    "sun-hours",
    "SCENE [flags]",
    "Find the hours of direct sun that each spot gets, as a heat map or for points in a CSV file",
    "  gnomon sun-hours town --place 48.21,16.37 --date 2026-03-21\n"
    "  gnomon sun-hours house.ifc --ground 0 --place 33.9S,18.4E --north 20 --date "
    "2026-05-01..2026-08-31\n"
    "  gnomon sun-hours roof.obj --place 40.7,-74 --date 2026-01-01..2026-12-31 --points "
    "panels.csv --csv hours.csv\n",
    SUN_HOURS,
    run,
};
