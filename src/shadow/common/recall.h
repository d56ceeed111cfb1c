// While the camera and a light hold still, its mask is drawn again only where something has
// changed.
#pragma once

#include "shadow/technique.h"

// Whether the light's mask in the view's latest frame is a start for this one. The camera must not
// have moved.
bool gn_can_recall(const scene *scene, const view *view, const view_light *entry);

// False if all of this frame's mask must be drawn.
bool gn_should_recall(const scene *scene, const view *view, const view_light *entry);

// Notes what the light's mask has just been drawn for.
void gn_note_drawn(const scene *scene, const view *view, view_light *entry);

// Settles the panes in which every block can keep its answer, and sets the mask to 1 in the rest.
bool gn_recall_mask(const job *job, const view_light *entry);
