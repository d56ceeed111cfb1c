// Rewrites what Assimp would refuse or misread in a Collada file.
#pragma once

#include "load/files.h"

// Assimp takes an orthographic camera's size for an angle, and cannot be asked which it was. So
// such a camera comes to have a field of view that is minus its view's height, as degrees.
bytes collada_for_assimp(bytes file);
