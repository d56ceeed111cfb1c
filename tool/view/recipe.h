// The `gnomon render` command that draws what a stage shows.
#pragma once

#include <stdio.h>

#include "commands/stage.h"

// One line, which a POSIX shell reads rightly whatever the scene is called.
void recipe_print(const stage *stage, FILE *to);
