// Keeps a view's list of lights in step with the scene's.
#pragma once

#include "shadow/errand.h"

// Gives every enabled light a technique and a mask. Returns how many masks there are, or -1.
int gn_list_view_lights(const errand *errand);

// The entry for a light under a technique, made if need be. NULL on failure.
view_light *gn_find_view_light(host *host, view *view, const light *light, gn_technique technique);

void gn_release_view_lights(device *device, renderer *renderer, view *view);
