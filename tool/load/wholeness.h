// Assimp reads an OBJ, PLY or STL file that is cut short as far as it goes, or past its end.
#pragma once

#include "load/files.h"

// Refuses such a file, and one that is plainly past the limits. It mends what would trip Assimp.
bool check_whole(const char *path, bytes *file);

// Says so. Always false.
bool cut_short(const char *path);
