#include "view/panels.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "commands/choices.h"
#include "common/memory.h"
#include "view/keys.h"

enum { TEXT_SIZE = 15, LEADING = 3, PADDING = 8, COLUMN_GAP = 12, MIN_TEXT_SIZE = 9 };

static const rgba SHADE = 0x101418C0, BRIGHT = 0xFFFFFFFF, ACCENT = 0xFFD27AFF;

typedef struct line {
  const char *heading;
  char text[256];
} line;

__attribute__((format(printf, 3, 4))) static void add_line(line **lines, const char *heading,
                                                           const char *format, ...) {
  line line = {heading};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line.text, sizeof line.text, format, arguments);
  va_end(arguments);
  arrput(*lines, line);
}

static int scaled(const viewer *viewer, int size) {
  return (int)lroundf(viewer->scale * (float)size);
}

typedef struct layout {
  pen pen;
  int indent, width, height;
} layout;

static layout lay_out(const viewer *viewer, const line *lines, int text_size) {
  layout out = {{viewer->font, text_size, BRIGHT}};
  int padding = scaled(viewer, PADDING), leading = scaled(viewer, LEADING);
  FOR_EACH (const line, line, lines) {
    int heading = pen_measure(out.pen, line->heading);
    if (heading) out.indent = (int)fmax(out.indent, heading + scaled(viewer, COLUMN_GAP));
    out.width = (int)fmax(out.width, pen_measure(out.pen, line->text));
  }
  out.width += out.indent + 2 * padding;
  out.height = (int)arrlen(lines) * (text_size + leading) - leading + 2 * padding;
  return out;
}

// The text shrinks to fit a small window.
static layout fit_lines(const viewer *viewer, const line *lines) {
  int margins = 2 * scaled(viewer, PADDING);
  layout out = lay_out(viewer, lines, scaled(viewer, TEXT_SIZE));
  while (out.pen.size > MIN_TEXT_SIZE &&
         (out.width + margins > viewer->width || out.height + margins > viewer->height))
    out = lay_out(viewer, lines, out.pen.size - 1);
  return out;
}

// Frees the lines.
static image draw_lines(const viewer *viewer, line *lines) {
  int padding = scaled(viewer, PADDING), leading = scaled(viewer, LEADING);
  layout layout = fit_lines(viewer, lines);
  pen pen = layout.pen;
  image panel = image_create(layout.width, layout.height, 4);
  canvas_fill(&panel, (box){0, 0, panel.width, panel.height}, SHADE);
  for (int i = 0; i < arrlen(lines); i++) {
    int y = padding + i * (pen.size + leading);
    pen_write((struct pen){pen.font, pen.size, ACCENT}, &panel, padding, y, lines[i].heading);
    pen_write(pen, &panel, padding + layout.indent, y, lines[i].text);
  }
  arrfree(lines);
  return panel;
}

// Frees the panel. `anchor` is the place in it that goes to (x, y): (1, 1) is its bottom right.
static bool show(viewer *viewer, image panel, int x, int y, vec2s anchor) {
  bool shown =
      screen_overlay(&viewer->screen, &viewer->gl, &panel, x - (int)(anchor.x * (float)panel.width),
                     y - (int)(anchor.y * (float)panel.height));
  free(panel.pixels);
  return shown;
}

// The bytes of as many words as fit across the window, and of one at least.
static int count_fitting(const viewer *viewer, const char *text) {
  pen pen = {viewer->font, scaled(viewer, TEXT_SIZE)};
  line trial = {0};
  size_t fitting = strcspn(text, " ");
  while (text[fitting]) {
    size_t longer = fitting + 1 + strcspn(text + fitting + 1, " ");
    snprintf(trial.text, sizeof trial.text, "%.*s", (int)longer, text);
    if (longer >= sizeof trial.text ||
        pen_measure(pen, trial.text) > viewer->width - 4 * scaled(viewer, PADDING))
      break;
    fitting = longer;
  }
  return (int)fitting;
}

static image draw_text(const viewer *viewer, const char *text) {
  line *lines = NULL;
  for (; *text; text += strspn(text, " ")) {
    int length = count_fitting(viewer, text);
    add_line(&lines, "", "%.*s", length, text);
    text += length;
  }
  return draw_lines(viewer, lines);
}

static label technique_in_use(const stage *stage) {
  return stage->shot.source == FROM_LIBRARY && stage->renderer.masks
             ? choice_word(CHOICE_TECHNIQUE, (int)stage->renderer.masks->technique)
             : chosen_word(&stage->settings, CHOICE_TECHNIQUE);
}

