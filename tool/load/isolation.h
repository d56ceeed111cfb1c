// Reads a file in a process of its own. Assimp crashes, hangs or eats all memory on some damaged
// files, and that must end in a message.
#pragma once

#include "load/model.h"

// `read` complains if it fails, and so does this.
bool read_in_isolation(bool (*read)(const char *path, model *out), const char *path, model *out);

// For the reader: it is about to parse this many more bytes, and is given time and memory to match.
void isolation_allow(size_t bytes);

// For the reader: what is left to do has limits of its own.
void isolation_lift(void);
