// Gathers what gn_view_query reports.
#pragma once

#include "shadow/technique.h"

gn_stats gn_light_statistics(const view *view, const view_light *entry);
gn_stats gn_view_statistics(const view *view);
