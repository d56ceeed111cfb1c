#pragma once

#include "commands/settings.h"

extern const command RENDER_COMMAND, BENCH_COMMAND, COMPARE_COMMAND, VIEW_COMMAND, INFO_COMMAND;
