// Point queries. Each point is the origin of its own packet, so they can lie anywhere in a large
// world.
#pragma once

#include "trace/kernel/emitter.h"
#include "trace/kernel/occlusion.h"

// With the viewer at the light, no triangle within the slack hides it.
static bool sees_point(occlusion *o, vec4 point) {
  beams *b = &o->walk.beams;
  set_apex(&o->walk, point);
  memcpy(o->walk.viewer, o->walk.apex, sizeof o->walk.viewer);
  for (int axis = 0; axis < 3; axis++) b->extent[axis][0] = lane_of(o->receivers->slack, 0);
  b->live = b->pixels[0] = 1;
  o->last_occluder.is_one_sided = false;  // This point may be inside it.
  occlude(o);
  return b->live;
}

static float query_point(const point_job *job, const reach *reach, occlusion *o, size_t number) {
  const light *light = job->light;
  vec3 position = o->walk.origin = point_position(job, number), normal = point_normal(job, number);
  vec4 center = light_point(light, position);
  if (!within_reach(reach, splat_vec3(vec4_xyz(center)))) return 0;
  double slack = 2 * (job->has_doubles ? DBL_EPSILON : FLT_EPSILON) * vec3_length(position);
  floats slacks = splat((float)lesser(slack, HUGE_FLOAT));
  vectors origin = all_axes(zeros());
  o->receivers[0] = (receiver){&origin, &slacks};
  int tried = 0, seen = 0;
  for (int sample = 0; sample < count_disc_samples(light); sample++) {
    vec4 point = disc_point(light, center, (vec3){0, 0, 0}, sample);
    if (vec3_dot(normal, vec4_xyz(point)) < 0) continue;
    tried++;
    seen += sees_point(o, point);
  }
  double share = tried ? (double)seen / tried : 0;
  return tried ? (float)(share + light->transparency * (1 - share)) : 0;
}

static void query_points(void *data, uint32_t step) {
  const point_job *job = data;
  reach reach = reach_of(&job->light->emitter);
  occlusion o;
  o.walk = (walk){.scene = &job->scene, .light_bit = job->light->group_bit};
  o.last_occluder = (leaf_place){0};
  for (size_t i = (size_t)step * POINTS_PER_STEP; i < chunk_end(job->count, POINTS_PER_STEP, step);
       i++)
    job->visibility[i] = query_point(job, &reach, &o, i);
}
