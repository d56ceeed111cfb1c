// Things in a file, chosen by name or by number.
#pragma once

#include "commands/values.h"

// `names` is a list. A name wins over a number, and the right case over another. It complains with
// the choices if there is no such thing.
bool find_named(flag_value value, const label *names, int *out);

// Lists to free.
label *camera_names(const model *model);
label *clip_names(const model *model);
