#include "commands/names.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/messages.h"

enum { MOST_LISTED = 12 };

static bool refuse_name(flag_value value, const label *names) {
  if (!names)
    return complain("--%s \"%s\" finds nothing, as the scene has no %ss; leave it out", value.flag,
                    value.text, value.flag);
  char *choices = text_of("%s", "");
  for (int i = 0; i < arrlen(names) && i < MOST_LISTED; i++) {
    char *longer = *names[i].text ? text_of("%s%d or \"%s\", ", choices, i, names[i].text)
                                  : text_of("%s%d, ", choices, i);
    free(choices);
    choices = longer;
  }
  complain("the scene has no %s \"%s\"; choose from %sas `gnomon info` lists them", value.flag,
           value.text, choices);
  free(choices);
  return false;
}

bool find_named(flag_value value, const label *names, int *out) {
  label wanted = label_of(value.text);
  for (int any_case = 0; any_case < 2; any_case++)
    for (*out = 0; *out < arrlen(names); ++*out)
      if (!(any_case ? strcasecmp : strcmp)(names[*out].text, wanted.text)) return true;
  char *end = NULL;
  long number = strtol(value.text, &end, 10);
  *out = (int)number;
  return (!*end && number >= 0 && number < arrlen(names)) || refuse_name(value, names);
}

label *camera_names(const model *model) {
  label *names = NULL;
  FOR_EACH (const camera, camera, model->cameras) arrput(names, camera->name);
  return names;
}

label *clip_names(const model *model) {
  label *names = NULL;
  FOR_EACH (const clip, clip, model->animation.clips) arrput(names, clip->name);
  return names;
}
