// Assimp reads a PLY file that is cut short past its end, and trips over a header's comments.
#pragma once

#include "load/bytes.h"

// Refuses such a file, or one past the limits. Otherwise it gives the file the plainest header.
bool ply_prepare(const char *path, bytes *file);
