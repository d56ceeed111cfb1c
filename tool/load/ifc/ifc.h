// Reads buildings in IFC2x3, IFC4 and IFC4.3. Assimp knows only the first, and leaves walls uncut.
#pragma once

#include "load/bytes.h"
#include "load/model.h"

bool ifc_is(const char *path, bytes file);

// Upright and in metres. It complains if it fails, and warns of each thing that is lost.
bool ifc_read(const char *path, bytes file, model *out);
