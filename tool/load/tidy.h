// Text formats allow more than Assimp reads. This rewrites a file in the plainest form.
#pragma once

#include "load/files.h"

// The same bytes, for a format that needs nothing.
bytes tidy_file(const char *path, bytes file);
