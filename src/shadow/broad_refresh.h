// Brings a view's broad maps up to date, within its budget.
#pragma once

#include "shadow/errand.h"

bool gn_refresh_broad_maps(const errand *errand);
