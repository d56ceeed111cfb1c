#include "commands/choices.h"

#include <string.h>

static const char *const FLAG_NAMES[] = {"technique", "filter",  "path",
                                         "debug",     "quality", "volume-method"};

const char *choice_flag(choice choice) { return FLAG_NAMES[choice]; }

int choice_count(choice choice) {
  int count = 1;
  for (const char *at = flag_form(choice_flag(choice)); *at; at++) count += *at == '|';
  return count;
}

label choice_word(choice choice, int number) {
  const char *word = number < 0 ? "" : flag_form(choice_flag(choice));
  for (; number > 0 && strchr(word, '|'); number--) word = strchr(word, '|') + 1;
  label out = label_of(word);
  out.text[strcspn(out.text, "|")] = 0;
  return out;
}

settings with_choice(settings settings, choice choice, int number) {
  flag_read(&settings, choice_flag(choice), choice_word(choice, number).text);
  return settings;
}

int chosen_number(const settings *s, choice choice) {
  switch (choice) {
    case CHOICE_FILTER: return (int)s->filter;
    case CHOICE_PATH: return s->style.uses_lookup;
    case CHOICE_DEBUG: return (int)s->debug - 1;
    case CHOICE_QUALITY: return (int)s->quality;
    case CHOICE_VOLUME_METHOD: return (int)s->volume_method;
    default: return s->source == FROM_REFERENCE ? choice_count(choice) - 1 : (int)s->technique;
  }
}

label chosen_word(const settings *settings, choice choice) {
  return choice_word(choice, chosen_number(settings, choice));
}
