// What the command says on stderr, and how it ends.
#pragma once

#include <stdbool.h>

typedef enum status { SUCCEEDED = 0, FAILED = 1, BAD_USAGE = 2 } status;

// One sentence that names the cause and the cure. Always false, to be returned.
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

void warning(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Says what another process of this command said: whole lines.
void relay(const char *lines);

// The latest line that was said, for a window to show too.
const char *latest_message(void);
