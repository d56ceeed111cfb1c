// Reads from a zip archive.
#pragma once

#include "load/bytes.h"

bool is_zip(bytes file);

// The entry with a name, in either case, or the first with an extension such as "*.ifc". It stays
// in memory until the reader's process ends. NULL after a complaint.
bytes zip_read(const char *path, const char *pattern);
