#include <stdio.h>
#include <string.h>

#include "commands/commands.h"
#include "common/memory.h"

static const command *const COMMANDS[] = {&RENDER_COMMAND, &VIEW_COMMAND,      &COMPARE_COMMAND,
                                          &BENCH_COMMAND,  &SUN_HOURS_COMMAND, &CHECK_COMMAND,
                                          &INFO_COMMAND};

static void print_overview(FILE *to) {
  fputs("gnomon renders, compares and times real-time shadows, with nothing to tune.\n\n", to);
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
    fprintf(to, "  gnomon %-9s %-15s %s\n", COMMANDS[i]->name, COMMANDS[i]->arguments,
            COMMANDS[i]->summary);
  fputs(
      "\nSCENE is a model file, such as glTF or OBJ, or a built-in scene. Try:\n"
      "  gnomon render two-suns\n"
      "  gnomon render --help\n",
      to);
}

static status dispatch(int argc, const char **argv) {
  const char *word = argv[0];
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
    if (!strcmp(word, COMMANDS[i]->name)) return command_run(COMMANDS[i], argc, argv);
  if (!strcmp(word, "help") && argc > 1)
    return dispatch(2, (const char *[]){argv[1], "--help", NULL});
  if (!strcmp(word, "--version")) {
    printf("gnomon %d.%d.%d\n", GN_VERSION_MAJOR, GN_VERSION_MINOR, GN_VERSION_PATCH);
  } else if (!strcmp(word, "help") || !strcmp(word, "--help") || !strcmp(word, "-h")) {
    print_overview(stdout);
  } else {
    complain("\"%s\" is not a command; `gnomon --help` lists them", word);
    return BAD_USAGE;
  }
  return SUCCEEDED;
}

int main(int argc, const char **argv) {
  if (argc < 2) {
    print_overview(stderr);
    return BAD_USAGE;
  }
  command_start();
  return command_finish(dispatch(argc - 1, argv + 1));
}
