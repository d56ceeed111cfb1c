#include "commands/dates.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/limits.h"
#include "common/messages.h"
#include "common/scan.h"
#include "sun/position.h"

enum { MOST_OFFSET_HOURS = 16 };

static size_t count_digits(const char *text) { return strspn(text, "0123456789"); }

// No more than `most` of them.
static bool scan_digits(const char **text, size_t least, size_t most, int *out) {
  size_t count = count_digits(*text);
  if (count < least) return false;
  *out = 0;
  for (size_t i = 0; i < count && i < most; i++) *out = 10 * *out + *(*text)++ - '0';
  return true;
}

// The year must be first, since 01/02/2026 is another day in America than in Europe.
static bool scan_day(flag_value value, const char **text, int *out) {
  int year = 0, month = 0, day = 0;
  *text = skip_spaces(*text);
  if (!scan_digits(text, 4, 4, &year) || !scan_any(text, "- / . –") ||
      !scan_digits(text, 1, 2, &month) || !scan_any(text, "- / . –") ||
      !scan_digits(text, 1, 2, &day) || count_digits(*text))
    return refuse(value, "the year, the month and the day in that order, as in 2026-06-21");
  if (year < FIRST_YEAR || year > LAST_YEAR)
    return complain("--%s %s is past the limit; keep to the years %d to %d", value.flag, value.text,
                    FIRST_YEAR, LAST_YEAR);
  struct tm calendar = {.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day};
  *out = (int)(timegm(&calendar) / SECONDS_PER_DAY);
  return (calendar.tm_mon == month - 1 && calendar.tm_mday == day) ||
         complain("--%s %s is no day of the calendar; check its month and day", value.flag,
                  value.text);
}

static bool scan_clock(const char **text, double *out) {
  int hours = 0, minutes = 0;
  double seconds = 0;
  *text = skip_spaces(*text);
  if (!scan_digits(text, 1, 2, &hours) || !scan_any(text, ":") ||
      !scan_digits(text, 2, 2, &minutes) || (scan_any(text, ":") && !scan_number(text, &seconds)))
    return false;
  *out = 3600 * hours + 60 * minutes + seconds;
  return minutes < 60 && seconds >= 0 && seconds < 61 && *out <= SECONDS_PER_DAY;
}

// As in Z, +02:00, -0700, +2 or UTC+2.
static bool scan_offset(const char **text, int *out) {
  bool is_named = scan_any(text, "UTC GMT Z"), is_behind = scan_any(text, "- − –");
  int hours = 0, minutes = 0;
  *out = 0;
  if (!is_behind && !scan_any(text, "+")) return is_named;
  if (!scan_digits(text, 1, count_digits(*text) == 3 ? 1 : 2, &hours) ||
      ((scan_any(text, ":") || count_digits(*text)) && !scan_digits(text, 2, 2, &minutes)))
    return false;
  *out = (is_behind ? -1 : 1) * (60 * hours + minutes);
  return hours <= MOST_OFFSET_HOURS && minutes < 60;
}

bool parse_moment(flag_value value, moment *out) {
  const char *text = value.text;
  int day = 0;
  double seconds = 0;
  if (!scan_day(value, &text, &day)) return false;
  scan_any(&text, "T");
  if (!scan_clock(&text, &seconds) || scan_any(&text, "am pm"))
    return refuse(value,
                  "a time on the 24-hour clock and its offset, as in 2026-06-21T14:00+02:00");
  if (!*skip_spaces(text))
    return complain(
        "--%s \"%s\" has no offset from UTC, and the place does not tell its time zone or summer "
        "time; add the offset, as in +02:00, or Z for UTC",
        value.flag, value.text);
  if (!scan_offset(&text, &out->offset) || *skip_spaces(text))
    return refuse(value, "its offset from UTC in hours and minutes, as in +02:00, or Z for UTC");
  out->time = (double)day * SECONDS_PER_DAY + seconds - 60 * out->offset;
  return true;
}

bool parse_days(flag_value value, day_range *out) {
  const char *text = value.text;
  if (!scan_day(value, &text, &out->first)) return false;
  out->last = out->first;
  if (scan_any(&text, "... .. … / – to") && !scan_day(value, &text, &out->last)) return false;
  if (*skip_spaces(text))
    return refuse(value, "whole days with no time, as in 2026-06-21 or 2026-01-01..2026-12-31");
  if (out->last < out->first) return refuse(value, "the earlier day first");
  return out->last - out->first < MAX_DAYS ||
         complain("--%s %s is past the limit of %d days; one year stands for any other", value.flag,
                  value.text, MAX_DAYS);
}

static struct tm calendar_of(double time) {
  struct tm calendar = {0};
  gmtime_r(&(time_t){(time_t)floor(time)}, &calendar);
  return calendar;
}

label day_label(int day) {
  struct tm calendar = calendar_of((double)day * SECONDS_PER_DAY);
  label out = {0};
  strftime(out.text, sizeof out.text, "%F", &calendar);
  return out;
}

label moment_label(moment moment) {
  struct tm calendar = calendar_of(moment.time + 60 * moment.offset);
  label out = {0};
  size_t length =
      strftime(out.text, sizeof out.text, calendar.tm_sec ? "%FT%T" : "%FT%R", &calendar);
  snprintf(out.text + length, sizeof out.text - length, "%c%02d:%02d",
           moment.offset < 0 ? '-' : '+', abs(moment.offset) / 60, abs(moment.offset) % 60);
  return out;
}
