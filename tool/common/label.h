// A name from a file, made safe to print.
#pragma once

typedef struct label {
  char text[128];
} label;

// Control characters become spaces, and a long name is cut between characters. NULL is empty.
label label_of(const char *text);
