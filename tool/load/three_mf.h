// Reads 3MF. Assimp lacks its production extension, in which slicers save their projects.
#pragma once

#include "load/model.h"

// Upright, and in the file's own units. It complains if it fails.
bool three_mf_read(const char *path, model *out);
