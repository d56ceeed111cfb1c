// STL is text or binary, and either kind may start with "solid".
#pragma once

#include "load/bytes.h"

// What a binary file's header says; 0 if it has no whole header.
size_t stl_triangles(bytes file);
size_t stl_binary_size(size_t triangles);

bool stl_is_text(bytes file);
