// Refuses the glTF files that Assimp would misread in silence.
#pragma once

#include <stdbool.h>

// True for any other file, glTF or not.
bool gltf_check(const char *path);
