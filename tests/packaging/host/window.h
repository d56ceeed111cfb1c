// The platform's part of the host.
#pragma once

#include <gnomon/gnomon.h>

// Makes a GL context current, and returns its loader. NULL if there is none to be had.
gn_loader window_open(void);

// A browser signals fences and queries only between frames.
void window_end_frame(void);

extern const char GLSL_VERSION[];
