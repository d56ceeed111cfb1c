#include "commands/values.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/limits.h"
#include "common/memory.h"
#include "common/messages.h"
#include "common/scan.h"

// Below this, a float loses its square.
static const double LEAST_POSITIVE = 1e-15;

bool refuse(flag_value value, const char *needs) {
  return complain("--%s \"%s\" needs %s; the form is --%s %s", value.flag, value.text, needs,
                  value.flag, value.form);
}

// Commas, semicolons or spaces part them, but only one of those, since "1,5 2" may hold a decimal
// comma. They may be in brackets, as programs print them. Returns what follows, or NULL.
static const char *read_numbers(const char *text, int count, double *out) {
  bool is_bracketed = count > 1 && scan_any(&text, "( [");
  if (!scan_number(&text, out)) return NULL;
  const char *mark = *skip_spaces(text) == ',' ? "," : *skip_spaces(text) == ';' ? ";" : NULL;
  for (int i = 1; i < count; i++) {
    bool is_parted = mark ? scan_any(&text, mark) : skip_spaces(text) > text;
    if (!is_parted || !scan_number(&text, &out[i])) return NULL;
  }
  return !is_bracketed || scan_any(&text, ") ]") ? skip_spaces(text) : NULL;
}

static bool refuse_numbers(flag_value value, int count) {
  char *needs = count > 1
                    ? text_of("%d finite numbers, with either commas or spaces between them", count)
                    : text_of("a finite number");
  refuse(value, needs);
  free(needs);
  return false;
}

bool parse_numbers(flag_value value, int count, double *out) {
  const char *rest = read_numbers(value.text, count, out);
  return (rest && !*rest) || refuse_numbers(value, count);
}

static bool check_direction(flag_value value, const double v[3]) {
  return v[0] * v[0] + v[1] * v[1] + v[2] * v[2] > 0 ||
         refuse(value, "a direction that is not zero");
}

bool parse_direction(flag_value value, vec3s *out) {
  light along = {0};
  if (!parse_numbers(value, 3, along.desc.direction)) return false;
  *out = light_direction(&along);
  return check_direction(value, along.desc.direction);
}

bool parse_plane(flag_value value, double out[4]) {
  return parse_numbers(value, 4, out) && check_direction(value, out);
}

bool parse_positive(flag_value value, double below, double *out) {
  if (!parse_numbers(value, 1, out)) return false;
  if (*out >= below)
    return complain("--%s %s is too large; keep it under %g", value.flag, value.text, below);
  return *out >= LEAST_POSITIVE || refuse(value, "a number above 0");
}

bool parse_whole(flag_value value, int least, int most, int *out) {
  double number = 0;
  const char *rest = read_numbers(value.text, 1, &number);
  if (!rest || *rest || number != floor(number) || number < least || number > most)
    return complain("--%s \"%s\" needs a whole number from %d to %d", value.flag, value.text, least,
                    most);
  *out = (int)number;
  return true;
}

bool parse_size(flag_value value, int *width, int *height) {
  char *end = NULL;
  long across = strtol(value.text, &end, 10);
  const char *cross = skip_spaces(end);
  size_t length = strncmp(cross, "×", strlen("×")) ? strspn(cross, "xX,*") : strlen("×");
  long down = length ? strtol(cross + length, &end, 10) : 0;
  if (across < 1 || down < 1 || *skip_spaces(end))
    return refuse(value, "a width and a height above 0");
  if (across > MAX_PICTURE_SIDE || down > MAX_PICTURE_SIDE)
    return complain("--%s %s is past the limit of %d pixels each way; make it smaller", value.flag,
                    value.text, MAX_PICTURE_SIDE);
  *width = (int)across;
  *height = (int)down;
  return true;
}

bool parse_degrees(flag_value value, double *out) {
  const char *rest = value.text;
  bool is_read = scan_number(&rest, out);
  scan_any(&rest, "°");
  return (is_read && !*skip_spaces(rest)) || refuse(value, "a number of degrees");
}

bool parse_minutes(flag_value value, double *out) {
  const double LEAST = 0.5, MOST = 24 * 60;  // The sun takes two minutes to move its own width.
  const char *rest = value.text;
  bool is_read = scan_number(&rest, out);
  scan_any(&rest, "minutes minute mins min m");
  return (is_read && !*skip_spaces(rest) && *out >= LEAST && *out <= MOST) ||
         complain("--%s \"%s\" needs a number of minutes from %g to %g", value.flag, value.text,
                  LEAST, MOST);
}

bool parse_seconds(flag_value value, double *out) {
  const char *rest = read_numbers(value.text, 1, out);
  if (rest && *rest == 's') rest = skip_spaces(rest + 1);
  return (rest && !*rest && *out >= 0) || refuse(value, "a number of seconds, not negative");
}

bool parse_period(flag_value value, double *out) {
  return parse_seconds(value, out) &&
         (*out >= LEAST_POSITIVE || refuse(value, "a number of seconds above 0"));
}

