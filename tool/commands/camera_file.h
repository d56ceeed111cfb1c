// A shot's camera as JSON, in OpenCV's conventions. docs/command.md has the keys.
#pragma once

#include "render/renderer.h"

bool write_camera(const shot *shot, const char *path);
