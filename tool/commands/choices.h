// The flags that choose how shadows are drawn, by number, for what steps through all their words.
#pragma once

#include "commands/settings.h"

typedef enum choice {
  CHOICE_TECHNIQUE,
  CHOICE_FILTER,
  CHOICE_PATH,
  CHOICE_DEBUG,
  CHOICE_QUALITY,
  CHOICE_VOLUME_METHOD,
  CHOICE_COUNT
} choice;

const char *choice_flag(choice choice);  // Without its dashes.
int choice_count(choice choice);
label choice_word(choice choice, int number);

// The settings as they would be with that word given. They share their lists and strings.
settings with_choice(settings settings, choice choice, int number);

int chosen_number(const settings *settings, choice choice);  // -1 for no debug view.
label chosen_word(const settings *settings, choice choice);
