// What the drawing commands share: a loaded scene, a renderer, and the shot that the flags ask for.
#pragma once

#include "commands/agreement.h"
#include "load/posing.h"
#include "render/framing.h"
#include "render/headless.h"

enum { NO_CAMERA = -1 };

typedef struct stage {
  settings settings;  // Its strings and lists are borrowed.
  model model;
  headless headless;  // Unused in a window.
  renderer renderer;

  vec3s up;         // An axis.
  subject subject;  // Over the whole clip.
  int clip;         // Or REST_POSE, or ALL_CLIPS.
  double plane[4];  // For planar shadows.

  // The camera and the list of lights, before any turntable. Where they follow the file's own, its
  // animation moves them.
  camera camera;
  light *lights;        // The real sun is first, if there is one.
  int followed_camera;  // Or NO_CAMERA.
  bool follows_lights;

  double seconds;
  shot shot;  // All of that, at that time.
} stage;

// With a headless context, or with one that is already current. The stage must be closed even if
// these fail.
bool stage_open(const settings *settings, bool wait_for_gpu, stage *stage);
bool stage_open_for_masks(const settings *settings, stage *stage);  // Does without GL if it must.
bool stage_open_in(const gl_context *gl, const settings *settings, stage *stage);
bool stage_load(const settings *settings, stage *stage);  // Only the model: it cannot draw.
void stage_close(stage *stage);

// Poses the model and sets the shot. The result never depends on earlier times.
bool stage_seek(stage *stage, double seconds);

// Sets the shot's exposure from time 0, so that every frame of a film has the same.
bool stage_meter(stage *stage);

// With --place and --date.
sun_position stage_sun(const stage *stage);

// False too once it has been moved or softened by hand.
bool stage_has_real_sun(const stage *stage);

// False if the technique needs more than this GL has.
bool stage_can_draw(const stage *stage, const settings *style);

// Takes new settings that differ only in how shadows are drawn. The library starts afresh.
void stage_restyle(stage *stage, const settings *style);

// Each of these takes effect at the next seek.
bool stage_use_camera(stage *stage, int number);  // NO_CAMERA frames the subject.
void stage_set_time(stage *stage, double time);   // The real sun's.
void stage_play(stage *stage, int clip);
bool stage_set_ground(stage *stage, bool has_ground);
