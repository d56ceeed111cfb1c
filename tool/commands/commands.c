#include "commands/commands.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "common/memory.h"

status command_run(const command *command, int argc, const char **argv) {
  settings settings;
  status status = BAD_USAGE;
  if (settings_parse(command, argc, argv, &settings))
    status = settings.wants_help || command->run(&settings) ? SUCCEEDED : FAILED;
  settings_destroy(&settings);
  return status;
}

void command_start(void) {
  memory_guard();
  signal(SIGXFSZ, SIG_IGN);  // A write past `ulimit -f` then fails, and is reported.
}

int command_finish(status status) {
  memory_unguard();
  if (!fflush(stdout) && !ferror(stdout)) return (int)status;
  complain("cannot write the results (%s); send them elsewhere", strerror(errno));
  return FAILED;
}
