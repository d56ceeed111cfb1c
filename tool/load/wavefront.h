// Rewrites what Assimp would refuse or misread in an .obj or .mtl file.
#pragma once

#include "load/files.h"

bytes wavefront_for_assimp(bytes file);
