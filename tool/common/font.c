#include "common/font.h"

#include <fontconfig/fontconfig.h>
#include <math.h>
#include <stb_truetype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/messages.h"

struct font {
  stbtt_fontinfo face;
  unsigned char *file;
};

static unsigned char *read_whole(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file) return NULL;
  fseek(file, 0, SEEK_END);
  size_t size = (size_t)ftell(file);
  unsigned char *data = allocate(size, 1);
  rewind(file);
  bool read = fread(data, size, 1, file) == 1;
  fclose(file);
  if (read) return data;
  free(data);
  return NULL;
}

static unsigned char *read_system_font(void) {
  FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif:fontformat=TrueType");
  FcConfigSubstitute(NULL, wanted, FcMatchPattern);
  FcDefaultSubstitute(wanted);
  FcPattern *match = FcFontMatch(NULL, wanted, &(FcResult){0});
  FcChar8 *path = NULL;
  if (match) FcPatternGetString(match, FC_FILE, 0, &path);
  unsigned char *file = path ? read_whole((const char *)path) : NULL;
  if (match) FcPatternDestroy(match);
  FcPatternDestroy(wanted);
  FcFini();
  return file;
}

font *font_open(void) {
  font *font = allocate(1, sizeof *font);
  font->file = read_system_font();
  int start = font->file ? stbtt_GetFontOffsetForIndex(font->file, 0) : -1;
  if (start >= 0 && stbtt_InitFont(&font->face, font->file, start)) return font;
  complain("there is no TrueType font to write labels in; install fonts-dejavu-core");
  font_close(font);
  return NULL;
}

void font_close(font *font) {
  if (font) free(font->file);
  free(font);
}

static void draw_letter(pen pen, image *canvas, float x, int baseline, int letter, float scale) {
  box b = {0};
  unsigned char *cover = stbtt_GetCodepointBitmapSubpixel(
      &pen.font->face, scale, scale, x - floorf(x), 0, letter, &b.width, &b.height, &b.x, &b.y);
  for (int i = 0; cover && i < b.width * b.height; i++)
    canvas_blend(canvas, (int)floorf(x) + b.x + i % b.width, baseline + b.y + i / b.width,
                 pen.color, (float)cover[i] / 255);
  stbtt_FreeBitmap(cover, NULL);
}

// Returns the width. With no canvas, it only measures.
static int lay_out(pen pen, image *canvas, int x, int y, const char *text) {
  const stbtt_fontinfo *face = &pen.font->face;
  float scale = stbtt_ScaleForPixelHeight(face, (float)pen.size), width = 0;
  int ascent = 0, advance = 0;
  stbtt_GetFontVMetrics(face, &ascent, NULL, NULL);
  while (*text) {
    FcChar32 letter = '?';
    int length = FcUtf8ToUcs4((const FcChar8 *)text, &letter, (int)strlen(text));
    text += length > 0 ? length : 1;
    if (canvas)
      draw_letter(pen, canvas, (float)x + width, y + (int)lroundf(scale * (float)ascent),
                  (int)letter, scale);
    stbtt_GetCodepointHMetrics(face, (int)letter, &advance, NULL);
    width += scale * (float)advance;
  }
  return (int)ceilf(width);
}

void pen_write(pen pen, image *canvas, int x, int y, const char *text) {
  lay_out(pen, canvas, x, y, text);
}

int pen_measure(pen pen, const char *text) { return lay_out(pen, NULL, 0, 0, text); }