bool parse_range(flag_value value, frame_range *out) {
  *out = (frame_range){.is_given = true, .is_all = !strcasecmp(value.text, "all")};
  if (out->is_all) return true;
  char *end = NULL;
  long first = strtol(value.text, &end, 10);
  const char *dash = skip_spaces(end);
  size_t length = strncmp(dash, "–", strlen("–")) ? strspn(dash, "-:.") : strlen("–");
  bool has_both = end > value.text && length && (*dash != '.' || length > 1);
  long last = has_both ? strtol(dash + length, &end, 10) : 0;
  if (!has_both || end == dash + length || *skip_spaces(end))
    return refuse(value, "a first and a last frame, as in 0-99 or 7-7");
  if (first < 0 || last < first || last > MAX_FRAME_NUMBER)
    return complain("--%s %s must run upwards, within 0-%d", value.flag, value.text,
                    MAX_FRAME_NUMBER);
  out->first = (int)first;
  out->last = (int)last;
  return true;
}

bool parse_choice(flag_value value, int *out) {
  const char *text = skip_spaces(value.text);
  size_t length = strcspn(text, " \t\r\n");
  *out = 0;
  for (const char *word = value.form; *word && !*skip_spaces(text + length); ++*out) {
    size_t word_length = strcspn(word, "|");
    if (word_length == length && !strncasecmp(word, text, length)) return true;
    word += word_length + (word[word_length] == '|');
  }
  return complain("--%s \"%s\" is not known; choose from %s", value.flag, value.text, value.form);
}

static const char *read_color(const char *text, vec3s *out) {
  text = skip_spaces(text);
  text += *text == '#';
  if (strspn(text, "0123456789abcdefABCDEF") != 6) return NULL;
  unsigned long rgb = strtoul(text, NULL, 16);
  for (int i = 0; i < 3; i++) {
    float c = (float)(rgb >> (16 - 8 * i) & 0xFF) / 255;
    out->raw[i] = c <= 0.04045F ? c / 12.92F : powf((c + 0.055F) / 1.055F, 2.4F);
  }
  return skip_spaces(text + 6);
}

// What follows one of the names and its =, or NULL if the text starts otherwise.
static const char *after_name(const char *text, const char *names) {
  return scan_any(&text, names) && scan_any(&text, "=") ? text : NULL;
}

// Returns what follows the option, or NULL.
static const char *read_light_option(const char *text, light *light, double *intensity) {
  gn_light_desc *d = &light->desc;
  bool is_sun = d->type == GN_LIGHT_SUN;
  const struct {
    const char *name;
    double *number;
  } options[] = {{"intensity", intensity},
                 {is_sun ? "angle" : "radius", is_sun ? &d->angle_degrees : &d->radius},
                 {"range", is_sun ? NULL : &d->range}};
  const char *color = after_name(text, "color colour");
  if (color) return read_color(color, &light->color);
  for (size_t i = 0; i < COUNT_OF(options); i++) {
    const char *number = after_name(text, options[i].name);
    const char *rest =
        number && options[i].number ? read_numbers(number, 1, options[i].number) : NULL;
    if (rest) return *options[i].number >= 0 ? rest : NULL;
  }
  return NULL;
}

static bool read_light_options(flag_value value, const char *rest, light *light) {
  double intensity = 1;
  while (rest && *rest) {
    scan_any(&rest, ", ;");
    rest = read_light_option(rest, light, &intensity);
  }
  light->color = glms_vec3_scale(light->color, (float)intensity);
  if (rest) return true;
  return refuse(
      value, light->desc.type == GN_LIGHT_SUN
                 ? "options among angle=DEGREES, color=RRGGBB and intensity=I, none negative"
                 : "options among radius=R, range=D, color=RRGGBB and intensity=I, none negative");
}

bool parse_light(flag_value value, gn_light_type type, light *out) {
  double n[7] = {0};
  int count = type == GN_LIGHT_SPOT ? 7 : 3;
  const char *rest = read_numbers(value.text, count, n);
  const char *after = rest ? rest + strspn(rest, ",;") : NULL;
  if (!rest || scan_number(&after, &(double){0})) return refuse_numbers(value, count);
  *out = (light){GN_DESC(gn_light_desc, .type = type, .cone_degrees = n[6]), glms_vec3_one()};
  gn_light_desc *d = &out->desc;
  memcpy(d->position, n, sizeof d->position);
  memcpy(d->direction, type == GN_LIGHT_SUN ? n : n + 3, sizeof d->direction);
  if (type != GN_LIGHT_POINT && !check_direction(value, d->direction)) return false;
  if (type == GN_LIGHT_SPOT && !(n[6] > 0 && n[6] <= 360))
    return refuse(value, "a cone above 0 and up to 360 degrees");
  return read_light_options(value, rest, out) &&
         (d->angle_degrees <= 90 || refuse(value, "an angle of up to 90 degrees"));
}
