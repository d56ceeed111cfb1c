#pragma once

#include "commands/settings.h"

// Shows the scene until the window is closed. In a build without GLFW, it only complains.
bool window_run(const settings *settings);
