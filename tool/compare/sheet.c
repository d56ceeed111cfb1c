#include "compare/sheet.h"

#include <stdlib.h>

#include "common/memory.h"
#include "compare/crops.h"
#include "compare/table.h"

enum {
  CELL_WIDTH = 320,
  CELL_HEIGHT = 180,
  ZOOM = 4,
  CROPS = 3,
  FIRST_CROP_COLUMN = 2,  // After the picture and its errors.
  GAP = 8,
  MARGIN = 24,
  NAME_WIDTH = 140,
  TEXT_SIZE = 17,
  LINE = 24,
  TITLE_SIZE = 28,
  TABLE_TOP = MARGIN + TITLE_SIZE + 2 * LINE,
};

static const rgba PAPER = 0xFFFFFFFF, INK = 0x1A1A1AFF, FAINT_INK = 0x666666FF, STRIPE = 0xF0F0F0FF;
static const rgba FALSE_SHADOW = 0xE0201AFF, FALSE_LIGHT = 0x1A50F0FF, VEIL = 0xFFFFFFC8;
static const rgba CROP_COLORS[CROPS] = {0xF08C00FF, 0x0CA678FF, 0xAE3EC9FF};

typedef struct sheet {
  const comparison *comparison;
  image canvas;
  pen pen, faint;
  box *crops;  // A list.
} sheet;

static int column_x(ptrdiff_t column) {
  return MARGIN + NAME_WIDTH + (int)column * (CELL_WIDTH + GAP);
}

static void draw_title(sheet *s) {
  const comparison *c = s->comparison;
  pen_write((pen){s->pen.font, TITLE_SIZE, INK}, &s->canvas, MARGIN, MARGIN, c->scene.text);
  char *line = text_of(
      "%dx%d on %s. The error is against the reference, where the light falls. The time and "
      "memory are the shadows' alone.",
      c->width, c->height, c->renderer.text);
  pen_write(s->faint, &s->canvas, MARGIN, MARGIN + TITLE_SIZE + GAP, line);
  free(line);
}

// Figures end at their column's place, and words start at it.
static void draw_table(sheet *s, const table_row *rows) {
  const int places[TABLE_COLUMNS] = {0, 230, 360, 480, 510};
  for (int i = 0; i < arrlen(rows); i++) {
    int y = TABLE_TOP + i * LINE;
    if (i % 2)
      canvas_fill(&s->canvas, (box){MARGIN, y - 3, column_x(3) - GAP - MARGIN, LINE}, STRIPE);
    for (int k = 0; k < TABLE_COLUMNS; k++) {
      const char *text = rows[i].cells[k].text;
      bool is_note = k == TABLE_COLUMNS - 1;
      int x = MARGIN + GAP + places[k] - (k && !is_note ? pen_measure(s->pen, text) : 0);
      pen_write(i && !is_note ? s->pen : s->faint, &s->canvas, x, y, text);
    }
  }
}

static void draw_headings(sheet *s, int y) {
  pen_write(s->faint, &s->canvas, column_x(0), y, "picture");
  pen_write((pen){s->pen.font, TEXT_SIZE, FALSE_SHADOW}, &s->canvas, column_x(1), y,
            "false shadow");
  pen_write((pen){s->pen.font, TEXT_SIZE, FALSE_LIGHT}, &s->canvas,
            column_x(1) + pen_measure(s->pen, "false shadow") + 2 * GAP, y, "false light");
  for (int i = 0; i < arrlen(s->crops) && i < CROPS; i++) {
    char *text = text_of("at %d,%d, enlarged %d times", s->crops[i].x, s->crops[i].y, ZOOM);
    pen_write((pen){s->pen.font, TEXT_SIZE, CROP_COLORS[i]}, &s->canvas,
              column_x(FIRST_CROP_COLUMN + i), y, text);
    free(text);
  }
}

