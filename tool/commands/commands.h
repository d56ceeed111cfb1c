#pragma once

#include "commands/settings.h"

extern const command RENDER_COMMAND, BENCH_COMMAND, COMPARE_COMMAND, VIEW_COMMAND, INFO_COMMAND,
    CHECK_COMMAND, SUN_HOURS_COMMAND;

// `argv` starts at the command's name.
status command_run(const command *command, int argc, const char **argv);

// From here on, running out of memory or past the limit on a file's size ends in a message.
void command_start(void);

// Returns the exit code, which is a failure's if the results could not be written.
int command_finish(status status);
