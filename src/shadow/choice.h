// What GN_TECHNIQUE_AUTO chooses.
#pragma once

#include "scene/scene.h"

// Once a frame, before any choice. It looks only at what exists, and not at what is in view or
// enabled, so that the choice cannot flicker.
void gn_weigh_scene(scene *scene);

gn_technique gn_choose_technique(const scene *scene, const light *light);
