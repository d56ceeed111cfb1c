// What the keys do. The help on screen comes from the same table.
#pragma once

#include "view/viewer.h"

typedef struct control {
  const char *name, *help;
  const char *letters;  // The first goes forwards, and any second backwards. NULL for the mouse.
  void (*act)(viewer *viewer, int step);
} control;

// Ends with an entry that has no name.
extern const control CONTROLS[];

// By what the key types, so that every keyboard's layout works.
void keys_press(viewer *viewer, unsigned letter);

// Shows a file that was dropped on the window, with the same technique and a view of its own.
void keys_drop(viewer *viewer, const char *path);
