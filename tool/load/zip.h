// Reads from a zip archive.
#pragma once

#include "load/bytes.h"

bool is_zip(bytes file);

// The first entry whose name matches a pattern, in either case. It stays in memory until the
// reader's process ends. NULL after a complaint.
bytes zip_read(const char *path, const char *pattern);
