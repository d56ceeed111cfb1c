#include "crowd/walk.h"

#include "load/crowd.h"
#include "load/posing.h"

static const double FRAME_SECONDS = 1.0 / 60, NEAR = 0.5, FAR = 200;

host_style walk_build(int walkers, model *model, shot *shot) {
  build_crowd(model, walkers);
  shot->camera = *model->cameras;
  shot->camera.near = NEAR;
  shot->camera.far = FAR;
  arrfree(shot->lights);
  FOR_EACH (const light, light, model->lights) arrput(shot->lights, *light);
  return (host_style){.normals_from_depth = true, .depth_bits = 24};
}

bool walk_draw(renderer *renderer, model *model, const shot *shot, int frame, bool draws_surfaces,
               crowd_cost *cost) {
  changes changes = model_pose(model, 0, frame * FRAME_SECONDS);
  bool drawn = !draws_surfaces || renderer_draw_surfaces(renderer, shot, (sample){0});
  crowd_cost start = cost_begin();
  FOR_EACH (const int, instance, changes.instances)
    drawn = drawn && renderer_note_move(renderer, *instance);
  drawn = drawn && renderer_draw_shadows(renderer, shot, (sample){0});
  *cost = cost_end(start);
  changes_destroy(&changes);
  return drawn;
}
