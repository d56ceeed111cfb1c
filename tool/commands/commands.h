#pragma once

#include "commands/settings.h"

extern const command RENDER_COMMAND, BENCH_COMMAND, INFO_COMMAND;
