#include <stdio.h>
#include <stdlib.h>

#include "commands/commands.h"
#include "common/memory.h"
#include "common/paths.h"
#include "compare/sheet.h"
#include "compare/table.h"

static char *sheet_path(const settings *s) {
  if (s->output) return text_of("%s", s->output);
  char *stem = path_stem(s->scene), *path = text_of("%s-compare.png", stem);
  free(stem);
  return path;
}

static bool publish(const settings *s, const comparison *comparison, const font *font,
                    const char *path) {
  image sheet = sheet_draw(comparison, font);
  bool written = image_write(&sheet, path);
  free(sheet.pixels);
  if (!written) return false;
  if (s->json)
    table_print_json(comparison, path);
  else
    table_print(comparison);
  if (!s->json && !s->output) printf("\n%s\n", path);
  return true;
}

static bool run(const settings *s) {
  char *path = sheet_path(s);
  font *font = image_check_output(path) ? font_open() : NULL;
  stage stage = {0};
  comparison comparison = {0};
  bool done = font && stage_open(s, false, &stage) && comparison_run(&stage, &comparison) &&
              publish(s, &comparison, font, path);
  comparison_destroy(&comparison);
  stage_close(&stage);
  font_close(font);
  free(path);
  return done;
}

const command COMPARE_COMMAND = {
    "compare",
    "SCENE [flags]",
    "Hold every technique against ray tracing, on one sheet and in a table",
    "  gnomon compare two-suns\n"
    "  gnomon compare model.glb --ground --sun 1,-1,0.4,angle=2 -o sheet.png --json\n",
    COMPARE,
    run,
};