static void describe_style(const stage *stage, line **lines) {
  const settings *s = &stage->settings;
  bool is_auto = !chosen_number(s, CHOICE_TECHNIQUE);
  add_line(lines, "technique", is_auto ? "auto (%s)" : "%s", technique_in_use(stage).text);
  for (choice c = CHOICE_FILTER; c <= CHOICE_DEBUG; c++)
    if (chosen_number(s, c) >= 0) add_line(lines, choice_flag(c), "%s", chosen_word(s, c).text);
}

static void describe_sun(const stage *stage, line **lines) {
  sun_position sun = stage_sun(stage);
  add_line(lines, "date", "%s", moment_label(stage->settings.moment).text);
  add_line(lines, "sun", "%.1f° %s the horizon, at %.1f°", fabs(sun.elevation),
           sun_is_up(sun) ? "above" : "below", sun.azimuth);
}

static line *describe_state(const viewer *viewer) {
  const stage *stage = viewer->stage;
  const gn_light_desc *light = &stage->shot.lights[viewer->light].desc;
  bool is_sun = light->type == GN_LIGHT_SUN;
  line *lines = NULL;
  describe_style(stage, &lines);
  add_line(
      &lines, "light", is_sun ? "%d of %td, a sun %.3g° wide" : "%d of %td, a lamp of radius %.3g",
      viewer->light + 1, arrlen(stage->shot.lights), is_sun ? light->angle_degrees : light->radius);
  if (stage_has_real_sun(stage)) describe_sun(stage, &lines);
  if (stage->clip != REST_POSE)
    add_line(
        &lines, "animation", "%.2f of %.2f s  %s", stage->seconds,
        model_clip_seconds(&stage->model, stage->clip),
        stage->clip == ALL_CLIPS ? "all" : stage->model.animation.clips[stage->clip].name.text);
  add_line(&lines, "frame", "%.1f ms at %dx%d", viewer->times.frame_ms, viewer->width,
           viewer->height);
  add_line(&lines, "shadows", "%.1f ms, %.0f MB", viewer->times.shadow_ms,
           megabytes(renderer_shadow_bytes(&stage->renderer)));
  if (viewer->panels != PANELS_ALL) add_line(&lines, "H", "help");
  return lines;
}

static line *describe_controls(void) {
  line *lines = NULL;
  for (const control *c = CONTROLS; c->name; c++) add_line(&lines, c->name, "%s", c->help);
  for (int i = 0; i < choice_count(CHOICE_DEBUG); i++) {
    static const char *const DIGITS[] = {"1", "2", "3", "4", "5", "6", "7", "8", "9"};
    if (i < (int)COUNT_OF(DIGITS))
      add_line(&lines, DIGITS[i], "show %s", choice_word(CHOICE_DEBUG, i).text);
  }
  return lines;
}

static bool show_seam(viewer *viewer) {
  int x = (int)(viewer->split * (float)viewer->width), gap = scaled(viewer, PADDING);
  int y = viewer->height - scaled(viewer, 2 * TEXT_SIZE + 2 * PADDING);
  image seam = image_create(scaled(viewer, 2), viewer->height, 4);
  canvas_fill(&seam, (box){0, 0, seam.width, seam.height}, BRIGHT);
  return show(viewer, seam, x, 0, (vec2s){{0.5F, 0}}) &&
         show(viewer, draw_text(viewer, technique_in_use(viewer->stage).text), x - gap, y,
              (vec2s){{1, 1}}) &&
         show(viewer, draw_text(viewer, "reference"), x + gap, y, (vec2s){{0, 1}});
}

// Where both do not fit, the help goes first, since it says how to get the other.
static bool show_help_and_state(viewer *viewer) {
  int gap = scaled(viewer, PADDING);
  image help = {0}, state = draw_lines(viewer, describe_state(viewer));
  if (viewer->panels == PANELS_ALL) help = draw_lines(viewer, describe_controls());
  bool has_room = !help.pixels || help.width + state.width + 3 * gap <= viewer->width;
  if (!has_room) free(state.pixels);
  bool shown = !has_room || show(viewer, state, gap, gap, (vec2s){{0, 0}});
  return (!help.pixels || show(viewer, help, viewer->width - gap, gap, (vec2s){{1, 0}})) && shown;
}

bool panels_draw(viewer *viewer) {
  int gap = scaled(viewer, PADDING);
  return (!viewer->is_split || show_seam(viewer)) &&
         (viewer->panels == PANELS_NONE || show_help_and_state(viewer)) &&
         (!*viewer->notice || show(viewer, draw_text(viewer, viewer->notice), gap,
                                   viewer->height - gap, (vec2s){{0, 1}}));
}
