// What the stage's own files share.
#pragma once

#include "commands/stage.h"

// Finds the subject over the whole clip, and puts any ground under it. It leaves the time at 0.
void stage_survey(stage *stage);

// From the flags, the file, or a good view of the subject.
bool stage_choose_camera(stage *stage);

// Moves a camera to where the followed one now is.
void stage_follow_camera(const stage *stage, camera *camera);

// Poses only the model, and tells the renderer if there is one.
bool stage_pose(stage *stage, double seconds);

// Gives the shot's lights the technique and filter of the settings.
void stage_style_lights(stage *stage);
