// A model's files, as people really save them. They stay in memory until the reader's process ends.
#pragma once

#include "load/bytes.h"

// The text formats come as UTF-8 with no byte-order mark, however they were saved. Sets errno.
bytes file_read(const char *path);

// The file that a model means by `name`. That may be a URI, or have backslashes, the wrong case, or
// a folder on the author's machine.
bytes file_read_beside(const char *model_path, const char *name);
