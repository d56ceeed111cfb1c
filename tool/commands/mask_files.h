// Writes masks, one file for each light.
#pragma once

#include "commands/stage.h"

// To free. It is numbered if there are several lights.
char *mask_path(const stage *stage, const char *path, ptrdiff_t light);

// The latest frame's.
bool write_masks(const stage *stage, const char *path);
