// Shares a view's texels among its lights' maps.
#pragma once

#include "scene/scene.h"
#include "screen/view.h"

// Sets each light's `texels`: its budget, less if it covers little of the screen, and less again if
// its pool is full. A light with both fitted and broad maps has that many for each.
void gn_share_pools(host *host, const scene *scene, view *view);
