// The values of flags, as people type them. Each function complains, naming the flag, if it fails.
#pragma once

#include "load/model.h"

typedef struct flag_value {
  const char *flag;  // Without its dashes.
  const char *form;  // As --help shows it, such as X,Y,Z or light|camera.
  const char *text;
} flag_value;

enum { MAX_FRAME_NUMBER = 9999999 };

typedef struct frame_range {
  bool is_given, is_all;
  int first, last;
} frame_range;

// Says what the value `needs`. Always false.
bool refuse(flag_value value, const char *needs);

bool parse_numbers(flag_value value, int count, double *out);
bool parse_direction(flag_value value, vec3s *out);
bool parse_plane(flag_value value, double out[4]);
bool parse_positive(flag_value value, double below, double *out);
bool parse_whole(flag_value value, int least, int most, int *out);
bool parse_size(flag_value value, int *width, int *height);
bool parse_degrees(flag_value value, double *out);
bool parse_minutes(flag_value value, double *out);
bool parse_seconds(flag_value value, double *out);
bool parse_period(flag_value value, double *out);
bool parse_range(flag_value value, frame_range *out);

// Which of the words in the form it is.
bool parse_choice(flag_value value, int *out);

bool parse_light(flag_value value, gn_light_type type, light *out);