// The whole picture's box in a cell.
static box fit(const comparison *c, int column, int y) {
  double scale = fmin((double)CELL_WIDTH / c->width, (double)CELL_HEIGHT / c->height);
  return (box){column_x(column), y, (int)ceil(scale * c->width - 1e-6),
               (int)ceil(scale * c->height - 1e-6)};
}

static box scaled_into(box part, const comparison *c, box whole) {
  return (box){whole.x + part.x * whole.width / c->width,
               whole.y + part.y * whole.height / c->height, part.width * whole.width / c->width + 1,
               part.height * whole.height / c->height + 1};
}

// The worst of all the pixels that shrink to one, so that a thin line of errors still shows.
static int worst_error(const image *errors, box whole, int x, int y, int channel) {
  int left = x * errors->width / whole.width, top = y * errors->height / whole.height, worst = 0;
  for (int row = top; row * whole.height < (y + 1) * errors->height; row++)
    for (int column = left; column * whole.width < (x + 1) * errors->width; column++)
      worst = (int)fmax(worst, canvas_pixel(errors, column, row)[channel]);
  return worst;
}

static void draw_errors(sheet *s, const image *errors, box to) {
  for (int y = 0; y < to.height; y++)
    for (int x = 0; x < to.width; x++) {
      int shadow = worst_error(errors, to, x, y, 0), light = worst_error(errors, to, x, y, 1);
      canvas_blend(&s->canvas, to.x + x, to.y + y, light > shadow ? FALSE_LIGHT : FALSE_SHADOW,
                   (float)(light > shadow ? light : shadow) / 255);
    }
}

static void draw_row(sheet *s, const entry *entry, const table_row *figures, int y) {
  const comparison *c = s->comparison;
  box all = {0, 0, c->width, c->height}, picture = fit(c, 0, y), errors = fit(c, 1, y);
  for (int i = 0; i < TABLE_COLUMNS - 1; i++)
    pen_write(i ? s->faint : s->pen, &s->canvas, MARGIN, y + i * LINE, figures->cells[i].text);
  canvas_copy(&s->canvas, picture, &entry->picture, all);
  canvas_copy(&s->canvas, errors, &entry->picture, all);
  canvas_fill(&s->canvas, errors, VEIL);
  draw_errors(s, &entry->errors, errors);
  for (int i = 0; i < arrlen(s->crops) && i < CROPS; i++) {
    box crop = s->crops[i];
    box cell = {column_x(FIRST_CROP_COLUMN + i), y, ZOOM * crop.width, ZOOM * crop.height};
    canvas_copy(&s->canvas, cell, &entry->picture, crop);
    canvas_outline(&s->canvas, cell, 2, CROP_COLORS[i]);
    canvas_outline(&s->canvas, scaled_into(crop, c, picture), 1, CROP_COLORS[i]);
  }
}

image sheet_draw(const comparison *comparison, const font *font) {
  table_row *rows = table_rows(comparison);
  int y = TABLE_TOP + ((int)arrlen(rows) + 2) * LINE, height = y + MARGIN - GAP;
  FOR_EACH (const entry, e, comparison->entries) height += e->left_out ? 0 : CELL_HEIGHT + GAP;
  sheet s = {comparison,
             image_create(column_x(FIRST_CROP_COLUMN + CROPS) - GAP + MARGIN, height, 3),
             {font, TEXT_SIZE, INK},
             {font, TEXT_SIZE, FAINT_INK},
             choose_crops(comparison, CELL_WIDTH / ZOOM, CELL_HEIGHT / ZOOM, CROPS)};
  canvas_fill(&s.canvas, (box){0, 0, s.canvas.width, height}, PAPER);
  draw_title(&s);
  draw_table(&s, rows);
  draw_headings(&s, y - LINE);
  for (ptrdiff_t i = 0; i < arrlen(comparison->entries); i++) {
    if (comparison->entries[i].left_out) continue;
    draw_row(&s, &comparison->entries[i], &rows[i + 1], y);
    y += CELL_HEIGHT + GAP;
  }
  arrfree(s.crops);
  arrfree(rows);
  return s.canvas;
}
