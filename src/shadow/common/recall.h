// While the camera and a light hold still, its mask is drawn again only where something has
// changed.
#pragma once

#include "shadow/technique.h"

// Whether the light's mask in the view's latest frame is a start for this one. The camera must not
// have moved.
bool gn_can_recall(const scene *scene, const view_light *entry);

// NULL if all of this frame's mask must be drawn.
const struct drawn_mask *gn_mask_to_recall(const scene *scene, const view *view,
                                           const view_light *entry);

// Notes what the light's mask has just been drawn for.
void gn_note_drawn(const scene *scene, view_light *entry);

// Gives the answer RECALLED to the blocks that can keep theirs.
bool gn_recall_blocks(const job *job);
