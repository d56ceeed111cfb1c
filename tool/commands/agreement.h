// Which flags go together.
#pragma once

#include "commands/settings.h"

// Fills in what one flag implies for another, and complains of flags that contradict each other.
bool settle_flags(command_set command, settings *settings);

// The technique that a debug view is of.
gn_technique debugged_technique(gn_debug view);

// Whether the technique has maps for the lookup to read.
bool has_maps(const settings *settings);

bool has_plane(const settings *settings);
