// Scenes that need no file.
#pragma once

#include "load/model.h"

typedef struct built_in_scene {
  const char *name, *summary;
  void (*build)(model *model);
} built_in_scene;

// Ends with an entry that has no name.
extern const built_in_scene BUILT_IN_SCENES[];
