#include <string.h>

#include "commands/staging.h"

bool stage_pose(stage *stage, double seconds) {
  changes changes = model_pose(&stage->model, stage->clip, seconds);
  renderer *renderer = &stage->renderer;
  bool told = true;
  FOR_EACH (const int, mesh, changes.meshes)
    told = told && (!renderer->model || renderer_note_reshape(renderer, *mesh));
  FOR_EACH (const int, instance, changes.instances)
    told = told && (!renderer->model || renderer_note_move(renderer, *instance));
  changes_destroy(&changes);
  return told;
}

void stage_style_lights(stage *stage) {
  const settings *s = &stage->settings;
  FOR_EACH (light, light, stage->shot.lights) {
    memcpy(light->desc.plane, stage->plane, sizeof stage->plane);
    light->desc.volume_method = s->volume_method;
    light->desc.technique = s->technique;
    light->desc.filter = s->filter;
    light->desc.quality = s->quality;
  }
}

// The camera and the studio's lights go round, which looks the same and moves no caster.
static void turn_table(stage *stage) {
  const settings *s = &stage->settings;
  pose turn = pose_turning(s->has_target ? s->camera.target : stage->subject.center, stage->up,
                           -360 * stage->seconds / s->turntable_seconds);
  camera_transform(&stage->shot.camera, &turn);
  FOR_EACH (light, light, stage->shot.lights)
    if (!stage->follows_lights) light_transform(light, &turn);
}

static void move_suns(stage *stage) {
  pose turn = pose_turning((place){{0}}, stage->up,
                           -360 * stage->seconds / stage->settings.sun_orbit_seconds);
  FOR_EACH (light, light, stage->shot.lights)
    if (light->desc.type == GN_LIGHT_SUN) light_transform(light, &turn);
}

bool stage_seek(stage *stage, double seconds) {
  shot *shot = &stage->shot;
  stage->seconds = seconds;
  if (!stage_pose(stage, seconds)) return false;
  shot->camera = stage->camera;
  stage_follow_camera(stage, &shot->camera);
  arrsetlen(shot->lights, arrlenu(stage->lights));
  for (ptrdiff_t i = 0; i < arrlen(shot->lights); i++)
    shot->lights[i] = (stage->follows_lights ? stage->model.lights : stage->lights)[i];
  if (stage->settings.turntable_seconds > 0) turn_table(stage);
  if (stage->settings.sun_orbit_seconds > 0) move_suns(stage);
  choose_clip_planes(&stage->model, &shot->camera);
  stage_style_lights(stage);
  return true;
}
