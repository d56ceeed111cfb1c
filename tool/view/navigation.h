// Moves the camera and the lights. A drag is in window heights, with y running down.
#pragma once

#include "commands/stage.h"

void navigate_orbit(stage *stage, vec2s drag);  // About the target.
void navigate_look(stage *stage, vec2s drag);   // About the eye.
void navigate_pan(stage *stage, vec2s drag);
void navigate_zoom(stage *stage, double notches);

// Right, up and forwards, in seconds of flight.
void navigate_fly(stage *stage, vec3s seconds);

// Swings a light about the camera's target.
void navigate_light(stage *stage, int number, vec2s drag);

// Doubles or halves a light's size, down to none.
void navigate_soften(stage *stage, int number, bool softer);
