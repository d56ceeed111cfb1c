// `gnomon check` as a program of its own, to carry to a machine that has nothing else.
#include "commands/commands.h"

int main(int argc, const char **argv) {
  command_start();
  return command_finish(command_run(&CHECK_COMMAND, argc, argv));
}
