// One line on a terminal's stderr that follows a long job. Elsewhere, and at first, it is silent.
#pragma once

// `things` is what is counted, such as "frames".
void progress_begin(const char *things, int count);

// By this many things, or part of one. Outside a job it does nothing.
void progress_advance(double amount);

// Clears the line for a message. The next advance brings it back.
void progress_hide(void);

void progress_end(void);
