// Writes what a data set needs beside its masks: depth, normals, objects' ids and the camera.
#pragma once

#include "commands/stage.h"

// For the shot as it is. `paths` is beside `render_file`, with NULL for those that are not wanted.
bool write_data_files(stage *stage, char *const paths[RENDER_FILE_COUNT]);
