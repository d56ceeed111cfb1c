// Plays the built-in scene `crowd` as a game would: 60 frames to the second, on a host that has a
// 24-bit depth buffer, gives no normals and never waits.
#pragma once

#include "crowd/cost.h"
#include "render/renderer.h"

// Fills an empty model, and gives the shot its camera and lights. Returns the host's style.
host_style walk_build(int walkers, model *model, shot *shot);

// Poses the model, and draws its masks. The cost is the library's alone. Without new surfaces, the
// masks are of an earlier frame's, which is enough to count calls.
bool walk_draw(renderer *renderer, model *model, const shot *shot, int frame, bool draws_surfaces,
               crowd_cost *cost);
