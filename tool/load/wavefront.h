// Rewrites what Assimp would refuse or misread in an .obj or .mtl file.
#pragma once

#include "load/files.h"

bytes wavefront_for_assimp(bytes file);

// The same for an .obj file, which is refused if it stops within a face or a vertex.
bool obj_prepare(const char *path, bytes *file);
