// Shares a view's texels among its lights' maps.
#pragma once

#include "scene/scene.h"
#include "scene/view.h"

// Sets each light's `texels`: its budget, less if it covers little of the screen, and less again if
// the pool is full.
void gn_share_pool(host *host, const scene *scene, view *view, const camera *camera);
