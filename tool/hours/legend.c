#include "hours/legend.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"
#include "hours/heat_map.h"

enum { LINES_IN_PICTURE = 34, LEAST_TEXT_SIZE = 9, BAR_IN_LINES = 20 };

static const rgba PAPER = 0xFFFFFFF0, INK = 0x202428FF, FAINT_INK = 0x505860FF;

static void draw_bar(image *picture, box bar) {
  for (int x = 0; x < bar.width; x++) {
    vec3s color = heat_color((x + 0.5) / bar.width);
    rgba packed = 0xFF;
    for (int k = 0; k < 3; k++) packed |= (rgba)lroundf(color.raw[k]) << (24 - 8 * k);
    canvas_fill(picture, (box){bar.x + x, bar.y, 1, bar.height}, packed);
  }
}

// The label is centred under the tick, but kept within the bar's ends.
static void draw_tick(pen pen, image *picture, box bar, double share, double hours) {
  char text[16];
  snprintf(text, sizeof text, "%.3g", hours);
  int x = (int)lround(share * (bar.width - 1)), width = pen_measure(pen, text),
      length = pen.size / 4;
  canvas_fill(picture, (box){bar.x + x, bar.y + bar.height, 1, length}, pen.color);
  pen_write(pen, picture, bar.x + (int)fmin(fmax(x - width / 2.0, 0), bar.width - width),
            bar.y + bar.height + length, text);
}

static void draw_ticks(pen pen, image *picture, box bar, double most_hours) {
  static const double STEPS[] = {0.1, 0.2, 0.5, 1, 2, 3, 6, 12};
  double room = most_hours * 2.5 * pen.size / bar.width;  // The hours that a label takes.
  const double *step = STEPS;
  while (*step < room && step < STEPS + COUNT_OF(STEPS) - 1) step++;
  draw_tick(pen, picture, bar, 0, 0);
  for (int i = 1; i * *step < most_hours - room; i++)
    draw_tick(pen, picture, bar, i * *step / most_hours, i * *step);
  if (most_hours > 0) draw_tick(pen, picture, bar, 1, most_hours);
}

static char *describe(const sun_path_desc *study) {
  day_range days = study->days;
  double latitude = study->site.latitude, longitude = study->site.longitude;
  return text_of("%s%s%s at %.2f°%c %.2f°%c", day_label(days.first).text,
                 days.last > days.first ? " to " : "",
                 days.last > days.first ? day_label(days.last).text : "", fabs(latitude),
                 latitude < 0 ? 'S' : 'N', fabs(longitude), longitude < 0 ? 'W' : 'E');
}

void legend_draw(const font *font, const sun_path_desc *study, double most_hours, image *picture) {
  int size = (int)fmax(fmin(picture->width, picture->height) / LINES_IN_PICTURE, LEAST_TEXT_SIZE);
  pen pen = {font, size, INK}, small = {font, size - size / 8, FAINT_INK};
  const char *title = study->days.last > study->days.first ? "Hours of direct sun a day, on average"
                                                           : "Hours of direct sun";
  char *caption = describe(study);
  int gap = size / 2, line = size + size / 4;
  int wanted = (int)fmax(BAR_IN_LINES * size, pen_measure(small, caption));
  box panel = {gap, 0, (int)fmin(wanted + 2 * gap, picture->width - 2 * gap), 4 * line + 2 * gap};
  panel.y = picture->height - gap - panel.height;
  box bar = {2 * gap, panel.y + gap + 2 * line, panel.width - 2 * gap, size};
  canvas_fill(picture, panel, PAPER);
  pen_write(pen, picture, bar.x, panel.y + gap, title);
  pen_write(small, picture, bar.x, panel.y + gap + line, caption);
  draw_bar(picture, bar);
  if (bar.width > 0) draw_ticks(pen, picture, bar, most_hours);
  free(caption);
}
