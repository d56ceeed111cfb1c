#pragma once

#include "commands/stage.h"

// Draws what the stage shows as `render` would, into a new file in the current folder. Returns its
// name, to free, or NULL after a complaint.
char *save_picture(stage *stage);
